"""A progress bar on standard error, for work that is long enough to need one."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import AnyStr

import click

from winded_bridge.store.recordings import Recording

LONG_RECORDING_EVENTS = 10_000
LONG_FILE_BYTES = 2**20
REDRAWS = 200


def over_recording(recording: Recording, show: bool) -> Generator[bytes, None, None]:
    events = len(recording.seqs)
    show = show and events >= LONG_RECORDING_EVENTS and _is_watched()
    return _counting(recording.lines(), events, lambda _: 1) if show else recording.lines()


def over_file(lines: Generator[str, None, None], size: int, show: bool) -> Generator[str, None, None]:
    return _counting(lines, size, len) if show and size >= LONG_FILE_BYTES and _is_watched() else lines


@contextmanager
def over_runs(runs: int) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the number of runs that have just ended."""
    if not _is_watched():
        yield lambda _: None
        return
    with click.progressbar(length=runs, label="Running", file=sys.stderr, show_pos=True) as bar:
        yield bar.update


def _is_watched() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())


def _counting(lines: Iterable[AnyStr], total: int, weight: Callable[[AnyStr], int]) -> Generator[AnyStr, None, None]:
    with click.progressbar(length=total, label="Reading", file=sys.stderr, update_min_steps=total // REDRAWS) as bar:
        for line in lines:
            yield line
            bar.update(weight(line))
        bar.update(total)
