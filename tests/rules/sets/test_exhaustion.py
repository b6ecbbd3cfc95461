"""Exhaustion, with each expected number taken from the SRDs 5.1 and 5.2."""

import pytest

from tests.rules.table import Table
from tests.rules.test_sheet_numbers import Sheet
from winded_rules import RefusedError, open_questions
from winded_rules.config.schemas import form_schemas
from winded_rules.sets.supplies import Supplies

both_editions = pytest.mark.parametrize("edition", [2014, 2024])
PASS, FAIL = [20] * 60, [1] * 60


def game(edition=2024, level=0, rows=(), sheet=None, **options):
    table = Table("exhaustion", rows=rows, exhaustion={"edition": edition, **options})
    table.read_sheet("ann", **sheet or {})
    table.set("ann", level)
    return table


def level(table, actor="ann"):
    return table[actor]["exhaustion"]


def saves(table):
    return [(notice.values["why"], notice.values["dc"]) for notice in table.told("exhaustion.save")]


def said(table):
    return [notice.text for notice in table.outcome.notices if not notice.text.startswith("Now ")]


def meter(table):
    return table["ann"]["tracks"][0]


def supply(table, **fields):
    table.send("supplies", actors=["ann"], **fields)


def levels_by_day(table, days, dice=()):
    levels = []
    for _ in range(days):
        table.spend("ann", 24, "idle", dice=dice)
        levels.append(level(table))
    return levels


@both_editions
def test_each_hour_past_the_eighth_takes_a_harder_save(edition):
    table = game(edition)
    table.spend("ann", 8, "light")
    assert said(table) == ["No change: the next CON save comes after 1 h of travel"]
    assert meter(table)["next"] == "DC 11 after 1 h of travel"
    table.spend("ann", 4, "heavy", dice=[11, 12, 13, 13])
    assert saves(table) == [("travel", 11), ("travel", 12), ("travel", 13), ("travel", 14)]
    assert level(table) == 1


def test_in_2024_each_level_takes_2_off_the_next_save():
    table = game(sheet={"con_save": 3})
    table.spend("ann", 11, "light", dice=[7, 10, 14])
    assert said(table) == [
        "CON save 7 + 3 against 11, failed (forced march): exhaustion 1",
        "CON save 10 + 3 - 2 for exhaustion against 12, failed (forced march): exhaustion 2",
        "CON save 14 + 3 - 4 for exhaustion against 13, passed (forced march)",
    ]


def test_in_2014_saves_have_disadvantage_from_the_third_level():
    table = game(2014, level=2)
    table.spend("ann", 11, "light", dice=[10, 20, 11, 13, 19])
    assert [notice.values["passed"] for notice in table.told("exhaustion.save")] == [False, False, True]
    assert level(table) == 4


def test_levels_that_the_sheet_shows_count_once():
    table = Table("exhaustion")
    Sheet(table, 2, con_save=3 - 4, edition=2024)
    table.spend("ann", 10, "light", dice=[11, 15])
    assert [notice.values["total"] for notice in table.told("exhaustion.save")] == [
        "11 + 3 - 4 for exhaustion",
        "15 + 3 - 6 for exhaustion",
    ]
    assert level(table) == 3


def test_the_edition_follows_the_world_unless_it_is_set():
    for options, notes in [({}, ["disadvantage on checks"]), ({"edition": 2024}, ["-2 on d20 rolls", "-5 ft"])]:
        table = Table("exhaustion", exhaustion=options)
        table.read_sheet("ann", edition=2014)
        table.set("ann", 1)
        assert meter(table)["notes"] == notes


def test_it_adds_no_penalty_of_its_own():
    table = game(level=5)
    assert table["ann"]["modifiers"] == {"attack": 0, "defense": 0, "rolls": 0, "speed": 0, "speed_factor": 1}
    assert table["ann"]["statuses"] == []
    Sheet(table, 0)
    assert meter(table)["notes"] == []


def test_only_a_long_rest_starts_the_days_travel_afresh():
    table = game()
    for hours, activity in [(5, "light"), (3, "rest"), (3, "light"), (4, "sleep"), (1, "light")]:
        table.spend("ann", hours, activity, dice=PASS)
    assert saves(table) == [("travel", 11)]
    table.spend("ann", 8, "sleep")
    table.spend("ann", 9, "light", dice=PASS)
    assert saves(table) == [("travel", 11)]


def test_the_immune_roll_nothing():
    table = game(sheet={"immune": True})
    table.send("circumstance", name="Extreme cold")
    supply(table, water="none")
    table.spend("ann", 30, "light", dice=FAIL)
    assert (level(table), said(table)) == (0, ["No change: it is immune to exhaustion"])


def in_the_heat(**sheet):
    table = game(sheet=sheet)
    table.send("circumstance", name="extreme heat")
    supply(table, water="none")
    return table


def test_heat_takes_a_rising_save_only_with_no_water():
    table = in_the_heat()
    table.spend("ann", 3, "idle", dice=[5, 6, 7])
    assert (saves(table), level(table)) == ([("heat", 5), ("heat", 6), ("heat", 7)], 0)
    supply(table, water="enough")
    table.spend("ann", 3, "idle", dice=FAIL)
    assert said(table) == ["No change: heat takes a save only from those with no water"]
    supply(table, water="none")
    table.spend("ann", 1, "idle", dice=[4])
    assert (saves(table), level(table)) == ([("heat", 5)], 1)


@pytest.mark.parametrize(
    ("armor", "mode", "failed"),
    [("light", "normal", 0), ("medium", "normal", 1), ("heavy", "normal", 1), ("heavy", "advantage", 0)],
)
def test_medium_and_heavy_armor_give_disadvantage_in_the_heat(armor, mode, failed):
    table = in_the_heat(armor=armor, con_save_dice={"mode": mode})
    table.spend("ann", 1, "idle", dice=[18, 4])
    assert level(table) == failed


def test_disadvantage_leaves_one_die_for_a_sheet_with_advantage():
    table = in_the_heat(armor="heavy", con_save_dice={"mode": "advantage"})
    table.spend("ann", 1, "idle", dice=[4, 18])
    assert level(table) == 1


@pytest.mark.parametrize(("resists", "causes"), [([], ["heat", "cold"]), (["fire"], ["cold"]), (["cold"], ["heat"])])
def test_resistance_passes(resists, causes):
    table = in_the_heat(resists=resists)
    table.send("circumstance", name="Extreme cold")
    table.spend("ann", 1, "rest", dice=PASS)
    assert [why for why, _ in saves(table)] == causes


def test_cold_is_dc_10_each_hour_and_a_camp_may_give_shelter():
    for shelter, expected in [(False, [("cold", 10)] * 2), (True, [])]:
        table = game(shelter=shelter)
        table.send("circumstance", name="Extreme cold")
        table.spend("ann", 2, "sleep", dice=PASS)
        assert saves(table) == expected


def test_the_weather_has_switches_that_outlast_a_change_of_options():
    table = game()
    table.send("circumstance", name="Extreme cold")
    table.send("options", rules=["exhaustion"], options={"exhaustion": {"heat": False}})
    assert form_schemas(table.state.rules)["rows"]["circumstances"] == {"Extreme cold": True}
    table.send("options", rules=["points"])
    assert table.state.rules.choice.circumstances == ()


def test_those_away_from_the_party_have_none_of_its_weather():
    table = game(level=2)
    table.send("circumstance", name="Extreme cold")
    table.read_sheet("bob", resists=["cold"])
    table.send("take_time", actors=["bob"], party=["bob"], activity="idle", hours=24)
    assert level(table) == 1


@pytest.mark.parametrize(
    ("edition", "supplies", "dice", "levels"),
    [
        (2024, {"water": "short"}, PASS, [1, 2, 3]),
        (2024, {"water": "none"}, PASS, [1, 2, 3]),
        (2024, {"food": "short"}, [9], [1, 2]),
        (2024, {"food": "short"}, [10], [0, 0]),
        (2024, {"food": "none"}, PASS, [0, 0, 0, 0, 1, 2]),
        (2014, {"water": "short"}, [14], [1, 3]),
        (2014, {"water": "short"}, [15], [0, 0]),
        (2014, {"water": "none"}, PASS, [1, 3, 5]),
        (2014, {"food": "none"}, PASS, [0, 0, 0, 1, 2]),
        (2014, {"food": "short"}, FAIL, [0, 0, 0, 0, 0, 0, 0, 1, 1, 2]),
    ],
)
def test_days_of_want(edition, supplies, dice, levels):
    table = game(edition)
    supply(table, **supplies)
    assert levels_by_day(table, len(levels), dice) == levels


@pytest.mark.parametrize(("con_mod", "free_days"), [(2, 5), (-4, 1)])
def test_in_2014_constitution_sets_the_days_without_food(con_mod, free_days):
    table = game(2014, sheet={"con_mod": con_mod})
    supply(table, food="none")
    assert levels_by_day(table, free_days + 1) == [0] * free_days + [1]


def test_a_day_of_eating_starts_the_count_again():
    table = game()
    for food, days in [("none", 4), ("enough", 1), ("none", 4)]:
        supply(table, food=food)
        assert levels_by_day(table, days) == [0] * days


@pytest.mark.parametrize(
    "day", [[(8, "light"), (8, "sleep")], [(16, "idle"), (8, "sleep")], [(18, "idle"), (9, "sleep")]]
)
def test_a_day_ends_once_whether_or_not_the_table_counts_all_its_hours(day):
    table = game()
    supply(table, water="none")
    for hours, activity in day * 3:
        table.spend("ann", hours, activity)
    assert level(table) == 3


def test_in_2024_a_rest_removes_other_levels_but_not_those_from_thirst():
    table = game(level=2)
    supply(table, water="short")
    after = []
    for _ in range(3):
        table.spend("ann", 16, "idle")
        table.spend("ann", 8, "sleep")
        after.append(level(table))
    assert after == [2, 2, 3]
    assert said(table)[-1] == "The long rest removes no exhaustion: it needs enough water first"
    supply(table, water="enough")
    table.spend("ann", 16, "idle")
    table.spend("ann", 8, "sleep")
    assert level(table) == 2


@pytest.mark.parametrize(("edition", "food", "left"), [(2014, "none", 1), (2014, "short", 0), (2024, "none", 0)])
def test_in_2014_a_rest_needs_some_food(edition, food, left):
    table = game(edition, level=1)
    supply(table, food=food)
    table.spend("ann", 8, "sleep")
    assert level(table) == left


def test_want_applies_the_games_own_statuses():
    table = game()
    supply(table, food="short", water="none")
    assert table["ann"]["statuses"] == ["dehydration", "malnutrition"]
    assert (meter(table)["name"], meter(table)["notes"]) == ("Hungry and thirsty", ["too little food", "no water"])
    supply(table, water="enough")
    assert table["ann"]["statuses"] == ["malnutrition"]


def test_supplies_must_say_something():
    with pytest.raises(RefusedError, match="Give `food`, `water` or both"):
        Supplies(("ann",)).check_new()


@pytest.mark.parametrize(("thirst", "expected"), [(True, 2), (False, 1)])
def test_another_hands_status_blocks_the_rest_and_costs_unless_thirst_is_off(thirst, expected):
    table = game(level=1, sheet={"statuses": ["dehydration"]}, thirst=thirst)
    table.spend("ann", 8, "sleep")
    assert (level(table), table["ann"]["statuses"]) == (expected, [])


def test_travel_and_hunger_can_be_switched_off():
    table = game(travel=False, hunger=False)
    supply(table, food="none")
    table.spend("ann", 200, "light", dice=FAIL)
    assert level(table) == 0


@pytest.mark.parametrize(("edition", "after_eight"), [(2014, 1), (2024, 2)])
def test_in_2024_a_fight_in_the_night_adds_an_hour(edition, after_eight):
    table = game(edition, level=2)
    table.spend("ann", 4, "sleep")
    table.fight("ann")
    table.end_fight()
    table.spend("ann", 4, "sleep")
    assert level(table) == after_eight
    table.spend("ann", 1, "sleep")
    assert level(table) == 1


@pytest.mark.parametrize("slept_first", [False, True])
def test_what_the_systems_rest_removes_is_removed_once(slept_first):
    table = Table("exhaustion")
    sheet = Sheet(table, 3)
    if slept_first:
        table.send("take_time", actors=["ann"], activity="sleep", hours=8)
        assert sheet.written() == 2
    sheet.value -= 1
    sheet.report()
    table.send("take_time", actors=["ann"], activity="sleep", hours=8, from_sheet=True, removed={"exhaustion": 1})
    assert sheet.written() == level(table) == 2


def test_the_sixth_level_waits_for_the_gm_and_is_not_written_before():
    table = Table("exhaustion")
    sheet = Sheet(table, 5, player=True)
    table.spend("ann", 30, "light", dice=FAIL)
    assert sheet.written() == 5
    assert [question.kind for question in open_questions(table.state)] == ["death"]
    table.send("fate", actor="ann", dies=True)
    assert (sheet.written(), table["ann"]["statuses"]) == (6, ["dead"])
    table.spend("ann", 48, "sleep")
    assert sheet.written() == 6


def test_a_six_by_another_hand_is_the_truth():
    table = Table("exhaustion")
    assert Sheet(table, 5, player=True).click(6) == level(table) == 6
    assert not open_questions(table.state)


def test_the_fatal_level_is_the_worlds():
    table = game(level=6, sheet={"deadly_exhaustion": 10})
    assert (meter(table)["max"], table["ann"]["statuses"]) == (10, [])


def test_a_player_rolls_with_disadvantage_and_the_hosts_total_counts():
    table = in_the_heat(armor="heavy", own_dice=True, player=True, con_save=1)
    table.spend("ann", 1, "idle", dice=[20, 20])
    (question,) = open_questions(table.state)
    assert question.text == "ann: CON save against 5, with disadvantage (extreme heat)"
    assert (question.roll.formula, question.roll.host, question.roll.disadvantage) == ("2d20kl + 1", "con_save", True)
    table.send("roll", actor="ann", total=4, included=0)
    assert level(table) == 1


def test_the_hosts_roll_has_the_levels_in_it_that_were_gained_on_the_way():
    table = game(sheet={"own_dice": True, "player": True})
    table.spend("ann", 10, "light", dice=[1, 1])
    assert (level(table), open_questions(table.state)[0].roll.formula) == (1, "1d20 - 2")
    table.send("roll", actor="ann", total=12, included=0)
    assert level(table) == 1


def test_a_save_for_hunger_waits_for_its_player_through_the_night():
    table = game(sheet={"own_dice": True, "player": True})
    supply(table, food="short")
    table.spend("ann", 8, "sleep", dice=PASS)
    table.send("roll", actor="ann", total=9)
    assert level(table) == 1


def test_overruling_a_save_changes_the_later_ones():
    table = game()
    table.spend("ann", 10, "light", dice=[10, 12], id="march")
    assert level(table) == 2
    table.overrule(table.told("exhaustion.save")[0])
    assert level(table) == 0


@pytest.mark.parametrize(("key", "water", "ruled"), [("want", "none", 0), ("rested", "enough", 1)])
def test_a_level_with_no_save_and_a_rest_can_be_overruled(key, water, ruled):
    table = game(level=1)
    supply(table, water=water)
    table.spend("ann", 8, "sleep", id="night")
    table.overrule(table.told(f"exhaustion.{key}")[0])
    assert level(table) == ruled


def test_a_house_rule_can_keep_the_level_outside_a_safe_haven():
    rule = {"kind": "circumstance", "circumstance": "Wilds", "then": "no_recovery"}
    table = game(level=1, rows=[rule])
    table.send("circumstance", name="Wilds")
    table.spend("ann", 8, "sleep")
    assert level(table) == 1
