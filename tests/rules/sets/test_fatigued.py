"""Fatigued, with each expected number taken from Pathfinder 2e's rules."""

import pytest

from tests.rules.table import Table

MINUTE = 1 / 60


def game(sheet=None, **options):
    table = Table("fatigued", fatigued=options)
    table.read_sheet("ann", **sheet or {})
    return table


def after(table, *parts):
    for hours, activity in parts:
        table.spend("ann", hours, activity)
    return table["ann"]["fatigued"]


def said(table):
    return [notice.text for notice in table.outcome.notices if not notice.text.startswith("Now ")]


def test_more_than_sixteen_hours_awake():
    table = game()
    assert after(table, (15, "idle")) == 0
    assert said(table) == ["No change: it tires after 1 h more awake"]
    assert after(table, (1, "rest")) == 0
    assert after(table, (MINUTE, "idle")) == 1
    assert said(table) == ["Fatigued: more than 16 h awake"]
    assert table["ann"]["numbers"] == {"fatigued": {"total": 1}}
    assert table["ann"]["modifiers"]["defense"] == table["ann"]["modifiers"]["rolls"] == 0


@pytest.mark.parametrize(
    ("weather", "hours"),
    [(None, 8), ("Extreme heat", 4), ("Extreme cold", 4), ("Incredible heat", 2), ("Incredible cold", 2)],
)
def test_travel_past_what_the_weather_allows(weather, hours):
    table = game()
    if weather:
        table.send("circumstance", name=weather)
    assert after(table, (1, "light"), (1, "rest"), (hours - 1, "light")) == 0
    assert after(table, (MINUTE, "light")) == 1


@pytest.mark.parametrize("routine", ["travel", "rest"])
def test_ordinary_days_never_tire(routine):
    table = game()
    table.send("clock", id="week", was=0, now=7 * 86_400, actors=["ann"])
    table.send("explain", overrules="week", routine=routine)
    assert not table.told("fatigued.tired")
    assert after(table, (8, "light"), (8, "idle")) == 0


def test_eight_hours_of_sleep_end_it_and_need_not_be_in_a_row():
    table = game()
    assert after(table, (9, "light"), (3, "sleep"), (5, "idle"), (4, "sleep")) == 1
    assert table["ann"]["tracks"][0]["next"] == "needs 1 h of sleep"
    assert after(table, (1, "sleep")) == 0


def test_naps_on_different_days_make_no_night():
    assert after(game(), (4, "sleep"), (20, "idle"), (4, "sleep")) == 1


def test_sleeping_late_shortens_no_later_night():
    assert after(game(), (12, "sleep"), (9, "light"), (4, "sleep")) == 1


@pytest.mark.parametrize(
    ("sheet", "options", "fatigued"),
    [
        ({"armor": "light"}, {"armor": True}, 1),
        ({"armor": "light", "comfortable_armor": True}, {"armor": True}, 0),
        ({"armor": "none"}, {"armor": True}, 0),
        # Players leave their armor equipped, and mean their characters to take it off at night.
        ({"armor": "heavy"}, {}, 0),
    ],
)
@pytest.mark.parametrize("march", [1, 9])
def test_a_night_in_armor_brings_it_and_does_not_end_it(sheet, options, fatigued, march):
    assert after(game(sheet, **options), (march, "light"), (8, "sleep")) == fatigued


def test_the_gm_can_say_that_one_hero_sleeps_in_armor():
    table = game({"armor": "heavy"})
    table.meet("ann", sleeps_in_armor=True)
    assert after(table, (8, "sleep")) == 1


def test_it_lasts_as_long_as_hunger_or_thirst():
    table = game()
    table.send("supplies", actors=["ann"], water="short")
    assert after(table) == after(table, (8, "sleep")) == 1
    table.send("supplies", actors=["ann"], water="enough")
    assert after(table) == 0


def test_a_drink_does_not_end_what_a_march_has_brought_too():
    table = game()
    table.send("supplies", actors=["ann"], water="none")
    after(table, (9, "light"))
    table.send("supplies", actors=["ann"], water="enough")
    assert after(table) == 1


def test_each_cause_can_be_switched_off_and_none_tires_the_immune():
    for table in game(awake=False, travel=False, want=False), game({"immune": True, "armor": "heavy"}, armor=True):
        table.send("supplies", actors=["ann"], food="none")
        assert after(table, (30, "light")) == after(table, (8, "sleep")) == 0


def test_a_cause_that_is_waived_or_cured_does_not_come_straight_back():
    table = game()
    table.spend("ann", 17, "idle", id="day")
    table.overrule(table.told("fatigued.tired")[0])
    assert after(table, (2, "idle")) == 0


@pytest.mark.parametrize(("armor", "shown"), [("none", 0), ("heavy", 1)])
def test_the_rules_decide_what_the_systems_rest_removes(armor, shown):
    table = game({"armor": armor, "numbers": {"fatigued": {"value": 0}}}, armor=True)
    table.send("take_time", actors=["ann"], activity="sleep", hours=8, from_sheet=True, removed={"fatigued": 1})
    assert after(table) == table["ann"].get("numbers", {}).get("fatigued", {}).get("total", 0) == shown


def test_a_sheets_long_rest_is_a_night_whatever_its_length():
    table = game()
    after(table, (9, "light"))
    table.send("take_time", actors=["ann"], activity="sleep", hours=2, from_sheet=True)
    assert after(table) == 0
