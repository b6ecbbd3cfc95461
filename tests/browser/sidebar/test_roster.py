from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, choose_rules, field, fill, press, submit
from tests.browser.winded import expect_condition, join_gm, recorded, send, settle, use_rules

PARTY = ["Ilsabet Crow", "Torvald Stane", "Sister Maren", "Pip Underbough"]


def test_the_roster_is_the_combat_or_else_the_party_and_always_the_selected_tokens(gm, tab):
    names = tab.root.locator(".winded-name")
    expect(names).to_have_text(PARTY)
    gm.begin_combat("goblin2", "wizard", "goblin1")
    gm.select("ogre")
    expect(names).to_have_text(["Ilsabet Crow", "Goblin 2", "Goblin 1", "Ogre"])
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
    press(tab.root, "Goblin \u00d7 99")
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


def test_a_big_battle_is_a_few_rows_and_can_be_searched(gm, tab):
    goblins = gm.add_tokens("goblin", 12)
    gm.begin_combat("ogre", *goblins, "wizard")
    for who in goblins[:3]:
        send(gm, "set", actor=who, rule="points", value=12)
    gm.update_combatant("ogre", defeated=True)
    names = tab.root.locator(".winded-name")
    expect(names).to_have_text(["Ilsabet Crow", "Goblin \u00d7 3", "Goblin \u00d7 9", "Ogre"])
    expect(tab.root.locator(".winded-alike").first).to_contain_text("AC \u22121")
    expect(tab.row("ogre")).to_contain_text("fallen")

    # A goblin that the GM tires stays under the pointer until the turn ends.
    press(tab.root, "Goblin \u00d7 9")
    place = tab.row(goblins[5]).bounding_box()["y"]
    tab.row(goblins[5]).get_by_role("button", name="+5").click(click_count=2)
    expect(tab.row(goblins[5])).to_contain_text("AC \u22121")
    assert tab.row(goblins[5]).bounding_box()["y"] == place
    press(tab.root, "Goblin \u00d7 9")
    gm.hurt(goblins[10], 99)
    gm.hurt(goblins[11], 99)
    gm.next_turn()
    acting = gm.actor(goblins[0]).name
    expect(names).to_contain_text(["Ilsabet Crow", "Goblin \u00d7 4", acting, "Goblin \u00d7 6", "Fallen \u00d7 3"])

    tab.root.get_by_role("searchbox").press_sequentially("OG")
    expect(names).to_have_text(["Ogre"])


def test_those_who_are_ticked_are_the_slaves_of_the_open_actors_communion(gm, tab):
    goblins = gm.add_tokens("goblin", 8)
    gm.begin_combat("wizard", *goblins, "ogre")
    tab.root.get_by_label("Select Goblin \u00d7 8").check()
    tab.control("wizard", "Communion or sabbath")
    settle(gm)
    (pool,) = recorded(gm.table, "communion")
    assert (pool["masters"], pool["slaves"]) == ([gm.uuid("wizard")], goblins)


def test_levels_are_one_tag_and_speed_is_in_the_tables_unit(gm, tab):
    gm.update_actor("wizard", {"system.attributes.movement.units": "m"})
    rows = [{"kind": "stage", "rule": "points", "at": at, "condition": "exhaustion"} for at in (1, 2, 3)]
    send(gm, "options", rules=["points", "levels"], rows=rows)
    result = send(gm, "set", actor="wizard", rule="points", value=3)
    assert [each["text"] for each in result["notices"][1:]] == ["House rule: gains 3 levels of exhaustion"]
    send(gm, "set", actor="wizard", rule="levels", value=1)
    tags = tab.row("wizard").locator(".winded-penalty")
    expect(tags).to_have_text(["Attack \u22121", "Speed \u22121.5 m", "Exhaustion 3"])
    expect(tab.open("wizard")).to_contain_text("Fatigue points, up to 200: Exposed 50, Unconscious 100.")


def test_the_light_theme_reaches_the_panel_that_has_a_background_of_its_own(gm, tab):
    gm.run("document.body.classList.replace('theme-dark', 'theme-light')")
    tab.row("wizard").get_by_role("checkbox").check()
    expect(tab.root.get_by_role("region", name="1 selected")).to_have_css("background-color", "rgb(243, 239, 228)")


def test_the_keyboard_alone_is_enough(gm, tab):
    tab.row("wizard").locator(".winded-name").focus()
    for key in ("Tab", "Tab", "Tab", "Enter", "Space"):  # Past the tick box and minus, to plus.
        gm.page.keyboard.press(key)
        settle(gm)
    gm.expect("wizard", ac=11)
    expect(tab.row("wizard").get_by_role("button", name="+5")).to_be_focused()

    goblins = gm.add_tokens("goblin", 3)
    gm.begin_combat("wizard", *goblins)
    for who in goblins:
        send(gm, "set", actor=who, rule="points", value=5)
    gm.next_round()
    group = tab.root.get_by_role("button", name="Goblin \u00d7 3", exact=True)
    group.press("Enter")
    expect(tab.row(goblins[2])).to_be_visible()
    expect(group).to_be_focused()
    entry = tab.entry("Round 2")
    entry.locator("summary").press("Space")
    expect(entry.get_by_role("button", name="Overrule").first).to_be_visible()
    gm.page.keyboard.press("Tab")
    expect(entry.get_by_role("button", name="Overrule").first).to_be_focused()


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
    choose_rules(tab.go("Rules"), ticks={"Coffee jitters": True})
    submit(tab.unfold("rogue", "Profile"), "Save profile", {"Tolerance": 1})
    tab.control("rogue", "Drink coffee", {"Cups": 4})
    gm.expect("rogue", attack=6, icons=["Shaky"])
    expect(tab.row("rogue").get_by_role("meter", name="Coffee jitters")).to_have_attribute("aria-valuenow", "7")
