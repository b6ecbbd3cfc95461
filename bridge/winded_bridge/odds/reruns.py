"""Plays an event log again and again, and counts what befell each actor."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, field

from winded_bridge.errors import UserError
from winded_bridge.odds.chance import dice_of_run
from winded_bridge.odds.event_log import EventLogReader
from winded_bridge.store.header import Header
from winded_rules import OFFLINE, Actor, RefusedError, Registry, RuleChoice, State
from winded_rules.core.context import StepResult
from winded_rules.history.entry import run
from winded_rules.time.stretches import COLLAPSED
from winded_rules.travel.road import FELL


class Counts(Struct):
    """Counts in how many runs each thing happened. Counts add up the same in any order."""

    # The key is the actor and the status.
    statuses: Counter[tuple[str, str]] = field(default_factory=Counter)
    # The key is the actor, the rule set and the track's highest value.
    peaks: Counter[tuple[str, str, int]] = field(default_factory=Counter)

    def add(self, other: "Counts") -> None:
        self.statuses.update(other.statuses)
        self.peaks.update(other.peaks)


class Reruns(Struct):
    """Holds all that another process needs to play some of the runs."""

    registry: Registry
    header: Header
    choice: RuleChoice
    event_log: Path
    actors: frozenset[str]

    def count(self, runs: range) -> Counts:
        registry, counts = self.registry, Counts()
        start, event_log = self.header.starting_state(registry, self.choice), EventLogReader(self.event_log, registry)
        # Other dice may take more work than the table's did, and nobody is there to roll or to spare a life.
        start.limits, start.waits = OFFLINE, False
        for number in runs:
            state = start.fork()
            state.dice = dice_of_run(self.header.seed, number)
            try:
                worst = _Worst(self.actors, state, event_log)
            except RefusedError as refusal:
                raise UserError(f"With the dice of run {number + 1}, the rules refuse an event: {refusal}") from None
            counts.statuses.update(worst.statuses)
            counts.peaks.update((key, rule, peak) for key, own in worst.peaks.items() for rule, peak in own.items())
        return counts


class _Worst:
    """Plays one run, and notes each track's highest value and every status that an actor ever had."""

    def __init__(self, actors: frozenset[str], state: State, event_log: EventLogReader) -> None:
        self.peaks: dict[str, dict[str, int]] = {key: {} for key in actors}
        self.statuses: set[tuple[str, str]] = set()
        self._state = state
        self._look_at(state.actors.values())
        for batch in event_log.batches():
            for entry in batch:
                stepped = run(state, entry, entry.verdicts)
                self._look_at(stepped.edited.values())
                if stepped.peaks:
                    self._look_inside_march(stepped)

    def _look_at(self, actors: Iterable[Actor]) -> None:
        for actor in actors:
            peaks = self.peaks.get(actor.id)
            if peaks is None or actor.exempt:
                continue
            for rule in self._state.rules.active:
                value = rule.value(actor)
                if value > peaks.get(rule.name, -1):
                    peaks[rule.name] = value
                for status in rule.effect(actor).statuses if value else ():
                    self.statuses.add((actor.id, status))

    def _look_inside_march(self, stepped: StepResult) -> None:
        for (key, rule), meter in (stepped.peaks or {}).items():
            if (peaks := self.peaks.get(key)) is not None:
                peaks[rule] = max(meter.value, peaks.get(rule, 0))
        # An actor who collapsed and woke within the march shows no status afterwards, so the notice is read.
        woke = (remark.actor for remark in stepped.remarks if remark.sentence is COLLAPSED and remark.values["woke"])
        fell = (remark.actor for remark in stepped.remarks if remark.sentence is FELL)
        self.statuses.update((key, "unconscious") for key in (*woke, *fell))
