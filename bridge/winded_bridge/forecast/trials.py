"""Plays the three trials through the real rules, many times over, on a state that nothing else sees."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from winded_bridge.forecast.moment import Moment
from winded_bridge.odds.chance import dice_of_run
from winded_rules import Dice, Event, Registry, RuleChoice, RulesInForce, State, condition_of
from winded_rules.engine.engine import is_helpless
from winded_rules.events import CombatEnd, Reset, Spend, Turn, UpdateActor
from winded_rules.ruleset import OUT
from winded_rules.steps.step import step

SHORT_ROUNDS, LONG_ROUNDS, MARCH_HOURS = 4, 10, 8
# Where the first hours of a march are free, the trial goes on for this many more.
FORCED_HOURS, LONGEST_MARCH = 4, 24
SHORT, LONG, MARCH = "short", "long", "march"
COMBAT = "forecast"


class Fighter(NamedTuple):
    """`description` has the GM's overrides in it."""

    description: UpdateActor
    # These are its events in each round.
    rounds: Sequence[Sequence[Event]]


def march_hours(compared: Iterable[RulesInForce]) -> int:
    """Returns a length of march that can tire under each choice of rules."""
    free = max((rule.free_travel_hours() for rules in compared for rule in rules.active), default=0)
    return min(LONGEST_MARCH, max(MARCH_HOURS, free + FORCED_HOURS))


class _SharedDice(Dice):
    """All heroes roll the same, so that whatever differs between two of them is on their sheets."""

    rolled = False

    def roll(self, sides: int, key: tuple[Any, ...], typed: Iterator[int]) -> int:
        self.rolled = True
        (_actor, *occasion), count = key
        return super().roll(sides, (*occasion, count), typed)


class Trials:
    """Plays the trials, and keeps `moments` by hero and trial.

    A fight has one for each round, and one for when it is over.
    """

    def __init__(
        self, registry: Registry, choice: RuleChoice, fighters: Sequence[Fighter], runs: int, hours: int
    ) -> None:
        lengths = {SHORT: SHORT_ROUNDS + 1, LONG: LONG_ROUNDS + 1, MARCH: hours}
        self._hours = hours
        self._deeds = {fighter.description.actor: fighter.rounds for fighter in fighters}
        self._party = tuple(self._deeds)
        self.moments = {
            key: {trial: [Moment() for _ in range(length)] for trial, length in lengths.items()} for key in self._party
        }
        for own in self.moments.values():
            # The short fight is how the long one begins.
            own[SHORT][:SHORT_ROUNDS] = own[LONG][:SHORT_ROUNDS]
        rested = State(registry, 0, choice)
        rested.waits = False
        for fighter in fighters:
            step(rested, _on_its_feet(fighter.description))
            # A track that is a number on the sheet would otherwise begin with today's fatigue.
            step(rested, Reset(fighter.description.actor))
        # Without dice, every run is the same.
        self.runs = 1
        for trial in (self._fights, self._march):
            for run in range(runs):
                state, dice = rested.fork(), _SharedDice(dice_of_run(0, run).seed)
                state.dice = dice
                trial(state)
                if not dice.rolled:
                    break
                self.runs = runs

    def _fights(self, state: State) -> None:
        dropped: set[str] = set()
        for round_ in range(1, LONG_ROUNDS + 1):
            for key, deeds in self._deeds.items():
                step(state, Turn(COMBAT, round_, key, self._party))
                for deed in deeds[round_ - 1] if _can_act(state, key) else ():
                    step(state, deed, round_)
            step(state, Turn(COMBAT, round_, None, self._party))
            self._note(state, LONG, round_ - 1, dropped)
            if round_ == SHORT_ROUNDS:
                self._end_fight(state.fork(), SHORT, set(dropped))
        self._end_fight(state, LONG, dropped)

    def _end_fight(self, state: State, trial: str, dropped: set[str]) -> None:
        step(state, CombatEnd(COMBAT))
        self._note(state, trial, -1, dropped)

    def _march(self, state: State) -> None:
        dropped: set[str] = set()
        for hour in range(self._hours):
            step(state, Spend(self._party, "light", 1), hour)
            self._note(state, MARCH, hour, dropped)

    def _note(self, state: State, trial: str, index: int, dropped: set[str]) -> None:
        for key in self._party:
            condition = condition_of(state.rules, state.actors[key])
            if not OUT.isdisjoint([*condition["statuses"], *condition.get("conditions", ())]):
                dropped.add(key)
            self.moments[key][trial][index].note(condition, key in dropped)


def _can_act(state: State, key: str) -> bool:
    return not is_helpless(condition_of(state.rules, state.actors[key]))


def _on_its_feet(description: UpdateActor) -> UpdateActor:
    profile: dict[str, Any] = (description.profile or {}) | {"down": False}
    if sheet := description.sheet:
        # The trials have none of the history that Winded's changes to the sheet came from.
        numbers = {name: structs.replace(number, applied=0) for name, number in sheet.numbers.items()}
        sheet = structs.replace(sheet, numbers=numbers)
    return structs.replace(description, profile=profile, sheet=sheet)
