"""A card is followed through its life, under each module that rolls on dnd5e's usage cards.

The wizard pays 13 points for a spell of level 3, and each round's end takes 1 off.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab
from tests.browser.teaching import last_card, teach
from tests.browser.winded import (
    click,
    cut_link,
    join_gm,
    mend_link,
    points,
    recorded,
    reopen,
    saved,
    send,
    set_mode,
    settle,
    tab,
    use_rules,
    wait_for_link,
    warned,
)

# Each way of rolling is heard live. Each way of keeping rolls on a card is also read after a gap.
TABLES = [
    (14, "dnd5e-6", "plain", "live"),
    (13, "dnd5e-5.2", "midi-13", "live"),
    (14, "dnd5e-6", "midi-14", "live"),
    (13, "dnd5e-5.2", "rsr", "live"),
    (13, "dnd5e-5.2", "rsr-vanilla", "live"),
    (14, "dnd5e-5.3", "rsreforged", "live"),
    (14, "dnd5e-6", "midi-14", "caught-up"),
    (13, "dnd5e-5.2", "rsr", "caught-up"),
    (14, "dnd5e-5.3", "rsreforged", "caught-up"),
]


def do(client, action, who, *arguments):
    """An action of `standin/card-life.mjs`."""
    script = "await (await import('/standin/card-life.mjs'))[action](actor(who), ...rest)"
    client.run(script, action=action, who=who, rest=arguments)


def hit(target, damage=5, **choices):
    return {"target": target, "hits": True, "damage": damage, **choices}


def miss(target, **choices):
    return {"target": target, "hits": False, "damage": 5, **choices}


def offers(gm):
    return [text for text in gm.notifications() if "was deleted" in text]


def let_midi_check_hits(*clients, checks="all"):
    for client in clients:
        script = f"globalThis.MidiQOL = {{ configSettings: () => ({{ autoCheckHit: '{checks}' }}) }}"
        client.page.context.add_init_script(script)
        client.run(script)


def hits(table):
    """Of each attack, with any amendment."""
    return list({each.get("amends", each["id"]): each["hit"] for each in recorded(table, "attack")}.values())


def fight(player, style):
    """Three rounds, in the order wizard, ogre."""

    def strike(who, *arguments):
        do(player, "strike", who, style, *arguments)

    strike("wizard", "Vampiric Touch", miss("ogre"))
    player.next_turn()
    strike("ogre", "Greatclub", miss("wizard", cancelled=True))
    player.next_turn()
    strike("wizard", "Vampiric Touch", hit("ogre", 4, consume=False))
    player.next_turn()
    strike("ogre", "Greatclub", hit("wizard", privately=True))
    player.next_turn()
    strike("wizard", "Scorching Ray", hit("ogre"), miss("goblin1"), hit("goblin2"))
    strike("wizard", "Dagger", hit("ogre", mode="thrown"))
    player.next_round()


@pytest.mark.parametrize(("generation", "system", "style", "heard"), TABLES)
def test_one_fight_gives_the_same_fatigue_at_every_table(open_table, generation, system, style, heard):
    table, away = open_table(generation, system), heard == "caught-up"
    gm, player = join_gm(table), table.join("gm2", key=None)
    do(gm, "learnScorchingRay", "wizard")
    gm.begin_combat("wizard", "ogre")
    settle(gm)
    if away:
        cut_link(gm)
        gm.close()
    fight(player, style)
    do(player, "rewriteCards", "wizard")
    if away:
        reopen(gm)

    # Vampiric Touch, a drain of 4, and Scorching Ray at 20 / (1 + 5 - 2) + 3. A thrown dagger is free.
    assert points(gm, "wizard", "ogre") == [13 - 1 - 2 * 4 - 1 + 8 - 1, 3 - 2]
    names = {gm.uuid(who): who for who in ("wizard", "ogre", "goblin1", "goblin2")}
    story = [
        " ".join(
            names.get(event[field], field if event[field] is True else str(event[field]))
            for field in ("type", "round", "actor", "name", "continuing", "target", "ranged", "hit", "damage")
            if event.get(field)
        )
        for event in recorded(table, "turn", "cast", "attack", "action", "drain", "undo")
    ]
    again = ["cast wizard Scorching Ray continuing"] if style.startswith("rsr") else []
    assert story == [
        *["turn 1 wizard", "cast wizard Vampiric Touch", "attack wizard ogre"],
        "turn 1 ogre",
        *["turn 2 wizard", "cast wizard Vampiric Touch continuing", "attack wizard ogre hit", "drain wizard 4"],
        *["turn 2 ogre", "attack ogre wizard hit"],
        *["turn 3 wizard", "cast wizard Scorching Ray", "attack wizard ogre ranged hit"],
        *[*again, "attack wizard goblin1 ranged", *again, "attack wizard goblin2 ranged hit"],
        "attack wizard ogre ranged hit",
        *(["turn 3 ogre"] if away else []),
        "turn 4 wizard",
    ]
    assert not offers(gm)


@pytest.mark.parametrize(
    ("generation", "system", "style", "checks"),
    [
        (13, "dnd5e-5.2", "midi-13", "all"),
        (14, "dnd5e-6", "midi-14", "all"),
        (14, "dnd5e-6", "midi-14-by-scene", "all"),
        (14, "dnd5e-6", "midi-14", "none"),
    ],
)
def test_midi_qol_says_who_was_hit_if_it_checks(open_table, generation, system, style, checks):
    table = open_table(generation, system)
    gm, alice = join_gm(table), table.join("alice")
    let_midi_check_hits(gm, alice, checks=checks)
    for choices in (hit("ogre", 4, shielded=True), hit("ogre", 5), hit("fighter", 6), miss("ogre")):
        do(alice, "strike", "wizard", style, "Vampiric Touch", choices)
    settle(gm)

    reacted = checks == "all"
    assert hits(table) == [not reacted, True, True, False]
    assert [drain["damage"] for drain in recorded(table, "drain")] == ([5, 6] if reacted else [4, 5, 6])


@pytest.mark.parametrize("gm_is", ["there", "reloading", "away", "cut-off"])
def test_an_attack_counts_by_its_roll_and_a_late_verdict_amends_it(table, gm_is):
    gm, bob = join_gm(table), table.join("bob")
    let_midi_check_hits(gm, bob)
    use_rules(gm, "points", points={"once_per_round": False})
    gm.begin_combat("fighter", "rogue", "ogre")
    settle(gm)
    if gm_is == "away":
        gm.close()
    elif gm_is == "cut-off":
        cut_link(gm)
    do(bob, "strike", "fighter", "midi-13", "Longsword", hit("ogre", abandoned=True))
    bob.next_turn()
    if gm_is == "reloading":
        saved(gm)
        assert hits(table) == [True]
        gm.reload()
        wait_for_link(gm, "driving")
    do(bob, "judgeLater", "fighter", "Longsword", hit("ogre", shielded=True))
    (reopen if gm_is == "away" else mend_link)(gm)

    assert (points(gm, "fighter"), hits(table)) == ([6], [False])
    assert [event["type"] for event in recorded(table, "turn", "attack")][:3] == ["turn", "attack", "turn"]


def test_an_attack_that_is_never_judged_counts_outside_a_combat_too(table):
    gm, bob = join_gm(table), table.join("bob")
    let_midi_check_hits(gm, bob)
    use_rules(gm, "points", points={"carry_over": True})
    do(bob, "strike", "fighter", "midi-14", "Longsword", hit("ogre", abandoned=True))
    assert points(gm, "fighter") == [6]


def test_midi_qols_undo_takes_the_cast_back_and_offers_the_rest(open_table):
    table = open_table(14, "dnd5e-6")
    gm = join_gm(table)
    gm.begin_combat("wizard", "ogre")
    send(gm, "set", actor="wizard", rule="points", value=20)
    do(gm, "strike", "wizard", "midi-14", "Vampiric Touch", hit("ogre", 4))
    assert points(gm, "wizard") == [20 + 13 - 2 * 4]
    do(gm, "undoUnderMidi", "wizard", "Vampiric Touch")
    assert points(gm, "wizard") == [20 - 2 * 4]
    click(gm, "Undo it")
    assert points(gm, "wizard") == [20]


def test_a_rest_with_no_card_counts_once_though_no_gm_was_there(table):
    gm, alice = join_gm(table), table.join("alice")
    settle(gm)
    gm.close()
    alice.do("rest", "wizard", "short", {"chat": False})
    alice.wait_for(lambda: alice.chat())
    for _ in range(2):
        reopen(gm)
        assert [rest["hours"] for rest in recorded(table, "take_time")] == [1]
        gm.close()


def test_a_second_beam_is_no_second_cast_but_another_cantrip_is(table):
    gm = join_gm(table)
    do(gm, "learnEldritchBlast", "wizard")
    gm.begin_combat("wizard", "ogre")
    for spell in ("Eldritch Blast", "Eldritch Blast", "Fire Bolt", "Fire Bolt"):
        gm.cast("wizard", spell)
    gm.next_round()
    gm.cast("wizard", "Eldritch Blast")
    settle(gm)
    assert [cast.get("continuing", False) for cast in recorded(table, "cast")] == [False, True, False, False, False]


@pytest.mark.quick
def test_a_roll_added_to_an_old_card_counts_in_its_own_round(table):
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("fighter", "rogue")
    bob.attack("fighter", "Longsword", roll=False)
    bob.attack("rogue")
    assert points(gm, "fighter", "rogue") == [0, 3]
    gm.close()
    bob.next_round()
    do(bob, "rollLater", "fighter", "Longsword", hit("ogre"))
    bob.next_round()
    bob.attack("rogue")
    do(bob, "rewriteCards", "fighter")

    for _ in range(2):
        reopen(gm)
        assert points(gm, "fighter", "rogue") == [6 - 1, 3 - 2 + 3]
        do(bob, "rewriteCards", "fighter")
        gm.close()
    played = [event["round"] if event["type"] == "turn" else "attack" for event in recorded(table, "turn", "attack")]
    assert played == [1, "attack", 1, 2, "attack", 2, 3, "attack"]


def test_a_rewrite_does_not_count_what_was_played_during_a_pause(table):
    gm, alice = join_gm(table), table.join("alice")
    gm.begin_combat("wizard", "ogre")
    set_mode(gm, "paused")
    do(alice, "strike", "wizard", "midi-14", "Vampiric Touch", hit("ogre"))
    set_mode(gm, "on")
    alice.run("await game.messages.contents.at(-1).update({ content: 'Rewritten' })")
    do(alice, "refundCard", "wizard", "Vampiric Touch")
    gm.close()
    alice.run("await game.messages.contents.at(-1).update({ content: 'Again' })")
    reopen(gm)
    assert not recorded(table, "cast", "attack", "drain", "undo")
    assert not gm.notifications()


def test_a_pf2e_reroll_is_one_attack_though_it_deletes_the_first_card(open_table):
    table = open_table(14, "pf2e")
    gm, bob = join_gm(table), table.join("bob")

    def attacks():
        return [attack for attack in recorded(table, "attack") if "amends" not in attack]

    bob.attack("fighter", d20=2)
    settle(gm)
    bob.attack("fighter", reroll=True)
    settle(gm)
    assert len(attacks()) == 1
    assert not offers(gm)

    gm.close()
    bob.attack("fighter", d20=2)
    bob.attack("fighter", reroll=True)
    reopen(gm)
    assert len(attacks()) == 2


def test_a_pf2e_cast_is_caught_up_though_picking_its_variant_rewrites_the_card(open_table):
    table = open_table(14, "pf2e")
    gm, alice = join_gm(table), table.join("alice")
    settle(gm)
    gm.close()
    for post in (alice.cast, alice.show):
        post("wizard", "Haste")
        alice.do("pickVariant", "wizard")
    reopen(gm)
    assert len(recorded(table, "cast")) == 1


def test_a_card_that_was_taught_and_forgotten_is_still_refunded(table):
    gm = join_gm(table)
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    card = last_card(gm)

    def teach_and_forget():
        teach(gm, "Spell", card, Level="4")
        assert points(gm, "wizard") == [23]
        Tab(gm).go("Setup").get_by_role("button", name="Forget").click()
        gm.wait_for(lambda: points(gm, "wizard") != [23])
        return points(gm, "wizard")

    for _ in range(2):
        assert teach_and_forget() == [13]
        do(gm, "refundCard", "wizard", "Fireball")
        assert points(gm, "wizard") == [0]
        do(gm, "spendCard", "wizard", "Fireball")
        assert points(gm, "wizard") == [13]
    do(gm, "refundCard", "wizard", "Fireball")
    assert teach_and_forget() == [0]
    do(gm, "spendCard", "wizard", "Fireball")
    assert points(gm, "wizard") == [13]


def test_a_forged_time_costs_no_later_event(table):
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("fighter", "rogue")
    bob.attack("fighter")
    gm.close()
    forged = {"flags.winded.later.attack": {"at": None, "time": 9e15}}
    bob.run("Hooks.call = () => true; await game.messages.contents.at(-1).update(forged)", forged=forged)
    bob.reload()
    reopen(gm)
    gm.close()
    bob.attack("rogue")
    reopen(gm)
    assert points(gm, "fighter", "rogue") == [6, 3]


@pytest.mark.parametrize("version", [(13, "dnd5e-5.2"), (14, "dnd5e-6")], ids=str)
def test_a_refund_takes_the_cast_back_and_spending_again_restores_it(open_table, version):
    table = open_table(*version)
    gm, alice = join_gm(table), table.join("alice")
    gm.begin_combat("wizard", "ogre")
    alice.cast("wizard", "Fireball")
    for action, wanted in [("refundCard", 0), ("spendCard", 13), ("refundCard", 0)]:
        do(alice, action, "wizard", "Fireball")
        assert points(gm, "wizard") == [wanted]

    gm.close()
    alice.next_round()
    do(alice, "spendCard", "wizard", "Fireball")
    alice.cast("wizard", "Magic Missile")
    do(alice, "refundCard", "wizard", "Magic Missile")
    reopen(gm)
    assert points(gm, "wizard") == [13 - 1]

    # A cast that the GM has undone stays undone.
    send(gm, "undo", event=recorded(table, "cast")[0]["id"])
    do(alice, "refundCard", "wizard", "Fireball")
    do(alice, "spendCard", "wizard", "Fireball")
    assert points(gm, "wizard") == [0]


def test_deleting_a_card_offers_the_undo_and_housekeeping_does_not(table):
    gm, alice = join_gm(table), table.join("alice")
    offer = tab(gm).locator("[data-key^=Deleted]")
    gm.begin_combat("wizard", "ogre")
    alice.cast("wizard", "Fireball")
    settle(gm)
    do(alice, "deleteCard", "wizard", "Fireball")
    assert warned(gm, "was deleted") == 1
    expect(offer).to_contain_text("casts Fireball")
    assert points(gm, "wizard") == [13]
    click(gm, "Undo it")
    assert points(gm, "wizard") == [0]
    expect(offer).to_have_count(0)

    alice.cast("wizard", "Fireball")
    do(gm, "deleteCard", "wizard", "Fireball")
    click(gm, "Let it count")
    expect(offer).to_have_count(0)

    cut_link(gm)
    alice.attack("wizard", "Dagger")
    gm.run("await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))")
    gm.close()
    alice.next_round()
    alice.cast("wizard", "Fireball", consume=False)
    reopen(gm)
    assert points(gm, "wizard") == [13 + 3 - 1 + 13]

    gm.run("await ChatMessage.create({ content: 'Hello' })")
    gm.run("await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))")
    mend_link(gm)
    assert points(gm, "wizard") == [28]
    expect(tab(gm)).not_to_contain_text("deleted chat card")
    assert not offers(gm)


def test_the_offer_to_undo_a_deleted_card_waits_through_a_reload_until_it_is_answered(table):
    gm, alice = join_gm(table), table.join("alice")

    def offer():
        return tab(gm).locator("[data-key^=Deleted]")

    gm.begin_combat("wizard", "ogre")
    for answer, left in (("Undo it", 0), ("Let it count", 13)):
        alice.cast("wizard", "Fireball")
        settle(gm)
        do(alice, "deleteCard", "wizard", "Fireball")
        expect(offer()).to_have_count(1)
        # More than the first page of History.
        gm.run(
            """const { send } = game.modules.get("winded").api;
            await Promise.all(Array.from({ length: 120 }, () => send({ type: "action", actor: actor("ogre") })));"""
        )
        gm.close()
        reopen(gm)
        expect(offer()).to_contain_text("casts Fireball")
        click(gm, answer)
        assert points(gm, "wizard") == [left]

    gm.close()
    reopen(gm)
    expect(offer()).to_have_count(0)


def test_a_card_deleted_on_a_page_that_has_not_met_the_bridge_is_offered_when_it_does(table):
    gm = join_gm(table)
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    settle(gm)
    table.bridge.stop()
    gm.reload()
    wait_for_link(gm, "offline")
    do(gm, "deleteCard", "wizard", "Fireball")
    table.bridge.start()
    mend_link(gm)
    click(gm, "Undo it")
    assert points(gm, "wizard") == [0]


def test_an_offer_that_one_tab_answers_leaves_the_other(table):
    gm = join_gm(table)
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    saved(gm)
    do(gm, "deleteCard", "wizard", "Fireball")
    other = gm.second_tab()
    offer = tab(gm).locator("[data-key^=Deleted]")
    expect(offer).to_have_count(1)
    click(other, "Let it count")
    expect(offer).to_have_count(0)
