"""Chat time tells a second click on Long Rest from the next day's, at a table that never moves the clock."""

import pytest

LONG_REST = {"type": "take_time", "activity": "sleep", "hours": 8, "from_sheet": True}


@pytest.mark.parametrize(("seconds_between", "left"), [(2, 2), (600, 1)])
def test_a_second_long_rest_counts_unless_it_comes_at_once(open_table, seconds_between, left):
    table = open_table("exhaustion")
    table.do("set", actor="ann", rule="exhaustion", value=3)
    table.post("ann", LONG_REST)
    table.time += 1000 * seconds_between
    card = table.post("ann", LONG_REST)
    table.change(card, LONG_REST)
    assert table.conditions["ann"]["exhaustion"] == left
    assert len(table.events("take_time")) == 2
