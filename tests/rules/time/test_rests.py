"""Each short and long rest is told once, however its hours are reported."""

import pytest

from tests.rules.time.party import Party

START = 50
# Each long rest takes 10 off a track that nothing else changes, and each short rest takes 1.
ROWS = [
    {"kind": "when", "happens": happens, "rule": "own_count", "amount": amount}
    for happens, amount in [("long_rest", -10), ("short_rest", -1)]
]


def sheet(hours=8, activity="sleep"):
    return lambda party: party.rest(hours, activity, from_sheet=True)


def tab(hours=8, activity="sleep"):
    return lambda party: party.rest(hours, activity)


def clock(hours=8, activity="sleep"):
    return lambda party: party.pass_time(hours, activity)


def jump(hours, routine=None):
    return lambda party: (party.move(hours), routine and party.answer(routine))


def fight(party):
    party.ambush()


def rests(*steps, **facts):
    party = Party("own_count", members=["ann"], rows=ROWS, own_count={"label": "Count", "maximum": 100})
    party.read_sheet("ann", **facts)
    party.set("ann", START)
    for step in steps:
        step(party)
    return divmod(START - party["ann"]["own_count"], 10)


ONE_NIGHT = {
    "sheet": [sheet()],
    "tab": [tab()],
    "clock": [clock()],
    "sheet, then clock": [sheet(), clock()],
    "clock, then sheet": [clock(), sheet()],
    "sheet, then tab": [sheet(), tab()],
    "tab, then sheet": [tab(), sheet()],
    "all three": [tab(), sheet(), clock()],
    "idle jump, then sheet": [jump(8), sheet()],
    "sheet, then idle jump": [sheet(), jump(8)],
    "an idle evening, tab, idle jump, then sheet": [jump(3), jump(3), tab(), jump(8), sheet()],
    "a camp, then a sheet that moves the clock": [clock(), jump(8), sheet()],
    "in parts": [clock(1)] * 8,
    "in parts that correct the clock": [jump(4), tab(4), fight, jump(4), tab(4)],
    "sleeping on": [clock(), clock()],
    "a fight": [clock(4), fight, clock(4)],
    "a fight, then sheet": [clock(4), fight, sheet()],
    "a fight at dawn, then sheet": [clock(), fight, sheet()],
    "a middle watch": [clock(3), clock(2, "idle"), clock(3)],
    "a middle watch as rest": [clock(3), clock(2, "rest"), clock(3)],
    "a last watch": [clock(6), clock(2, "idle")],
    "a late sheet": [clock(), clock(3, "idle"), sheet()],
    "a short walk": [clock(4), clock(0.5, "light"), clock(4)],
    "trance": [sheet(4)],
    "trance, then the others' night": [sheet(4), clock()],
    "the others' night, then trance": [clock(), sheet(4)],
    "clock, then trance": [clock(4), sheet(4)],
    "epic": [sheet(1)],
    "a week": [sheet(168)],
}


@pytest.mark.parametrize("steps", ONE_NIGHT.values(), ids=ONE_NIGHT)
def test_one_long_rest(steps):
    assert rests(*steps) == (1, 0)


@pytest.mark.parametrize(
    ("steps", "long"),
    [
        ([clock(7.9)], 0),
        ([clock(5), clock(3, "idle")], 0),
        ([clock(4), clock(3, "idle"), clock(4)], 0),
        ([clock(4), clock(1, "light"), clock(4)], 0),
        ([clock(2, "rest"), clock(6)], 1),
        ([sheet(), sheet()], 2),
        ([clock(), clock(4, "light"), clock()], 2),
        ([clock(), fight, sheet(1, "rest"), fight, sheet()], 2),
        ([clock(), fight, clock()], 2),
        ([clock(), clock(16, "idle"), clock(4), sheet(4)], 2),
        ([clock(56)], 3),
        ([jump(72, "travel")], 3),
        ([jump(72, "rest")], 3),
    ],
)
def test_how_many_long_rests(steps, long):
    assert rests(*steps)[0] == long


@pytest.mark.parametrize(
    ("steps", "short"),
    [
        ([clock(0.9, "rest")], 0),
        ([clock(5, "idle")], 0),
        ([clock(0.5, "rest"), fight, clock(0.5, "rest")], 0),
        ([clock(0.5, "rest")] * 2, 1),
        ([jump(0.5), tab(0.5, "rest")] * 2, 1),
        ([clock(5, "rest")], 1),
        ([clock(1, "rest"), sheet(1, "rest")], 1),
        ([sheet(1, "rest"), clock(1, "rest")], 1),
        ([tab(1, "rest"), sheet(1, "rest")], 1),
        ([sheet(1 / 60, "rest")], 1),
        ([sheet(8, "rest")], 1),
        ([sheet(1, "rest"), sheet(1, "rest")], 2),
        ([clock(1, "rest"), fight, clock(1, "rest")], 2),
        ([clock(1, "rest"), fight, sheet(1, "rest")], 2),
    ],
)
def test_how_many_short_rests(steps, short):
    assert rests(*steps) == (0, short)


def test_where_a_long_rest_takes_a_week_a_night_is_a_short_one():
    assert rests(clock(), sheet(8, "rest"), slow_rests=True) == (0, 1)
    assert rests(jump(168), sheet(168), slow_rests=True) == (1, 0)


def test_hours_at_0_hit_points_are_no_rest():
    assert rests(clock(), down=True) == (0, 0)


def test_a_companion_rests_once_beside_several_heroes():
    party = Party("exhaustion", members=["ann", "bob", "mule"])
    party.set("mule", 3)
    for hero, hours in [("ann", 4), ("bob", 8)]:
        party.rest(hours, who=[hero], from_sheet=True, companions=["mule"])
    assert party["mule"]["exhaustion"] == 2


@pytest.mark.parametrize("night", [[sheet()], [clock()], [sheet(), clock()], [clock(), sheet()]])
def test_a_long_rest_does_not_remove_what_that_night_has_cost(night):
    rows = [{"kind": "when", "happens": "sleeps", "rule": "exhaustion", "amount": 1}]
    party = Party("exhaustion", rows=rows)
    for step in night:
        step(party)
    assert party["ann"]["exhaustion"] == 1


def test_nothing_is_stored_unless_a_rule_asks():
    party = Party("points", "levels", "tiredness")
    party.rest(from_sheet=True)
    assert party.state.actors["ann"].resting is None


@pytest.mark.parametrize("evening", [0, 3, 7, 12])
def test_a_move_of_the_clock_as_long_as_the_night_before_it_is_that_night(evening):
    party = Party("fatigued")
    for _ in range(evening):
        party.move(1)
    party.rest(from_sheet=True)
    party.move(8)
    assert party.engine.outcomes.questions == []
    for hours, fatigued in [(4, 0), (4, 0), (4, 0), (4, 0), (1, 1)]:
        party.move(hours)
        assert party["ann"]["fatigued"] == fatigued
