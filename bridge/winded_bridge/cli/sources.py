"""Where a session comes from: a file, standard input or the journal."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TextIO

from winded_bridge.cli import progress
from winded_bridge.cli.output import SQLITE_MAGIC, first_bytes
from winded_bridge.replay.lines import bounded_lines, unreadable
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.store.recordings import Recordings
from winded_rules import Registry

STANDARD_INPUT = 0


@contextmanager
def open_session(
    registry: Registry, source: str | None, data_folder: Path, show_progress: bool
) -> Iterator[SessionFile]:
    """`source` is a file's name, `-` or a session's number. None, or a journal's name, gives the latest session."""
    if source and not source.isdecimal() and first_bytes(Path(source)) == SQLITE_MAGIC:
        data_folder, source = Path(source), None
    with ExitStack() as stack:
        if source is None or (source.isdecimal() and len(source) < 20):
            recording = stack.enter_context(Recordings.at(data_folder).one(int(source) if source else None))
            stored = stack.enter_context(closing(progress.over_recording(recording, show_progress)))
            yield SessionFile.of_recording(registry, recording, stored)
        else:
            name = "standard input" if source == "-" else source
            file = stack.enter_context(_open(STANDARD_INPUT if source == "-" else source, name))
            lines = progress.over_file(bounded_lines(file, name), os.fstat(file.fileno()).st_size, show_progress)
            yield SessionFile(registry, name, stack.enter_context(closing(lines)))


def _open(where: str | int, name: str) -> TextIO:
    try:
        # Bytes that are no UTF-8 are let through, so that the reader can name their line.
        return open(where, encoding="utf-8-sig", errors="surrogateescape")  # noqa: PTH123 (a descriptor is no path)
    except OSError as error:
        raise unreadable(name, error) from None
