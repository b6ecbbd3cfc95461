"""What a form holds while the table changes around it."""

from playwright.sync_api import expect

from tests.browser.sidebar.tab import field, fill, press, submit
from tests.browser.winded import recorded, settle, strain, use_rules


def test_a_form_picks_no_actor_for_the_gm_and_keeps_the_one_picked(gm, tab):
    use_rules(gm, "tiredness")
    page = tab.go("Time")
    press(page, "Massage")
    submit(page, "Apply: Massage")
    expect(page.get_by_role("alert")).to_have_text("Fill in “Given by”.")

    fill(page, {"Given by": "Torvald Stane", "Given to": "Sister Maren"})
    page.get_by_role("checkbox", name="Torvald Stane").uncheck()
    expect(field(page, "Given by")).to_have_value("")
    expect(field(page, "Given to")).to_have_value(gm.uuid("cleric"))
    submit(page, "Apply: Massage", {"Given by": "Pip Underbough"})
    settle(gm)
    (massage,) = recorded(gm.table, "massage")
    assert (massage["actor"], massage["target"]) == (gm.uuid("rogue"), gm.uuid("cleric"))


def test_typing_and_choices_outlast_a_new_turn_order(gm, tab):
    use_rules(gm, "points", "tiredness")
    row = tab.open("rogue")
    fill(row, {"Something else": "Set Fatigue points"})
    field(row, "Value").press("2")
    gm.begin_combat("rogue", "cleric", "fighter", "wizard")
    expect(tab.root.locator(".winded-name").first).to_have_text("Pip Underbough")
    gm.page.keyboard.press("5")
    expect(field(row, "Value")).to_have_value("25")

    fill(row, {"Something else": "Massage", "Given to": "Ilsabet Crow"})
    gm.update_combatant("wizard", initiative=99)
    expect(tab.root.locator(".winded-name").first).to_have_text("Ilsabet Crow")
    expect(field(row, "Given to")).to_have_value(gm.uuid("wizard"))


def test_a_refusal_stays_in_the_form_that_earned_it(gm, tab):
    tab.control("wizard", "Set Fatigue points", {"Value": 999})
    strain(gm, "wizard", 5)
    expect(tab.row("wizard").locator(".winded-value")).to_have_text("5")
    expect(tab.root.get_by_role("alert")).to_have_text("“Value” takes a whole number from 0 to 200.")
    for who in ("rogue", "wizard"):
        expect(field(tab.open(who), "Value")).to_have_value("")
        expect(tab.root.get_by_role("alert")).to_have_count(0)
