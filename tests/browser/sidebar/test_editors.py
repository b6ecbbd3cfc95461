"""Profiles, item marks, rule sets and house rules."""

from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, choose_rules, field, fill, press, submit, unfold
from tests.browser.winded import condition, expect_condition, join_gm, send, settle, use_rules


def test_a_profile_shows_what_is_the_sheets_and_what_the_gm_set(gm, tab):
    gm.begin_combat("wizard", "ogre")
    profile = tab.unfold("wizard", "Profile")
    skill = profile.locator("label[data-key=magic]")
    expect(skill.get_by_role("spinbutton")).to_have_attribute("placeholder", "5")
    expect(skill.locator(".winded-origin")).to_have_text("sheet")

    submit(profile, "Save profile", {"Magic skill": 3, "Paths": "Necromancy 8 div: 1"})
    expect(skill.locator(".winded-origin")).to_have_text("set by you")
    gm.cast("wizard", "Fireball")
    gm.expect("wizard", ac=9)
    expect(tab.row("wizard")).to_contain_text("Fireball: 30 / 1 + 3 encumbrance = 33")
    gm.cast("wizard", "Vampiric Touch")
    expect_condition(gm, "wizard", points=41)  # 30 / 6 + 3 more

    submit(profile, "Save profile", {"Magic skill": ""})
    expect(skill.locator(".winded-origin")).to_have_text("sheet")
    expect(field(profile, "Paths")).to_have_value("Necromancy 8, div 1")


def test_saving_a_profile_keeps_what_was_set_for_a_rule_set_that_is_off(gm, tab):
    send(gm, "actor", actor="rogue", profile={"age": 70})
    profile = tab.unfold("rogue", "Profile")
    submit(profile, "Save profile", {"Mounted": "Yes"})
    expect(profile.locator(".winded-overruled")).to_have_count(1)
    use_rules(gm, "levels")
    gm.expect("rogue", attack=6)


def mark(tab, who, item, values):
    marks = tab.unfold(who, "Spells and weapons")
    fill(marks, {"Item": item})
    submit(marks, "Save item", values)
    expect(marks.locator(".winded-overruled")).to_have_count(len(values))


def test_a_spells_listed_fatigue_gem_cost_path_and_divine_mark(gm, tab):
    gm.begin_combat("wizard", "cleric")
    send(gm, "actor", actor="wizard", profile={"paths": {"fire": 3}})
    mark(tab, "wizard", "Fireball", {"Listed fatigue": 100, "Gem cost": 2, "Path": "fire"})
    send(gm, "gems", actor="wizard", gems=3)
    gm.cast("wizard", "Fireball")
    gm.expect("wizard", ac=7)  # 100 / (1 + 3 + 1 - 3) + 3
    mark(tab, "wizard", "Magic Missile", {"Divine": "Yes"})
    gm.cast("wizard", "Magic Missile")
    expect_condition(gm, "wizard", points=56)


def test_damage_rolls_of_marked_items_drain_and_tire(gm, tab):
    for who in ("wizard", "fighter"):
        send(gm, "set", actor=who, rule="points", value=50)
    gm.cast("wizard", "Vampiric Touch", target="ogre")
    gm.roll_damage("wizard", "Vampiric Touch", 12)
    gm.expect("wizard", ac=10)  # It drains unmarked: 50 - 24.
    mark(tab, "wizard", "Vampiric Touch", {"Drains": "None"})
    gm.roll_damage("wizard", "Vampiric Touch", 12)

    mark(tab, "fighter", "Longsword", {"Drains": "Partial", "Deals fatigue": "Points"})
    expect(field(tab.row("fighter"), "Listed fatigue")).to_have_count(0)
    gm.attack("fighter", "Longsword", target="ogre")
    gm.roll_damage("fighter", "Longsword", 21)
    gm.expect("fighter", ac=14)
    gm.expect("ogre", ac=9)
    expect(tab.entry("points +21")).to_contain_text(f"(from {gm.actor('fighter').name}, Longsword)")
    expect_condition(gm, "wizard", points=26)


def test_an_armor_defeating_hit_is_priced_by_its_damage_roll(gm, tab):
    use_rules(gm, "points", points={"defeat_roll": 12})
    send(gm, "set", actor="ogre", rule="points", value=60)
    gm.attack("fighter", "Longsword", target="ogre")
    gm.roll_damage("fighter", "Longsword", 13)
    expect(tab.entry("rolls 13 damage")).to_contain_text("add 4 to this hit's 13 damage")


def test_the_first_run_card_explains_each_choice_and_goes_once_one_is_made(table):
    gm = join_gm(table)
    card = Tab(gm).root.locator(".winded-first-run")
    expect(card.get_by_role("checkbox", checked=True)).to_have_accessible_name("My game's own rules")
    expect(card).to_contain_text("the game's own exhaustion")
    card.get_by_role("checkbox", name="Tiring fights").check()
    expect(field(card, "Preset")).to_have_value("d20")
    expect(field(Tab(gm).go("Rules"), "Preset")).to_have_value("published")
    Tab(gm).go("Roster")
    press(card, "Play with these")
    expect(card).to_have_count(0)
    assert [track["rule"] for track in condition(gm, "fighter")["tracks"]] == ["points", "exhaustion"]
    send(gm, "set", actor="fighter", rule="points", value=40)
    gm.expect("fighter", ac=16, attack=6)


def test_rule_sets_the_preset_and_house_rules(gm, tab):
    send(gm, "set", actor="fighter", rule="points", value=40)
    page = tab.go("Rules")
    choose_rules(page, "Tuned for d20")
    gm.expect("fighter", ac=16)
    page.get_by_text("House rules (0 set)").click()
    expect(field(page, "Tireless creatures")).to_be_hidden()
    unfold(page, "More numbers")
    expect(field(page, "Defense step")).to_have_attribute("placeholder", "20")
    submit(page, "Save: Fatigue points", {"Attack step": 15, "Tireless creatures": "undead, giant"})
    gm.expect("fighter", ac=16, attack=5)

    choose_rules(page, ticks={"Fatigue level": True, "Fatigue points": False})
    gm.expect("fighter", ac=18, attack=7)
    send(gm, "set", actor="fighter", rule="levels", value=1)
    page.get_by_text("House rules (0 set)").click()
    unfold(page, "More numbers")
    page.get_by_role("group", name="Attack").get_by_label("Fatigued", exact=True).fill("-5")
    submit(page, "Save: Fatigue level")
    gm.expect("fighter", attack=2, speed=25)

    choose_rules(page, ticks={"Fatigue points": True})
    gm.expect("fighter", attack=0)


def test_a_house_rule_out_of_range_is_stopped_with_the_range(gm, tab):
    page = tab.go("Rules")
    page.get_by_text("House rules (0 set)").click()
    submit(page, "Save: Fatigue points", {"Defense step": 0})
    expect(page.locator("label[data-key=defense_step] + [role=alert]")).to_have_text(
        "“Defense step” takes a whole number from 1 to 1000."
    )
    unfold(page, "More numbers")
    submit(page, "Save: Fatigue points", {"Defense step": "", "Top of the track": 80})
    expect(page.get_by_role("alert")).to_have_text(
        "“Top of the track” (80) is below “Unconscious at” (100), so nobody would ever drop."
    )
    settle(gm)
    expect(page).to_contain_text("House rules (0 set)")
