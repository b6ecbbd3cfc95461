"""`winded sessions`."""

from pathlib import Path

import click
from tabulate import tabulate

from winded_bridge.cli import options
from winded_bridge.cli.output import standard_output
from winded_bridge.store.recordings import Recordings
from winded_bridge.terminal import plain
from winded_rules.fields import MINUTE
from winded_rules.words import duration

HEADINGS = ("Session", "World", "Date", "Length", "Combats", "Events")
ALIGNMENT = ("right", "left", "left", "right", "right", "right")


@click.command("sessions")
@options.data_dir_or_backup
def command(data_dir: Path) -> None:
    """List the recorded sessions, oldest first."""
    recordings = Recordings.at(data_dir)
    with recordings.all() as sessions:
        rows = [
            (r.number, plain(r.world), f"{r.started:%Y-%m-%d %H:%M}", _length(r.seconds), r.combats, len(r.seqs))
            for r in sessions
        ]
    with standard_output() as out:
        if rows:
            out.write(tabulate(rows, HEADINGS, colalign=ALIGNMENT, disable_numparse=True) + "\n")
        else:
            out.write(plain(recordings.nothing_recorded()) + "\n")


def _length(seconds: float) -> str:
    return duration(seconds) if seconds >= MINUTE else "0 min"
