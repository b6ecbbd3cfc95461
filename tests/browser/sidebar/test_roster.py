from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, field, fill, press, submit
from tests.browser.winded import expect_condition, join_gm, send, settle, use_rules

PARTY = ["Ilsabet Crow", "Torvald Stane", "Sister Maren", "Pip Underbough"]


def test_the_roster_is_the_combat_or_else_the_party_and_always_the_selected_tokens(gm, tab):
    names = tab.root.locator(".winded-name")
    expect(names).to_have_text(PARTY)
    gm.begin_combat("goblin2", "wizard", "goblin1")
    gm.select("ogre")
    expect(names).to_have_text(["Goblin 2", "Ilsabet Crow", "Goblin 1", "Ogre"])
    expect(tab.row("goblin2")).to_have_attribute("aria-current", "true")

    tab.row("ogre").get_by_role("button", name="+5").click()
    expect_condition(gm, "ogre", points=5)


def test_a_row_shows_the_meter_the_condition_the_penalties_and_what_comes_next(gm, tab):
    use_rules(gm, "points", "levels")
    gm.begin_combat("rogue", "ogre")
    send(gm, "set", actor="rogue", rule="points", value=57)
    send(gm, "set", actor="rogue", rule="levels", value=2)
    row = tab.row("rogue")
    expect(row.get_by_role("meter", name="Fatigue points")).to_have_attribute("aria-valuetext", "57, Exposed")
    expect(row.get_by_title("Unconscious: 100")).to_have_attribute("style", "left: 50%")
    expect(row.locator(".winded-penalty")).to_have_text(["Attack \u22124", "AC \u22125", "Speed \u221210 ft"])
    for words in ("unconscious at 100", "Tired", "saves in 7 rounds", "no reactions"):
        expect(row).to_contain_text(words)


def test_plus_minus_set_reset_and_exempt_for_one_actor(gm, tab):
    row = tab.open("fighter")
    row.get_by_role("button", name="+5").click(click_count=4)
    gm.expect("fighter", ac=16, attack=6)
    row.get_by_role("button", name="\u22125").click()
    gm.expect("fighter", ac=17, attack=7)
    tab.control("fighter", "Set Fatigue points", {"Value": 40})
    gm.expect("fighter", ac=14)
    press(row, "Exempt")
    gm.expect("fighter", ac=18, effects=[])
    press(row, "Stop exempting")
    gm.expect("fighter", ac=14)
    press(row, "Reset")
    gm.expect("fighter", ac=18, effects=[])


def test_the_same_for_several(gm, tab):
    for who in ("fighter", "rogue"):
        tab.row(who).get_by_role("checkbox").check()
    panel = tab.root.get_by_role("region", name="2 selected")

    def expect_armor(penalty):
        gm.expect("fighter", ac=18 - penalty)
        gm.expect("rogue", ac=15 - penalty)

    fill(panel, {"Something else": "Set Fatigue points"})
    submit(panel, "Apply: Set Fatigue points", {"Value": 25})
    expect_armor(2)
    panel.get_by_role("button", name="+5").click()
    expect_armor(3)
    panel.get_by_role("button", name="\u22125").click()
    expect_armor(2)
    press(panel, "Exempt")
    expect_armor(0)
    press(panel, "Stop exempting")
    expect_armor(2)
    press(panel, "Reset")
    expect_armor(0)
    expect_condition(gm, "wizard", points=0)


def test_a_hundred_combatants_keep_their_scroll_and_half_typed_input_through_updates(gm, tab):
    goblins = gm.add_tokens("goblin", 99)
    gm.begin_combat("wizard", *goblins)
    expect(tab.root.locator(".winded-actor")).to_have_count(100)
    assert tab.row(goblins[0]).bounding_box()["height"] < 70

    tab.root.get_by_label("All", exact=True).check()
    tab.root.get_by_role("region", name="100 selected").get_by_role("button", name="+5").click()
    expect_condition(gm, goblins[-1], points=5)
    tab.root.get_by_label("All", exact=True).uncheck()

    row = tab.open(goblins[60])
    fill(row, {"Something else": "Fatigue damage"})
    field(row, "Amount").press_sequentially("2")
    body = tab.root.locator(".winded-body")
    scrolled = body.evaluate("element => element.scrollTop")
    gm.next_round()
    expect(row.get_by_role("meter")).to_have_attribute("aria-valuenow", "4")
    assert body.evaluate("element => element.scrollTop") == scrolled > 0
    gm.page.keyboard.type("6\n")
    gm.expect(goblins[60], ac=10)  # 4 + 26


def test_the_keyboard_alone_is_enough(gm, tab):
    tab.row("wizard").locator(".winded-name").focus()
    for key in ("Tab", "Tab", "Tab", "Enter", "Space"):  # Past the tick box and minus, to plus.
        gm.page.keyboard.press(key)
        settle(gm)
    gm.expect("wizard", ac=11)
    expect(tab.row("wizard").get_by_role("button", name="+5")).to_be_focused()


def test_the_pop_out_works_and_follows_the_sidebar(gm, tab):
    gm.run("await ui.winded.renderPopout()")
    popout = Tab(gm, gm.page.locator("#winded-popout"))
    popout.control("wizard", "Fatigue damage", {"Amount": 30})
    gm.expect("wizard", ac=9)
    for copy in (tab, popout):
        expect(copy.row("wizard").get_by_role("meter")).to_have_attribute("aria-valuenow", "30")


def test_a_fourth_rule_set_appears_with_no_change_to_the_module(open_table):
    table = open_table(bridge=False)
    table.bridge.command = [*table.bridge.command[:1], "-m", "tests.toy"]
    table.bridge.start()
    gm = join_gm(table)
    tab = Tab(gm)
    tab.go("Rules").get_by_role("checkbox", name="Coffee jitters").check()
    submit(tab.unfold("rogue", "Profile"), "Save profile", {"Tolerance": 1})
    tab.control("rogue", "Drink coffee", {"Cups": 4})
    gm.expect("rogue", attack=6, icons=["Shaky"])
    expect(tab.row("rogue").get_by_role("meter", name="Coffee jitters")).to_have_attribute("aria-valuenow", "7")
