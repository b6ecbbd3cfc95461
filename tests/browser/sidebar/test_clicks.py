"""A hurried GM's second click, and a key that is held down."""

from playwright.sync_api import expect

from tests.browser.sidebar.tab import fill
from tests.browser.winded import expect_condition, recorded, settle


def test_a_form_applies_once_for_a_double_click_or_a_repeated_enter_and_keeps_the_focus(gm, tab):
    row = tab.open("rogue")
    fill(row, {"Something else": "Set Fatigue points"})
    form = row.get_by_role("form", name="Apply: Set Fatigue points")
    form.get_by_role("spinbutton").fill("20")
    form.get_by_role("button").dblclick()
    expect_condition(gm, "rogue", points=20)
    settle(gm)
    assert len(recorded(gm.table, "set")) == 1

    form.get_by_role("spinbutton").fill("30")
    for _ in range(4):
        gm.page.keyboard.down("Enter")
    gm.page.keyboard.up("Enter")
    expect_condition(gm, "rogue", points=30)
    settle(gm)
    assert len(recorded(gm.table, "set")) == 2

    form.get_by_role("spinbutton").fill("40")
    gm.page.keyboard.type("\n\n")
    expect_condition(gm, "rogue", points=40)
    settle(gm)
    assert len(recorded(gm.table, "set")) == 3

    tab.unfold("rogue", "Profile")
    profile = row.get_by_role("form", name="Save profile")
    encumbrance = profile.get_by_role("spinbutton").first
    encumbrance.fill("4")
    encumbrance.press("Enter")
    expect(profile.locator(".winded-overruled")).to_have_count(1)
    expect(encumbrance).to_be_focused()


def test_a_second_click_does_nothing_to_the_control_that_has_come_under_the_pointer(gm, tab):
    tab.go("Roster")
    tab.row("wizard").locator(".winded-name").click()
    for control in (tab.row("rogue").get_by_role("button", name="+5"), tab.row("rogue").get_by_role("checkbox")):
        control.hover()
        gm.page.mouse.down(click_count=2)
        gm.page.mouse.up(click_count=2)
    settle(gm)
    assert recorded(gm.table, "strain") == []
    expect(tab.row("rogue").get_by_role("checkbox")).not_to_be_checked()

    tab.row("rogue").get_by_role("button", name="+5").click(click_count=3)
    expect_condition(gm, "rogue", points=15)
