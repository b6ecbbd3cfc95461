"""A track that is a number on the sheet, played against a sheet that is written as the module writes it."""

import pytest

from tests.rules.table import Table
from winded_rules.steps.between_sessions import ABSENT_SESSIONS, begin_session

NAME = "exhaustion"
TRACK = {"label": "Weariness", "maximum": 6, "number": NAME, "stages": [{"name": "Dead", "at": 6, "status": "dead"}]}
FROM_50_AND_80 = [{"kind": "stage", "rule": "points", "at": at, "condition": NAME} for at in (50, 80)]


class Sheet:
    def __init__(self, table, value, **facts):
        self.table, self.value, self.applied, self.facts = table, value, 0, facts
        self.report()

    def report(self):
        number = {"value": self.value, "applied": self.applied, "most": 5}
        self.table.read_sheet("ann", numbers={NAME: number}, **self.facts)

    def click(self, value):
        self.value = value
        self.report()
        return self.written()

    def written(self):
        total = self.table["ann"].get("numbers", {}).get(NAME, {}).get("total", 0)
        self.value, self.applied = max(0, self.value + total - self.applied), total
        self.report()
        return self.value


@pytest.fixture
def table():
    return Table("own_weariness", own_weariness=TRACK)


def test_the_sheet_is_the_starting_point_and_an_undo_takes_back_only_our_own(table):
    sheet = Sheet(table, 2)
    assert table["ann"]["own_weariness"] == 2
    table.strain("ann", 1, id="ours")
    assert sheet.written() == 3
    assert sheet.click(4) == table["ann"]["own_weariness"] == 4
    table.undo("ours")
    assert sheet.written() == table["ann"]["own_weariness"] == 3


def test_a_report_that_crosses_a_result_loses_neither_change(table):
    sheet = Sheet(table, 0)
    table.strain("ann", 2)
    assert sheet.click(1) == table["ann"]["own_weariness"] == 3


def test_undoing_what_the_gm_has_removed_already_owes_nothing(table):
    sheet = Sheet(table, 0)
    table.strain("ann", 1, id="ours")
    sheet.written()
    sheet.click(0)
    table.undo("ours")
    table.strain("ann", 1)
    assert sheet.written() == table["ann"]["own_weariness"] == 1


def test_a_number_that_counts_down_is_lowered():
    table = pool_on_sheet()
    sheet = Sheet(table, 10)
    table.strain("ann", 3)
    assert sheet.written() == table["ann"]["tracks"][0]["left"] == 7
    table.send("reset", actor="ann")
    assert sheet.written() == 12


def test_our_own_fatal_level_waits_but_one_on_the_sheet_stands(table):
    sheet = Sheet(table, 5, player=True)
    table.strain("ann", 1)
    assert (sheet.written(), len(table.engine.outcomes.questions)) == (5, 1)
    assert (sheet.click(6), table["ann"]["statuses"], table.engine.outcomes.questions) == (6, ["dead"], [])


def test_stages_give_levels_on_top_of_the_actors_own_and_take_them_back():
    table = Table("points", rows=FROM_50_AND_80)
    sheet = Sheet(table, 1)
    table.set("ann", 80)
    assert (sheet.written(), table["ann"]["numbers"][NAME]["temporary"]) == (3, 2)
    table.set("ann", 50)
    assert sheet.written() == 2
    table.set("ann", 0)
    assert (sheet.written(), table["ann"].get("numbers")) == (1, None)


def test_a_level_that_the_systems_rest_removes_is_neither_taken_again_nor_put_back():
    table = Table("points", rows=FROM_50_AND_80)
    sheet = Sheet(table, 2)
    table.set("ann", 50)
    assert sheet.written() == 3
    assert sheet.click(2) == 2
    table.set("ann", 0)
    assert sheet.written() == 2


def test_stages_give_no_level_to_a_creature_that_is_immune():
    table = Table("points", rows=FROM_50_AND_80)
    sheet = Sheet(table, 0, immune=True)
    table.set("ann", 80)
    assert sheet.written() == 0


def test_stages_stop_short_of_the_fatal_level():
    table = Table("points", rows=FROM_50_AND_80)
    sheet = Sheet(table, 4)
    table.set("ann", 80)
    assert sheet.written() == 5
    table.set("ann", 0)
    assert sheet.written() == 4


@pytest.mark.parametrize(
    ("undone", "left"), [((), 2), (("tab",), 2), (("sheet",), 2), (("tab", "sheet"), 3), (("sheet", "tab"), 3)]
)
def test_a_night_that_is_reported_twice_removes_one_level_while_either_report_counts(undone, left):
    relief = {"kind": "when", "happens": "long_rest", "rule": "own_weariness", "amount": -1}
    table = Table("own_weariness", own_weariness=TRACK, rows=[relief])
    sheet = Sheet(table, 3)
    night = {"actors": ["ann"], "party": ["ann"], "activity": "sleep", "hours": 8, "now": 0}
    table.send("take_time", id="tab", **night)
    assert sheet.written() == 2
    sheet.click(1)
    table.send("take_time", id="sheet", from_sheet=True, removed={NAME: 1}, **night)
    for event in undone:
        sheet.written()
        table.undo(event)
    assert sheet.written() == left


@pytest.mark.parametrize("rules", [["exhaustion"], ["exhaustion", "tiredness"]])
def test_days_away_from_the_party_leave_the_sheet_alone(rules):
    table = Table(*rules)
    sheet = Sheet(table, 3)
    table.set("ann", 2, "tiredness")
    table.spend("ann", 8, "light", dice=[20] * 8)
    for _ in range(2):
        table.send("take_time", actors=["bob"], party=["bob"], activity="rest", hours=240, from_sheet=True)
    assert (sheet.written(), table.tiredness("ann")) == (3, 0)
    # Its day's march is long over all the same.
    table.spend("ann", 1, "light")
    assert not table.told("exhaustion.save")


def test_a_death_waits_if_only_our_unwritten_change_makes_the_sheets_number_fatal(table):
    sheet = Sheet(table, 5, player=True)
    table.strain("ann", -1, id="relief")
    sheet.written()
    sheet.click(5)
    table.undo("relief")
    assert (sheet.written(), table["ann"]["statuses"], len(table.engine.outcomes.questions)) == (5, [], 1)


def test_what_happens_in_score_only_never_reaches_the_sheet():
    table = Table("exhaustion")
    sheet = Sheet(table, 0, player=True)
    table.strain("ann", 1, id="on")
    sheet.written()
    table.spend("ann", 14, "light", dice=[1] * 6, harmless=True)
    assert [notice.values["value"] for notice in table.told("not_written")] == [1]
    assert (sheet.written(), table.engine.outcomes.questions) == (1, [])
    # So the GM can enter the levels by hand, and the system's own rest stands.
    assert sheet.click(4) == table["ann"][NAME] == 4
    sheet.click(3)
    rest = {"actors": ["ann"], "activity": "sleep", "hours": 8, "from_sheet": True, "removed": {NAME: 1}}
    table.send("take_time", id="rest", harmless=True, **rest)
    assert (sheet.written(), table.told("not_written")) == (3, [])
    table.undo("rest")
    assert sheet.written() == 3
    table.undo("on", harmless=True)
    assert sheet.written() == 2


def pool_on_sheet(*rows):
    return Table("own_fp", rows=rows, own_fp={"label": "FP", "counts": "down", "maximum": 12, "number": NAME})


@pytest.mark.parametrize(
    ("rule_gives", "system_leaves", "left"), [(2, 12, 4 + 2), (2, 5, 4 + 2), (0, 12, 12), (2, 3, 3 + 2)]
)
def test_a_house_rule_replaces_only_the_relief_that_the_systems_rest_gives_a_pool(rule_gives, system_leaves, left):
    relief = {"kind": "when", "happens": "long_rest", "rule": "own_fp", "amount": -rule_gives}
    table = pool_on_sheet(*[relief] * bool(rule_gives))
    sheet = Sheet(table, 4)
    sheet.click(system_leaves)
    removed = {NAME: 4 - system_leaves}
    table.send("take_time", actors=["ann"], activity="sleep", hours=8, from_sheet=True, removed=removed)
    assert sheet.written() == left


def test_an_undo_does_not_overfill_a_pool_that_the_game_has_refilled():
    table = pool_on_sheet()
    sheet = Sheet(table, 12)
    table.strain("ann", 3, id="cost")
    assert (sheet.written(), sheet.click(11)) == (9, 11)
    table.undo("cost", id="undo")
    assert sheet.written() == 12
    table.undo("undo")
    assert sheet.written() == 11


@pytest.mark.parametrize(
    ("shown", "amount", "left"), [(-3, "all", 12), (-3, -5, 2), (-3, -1, -2), (-3, 1, -3), (14, 1, 13), (14, -1, 14)]
)
def test_a_number_past_an_end_of_its_track_is_counted_from_where_it_stands(shown, amount, left):
    table = pool_on_sheet({"kind": "when", "happens": "attacks", "rule": "own_fp", "amount": amount})
    Sheet(table, shown)
    table.attack("ann")
    assert [(notice.values["was"], notice.values["now"]) for notice in table.told("own.changed")] == [(shown, left)]
    assert shown + table["ann"].get("numbers", {}).get(NAME, {"total": 0})["total"] == left


def test_a_stages_level_goes_when_its_cause_wears_off_between_sessions():
    table = Table("points", rows=FROM_50_AND_80)
    sheet = Sheet(table, 1)
    table.meet("ann", armor=1)
    table.set("ann", 50)
    assert sheet.written() == 2
    for _ in range(ABSENT_SESSIONS + 1):
        begin_session(table.state, after_play=True)
    table.new_session()
    assert (table.points("ann"), sheet.written()) == (0, 1)


def test_a_typed_sheets_bonus_is_the_one_before_exhaustion():
    table = Table("exhaustion")
    Sheet(table, 2, con_save=3, resists=["Cold"])
    table.send("circumstance", name="Extreme cold")
    table.spend("ann", 9, "light", dice=[11])
    assert [notice.values["total"] for notice in table.told("exhaustion.save")] == ["11 + 3 - 4 for exhaustion"]


def test_an_undo_kills_nobody_once_the_rule_set_is_off():
    table = Table("exhaustion")
    sheet = Sheet(table, 2, player=True)
    table.strain("ann", -1, id="relief")
    sheet.written()
    table.send("options", rules=["points"])
    sheet.click(5)
    table.undo("relief")
    assert sheet.written() == 5
