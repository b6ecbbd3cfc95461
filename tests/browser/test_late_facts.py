"""The module's part in counting late: what it observes, keeps and shows. `tests/bridge/observing` has the logic.

The wizard pays 13 points for Fireball, and the fighter 6 for a melee attack. Each round's end takes 1 off.
"""

from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, choose_rules
from tests.browser.teaching import last_card, teach
from tests.browser.winded import (
    click,
    cut_link,
    join_gm,
    mend_link,
    notices,
    points,
    post,
    recorded,
    reopen,
    saved,
    send,
    settle,
    tab,
    use_rules,
    wait_for_link,
    warned,
)

HEAT = {"kind": "circumstance", "circumstance": "Heat", "then": "costs_double"}
DROP_OUR_NOTES = """Hooks.on("preCreateChatMessage", (card) => void delete card._source.flags.winded)"""


def rules_in_force(gm):
    return gm.run("return (await import('/modules/winded/scripts/ui/controls.mjs')).chosenRules()")


def test_what_a_desktop_queued_waits_for_the_gms_word_after_a_laptop_has_played(table):
    desktop = join_gm(table)
    use_rules(desktop, "points")
    saved(desktop)
    cut_link(desktop)
    choose_rules(Tab(desktop).go("Rules"), ticks={"Tiredness": True})
    post(desktop, "set", "fighter", rule="points", value=77)
    desktop.close()

    laptop = join_gm(table, address=table.another_bridge().address)
    send(laptop, "options", rules=["points", "levels"], options={"points": {"defense_step": 20}}, rows=[HEAT])
    send(laptop, "set", actor="fighter", rule="points", value=30)
    theirs = rules_in_force(laptop)
    saved(laptop)
    laptop.close()

    reopen(desktop)
    desktop.reload()
    mend_link(desktop)
    desktop.run("ui.winded.activate()")
    listed = tab(desktop).locator("[data-key=Overtaken] li")
    expect(listed).to_contain_text(["Tiredness", "Torvald Stane: Fatigue points set to 77"])
    send(desktop, "set", actor="wizard", rule="points", value=5)
    assert (points(desktop, "fighter", "wizard"), rules_in_force(desktop)) == ([30, 5], theirs)

    click(desktop, "Apply it now")
    assert points(desktop, "fighter") == [77]
    assert rules_in_force(desktop) == theirs | {"rules": ["points", "levels", "tiredness"]}
    expect(listed).to_have_count(0)


def test_play_before_a_worlds_first_connection_counts(open_table):
    table = open_table(bridge=False)
    gm = table.join("gm")
    wait_for_link(gm, "offline")
    gm.begin_combat("fighter", "ogre")
    for _ in range(2):
        gm.attack("fighter")
        gm.next_round()
    gm.reload()
    table.bridge.start()
    mend_link(gm)
    assert points(gm, "fighter") == [2 * (6 - 1)]


def test_a_cast_with_no_notes_counts_once_though_no_gm_was_there_and_it_is_rewritten(table):
    gm, alice = join_gm(table), table.join("alice")
    gm.begin_combat("wizard", "ogre")
    saved(gm)
    gm.close()
    alice.run(DROP_OUR_NOTES)
    alice.cast("wizard", "Fireball")
    reopen(gm)
    alice.run("await game.messages.contents.find(({isAuthor}) => isAuthor).update({content: 'Rewritten'})")
    assert points(gm, "wizard") == [13]


def test_a_lesson_is_called_done_only_once_the_bridge_has_agreed(table):
    gm = join_gm(table)
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    card = last_card(gm)
    gm.next_round()
    cut_link(gm)
    gm.reload()
    wait_for_link(gm, "offline")
    teach(gm, "Melee attack", card, waits=False)
    assert warned(gm, "when the bridge is back") == 1
    assert not any("now counts as" in text for text in gm.notifications())
    mend_link(gm)
    assert (points(gm, "wizard"), warned(gm, "now counts as")) == ([3 - 1], 1)

    saved(gm)
    gm.close()
    laptop = join_gm(table, address=table.another_bridge().address)
    teach(laptop, "Nothing", card)
    assert warned(laptop, "undo no longer reaches") == 1
    assert not any("now counts as" in text for text in laptop.notifications())
    assert points(laptop, "wizard") == [3 - 1]


def test_the_opening_spell_counts_once_the_combat_begins(table):
    gm, alice = join_gm(table), table.join("alice")
    alice.cast("wizard", "Fireball", consume=False)
    gm.create_combat("wizard", "ogre")
    alice.cast("wizard", "Fireball")
    assert points(gm, "wizard") == [0]
    gm.start_combat()
    assert points(gm, "wizard") == [13]
    alice.expect("wizard", ac=11)


def test_a_move_that_is_taken_back_with_ctrl_z_costs_no_round_of_rest(table):
    gm, bob = join_gm(table), table.join("bob")
    use_rules(gm, "levels")
    gm.begin_combat("fighter", "rogue")
    for _ in range(3):
        bob.attack("fighter")
        bob.next_round()
    undo = """
        const [token] = actor("fighter").getDependentTokens();
        await token.update({ x: token.x - token.parent.grid.size }, { isUndo: true });
    """
    for away, steps, rests in ((False, 1, 1), (False, 2, 1), (True, 1, 2), (True, 2, 2)):
        if away:
            gm.close()
        for _ in range(steps):
            bob.move("fighter")
        bob.run(undo)
        bob.next_turn()
        bob.next_turn()
        (reopen if away else settle)(gm)
        assert len(notices(table, "levels.rest_round")) == rests


def test_a_queue_that_0_2_1_left_is_delivered_and_its_cards_count_once(table):
    gm, bob = join_gm(table), table.join("bob")
    combat = gm.begin_combat("fighter", "ogre")
    stamp = saved(gm)["stamp"]
    storage = f"winded-{gm.setting('world')}.practice."
    fighter, ogre = gm.uuid("fighter"), gm.uuid("ogre")
    gm.close()
    bob.attack("fighter")
    bob.next_round()
    turn = {"type": "turn", "combat": combat, "round": 2, "actor": fighter, "combatants": [fighter, ogre]}
    strain = {"type": "strain", "actor": ogre, "rule": "points"}
    left = [
        ({"type": "attack", "id": f"{last_card(bob)}:attack", "actor": fighter}, "outbox", {"inChat": True}),
        (turn | {"id": f"turn:{combat}:2:x"}, "outbox", {}),
        (strain | {"id": "unsaved", "amount": 7}, "unsaved", {"after": stamp}),
        (strain | {"id": "saved", "amount": 50}, "unsaved", {"after": "0-earlier"}),
    ]
    script = """([storage, left]) => left.forEach(([event, where, more], index) => {
        const queued = { event, at: Date.now(), order: Date.now() * 1000 + index };
        const value = where === "outbox" ? { ...queued, ...more } : { queued, line: "lost", seq: 99, ...more };
        localStorage[`${storage}${where}.${event.id}`] = JSON.stringify(value);
    })"""
    blank = gm.page.context.new_page()
    blank.goto(f"{table.url}modules/winded/module.json")
    blank.evaluate(script, [storage, left])
    reopen(gm)
    assert points(gm, "fighter", "ogre") == [6 - 1, 7]
    assert len(recorded(table, "attack")) == 1
    saved(gm)
    assert not [key for key in gm.run("return Object.keys(localStorage)") if "outbox" in key or "unsaved" in key]


def test_a_bridge_that_cannot_observe_is_called_a_wrong_version_and_the_queue_is_kept(table):
    gm = join_gm(table)
    cut_link(gm)
    post(gm, "set", "fighter", rule="points", value=9)
    gm.run("""
        const { parse } = JSON;
        JSON.parse = (text) => parse(text.replace('"observes":true,', ""));
    """)
    gm.wire(down=False)
    wait_for_link(gm, "wrongVersion")
    gm.reload()
    mend_link(gm)
    assert points(gm, "fighter") == [9]


def test_a_monster_that_winded_has_not_met_sets_off_the_rule_for_dropping(table):
    gm = join_gm(table)
    send(
        gm,
        "options",
        rules=["points"],
        rows=[{"kind": "when", "happens": "drops_to_0_hp", "rule": "points", "amount": 7}],
    )
    gm.hurt("ogre", 500)
    assert points(gm, "ogre") == [7]
