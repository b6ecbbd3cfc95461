import re

import pytest
from playwright.sync_api import expect

from tests.browser.sidebar.tab import fill, press, unfold
from tests.browser.winded import expect_condition, recorded, send, settle, use_rules, wait_for_link


@pytest.mark.both_bridges
def test_any_entry_can_be_undone_and_the_undo_too_even_after_a_restart(gm, tab):
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    gm.cast("wizard", "Magic Missile")
    expect(tab.entry("casts Fireball")).to_contain_text("Fireball: 30 / 3 + 3 encumbrance = 13")
    gm.table.bridge.restart()
    gm.reload()
    wait_for_link(gm, "driving")

    tab.entry("casts Fireball").get_by_role("button", name="Undo").dblclick()
    gm.expect("wizard", ac=12)
    expect_condition(gm, "wizard", points=5)
    expect(tab.root.locator(".winded-void")).to_contain_text("casts Fireball")
    assert len(recorded(gm.table, "undo")) == 1

    press(tab.entry("Undo: Ilsabet Crow casts Fireball"), "Undo")
    gm.expect("wizard", ac=11)
    expect(tab.root.locator(".winded-void")).to_contain_text("Undo: ")


def test_a_failed_save_is_explained_and_overruled_once(gm, tab):
    use_rules(gm, "levels", levels={"free_rounds": 0, "dc": 100})
    gm.begin_combat("rogue", "ogre")
    gm.attack("rogue")
    gm.next_turn()
    gm.expect("rogue", attack=6)
    entry = tab.entry(re.compile("^Round 1: Ogre's turn"))
    expect(entry).to_contain_text("+ 1 against 100, failed")
    press(entry, "Overrule")
    gm.expect("rogue", attack=7)
    expect(entry).to_contain_text("passed (a long fight), by the GM's ruling")
    expect(entry.get_by_role("button")).to_have_count(0)

    press(tab.entry("Overruled"), "Undo")
    gm.expect("rogue", attack=6)
    press(entry, "Overrule")
    gm.expect("rogue", attack=7)
    gm.previous_turn()
    expect(tab.root.locator(".winded-void")).to_have_count(3)  # The turn, and both overrulings.


def test_long_entries_fold_and_old_ones_are_fetched(gm, tab):
    everyone = ["wizard", "fighter", "cleric", "rogue", "ogre", "goblin1", "goblin2"]
    gm.begin_combat(*everyone)
    for who in everyone:
        send(gm, "set", actor=who, rule="points", value=5)
    gm.next_round()
    entry = tab.entry("Round 2")
    expect(entry.locator("li")).to_have_text(["7 actors recover"])
    expect(entry.get_by_role("button", name="Overrule")).to_have_count(0)
    unfold(entry, "7 actors recover")
    expect(entry.get_by_role("button", name="Overrule")).to_have_count(7)
    entry.get_by_role("button", name="Overrule").last.click()
    expect_condition(gm, "goblin2", points=5)

    gm.run(
        "for (let n = 0; n < 120; n++) await game.modules.get('winded').api.send({type: 'move', actor: actor('ogre')})"
    )
    gm.reload()
    wait_for_link(gm, "driving")
    settle(gm)
    page = tab.go("History")
    for shown in (50, 100):
        expect(page.locator(".winded-entry")).to_have_count(shown)
        press(page, "Show older")
    press(tab.entry("Ogre: Fatigue points set to 5"), "Undo")
    expect_condition(gm, "ogre", points=0)


def test_later_entries_give_the_reasons_that_hold_after_an_undo_and_after_a_reload(gm, tab):
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    gm.cast("wizard", "Magic Missile")
    gm.next_round()
    expect(tab.entry("Round 2")).to_contain_text("-1, to 17")
    press(tab.entry("casts Fireball"), "Undo")
    expect(tab.entry("Round 2")).to_contain_text("-1, to 4")
    gm.reload()
    wait_for_link(gm, "driving")
    expect(tab.entry("Round 2")).to_contain_text("-1, to 4")


def test_a_march_is_a_line_for_each_hero_in_history_and_in_chat(gm, tab):
    use_rules(gm, "tiredness")
    send(gm, "actor", actor="fighter", profile={"stamina": 100})
    send(gm, "actor", actor="wizard", profile={"stamina": 0})
    send(gm, "spend", actors=[gm.uuid("fighter"), gm.uuid("wizard")], activity="heavy", hours=12)
    entry = tab.entry("12 h, heavy activity")
    expect(entry.locator("summary")).to_contain_text(["Torvald Stane: 12 reasons", "(was Fresh)"])
    expect(entry.locator(".winded-notice")).to_have_count(0)
    unfold(entry, "Torvald Stane")
    expect(entry.locator(".winded-notice")).to_have_count(12)
    expect(gm.page.locator("#chat-log summary", has_text="(was Fresh)")).to_contain_text("Ilsabet Crow")


def test_history_is_filtered_by_actor(gm, tab):
    gm.begin_combat("wizard", "fighter", "goblin1")
    gm.cast("wizard", "Fireball")
    gm.attack("fighter", "Longsword")
    gm.attack("fighter", "Longbow")
    gm.next_round()
    settle(gm)
    page = tab.go("History")
    fill(page, {"Show": "Torvald Stane"})
    expect(page).not_to_contain_text("Fireball")
    expect(page.locator(".winded-title", has_text=re.compile("^Torvald Stane .*attack"))).to_have_count(2)
    expect(tab.entry("Round 2").locator(".winded-notice")).to_contain_text(["Torvald Stane: End of round 1"])
    fill(page, {"Show": "Everyone"})
    expect(page).to_contain_text("Fireball")
