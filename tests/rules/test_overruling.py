"""Overruling replaces a result, and what followed is worked out again."""

import msgspec
import pytest

from tests.rules.table import Table


@pytest.fixture
def doomed():
    """Every save fails, from the first strenuous round on."""
    return Table("levels", levels={"dc": 100, "free_rounds": 0})


def failed_save(table, name="end"):
    table.cast("hero", 1, id=f"cast before {name}")
    table.next_round(id=name)
    return table.told("levels.save")[0]


def retold(table, seq):
    return table.engine.retell(seq, seq)[seq]


def test_an_overruled_march_takes_back_the_lasting_level_and_not_the_combat_one(doomed):
    doomed.strain("hero", 1)
    doomed.spend("hero", 4, "heavy", id="march")
    doomed.overrule(doomed.told("levels.save")[0])
    assert doomed.level("hero") == 1
    doomed.spend("hero", 1, "rest")
    assert doomed.level("hero") == 0


def test_an_overruling_goes_when_its_roll_no_longer_happens_and_comes_back_with_it(doomed):
    doomed.fight("hero")
    failed_save(doomed, "first")
    doomed.overrule(failed_save(doomed, "second"), id="fix")
    assert doomed.undo("cast before second", id="undo").voided == {"cast before second": True, "fix": True}
    assert doomed.level("hero") == 1
    doomed.restart()
    assert doomed.undo("undo").voided == {"undo": True, "cast before second": False, "fix": False}
    assert doomed.level("hero") == 1


def test_points_kept_past_a_fight_go_with_the_cast_that_brought_them():
    table = Table("points")
    table.fight("hero")
    table.cast("hero", 1, id="cast")
    table.end_fight(id="end")
    table.overrule(table.told("points.combat_over")[0])
    assert table.points("hero") == 10 + 3
    table.undo("cast")
    assert table.points("hero") == 0


def test_an_overruled_recovery_is_worth_what_it_is_now():
    table = Table("points")
    table.fight("hero")
    table.set("hero", 50)
    table.strain("hero", 60, id="cast")
    (recovery,) = table.next_round(id="end").notices
    table.undo("cast")
    assert (recovery.values["change"], table.points("hero")) == (-5, 49)
    table.overrule(recovery)
    assert table.points("hero") == 50


def test_two_overrulings_of_one_save_count_as_one(doomed):
    doomed.set("hero", 2)
    doomed.fight("hero")
    save = failed_save(doomed)
    doomed.overrule(save, id="one")
    doomed.undo("one", id="undo")
    doomed.overrule(save, id="two")
    doomed.undo("undo")
    assert doomed.level("hero") == 2


def test_a_second_click_is_refused(doomed):
    doomed.fight("hero")
    fix = msgspec.to_builtins(failed_save(doomed).fix)
    doomed.play(fix)
    assert doomed.refusal(fix.pop("type"), **fix) == "That is overruled already."


def test_an_overruling_stays_with_its_hour_when_an_earlier_march_is_undone(doomed):
    doomed.spend("hero", 4, "heavy", id="morning")
    doomed.spend("hero", 8, "heavy", id="afternoon")
    doomed.overrule(doomed.told("levels.save")[1])
    doomed.undo("morning")
    assert [notice.values["passed"] for notice in retold(doomed, 2) if notice.key == "levels.save"] == [False, True]


@pytest.mark.parametrize(("total", "level"), [(9, 1), (10, 0)])
def test_a_later_event_supplies_a_total_and_the_gm_can_still_overrule_it(total, level):
    table = Table("levels", levels={"free_rounds": 0})
    table.fight("hero")
    table.overrule(failed_save(table), result=None, total=total)
    (save,) = (notice for notice in retold(table, 3) if notice.key == "levels.supplied_save")
    assert (table.level("hero"), save.values["total"]) == (level, total)
    table.overrule(save)
    assert table.level("hero") == 1 - level


def test_a_supplied_total_decides_how_many_levels_an_hour_costs():
    table = Table("tiredness")
    table.spend("hero", 1, "strenuous", id="run", dice=[6, 6, 6, 6])
    table.overrule(table.told("tiredness.held_up")[0], result=None, total=-3)
    assert table.tiredness("hero") == 3  # Failing 8 by 11.


def test_one_who_is_ruled_to_keep_going_marches_that_hour():
    table = Table("tiredness")
    table.set("hero", 5)
    table.spend("hero", 1, "light", id="walk", dice=[1, 1, 1, 1])
    table.overrule(table.told("tiredness.must_rest")[0])
    assert table.tiredness("hero") == 5 + 1  # 5 - 2 + 2 - 7 fails 3 by 5.


def test_damage_past_the_top_can_be_overruled():
    table = Table("points")
    table.strain("hero", 300, id="blast")
    table.overrule(table.told("points.overflow")[0])
    assert (table.points("hero"), table.damage("hero")) == (200, 0)


def test_a_continuing_spell_is_an_action_until_it_is_overruled():
    table = Table("points", "levels")
    table.fight("hero")
    table.cast("hero", 1, continuing=True, id="touch")
    reason = table.told("continuing")[0]
    table.next_round()
    assert (table.points("hero"), table.told("levels.strenuous")) == (0, [])
    table.overrule(reason)
    assert table.points("hero") == 10 + 3 - 1


def test_reasons_are_retold_as_they_are_now():
    table = Table("points")
    table.fight("hero")
    table.strain("hero", 45, id="slip")
    table.strain("hero", 10)
    table.overrule(table.next_round(id="end").notices[0])
    assert table.undo("slip").reran == 4
    assert [notice.text for notice in retold(table, 3)] == ["Fatigue +10", "Now Winded (was Fresh)"]
    (ruling,) = retold(table, 4)
    assert (ruling.text, ruling.overruled, ruling.fix) == ("End of round 1: no change, by the GM's ruling", True, None)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"overrules": None}, "`overrules` is missing"),
        ({"overrules": "elsewhere"}, "out of reach"),
        ({"result": None}, "needs a `result` or a `total`"),
        ({"ruling": "levels.resting"}, "does not happen"),
        ({"actor": "foe"}, "does not happen"),
    ],
)
def test_an_overruling_of_nothing_is_refused(doomed, change, words):
    doomed.fight("hero")
    fix = msgspec.to_builtins(failed_save(doomed).fix) | change
    assert words in doomed.refusal(fix.pop("type"), **fix)


@pytest.fixture(params=["overrule", "strain"])
def overruled(request):
    """A recovery, overruled as today or as 0.1.0 recorded it."""
    table = Table("points")
    table.fight("ann", "bob")
    table.set("ann", 57)
    (recovery,) = table.turn(2, "ann", id="round 2").notices
    recorded = {"type": "strain", "actor": "ann", "rule": "points", "amount": 1, "overrules": "round 2"}
    fix = msgspec.to_builtins(recovery.fix) if request.param == "overrule" else recorded
    table.play(fix | {"id": "fix"})
    return table, fix


def test_an_overruling_goes_and_comes_back_with_its_turn(overruled):
    table, _ = overruled
    assert table.turn(1, "ann", back=True).voided == {"round 2": True, "fix": True}
    assert table.points("ann") == 57
    table.restart()
    assert table.turn(2, "ann").voided == {"round 2": False, "fix": False}
    assert table.points("ann") == 57


def test_an_undone_overruling_stays_undone_through_a_step_back(overruled):
    table, _ = overruled
    table.send("undo", event="fix")
    table.turn(1, "ann", back=True)
    table.turn(2, "ann")
    assert table.points("ann") == 56


def test_a_turn_that_was_taken_back_cannot_be_overruled(overruled):
    table, fix = overruled
    table.turn(1, "ann", back=True)
    assert "taken back" in table.refusal(fix.pop("type"), **fix)


def test_history_says_which_roll_was_overruled(doomed):
    doomed.fight("hero", "foe")
    save = failed_save(doomed)
    assert "(the CON save): " in doomed.overrule(save).text
