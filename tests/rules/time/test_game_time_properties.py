"""What holds of time under the rule sets that run a game's own fatigue, against the same days spent hour by hour."""

import random
from itertools import pairwise

import pytest

from tests.rules.table import GAMES
from tests.rules.time.party import HEROES, Party
from tests.rules.time.test_time_properties import SEEDS, WAKING, by_pass_time, by_the_clock, ways_to_tell

pytestmark = [pytest.mark.parametrize("seed", SEEDS), pytest.mark.parametrize("rule", GAMES)]


class Trial:
    """Two parties in the same weather and want. One is told of its days in some way, and the other spends each hour."""

    def __init__(self, rule, seed):
        chance = self.chance = random.Random(seed)
        options = {"edition": chance.choice([2014, 2024]), "travel_hours": 3} if rule == "exhaustion" else {}
        self.rule, sheet = rule, {"con_save": 9, "armor": chance.choice(["none", "none", "medium"])}
        self.party, self.hourly = (Party(rule, seed=seed, **{rule: options}) for _ in range(2))
        cold, food, level = chance.random() < 0.3, chance.choice(["enough", "enough", "short"]), chance.randint(0, 2)
        for party in self.party, self.hourly:
            party.send("circumstance", name="Extreme cold", on=cold)
            party.send("supplies", actors=["bob"], food=food)
            for hero in HEROES:
                party.read_sheet(hero, **sheet)
                party.set(hero, level)

    def days(self, count=3):
        """Each is short enough that its night ends before 24 hours are up."""
        for _ in range(count):
            for activity in self.chance.sample(WAKING, 3):
                yield activity, self.chance.randint(1, 4)
            yield "sleep", self.chance.randint(8, 10)
            yield "light", 1

    def live(self, activity, hours):
        for _ in range(hours):
            self.hourly.send("spend", actors=HEROES, activity=activity, hours=1)

    def check(self):
        told, spent = ([party[hero][self.rule] for hero in HEROES] for party in (self.party, self.hourly))
        assert told == spent


def test_a_day_is_the_same_however_it_is_told(rule, seed):
    trial, before = Trial(rule, seed), ("", 0)
    # Hours that turn out to be a march have had their cold saves first, which puts the two causes in another order.
    for party in trial.party, trial.hourly:
        party.send("circumstance", name="Extreme cold", on=False)
    for activity, hours in trial.days():
        trial.chance.choice(ways_to_tell(activity, hours, before))(trial.party, activity, hours)
        trial.live(activity, hours)
        trial.check()
        before = activity, hours


def test_hours_split_freely_whatever_comes_between_the_parts(rule, seed):
    trial = Trial(rule, seed)
    party, chance = trial.party, trial.chance
    for activity, hours in trial.days():
        for start, end in pairwise([0, *sorted(chance.sample(range(1, 4 * hours), 3)), 4 * hours]):
            chance.choice([by_the_clock, by_pass_time])(party, activity, (end - start) / 4)
            chance.choice([party.restart, party.change_computer, *[lambda: None] * 4])()
        trial.live(activity, hours)
        trial.check()


def test_turning_the_clock_back_takes_back_exactly_those_hours(rule, seed):
    trial, lived = Trial(rule, seed), []
    for activity, hours in trial.days():
        by_pass_time(trial.party, activity, hours)
        lived += [activity] * hours
    back = trial.chance.randint(1, len(lived) // 2)
    trial.party.move(-back)
    trial.party.pass_time(9, "heavy")
    for activity in (*lived[:-back], *["heavy"] * 9):
        trial.live(activity, 1)
    trial.check()


def test_undoing_a_day_gives_back_all_that_was_counting(rule, seed):
    trial = Trial(rule, seed)
    party, moves = trial.party, []
    for activity, hours in trial.days(1):
        party.send("spend", actors=HEROES, activity=activity, hours=hours)
        moves.append(party.engine.timeline.entries[-1].event.id)
    for move in reversed(moves):
        party.undo(move)
    assert party.state.record() == trial.hourly.state.record()
