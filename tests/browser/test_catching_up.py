"""Play that the driving tab did not see, or that the bridge did not hear of, is applied once.

A melee attack costs the fighter 6 points, and the rogue or the ogre 3. Each round's end takes 1 off.
"""

import pytest

from tests.browser.winded import (
    click,
    condition,
    cut_link,
    join_gm,
    mend_link,
    points,
    post,
    recorded,
    reopen,
    saved,
    set_mode,
    settle,
    turns,
    wait_for_link,
    warned,
)

FORGE = """
    const card = game.messages.contents.findLast(({ isRoll }) => isRoll).toObject();
    const speaker = ChatMessage.getSpeaker({ actor: actor(who) });
    const message = await ChatMessage.create({ ...card, author: game.user.id, speaker, flags: {} });
    if (at) await message.update({ "flags.winded.at": at });
"""


def test_the_gm_is_away_while_players_act(table):
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("fighter", "rogue")
    bob.attack("fighter")
    settle(gm)
    gm.close()
    for _ in range(4):
        bob.next_turn()
    bob.attack("fighter")
    bob.next_turn()
    bob.attack("rogue")
    bob.next_turn()
    bob.next_turn()

    reopen(gm)
    assert points(gm, "fighter", "rogue") == [6 - 2 + 6 - 1, 3 - 1]
    gm.reload()
    mend_link(gm)
    assert points(gm, "fighter", "rogue") == [9, 2]
    assert turns(table) == [(round_, gm.uuid(who)) for round_ in (1, 2, 3, 4) for who in ("fighter", "rogue")]


def test_nothing_counts_from_before_winded_was_switched_on(table):
    gm = table.join("gm", key=None)
    gm.begin_combat("fighter", "ogre")
    gm.attack("fighter")
    gm.next_round()
    gm.set_setting("key", table.bridge.key)
    wait_for_link(gm, "driving")
    assert points(gm, "fighter") == [0]
    assert turns(table) == [(2, gm.uuid("fighter"))]

    gm.attack("fighter")
    assert points(gm, "fighter") == [6]


@pytest.mark.parametrize("was_disabled", [True, False], ids=["Winded was disabled", "a module dropped our notes"])
def test_a_card_with_no_notes_counts_unless_winded_was_disabled(table, was_disabled):
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("fighter", "rogue")
    settle(gm)
    gm.close()
    bob.run("""Hooks.once("preCreateChatMessage", (card) => void delete card._source.flags.winded)""")
    bob.rest("fighter", "short")
    if was_disabled:
        enable = "await CONFIG.Setting.documentClass.create({key: 'core.moduleConfiguration', value: '{}'})"
        table.join("gm2", key=None).run(enable)
    bob.attack("rogue")
    reopen(gm)
    played = [event["type"] for event in recorded(table, "take_time", "attack")]
    assert played == (["attack"] if was_disabled else ["take_time", "attack"])


def test_a_player_finds_no_key_and_sends_nothing_for_an_actor_they_do_not_own(table):
    gm, bob = join_gm(table), table.join("bob")
    combat = gm.begin_combat("fighter", "ogre", "rogue")
    gm.attack("ogre")
    gm.next_round()
    bob.attack("fighter")
    bob.run(FORGE, who="ogre", at=None)
    assert points(gm, "fighter", "ogre") == [6, 2]

    gm.close()
    bob.run(FORGE, who="ogre", at=None)
    bob.run(FORGE, who="fighter", at={"combat": combat, "round": 30, "actor": bob.uuid("fighter")})
    bob.run(FORGE, who="fighter", at={"combat": "invented", "round": 1, "actor": bob.uuid("ogre")})
    reopen(gm)
    assert points(gm, "fighter", "ogre") == [6, 2]
    assert {turn["combat"] for turn in recorded(table, "turn")} == {combat}

    readable = bob.run("""
        const settings = [...game.settings.settings.values()].map((s) => game.settings.get(s.namespace, s.key));
        return JSON.stringify([settings, localStorage, game.actors.contents, game.messages.contents]);
    """)
    assert table.bridge.key not in readable
    refusal = bob.run("return game.modules.get('winded').api.send({type: 'move'}).catch(({message}) => message)")
    assert "Only a GM" in refusal


def test_the_bridge_is_down_over_a_reload_and_nothing_is_lost(table):
    gm, bob = join_gm(table), table.join("bob")
    table.bridge.kill()
    wait_for_link(gm, "offline")
    gm.begin_combat("fighter", "ogre")
    assert warned(gm, "bridge is not connected") == 1
    bob.attack("fighter")
    gm.close()
    bob.next_turn()
    gm.open()
    wait_for_link(gm, "offline")
    gm.attack("ogre")
    gm.move("ogre")
    gm.next_turn()
    gm.reload()
    bob.attack("fighter")

    table.bridge.start()
    wait_for_link(gm, "driving")
    assert points(gm, "fighter", "ogre") == [11, 2]
    played = [event["type"] for event in recorded(table, "turn", "attack", "move")]
    assert played == ["turn", "attack", "turn", "attack", "move", "turn", "attack"]


def test_each_turns_move_counts_once_whether_it_is_seen_or_caught_up(table):
    gm, bob = join_gm(table), table.join("bob")
    gm.update_actor("ogre", {"ownership.default": 3})
    gm.begin_combat("fighter", "ogre")
    bob.move("fighter")
    settle(gm)
    gm.close()
    bob.move("fighter")
    bob.next_turn()
    bob.move("fighter")  # Not his turn.
    bob.next_turn()
    bob.move("fighter")
    bob.move("fighter")
    bob.next_turn()
    bob.move("ogre")
    reopen(gm)
    bob.move("ogre")
    gm.next_turn()
    set_mode(gm, "paused")
    bob.move("fighter")
    set_mode(gm, "on")
    gm.next_turn()
    settle(gm)

    names = {gm.uuid(who): who for who in ("fighter", "ogre")}
    played = [f"{names[event['actor']]} {event['type']}" for event in recorded(table, "turn", "move")]
    assert played == [
        *("fighter turn", "fighter move", "ogre turn"),
        *("fighter turn", "fighter move", "ogre turn", "ogre move"),
        *("fighter turn", "ogre turn"),
    ]


def test_two_tabs_of_one_browser_share_one_queue_while_the_bridge_is_down(table):
    gm = join_gm(table)
    table.bridge.kill()
    gm.begin_combat("fighter", "ogre")
    gm.attack("fighter")
    gm.next_turn()
    twin = gm.second_tab()
    wait_for_link(twin, "offline")
    twin.attack("ogre")
    twin.move("ogre")
    gm.next_turn()
    twin.close()
    gm.attack("fighter")

    table.bridge.start()
    mend_link(gm)
    assert points(gm, "fighter", "ogre") == [11, 2]
    played = [event["type"] for event in recorded(table, "turn", "attack", "move")]
    assert played == ["turn", "attack", "turn", "attack", "move", "turn", "attack"]


def test_two_gms_a_second_tab_and_the_owner_apply_everything_once(table):
    gm, other, bob = join_gm(table), join_gm(table, "gm2", "watching"), table.join("bob")
    twin = gm.second_tab()
    wait_for_link(twin, "watching")
    other.begin_combat("fighter", "ogre")
    bob.attack("fighter")
    bob.next_turn()
    twin.move("ogre")
    post(other, "strain", "rogue", rule="points", amount=300)
    bob.expect("rogue", hp=31)
    settle(gm)
    assert len([message for message in bob.chat() if message.alias == "Winded"]) == 1
    assert not {"Actor", "ChatMessage"} & {*other.writes(), *twin.writes()}
    ours = [effect["flags"]["winded"]["key"] for effect in bob.actor("rogue").effects if "winded" in effect["flags"]]
    assert len(ours) == len(set(ours)) > 0

    # Each takes over in turn, with play going on meanwhile.
    gm.close()
    other.next_turn()
    bob.attack("fighter")
    wait_for_link(other, "driving")
    settle(other)
    other.close()
    bob.next_turn()
    wait_for_link(twin, "driving")
    assert points(twin, "fighter") == [11]
    played = [event["type"] for event in recorded(table, "turn", "attack", "move")]
    assert played == ["turn", "attack", "turn", "move", "turn", "attack", "turn"]
    bob.expect("rogue", hp=31)


def test_turns_queued_before_another_browser_drove_are_dropped(table):
    gm = join_gm(table)
    gm.begin_combat("fighter", "ogre")
    settle(gm)
    cut_link(gm)
    gm.attack("fighter")
    gm.next_turn()
    gm.move("ogre")
    other = join_gm(table, "gm2")
    other.next_turn()
    other.attack("fighter")
    settle(other)

    mend_link(gm, "watching")
    assert points(gm, "fighter") == [11]
    assert [round_ for round_, _ in turns(table)] == [1, 1, 2]
    assert len(recorded(table, "move")) == 1


def test_a_browser_that_takes_over_with_no_bridge_does_not_replay_old_turns(table):
    gm = join_gm(table)
    gm.begin_combat("fighter", "ogre")
    settle(gm)
    cut_link(gm)
    other = join_gm(table, "gm2")
    for _ in range(2):
        other.attack("fighter")
        other.next_round()
    settle(other)
    other.close()
    gm.wait_for("game.settings.get('winded', 'captor').user === game.user.id")
    gm.attack("fighter")
    gm.next_turn()

    mend_link(gm)
    assert points(gm, "fighter") == [16]
    rounds = [round_ for round_, _ in turns(table)]
    assert rounds == sorted(rounds)


def test_a_whole_fight_is_rebuilt_by_another_browser_and_ends_before_the_rest(table):
    gm = join_gm(table)
    cut_link(gm)
    gm.begin_combat("fighter", "ogre")
    gm.attack("fighter")
    gm.next_turn()
    gm.attack("ogre")
    gm.end_combat()
    gm.rest("fighter", "short")
    join_gm(table, "gm2")
    mend_link(gm, "watching")
    played = [event["type"] for event in recorded(table, "turn", "attack", "combat_end", "take_time")]
    assert played[:6] == ["turn", "attack", "turn", "attack", "combat_end", "take_time"]
    assert set(played[6:]) <= {"combat_end"}  # The first browser's own, which changes nothing.


def leave_last_week_queued(table):
    """A combat whose first round was played last week with no bridge. Returns the GM's tab, tonight."""
    gm = join_gm(table)
    cut_link(gm)
    gm.run("const now = Date.now; Date.now = () => now() - 7 * 86400_000")
    gm.begin_combat("fighter", "ogre")
    gm.attack("fighter")
    gm.next_turn()
    gm.close()
    gm.open()
    assert warned(gm, "earlier evening") == 1
    gm.attack("ogre")
    assert not recorded(table, "turn", "attack")
    return gm


def test_a_queue_from_an_earlier_evening_waits_until_the_gm_applies_it(table):
    gm = leave_last_week_queued(table)
    click(gm, "Apply")
    assert points(gm, "fighter", "ogre") == [6, 3]


def test_discarding_an_earlier_evening_keeps_tonight_and_the_combat(table):
    gm = leave_last_week_queued(table)
    click(gm, "Discard")
    assert points(gm, "fighter", "ogre") == [0, 3]

    saved(gm)
    gm.close()
    assert condition(join_gm(table, "gm2"), "fighter")["points"] == 0
