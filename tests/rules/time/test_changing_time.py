"""Time together with what else changes it: redo, amended rests, companions, immunity and stored campaigns."""

import msgspec
import pytest

from tests.rules.time.model import HOUR
from tests.rules.time.party import Party
from tests.rules.time.test_account import NIGHTS, in_armor, tired, tiredness
from winded_rules import Engine, State, StateRecord, Timeline


@pytest.mark.parametrize("redos", [1, 2])
def test_turning_back_takes_hours_from_a_night_that_was_undone_and_restored(redos):
    party = tired()
    party.pass_time(9, "sleep", id="night")
    for number in range(redos):
        party.undo("night", id=f"undo {number}")
        party.move(-9)
        party.undo(f"undo {number}")
        party.move(9)
    party.move(-4)
    assert (tiredness(party), party.lived()) == (7 - 5 // 3, 5)
    party.restart()
    party.move(4, "light")
    assert party.legend() == ["5 h sleep", "4 h light activity"]


@pytest.mark.parametrize("fights", [True, False])
def test_a_companion_rests_after_each_fight_whichever_hero_does(fights):
    party = Party("levels", members=["ann", "bob", "mule"])
    for hero in ("ann", "bob"):
        (party.ambush if fights else party.suffer)(levels=2)
        party.move(0.1)
        party.rest(1, "rest", who=[hero], companions=["mule"])
        assert party.level("mule") == 0
    party.rest(1, "rest", who=["ann"], companions=["mule"])
    assert party.lived("mule") == 2


@pytest.mark.parametrize("rule", ["levels", "tiredness"])
@pytest.mark.parametrize("night", NIGHTS)
def test_a_nights_cost_never_reaches_the_immune(rule, night):
    party = in_armor(rule)
    party.meet("ann", immune=True)
    NIGHTS[night](party)
    assert (sum(party.fatigue("ann")), sum(party.fatigue("bob"))) == (0, 1)


def test_a_long_rest_that_was_cut_short_and_is_amended_to_a_short_one_still_counts():
    party = Party("levels")
    party.suffer(levels=2)
    party.rest(who=["ann"], id="rest")
    party.move(8)
    party.move(-2)
    party.move(-1)
    assert party.legend() == ["5 h sleep"]
    party.rest(1, "rest", who=["ann"], now=None, amends="rest", id="lesson")
    assert (party.level("ann"), party.legend()) == (0, ["1 h rest", "4 h idle"])
    party.undo("lesson")
    assert party.legend() == ["5 h sleep"]


def test_a_march_keeps_its_dice_when_the_rest_before_it_is_amended_to_a_shorter_one():
    party = Party("tiredness")
    party.rest(who=["ann"], id="rest")
    notices = party.pass_time(6, "heavy").notices
    seq = party.engine.timeline.seq
    party.rest(1, "rest", who=["ann"], now=None, amends="rest")
    assert [each.text for each in party.engine.retell(seq, seq)[seq]] == [each.text for each in notices]


@pytest.mark.parametrize(("pace", "slept", "new"), [("sleep", 8, 0), ("sleep", 4, 4), ("idle", 8, 8)])
def test_a_long_rest_finds_the_night_in_which_an_older_release_stored_the_campaign(pace, slept, new):
    party = tired(7, tiredness={"sleep_hours": 2})
    party.move(2, pace)
    party.set("ann", 7)
    record = msgspec.to_builtins(party.state.record())
    record["actors"]["ann"] = {key: value for key, value in record["actors"]["ann"].items() if key != "hours"}
    record["actors"]["ann"]["account"] = {"unclaimed": {"idle": 16 * HOUR, "sleep": slept * HOUR}}
    stored = msgspec.convert(record, StateRecord)
    party.engine = Engine(Timeline(State(party.registry, 1, party.state.rules.choice, stored, stored=True)))
    party.rest(who=["ann"])
    assert tiredness(party) == 7 - new // 2


@pytest.mark.parametrize("moves_clock", [False, True])
@pytest.mark.parametrize("sheets_first", [False, True])
@pytest.mark.parametrize(("activity", "hours"), [("sleep", 8), ("rest", 1)])
def test_a_rest_on_the_sheets_and_under_pass_time_is_one(activity, hours, sheets_first, moves_clock):
    once, party = tired(), tired()
    for times in (1, 2):
        once.pass_time(hours, activity)
        party.rest(hours, activity, from_sheet=sheets_first)
        if moves_clock:
            party.move(hours, explained=True)
        party.rest(hours, activity, from_sheet=not sheets_first)
        assert (party.lived(), party.fatigue()) == (times * hours, once.fatigue())


@pytest.mark.parametrize("hours", [12, 24, 48])
def test_a_long_rest_after_a_jump_that_was_rest_is_that_jumps_last_night(hours):
    once, party = tired(), tired()
    for each in (once, party):
        each.move(hours)
        each.answer("rest")
    party.rest(from_sheet=True)
    assert (party.lived(), party.hours().count("sleep"), party.fatigue()) == (hours, 8, once.fatigue())
