"""What a GM does to the combat tracker, and what Winded makes of it.

A melee attack costs the fighter 6 points, and the ogre or a goblin 3. Each round's end takes 1 off.
"""

import pytest

from tests.browser.sidebar.tab import Tab, press, submit
from tests.browser.winded import (
    click,
    condition,
    cut_link,
    join_gm,
    mend_link,
    notices,
    points,
    recorded,
    reopen,
    settle,
    strain,
    turns,
    use_rules,
    warned,
)


def test_previous_turn_reverts_and_next_turn_reapplies_with_the_same_rolls(table):
    gm = join_gm(table)
    use_rules(gm, "points", "levels", levels={"free_rounds": 0, "dc": 100})
    gm.begin_combat("ogre", "fighter")
    gm.next_turn()
    gm.attack("fighter")
    gm.next_turn()
    assert points(gm, "fighter") == [5]
    tired = condition(gm, "fighter")
    gm.expect("fighter", speed=25)

    gm.previous_turn()
    assert points(gm, "fighter") == [6]
    gm.expect("fighter", speed=30, effects=[])

    gm.move("fighter")  # With an event between, the turn is played anew and not just restored.
    gm.next_turn()
    settle(gm)
    assert condition(gm, "fighter") == tired
    first, again = notices(table, "levels.save")
    assert first == again


def test_editing_initiative_adding_a_combatant_and_beginning_end_no_turn(table):
    gm = join_gm(table)
    use_rules(gm, "points", "levels")
    strain(gm, "fighter", 20)
    gm.begin_combat("fighter", "ogre", "goblin1")
    gm.attack("fighter")
    gm.update_combatant("fighter", initiative=0)
    gm.add_combatant("rogue", 30)
    gm.remove_combatant("goblin1")
    assert points(gm, "fighter") == [26]
    assert not notices(table, "levels.strenuous")

    gm.next_turn()  # The fighter is last now, so the round ends too.
    assert points(gm, "fighter") == [25]
    assert len(notices(table, "levels.strenuous")) == 1


@pytest.mark.parametrize("away", [False, True], ids=["live", "caught up"])
@pytest.mark.parametrize("between", [False, True], ids=["no direction", "by way of nobody"])
def test_free_turn_order_ends_just_the_turns_that_were_played(table, between, away):
    gm, hands = join_gm(table), table.join("gm2", key=None)
    use_rules(gm, "points", "levels", levels={"free_rounds": 0, "dc": 100})
    order = ["goblin1", "rogue", "ogre", "goblin2", "fighter"]
    hands.begin_combat(*order)
    settle(gm)
    if away:
        gm.close()

    def pick(who):
        if between:
            hands.set_turn(None, direction=1)
        hands.set_turn(order.index(who), **({"direction": 1} if between else {}))

    for who in ("fighter", "ogre"):
        pick(who)
        hands.attack(who)
    pick("rogue")
    if away:
        reopen(gm)

    assert points(gm, "fighter", "ogre") == [6, 3]
    assert [condition(gm, who)["level"] for who in ("fighter", "ogre")] == [1, 1]
    played = [(1, gm.uuid(who)) for who in ("goblin1", "fighter", "ogre", "rogue")]
    assert [turn for turn in turns(table) if turn[1]] == played
    assert not any(turn.get("back") for turn in recorded(table, "turn"))


def test_a_bosss_second_turn_is_no_step_back_when_catching_up(table):
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("ogre", "fighter", "rogue")
    gm.add_combatant("ogre", -1)
    gm.next_turn()
    settle(gm)
    gm.close()
    bob.next_turn()
    bob.next_turn()
    reopen(gm)
    assert turns(table) == [(1, gm.uuid(who)) for who in ("ogre", "fighter", "rogue", "ogre")]
    assert not any(turn.get("back") for turn in recorded(table, "turn"))


@pytest.mark.parametrize("at_once", [False, True], ids=["marker set afterwards", "marker set with the roll"])
def test_initiative_rolled_anew_each_round_costs_nobody_their_turn(table, at_once):
    gm = join_gm(table)
    use_rules(gm, "points", "levels", levels={"free_rounds": 0, "dc": 100})
    gm.begin_combat("fighter", "ogre")
    gm.next_round()
    reroll = "await game.combat.turns[1].update({initiative: 99}, options)"
    gm.run(reroll, options={"combatTurn": 0} if at_once else {})
    gm.set_turn(0)
    for who in ("ogre", "fighter"):
        gm.attack(who)
        gm.next_turn()
        settle(gm)
        assert condition(gm, who)["level"] == 1


def test_next_round_runs_the_recovery_and_the_saves_of_the_turns_it_skips(table):
    gm = join_gm(table)
    use_rules(gm, "points", "levels", levels={"free_rounds": 0, "dc": 100})
    gm.begin_combat("fighter", "goblin1", "ogre")
    gm.attack("ogre")
    gm.next_round()
    assert points(gm, "ogre") == [2]
    assert [condition(gm, who)["level"] for who in ("fighter", "goblin1", "ogre")] == [0, 0, 1]


def test_two_combats_a_late_joiner_and_a_combat_deleted_while_disconnected(table):
    gm = join_gm(table)
    ford, cave = gm.begin_combat("fighter", "goblin1"), gm.begin_combat("wolf", "rogue")
    gm.add_combatant("ogre", 1, ford)
    for who in ("fighter", "ogre", "wolf"):
        gm.attack(who)
    gm.next_round(cave)
    assert points(gm, "fighter", "ogre", "wolf") == [6, 3, 2]

    cut_link(gm)
    gm.end_combat(ford)
    mend_link(gm)
    assert points(gm, "fighter", "ogre", "wolf") == [0, 0, 2]


def test_a_combatant_whose_token_is_gone_does_not_tire_its_template(table):
    gm = join_gm(table)
    gm.begin_combat("fighter", "goblin1")
    gm.run("await actor('goblin1').token.delete()")
    gm.next_turn()
    settle(gm)
    last = recorded(table, "turn")[-1]
    assert (last["actor"], last["combatants"]) == (None, [gm.uuid("fighter")])


def test_a_sheet_that_cannot_be_read_costs_no_turn(table):
    gm = join_gm(table)
    gm.run("""
        const { adapter } = await import("/modules/winded/scripts/adapters/index.mjs");
        adapter().sheet = () => { throw new Error("An odd sheet"); };
    """)
    gm.begin_combat("ogre", "goblin1")
    gm.attack("ogre")
    gm.next_round()
    assert points(gm, "ogre") == [2]
    assert all("An odd sheet" in error for error in table.errors)
    table.errors.clear()


def test_a_rest_in_a_combat_that_nobody_ended_offers_to_end_it(table):
    gm = join_gm(table)
    gm.begin_combat("fighter", "rogue", "goblin1")
    gm.attack("goblin1")
    gm.rest("fighter", "short")
    gm.rest("rogue", "short")
    assert warned(gm, "combat is still running") == 1
    click(gm, "End combat")
    gm.wait_for("game.combats.size === 0")
    assert points(gm, "goblin1") == [0]


def test_so_does_time_passed_in_the_tab_or_on_the_clock(table):
    gm = join_gm(table)
    use_rules(gm, "points", "levels")
    gm.run("ui.winded.activate()")
    time = Tab(gm).go("Time")
    press(time, "March")
    time.get_by_label("Move the world clock too").uncheck()
    for pass_time in (lambda: submit(time, "Apply: March"), lambda: gm.run("await game.time.advance(3600)")):
        gm.begin_combat("fighter", "goblin1")
        gm.attack("fighter")
        pass_time()
        press(time, "End combat")
        gm.wait_for("game.combats.size === 0")
        assert points(gm, "fighter") == [0]
