"""A progress bar on standard error, for work that is long enough to need one."""

import sys
from collections.abc import Callable, Generator, Iterable
from typing import AnyStr

import click

from winded_bridge.store.recordings import Recording

LONG_RECORDING_EVENTS = 10_000
LONG_FILE_BYTES = 2**20
REDRAWS = 200


def over_recording(recording: Recording, show: bool) -> Generator[bytes, None, None]:
    events = len(recording.seqs)
    return _counting(recording.lines(), events, lambda _: 1, show and events >= LONG_RECORDING_EVENTS)


def over_file(lines: Iterable[str], size: int, show: bool) -> Generator[str, None, None]:
    return _counting(lines, size, len, show and size >= LONG_FILE_BYTES)


def _counting(
    lines: Iterable[AnyStr], total: int, weight: Callable[[AnyStr], int], show: bool
) -> Generator[AnyStr, None, None]:
    if not (show and sys.stderr and sys.stderr.isatty()):
        yield from lines
        return
    with click.progressbar(length=total, label="Reading", file=sys.stderr, update_min_steps=total // REDRAWS) as bar:
        for line in lines:
            yield line
            bar.update(weight(line))
        bar.update(total)
