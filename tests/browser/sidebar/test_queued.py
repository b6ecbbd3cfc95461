"""What the tab shows of a change that the bridge has not answered yet."""

import json

from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, choose_rules, press
from tests.browser.sidebar.test_controls import spend
from tests.browser.sidebar.test_own_rules import USE, add_rule, import_rules
from tests.browser.test_time import world_hours
from tests.browser.winded import (
    condition,
    cut_link,
    join_gm,
    mend_link,
    post,
    recorded,
    send,
    settle,
    strain,
    use_rules,
    wait_for_link,
    warned,
)

HEAT = {"kind": "circumstance", "circumstance": "Heat", "then": "costs_double"}
DODGE = {"kind": "use", "item": "Dodge", "rule": "points", "amount": 5}
LONGBOW = DODGE | {"item": "Longbow"}


def test_changes_of_rules_build_on_each_other_with_no_bridge_and_across_a_reload(gm, tab):
    send(gm, "options", rules=["points"], rows=[HEAT, DODGE, LONGBOW])
    gm.table.bridge.stop()
    wait_for_link(gm, "offline")
    page = tab.go("Rules")
    choose_rules(page, ticks={"Tiredness": True})
    page.get_by_role("checkbox", name="Heat").click()
    gm.reload()
    tab.go("Rules")
    expect(page.get_by_role("checkbox", name="Tiredness")).to_be_checked()
    expect(page.get_by_role("checkbox", name="Heat")).to_be_checked()

    choose_rules(page, "Tuned for d20")
    for item in ("Dodge", "Longbow"):
        page.get_by_role("button", name=f"Remove: Using {item}").click()
    expect(page.locator(".winded-own-rules li")).to_have_count(1)
    gm.table.bridge.start()
    mend_link(gm)
    last = recorded(gm.table, "options")[-1]
    assert (last["rules"], last["preset"], last["rows"]) == (["points", "tiredness"], "d20", [HEAT])


def test_a_change_builds_on_one_that_is_answered_but_not_yet_drawn(gm, tab):
    page = tab.go("Rules")
    page.get_by_role("checkbox", name="Tiredness").click()
    expect(page.get_by_role("button", name="Play with these")).to_be_visible()
    gm.run("ui.winded.render = () => {}")
    send(gm, "options", rules=["points"], preset="d20")
    press(page, "Play with these")
    settle(gm)
    last = recorded(gm.table, "options")[-1]
    assert (last["rules"], last["preset"]) == (["points", "tiredness"], "d20")


def test_a_macros_queued_event_is_not_taken_for_a_choice_of_rules(gm, tab):
    cut_link(gm)
    post(gm, "strain", "rogue", id="rules:trap", rule="points", amount=5)
    expect(tab.go("Rules").get_by_role("checkbox", name="Fatigue points")).to_be_checked()


def test_an_import_is_whole_and_is_the_one_that_was_previewed(gm, tab, tmp_path):
    marks = [{"actor": "Ilsabet Crow", "item": "Fireball", "marks": {"divine": True}}]
    path = tmp_path / "rules.json"
    path.write_text(json.dumps({"type": "rules", "version": 1, "rules": ["points"], "rows": [HEAT], "marks": marks}))
    preview = import_rules(gm, path)
    expect(preview).to_contain_text("Heat")
    # The preview does not say that this would be lost.
    gm.run("await ui.winded.renderPopout()")
    choose_rules(Tab(gm, gm.page.locator("#winded-popout")).go("Rules"), "Tuned for d20")
    expect(preview).to_have_count(0)
    gm.run("await ui.winded.popout.close()")

    expect(import_rules(gm, path)).to_contain_text("Heat")
    cut_link(gm)
    press(preview, "Use these rules")
    gm.reload()
    assert not gm.setting("marks")
    mend_link(gm)
    gm.wait_for(lambda: gm.setting("marks"))
    assert recorded(gm.table, "options")[-1]["rows"] == [HEAT]


def test_removing_a_rule_leaves_its_typed_replacement(gm, tab):
    send(gm, "options", rules=["points"], rows=[DODGE])
    page = tab.go("Rules")
    add_rule(page, USE, {"Item, feat or spell": "Dodge", "Amount": 9})
    expect(page.get_by_role("alert")).to_contain_text("Keep one of them")
    page.get_by_role("button", name="Remove: Using Dodge").click()
    expect(page.locator(".winded-own-rules li")).to_have_count(0)
    tab.go("Roster")
    press(tab.go("Rules"), "Add this rule")
    expect(page.locator(".winded-own-rules li")).to_contain_text("costs 9")


def test_a_late_refusal_frees_the_button(gm, tab):
    strain(gm, "rogue", 20)
    other = join_gm(gm.table, "gm2", state="watching")
    other.run("await (await import('/modules/winded/scripts/link/link.mjs')).ask('new_session')")
    entry = tab.entry("points +20")
    gm.wire(hold=True)
    press(entry, "Undo")
    expect(entry.get_by_role("button")).to_have_text("Undo queued")
    gm.wire(hold=False)
    warned(gm, "out of reach")
    expect(entry.get_by_role("button", name="Undo queued")).to_have_count(0)


def test_a_rule_that_is_removed_while_another_is_checked_stays_removed(gm, tab):
    send(gm, "options", rules=["points"], rows=[DODGE])
    page = tab.go("Rules")
    gm.wire(hold=True)
    add_rule(page, USE, {"Item, feat or spell": "longbow", "Amount": 5})
    page.get_by_role("button", name="Remove: Using Dodge").click()
    gm.wire(hold=False)
    expect(page.get_by_role("button", name="Remove: Using Longbow")).to_be_visible()
    assert recorded(gm.table, "options")[-1]["rows"] == [LONGBOW]


def test_time_that_is_passed_before_the_bridge_answers_adds_up_and_outlasts_a_reload(gm, tab):
    use_rules(gm, "levels", levels={"dc": 100})
    gm.wire(hold=True)
    spend(tab, "March", {"Activity": "Heavy", "Hours": 8})
    gm.wait_for(lambda: world_hours(gm) == 8)
    spend(tab, "Rest", {"Hours": 4})
    gm.wait_for(lambda: world_hours(gm) == 12)
    gm.reload()
    mend_link(gm)
    # A failed save for each four hours of marching, and a level back for four hours of rest.
    assert condition(gm, "rogue")["level"] == 1


def test_a_second_gm_passes_no_more_time_until_the_clock_has_moved(gm):
    use_rules(gm, "levels", levels={"dc": 100})
    second = join_gm(gm.table, "gm2", "watching")
    tab = Tab(second)
    second.wire(hold=True)
    spend(tab, "March", {"Activity": "Heavy", "Hours": 8})
    spend(tab, "Rest", {"Hours": 4})
    expect(tab.root.get_by_text("The clock has yet to move")).to_be_visible()
    second.wire(hold=False)
    second.wait_for(lambda: world_hours(second) == 8)
    press(tab.root, "Apply: Rest")
    gm.wait_for(lambda: world_hours(gm) == 12)
    settle(gm)
    assert condition(gm, "rogue")["level"] == 1


def test_a_march_that_is_refused_leaves_the_clock_and_the_party_as_they_were(gm, tab):
    use_rules(gm, "levels", levels={"dc": 100})
    spend(tab, "March", {"Activity": "Heavy", "Hours": 8})
    gm.wait_for(lambda: world_hours(gm) == 8)
    # 21 marchers for 720 hours are over the limit of 15,000.
    gm.set_setting("party", [[gm.uuid(token), True] for token in gm.add_tokens("goblin", 17)])
    gm.wire(hold=True)
    spend(tab, "March", {"Hours": 720})
    gm.wait_for(lambda: world_hours(gm) == 728)
    gm.wire(hold=False)
    gm.wait_for(lambda: world_hours(gm) == 8)
    settle(gm)
    assert condition(gm, "rogue")["level"] == 2
    spend(tab, "Rest", {"Hours": 4})
    gm.wait_for(lambda: condition(gm, "rogue")["level"] == 1)
