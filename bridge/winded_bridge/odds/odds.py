"""The odds of a replayed session: its scripts are written as it settles, and then run on every core."""

import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from winded_bridge.errors import UserError
from winded_bridge.odds.chance import Spread
from winded_bridge.odds.reruns import Counts, Reruns
from winded_bridge.odds.script import Script
from winded_bridge.replay.runner import Replay, Scene

# Fewer events than this are not worth handing to another process.
LEAST_EVENTS_IN_A_SHARE = 5_000
MOST_SHARES = 200
MAX_RUNS = 100_000


class ActorOdds(NamedTuple):
    """The share of the runs in which the actor was ever so, and each track's peak by rule set."""

    unconscious: float
    dead: float
    peak: dict[str, Spread]

    def facts(self) -> dict[str, Any]:
        return self._asdict() | {"peak": {rule: spread._asdict() for rule, spread in self.peak.items()}}


class Odds:
    def __init__(self, replay: Replay, runs: int, scratch: Path) -> None:
        """`scratch` is an empty folder."""
        self.runs = runs
        # By actor: for the original, and then for the what-if.
        self.sides: list[dict[str, ActorOdds]] = []
        self._replay = replay
        self._houses = [run.state.rules.choice for run in replay.runs]
        self._scripts = [Script(scratch / str(side), replay.file.registry) for side in range(len(replay.runs))]

    def add(self, scene: Scene) -> None:
        """To be shown each event once it is settled."""
        for script, entry in zip(self._scripts, scene.entries, strict=True):
            if entry:
                script.add(entry)

    def work_out(self, done: Callable[[int], object] = lambda runs: None) -> None:
        """`done` is told of runs as they end. Each side has `runs` of them."""
        replay = self._replay
        actors = dict.fromkeys([*replay.final_conditions(replay.original), *replay.tallies()])
        for house, script in zip(self._houses, self._scripts, strict=True):
            script.flush()
            size = max(1, LEAST_EVENTS_IN_A_SHARE // max(1, script.length), self.runs // MOST_SHARES)
            shares = [range(first, min(first + size, self.runs)) for first in range(0, self.runs, size)]
            reruns, total = (
                Reruns(replay.file.registry, replay.file.header, house, script.path, frozenset(actors)),
                Counts(),
            )
            for counts, share in zip(_on_every_core(reruns, shares), shares, strict=True):
                total.add(counts)
                done(len(share))
            peaks: dict[str, dict[str, Counter[float]]] = {key: {} for key in actors}
            for (key, rule, value), count in total.peaks.items():
                peaks[key].setdefault(rule, Counter())[value] = count
            self.sides.append({key: self._odds_of(key, total, own) for key, own in peaks.items()})

    def _odds_of(self, key: str, total: Counts, peaks: dict[str, Counter[float]]) -> ActorOdds:
        unconscious, dead = (total.statuses[key, status] / self.runs for status in ("unconscious", "dead"))
        return ActorOdds(unconscious, dead, {rule: Spread.of(counts) for rule, counts in peaks.items()})


def _on_every_core(reruns: Reruns, shares: list[range]) -> Iterator[Counts]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Windows can wait for no more processes than 61.
    workers = min(cores, len(shares), 61)
    if workers == 1:
        yield from map(reruns.count, shares)
        return
    # Imported late, as every other replay can start without it.
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children

    with ProcessPoolExecutor(workers, initializer=_prepare_worker) as pool:
        try:
            # `pool.map` would cancel the rest on the way out, and Python 3.11 then fails when the workers are killed.
            for future in [pool.submit(reruns.count, share) for share in shares]:
                yield future.result()
        except BrokenExecutor:
            raise UserError(
                "The runs were stopped before they were done. The computer may be short of memory."
            ) from None
        except BaseException:
            # The pool would wait for all the shares, which can take minutes.
            for worker in active_children():
                worker.kill()
            raise


def _prepare_worker() -> None:
    """Makes a worker end at once and without a word, on a signal or when its parent is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
