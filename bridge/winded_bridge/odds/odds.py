"""Works out a session's odds: its final events are written to a log, which is then run many times."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from winded_bridge.odds.chance import Spread
from winded_bridge.odds.event_log import EventLog
from winded_bridge.odds.reruns import Counts, Reruns
from winded_bridge.replay.runner import Replay, ReplayedEvent
from winded_rules.events import SetOptions
from winded_rules.house.index import calls_rolls

# Fewer events than this are not worth handing to another process.
LEAST_EVENTS_IN_A_SHARE = 5_000
MOST_SHARES = 200
MAX_RUNS = 100_000


class ActorOdds(NamedTuple):
    """Holds the share of the runs in which the actor was ever unconscious or dead, and each track's peak."""

    unconscious: float
    dead: float
    peak: dict[str, Spread]

    def facts(self) -> dict[str, Any]:
        return self._asdict() | {"peak": {rule: spread._asdict() for rule, spread in self.peak.items()}}


class Odds:
    def __init__(self, replay: Replay, runs: int, scratch: Path) -> None:
        """`scratch` is an empty folder."""
        self.runs = runs
        # This holds the odds by actor, for the original and then for the what-if.
        self.sides: list[dict[str, ActorOdds]] = []
        self._replay = replay
        self._choices = [run.state.rules.choice for run in replay.runs]
        # Whether a house rule has rolls that the GM calls. Nobody calls them here, so readers are told what is assumed.
        self.calls_rolls = any(calls_rolls(choice.rows) for choice in self._choices)
        self._event_logs = [EventLog(scratch / str(side), replay.file.registry) for side in range(len(replay.runs))]

    def add(self, replayed: ReplayedEvent) -> None:
        """Call this with each event once no undo can change it."""
        for event_log, entry in zip(self._event_logs, replayed.entries, strict=True):
            if entry:
                event_log.add(entry)
                self.calls_rolls |= type(event := entry.current) is SetOptions and calls_rolls(event.rows or ())

    def work_out(self, count: Callable[[Reruns, list[range]], Iterator[Counts]], done: Callable[[int], object]) -> None:
        """Runs each side `runs` times. `count` plays the shares of those runs, and `done` hears how many have ended."""
        replay = self._replay
        actors = dict.fromkeys([*replay.final_conditions(replay.original), *replay.tallies()])
        for choice, event_log in zip(self._choices, self._event_logs, strict=True):
            event_log.flush()
            size = max(1, LEAST_EVENTS_IN_A_SHARE // max(1, event_log.length), self.runs // MOST_SHARES)
            shares = [range(first, min(first + size, self.runs)) for first in range(0, self.runs, size)]
            reruns, total = (
                Reruns(replay.file.registry, replay.file.header, choice, event_log.path, frozenset(actors)),
                Counts(),
            )
            for counts, share in zip(count(reruns, shares), shares, strict=True):
                total.add(counts)
                done(len(share))
            peaks: dict[str, dict[str, Counter[float]]] = {key: {} for key in actors}
            for (key, rule, value), runs in total.peaks.items():
                peaks[key].setdefault(rule, Counter())[value] = runs
            self.sides.append({key: self._odds_of(key, total, own) for key, own in peaks.items()})

    def _odds_of(self, key: str, total: Counts, peaks: dict[str, Counter[float]]) -> ActorOdds:
        unconscious, dead = (total.statuses[key, status] / self.runs for status in ("unconscious", "dead"))
        return ActorOdds(unconscious, dead, {rule: Spread.of(counts) for rule, counts in peaks.items()})
