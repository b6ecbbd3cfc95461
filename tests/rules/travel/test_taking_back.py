"""Whatever the GM takes back or restores, a day of travel is never ahead of the world clock."""

import os

import pytest

from tests.rules.travel.driver import Driver
from tests.rules.travel.test_road import DAY, HOUR, PARTY, answer, doomed, travel


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINDED_EXAMPLES", "100")) // 4))
def test_the_day_is_never_ahead_of_the_clock(seed):
    table = Driver(seed)
    for _ in range(16):
        table.take_a_step()
        assert not table.state.clock.day or table.state.clock.day.clock <= table.now


@pytest.mark.parametrize("sets_out_anew", [False, True])
def test_an_answer_is_not_redone_over_what_the_travelers_did_instead(sets_out_anew):
    table = doomed()
    travel(table, 12)
    answer(table, "Camp here", id="camp")
    table.undo("camp", id="undo")
    table.send("clock", was=DAY, now=9 * HOUR, actors=PARTY)
    if sets_out_anew:
        travel(table, 1, id="instead", now=9 * HOUR)
    else:
        answer(table, "Push on an hour", id="instead")
    assert "have gone another way" in table.refusal("undo", event="undo")
    table.undo("instead")
    table.send("clock", was=10 * HOUR, now=9 * HOUR, actors=PARTY)
    assert table.undo("undo").set_clock == (9 * HOUR, DAY)


def test_a_day_that_is_redone_takes_the_clock_from_where_it_stands():
    table = doomed()
    for day in (0, 1):
        travel(table, 8, id=f"day {day}", now=day * DAY, camp="sound")
    for day in (1, 0):
        table.undo(f"day {day}", id=f"undo {day}")
        table.send("clock", was=(day + 1) * DAY, now=day * DAY, actors=PARTY)
    assert table.undo("undo 1").set_clock == (0, 2 * DAY)


def test_a_day_that_has_lost_its_answer_ends_where_the_next_began():
    table = doomed()
    table.meet("bob", con_save=50)
    travel(table, 8, camp="sound", halt_after=2)
    answer(table, "End the day", id="end")
    travel(table, 1, id="next", now=4 * HOUR)
    table.undo("end")
    assert table.state.actors["ann"].clock == 5 * HOUR
