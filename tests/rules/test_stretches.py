import pytest
from msgspec.structs import replace

from tests.rules.table import ALL, Table
from winded_rules import LIVE, State


@pytest.mark.parametrize("parts", [8, 48])
@pytest.mark.parametrize("activity", ["light", "strenuous", "sleep", "restless_sleep", "meditation"])
def test_eight_hours_split_freely(activity, parts):
    whole, split = Table(*ALL), Table(*ALL)
    for table in (whole, split):
        table.set("hero", 150, "points")
        table.set("hero", 3, "levels", lasting=True)
        table.set("hero", 4, "tiredness")
    whole.spend("hero", 8, activity)
    for _ in range(parts):
        split.spend("hero", 8 / parts, activity)
    assert split.snapshot() == whole.snapshot()


def test_the_time_of_the_downed_is_sleep():
    table = Table("levels", "tiredness")
    table.meet("hero", down=True)
    table.set("hero", 2, "levels")
    table.set("hero", 4, "tiredness")
    table.spend("hero", 6, "strenuous")
    assert (table.level("hero"), table.tiredness("hero")) == (0, 2)


def test_hours_unconscious_under_one_rule_set_are_sleep_under_all():
    table = Table("levels", "tiredness")
    table.set("hero", 5, "levels", lasting=True)
    table.set("hero", 4, "tiredness")
    table.spend("hero", 4, "heavy")
    assert (table.level("hero"), table.tiredness("hero")) == (4, 3)


@pytest.mark.parametrize("parts", [1, 6])
def test_an_hour_of_forced_rest_is_rest_for_the_other_rule_sets(parts):
    table = Table("levels", "tiredness")
    table.set("hero", 1, "levels", lasting=True)
    table.set("hero", 7, "tiredness")
    table.spend("hero", 3, "rest")
    table.strain("hero", 1, "levels")
    for _ in range(parts):
        table.spend("hero", 1 / parts, "heavy", dice=[1, 1])
    assert table.level("hero") == 0


def test_an_hour_of_forced_rest_is_never_a_brief_rest():
    table = Table("levels", "tiredness", levels={"short_rest_hours": 2})
    table.set("hero", 2, "levels")
    table.set("hero", 7, "tiredness")
    table.spend("hero", 1, "heavy", dice=[1, 1, 20])
    assert table.level("hero") == 2


def test_an_hours_dice_go_to_keeping_going_then_levels_then_tiredness():
    table = Table("levels", "tiredness", levels={"exertion_hours": 1})
    table.spend("hero", 1, "heavy", dice=[6, 6, 15, 1, 1])
    assert (table.level("hero"), table.tiredness("hero")) == (0, 1)


def test_each_actor_finishes_before_the_next_and_is_counted_once():
    table = Table("levels")
    table.send("spend", actors=["b", "a", "b"], activity="heavy", hours=8, dice=[1, 1, 20, 20, 1, 1])
    assert (table.level("b"), table.level("a")) == (2, 0)


def test_a_month_for_a_crowd_is_refused_before_any_of_it_passes():
    crowd = [f"soldier{n}" for n in range(2_000)]
    assert "at most 15,000" in Table(*ALL).refusal("spend", actors=crowd, activity="light", hours=720)


def test_time_that_needs_too_many_rolls_is_refused(monkeypatch):
    monkeypatch.setitem(State.__init__.__kwdefaults__, "limits", replace(LIVE, event_work=1_000))
    table = Table("levels")
    for actor in "ab":
        table.meet(actor, con_save=-20)
        table.set(actor, 1)
    assert "in parts" in table.refusal("spend", actors=["a", "b"], activity="rest", hours=0.5)
    table.spend("a", 0.5, "rest")
    assert len(table.told("levels.save")) == 300
