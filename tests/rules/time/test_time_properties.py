"""What holds of time under every rule set, checked against a model that lives each day hour by hour."""

import os
import random
from itertools import pairwise

import pytest

from tests.rules.table import ALL
from tests.rules.time.model import DIFFICULTY, Hero
from tests.rules.time.party import HEROES, Party

SEEDS = range(int(os.environ.get("WINDED_EXAMPLES", "100")) // 4)
WAKING = ("light", "heavy", "strenuous", "idle", "rest", "meal", "meditation")

pytestmark = [
    pytest.mark.parametrize("seed", SEEDS),
    pytest.mark.parametrize("rules", [*((rule,) for rule in ALL), ALL], ids="+".join),
]


class Trial:
    """The same two heroes, tired at random, in Winded and in the model."""

    def __init__(self, rules, seed, **options):
        self.chance = random.Random(seed)
        self.party, self.models = Party(*rules, seed=seed, **options), []
        for name in HEROES:
            tired = self.chance.randint(0, 75), self.chance.randint(0, 3), self.chance.randint(0, 8)
            self.party.suffer(*tired, who=[name], lasting=True)
            self.models.append(Hero(name, rules, seed, *tired))

    def days(self, count=2):
        """Each is a few things done in turn, none twice running, and then a night."""
        for _ in range(count):
            for activity in self.chance.sample(WAKING, self.chance.randint(2, 5)):
                yield activity, self.chance.randint(1, 2 if activity in ("meal", "meditation") else 6)
            yield self.chance.choice(["sleep", "sleep", "restless_sleep"]), self.chance.randint(5, 10)
            yield "light", 1

    def live(self, activity, hours):
        for model in self.models:
            model.live(activity, hours)

    def pieces(self, hours):
        """The same time, cut at a few quarters of an hour."""
        cuts = sorted(self.chance.sample(range(1, 4 * hours), 3))
        return [(end - start) / 4 for start, end in pairwise([0, *cuts, 4 * hours])]

    def check(self):
        for model in self.models:
            assert (self.party.fatigue(model.name), self.party.lived(model.name)) == (model.fatigue, model.hour)
            assert self.party.hours(model.name) == model.day[-24:]


def by_the_clock(party, activity, hours):
    party.move(hours, activity)
    party.answer()


def by_pass_time(party, activity, hours):
    party.pass_time(hours, activity)


def by_sheets(party, activity, hours):
    party.rest(hours, activity)


def by_the_clock_and_then_sheets(party, activity, hours):
    party.move(hours)
    party.rest(hours, activity)


def by_sheets_and_then_the_clock(party, activity, hours):
    party.rest(hours, activity)
    party.move(hours)


def by_sheets_around_the_clock(party, activity, hours):
    party.rest(hours, activity, who=["ann"])
    party.move(hours)
    party.rest(hours, activity, who=["bob"])


def by_pass_time_and_then_sheets(party, activity, hours):
    party.pass_time(hours, activity)
    party.rest(hours, activity)


def by_sheets_and_then_pass_time(party, activity, hours):
    party.rest(hours, activity)
    party.pass_time(hours, activity)


def ways_to_tell(activity, hours, before):
    """All that describe just these hours. Time taken straight after idle hours may be those hours, and so does not."""
    ways = [by_the_clock, by_pass_time]
    if activity == "idle":
        return ways
    ways.append(by_the_clock_and_then_sheets)
    may_be_earlier = before[0] == "idle" or (before[0] == "rest" and "sleep" in activity)
    if not may_be_earlier:
        ways += [by_sheets_and_then_the_clock, by_sheets_around_the_clock]
    if activity not in DIFFICULTY:
        ways.append(by_pass_time_and_then_sheets)
        if before[1] != hours and (not may_be_earlier or activity in ("sleep", "rest")):
            ways.append(by_sheets_and_then_pass_time)
    return ways


def test_a_day_is_the_same_however_it_is_told(rules, seed):
    trial, before = Trial(rules, seed), ("", 0)
    for activity, hours in trial.days(3):
        trial.chance.choice(ways_to_tell(activity, hours, before))(trial.party, activity, hours)
        trial.live(activity, hours)
        trial.check()
        before = activity, hours


def test_a_day_is_the_same_at_a_table_that_never_moves_the_clock(rules, seed):
    trial = Trial(rules, seed)
    for activity, hours in trial.days():
        by_sheets(trial.party, activity, hours)
        trial.live(activity, hours)
        trial.check()


def test_cutting_a_report_changes_nothing_whatever_comes_between_the_parts(rules, seed):
    trial = Trial(rules, seed)
    party, on_the_clock = trial.party, seed % 3
    for activity, hours in trial.days():
        tell = trial.chance.choice([by_the_clock, by_pass_time]) if on_the_clock else by_sheets
        # The sheets may then tell of a night again, in parts of their own.
        for way in [tell, *[by_sheets] * (on_the_clock == 2 and activity == "sleep")]:
            for piece in trial.pieces(hours):
                way(party, activity, piece)
                trial.chance.choice([party.restart, party.change_computer, *[lambda: None] * 4])()
        trial.live(activity, hours)
        trial.check()


def night(party, way, sleep_before, interrupt):
    """Eight hours, with something in the middle."""
    activity = next((each for each in ("idle", "rest") if each in way), "sleep")
    if way.startswith("sheets"):
        party.rest()
    if "halves" in way:
        party.rest(sleep_before)
        interrupt()
        party.rest(8 - sleep_before)
        party.pass_time(8, activity)
        return
    party.pass_time(sleep_before, activity)
    interrupt()
    party.pass_time(8 - sleep_before, activity)
    if way.endswith("sheets"):
        party.rest()


NIGHTS = (
    "sleep", "sleep, sheets", "idle, sheets", "rest, sheets", "sheets, sleep", "sheets, idle", "halves, idle",
    "halves, sleep",
)  # fmt: skip


def test_a_fight_in_the_night_leaves_nobody_better_rested(rules, seed):
    rows = [{"kind": "when", "happens": "sleeps", "rule": rules[-1], "amount": 1}] * (seed % 2)
    for way in NIGHTS:
        # A rest that was taken before the fight has shed its points already, so these are shed at their usual rate.
        options = {"rows": rows} | ({"points": {"carry_over": True}} if way.endswith("idle") else {})
        quiet, ambushed = Trial(rules, seed, **options), Trial(rules, seed, **options)
        hour, toll = quiet.chance.randint(1, 7), [quiet.chance.randint(0, most) for most in (20, 1, 1)]
        night(quiet.party, way, hour, lambda: None)
        night(ambushed.party, way, hour, lambda party=ambushed.party, toll=toll: party.ambush(*toll))
        for model in ambushed.models:
            with_fight, without = ambushed.party.fatigue(model.name), quiet.party.fatigue(model.name)
            assert all(a >= b for a, b in zip(with_fight, without, strict=True)), (way, with_fight, without)
            if way.startswith("sleep") and not rows:
                model.live("sleep", hour)
                model.suffer(*toll)
                model.live("sleep", 8 - hour)
                assert with_fight == model.fatigue, way


def test_an_actor_recovers_only_through_its_own_hours_since_it_tired(rules, seed):
    trial = Trial(rules, seed)
    party, chance = trial.party, trial.chance
    guide, since = Hero("guide", rules, seed), 0
    party.meet("guide")
    for _ in range(12):
        match chance.choice(["tire", "party", "party", "alone", "leave"]):
            case "tire":
                toll = chance.randint(1, 30), 0, chance.randint(1, 2)
                was = guide.fatigue
                if guide.points < 60:
                    party.suffer(*toll, who=["guide"])
                    guide.suffer(*toll)
                if "levels" in rules and guide.lasting < 3:
                    party.suffer(levels=1, who=["guide"], lasting=True)
                    guide.lasting += 1
                since *= guide.fatigue == was
            case "party":
                hours = chance.choice([1, 7, 20, 72])
                chance.choice([by_pass_time, by_sheets_and_then_the_clock])(party, "light", hours)
                days, since = divmod(since + hours, 24)
                for _ in range(days):
                    if any(guide.fatigue):
                        guide.live("sleep", 8)
                        guide.live("rest", 16)
            case "alone":
                party.send(chance.choice(["take_time", "spend"]), actors=["horse"], activity="rest", hours=72)
            case "leave" if any(guide.fatigue) and party.state.actors["guide"].absent < 3:
                party.change_computer()
        assert party.fatigue("guide") == guide.fatigue


def test_a_rest_takes_no_hours_from_before_the_hero_tired(rules, seed):
    trial = Trial(rules, seed)
    idle, toll = trial.chance.randint(1, 7), (10, 1, 1)
    # One who lies unconscious has begun the night already, so all wake first.
    for activity, hours in (("sleep", 3), ("light", 1), ("meal", 3), ("idle", idle)):
        trial.party.pass_time(hours, activity)
        trial.live(activity, hours)
    trial.chance.choice([trial.party.ambush, trial.party.suffer])(*toll)
    for model in trial.models:
        model.suffer(*toll)
    activity, hours = trial.chance.choice([("sleep", 8), ("rest", 1)])
    trial.party.rest(hours, activity)
    trial.live(activity, hours)
    trial.check()


def test_turning_the_clock_back_takes_back_exactly_those_hours(rules, seed):
    trial, before, lived = Trial(rules, seed), ("", 0), []
    for activity, hours in trial.days():
        trial.chance.choice(ways_to_tell(activity, hours, before))(trial.party, activity, hours)
        before, lived = (activity, hours), [*lived, *[activity] * hours]
    for _ in range(2):
        back = trial.chance.randint(1, len(lived) // 2)
        trial.party.move(-back)
        del lived[-back:]
    trial.party.restart()
    trial.party.pass_time(3, "heavy")
    for activity in (*lived, *["heavy"] * 3):
        trial.live(activity, 1)
    trial.check()


def test_undoing_a_march_takes_back_its_hours_and_leaves_later_dice_as_they_were(rules, seed):
    trial = Trial(rules, seed)
    party, chance = trial.party, trial.chance
    first, second = chance.randint(1, 6), chance.randint(4, 8)
    chance.choice([by_pass_time, by_the_clock])(party, "heavy", first)
    undone = party.engine.timeline.entries[-1].event.id
    chance.choice([by_pass_time, by_sheets])(party, "heavy", second)
    party.undo(undone)
    for model in trial.models:
        # The model's hour keys its dice.
        model.hour = first
        model.live("heavy", second)
        assert (party.fatigue(model.name), party.lived(model.name)) == (model.fatigue, second)
