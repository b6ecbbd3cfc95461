"""Work is bounded: real play is accepted, and what is far beyond it is refused with nothing changed."""

import pytest

from tests.rules.table import ALL, Table

TWENTY = [f"hero{n}" for n in range(20)]


def month(table, activity="heavy", **fields):
    return table.send("spend", actors=TWENTY, activity=activity, hours=720, **fields)


@pytest.mark.parametrize("activity", ["light", "heavy", "strenuous", "meditation"])
@pytest.mark.parametrize("rules", [ALL, ("tiredness",)])
def test_a_months_march_for_twenty_is_accepted_and_can_be_undone(activity, rules):
    table = Table(*rules)
    table.strain("ann", 5, id="earlier")
    month(table, activity, id="march")
    assert table.undo("earlier").gone == ["ann"]
    assert sorted(table.undo("march").gone) == sorted(TWENTY)


def test_undo_stops_short_of_more_work_than_it_may_do_again():
    table = Table("tiredness")
    table.strain("ann", 5, id="earlier")
    for n in range(4):
        month(table, id=str(n))
    table.restart()
    assert "out of reach" in table.refusal("undo", event="earlier")
    assert table.undo("3").voided == {"3": True}


def test_undo_stops_short_of_more_bytes_than_a_checkpoint_may_hold():
    table = Table("points")
    # 80 KB each, so 150 of them are more than 38,000 times 256 bytes, and 100 are less.
    for n in range(150):
        table.send("move", id=str(n), actor="ann", dice=[1_000_000] * 10_000)
    assert "out of reach" in table.refusal("undo", event="0")
    assert table.undo("50").voided == {"50": True}


def test_an_undo_that_would_make_later_events_far_dearer_is_refused():
    table = Table("tiredness")
    table.strain("ann", 1, id="cause")
    for hero in TWENTY:
        table.send("actor", actor=hero, profile={"exempt": True}, overrules="cause")
    for _ in range(8):
        month(table)
    assert "Too much has happened since" in table.refusal("undo", event="cause")


def test_a_world_has_only_so_many_actors_and_combats():
    table = Table("points")
    crowds = [[f"{side}{n}" for n in range(2_000)] for side in "ab"]
    table.send("spend", actors=crowds[0], activity="idle", hours=1)
    assert "3,000 actors" in table.refusal("spend", actors=crowds[1], activity="idle", hours=1)
    table.turn(1, None, combat="one", combatants=crowds[0])
    assert "3,000 `combatants`" in table.refusal("turn", combat="two", round=1, actor=None, combatants=crowds[0])
    for n in range(199):
        table.turn(1, None, combat=str(n))
    assert "200 combats" in table.refusal("turn", combat="more", round=1, actor=None, combatants=[])


def long_sheet(actor):
    """200 names count 100, and their 1,230 bytes 19. Less the 4 of any actor, 87 such sheets pass 10,000."""
    return {"actor": actor, "sheet": {"equipped": [str(100 + n) for n in range(200)]}}


def test_a_world_has_only_so_many_long_sheets_and_ordinary_ones_still_join_it():
    table = Table("points")
    for n in range(86):
        table.send("actor", **long_sheet(f"a{n}"))
    assert "too many items and statuses" in table.refusal("actor", **long_sheet("last"))
    table.send("actor", actor="goblin", sheet={"equipped": ["Scimitar", "Shield", "Leather Armor"]})
    table.send("actor", **long_sheet("a0"))
    table.send("forget", actor="a1")
    assert "last" in table.send("actor", **long_sheet("last")).actors


def test_house_rules_that_hold_for_long_sheets_count_towards_that_limit():
    table = Table("points")
    for n in range(60):
        table.send("actor", **long_sheet(f"a{n}"))
    rows = [{"kind": "equipped", "item": str(100 + n), "field": "armor", "amount": 1} for n in range(100)]
    assert "too many items and statuses" in table.refusal("options", rules=["points"], rows=rows)
    assert table.send("options", rules=["points"], rows=rows[:40]).text.count("Armor") == 40
