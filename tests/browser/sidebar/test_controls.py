"""Each event that Foundry cannot see has a control."""

from playwright.sync_api import expect

from tests.browser.sidebar.tab import field, fill, press, submit
from tests.browser.winded import expect_condition, recorded, send, settle, use_rules


def test_only_the_controls_of_the_rule_sets_in_force_are_offered(gm, tab):
    offered = field(tab.open("wizard"), "Something else").locator("option")
    expect(offered.filter(has_text="Drain")).to_have_count(1)
    use_rules(gm, "tiredness")
    expect(offered).to_have_text(
        ["Choose…", "Set Tiredness", "March", "Rest", "Sleep", "Meal", "Meditation", "Massage"]
    )


def test_fatigue_damage_and_drain(gm, tab):
    tab.control("fighter", "Fatigue damage", {"Amount": 250})
    gm.expect("fighter", hp=48, speed=0)
    tab.control("fighter", "Drain", {"Damage dealt": 60})
    expect_condition(gm, "fighter", points=80)
    tab.control("fighter", "Drain", {"Damage dealt": 60, "Partial": "Yes"})
    gm.expect("fighter", ac=11, speed=30)  # 70 points


def test_gems_cheapen_the_next_cast_alone(gm, tab):
    gm.begin_combat("wizard", "ogre")
    tab.control("wizard", "Gems for the next cast", {"Gems": 3})
    expect(tab.row("wizard")).to_contain_text("3 gems ready")
    gm.cast("wizard", "Fireball")
    expect_condition(gm, "wizard", points=8)  # 30 / (1 + 5 + 3 - 3) + 3
    gm.cast("wizard", "Fireball")
    gm.expect("wizard", ac=10)  # 8 + 13


def test_a_communion_and_a_sabbath(gm, tab):
    gm.begin_combat("wizard", "cleric", "rogue")
    pool = {"Masters": ["Ilsabet Crow"], "Slaves": ["Pip Underbough"]}
    tab.control("wizard", "Communion or sabbath", pool)
    settle(gm)
    gm.cast("wizard", "Fireball")
    expect_condition(gm, "wizard", points=7)  # 13 / 2, halves up
    gm.expect("rogue", ac=13)  # No skill at all: four shares, 26.

    tab.control("wizard", "Communion or sabbath", {"Kind": "Sabbath"})
    settle(gm)
    gm.cast("wizard", "Fireball")
    expect_condition(gm, "wizard", points=10)  # Half a share more.
    expect_condition(gm, "rogue", points=57)  # 26 x 1.2 more.


def test_effort_risking_a_move_and_the_recover_action(gm, tab):
    use_rules(gm, "levels", levels={"free_rounds": 0, "dc": 100})
    gm.begin_combat("rogue", "ogre")
    tab.control("rogue", "Effort this round", {"This round was": "Strenuous"})
    settle(gm)
    gm.next_turn()
    gm.expect("rogue", attack=6, speed=20)
    tab.control("rogue", "Recover action")
    gm.expect("rogue", attack=5, speed=15)
    tab.control("ogre", "Set Fatigue level", {"Value": 4, "Lasting": "Yes"})
    gm.expect("ogre", speed=0)
    tab.control("ogre", "Risk a move")
    gm.expect("ogre", speed=20)
    gm.next_turn()
    gm.expect("ogre", statuses=lambda statuses: "unconscious" in statuses)


def spend(tab, label, values=None):
    page = tab.go("Time")
    press(page, label)
    submit(page, f"Apply: {label}", values)


def test_the_party_marches_rests_and_sleeps_and_the_gm_picks_who_is_in_it(gm, tab):
    use_rules(gm, "levels", levels={"dc": 100})
    gm.select("ogre")
    page = tab.go("Time")
    page.get_by_role("checkbox", name="Ogre").check()
    page.get_by_role("checkbox", name="Ilsabet Crow").uncheck()
    spend(tab, "March", {"Activity": "Heavy", "Hours": 8})
    gm.expect("rogue", attack=5)
    gm.expect("ogre", attack=4)
    expect_condition(gm, "wizard", level=0)

    fill(page, {"Party activity": "Strenuous"})
    gm.wait_for(lambda: gm.setting("activity") == "strenuous")
    gm.advance_time(4 * 3600)
    gm.expect("rogue", attack=4)
    spend(tab, "Rest", {"Hours": 4})
    gm.expect("rogue", attack=5)
    expect(field(page, "Party activity")).to_have_value("idle")
    spend(tab, "Sleep")
    gm.expect("rogue", attack=7, effects=[])


def test_a_meal_meditation_and_a_massage(gm, tab):
    # Skills so high that the dice do not matter: any roll gives more than five levels back.
    use_rules(gm, "tiredness", tiredness={"base_values": [50, 50, 50]})
    send(gm, "set", actor="rogue", rule="tiredness", value=7)
    gm.expect("rogue", attack=3)
    spend(tab, "Meal")
    gm.expect("rogue", attack=4)
    spend(tab, "Meditation")
    gm.expect("rogue", attack=7)

    send(gm, "set", actor="rogue", rule="tiredness", value=6)
    gm.expect("rogue", attack=4)
    tab.control("cleric", "Massage", {"Given to": "Pip Underbough"})
    gm.expect("rogue", attack=7)

    tab.control("rogue", "Sleep", {"Activity": "Restless sleep", "Hours": 2})
    settle(gm)
    night = recorded(gm.table, "take_time")[-1]
    assert (night["actors"], night["activity"], night["hours"]) == ([gm.uuid("rogue")], "restless_sleep", 2)
