"""`python -m tests.benchmarks`: measures Winded beside its baselines. It is no test, and a miss is no failure."""

import compileall
import os
import sys
import tempfile
from pathlib import Path

import click

import winded_bridge
import winded_rules
from tests.benchmarks import (
    evenings,
    figures,
    files,
    forecast,
    observations,
    questions,
    replies,
    sidebar,
    starting,
    waiting,
)
from tests.benchmarks.bench import FULL, QUICK, Bench

# `replay` exports the campaign's journal, so it comes before `campaign` adds to it.
MEASURES = {
    "events": replies.events,
    "fights": replies.fights,
    "observations": observations.observations,
    "crowd": replies.crowd,
    "undo": replies.undo,
    "waiting": waiting.waiting,
    "memory": starting.memory,
    "start": starting.start,
    "replay": files.replay,
    "campaign": replies.campaign,
    "reports": files.reports,
    "odds": files.odds,
    "forecast": forecast.forecast,
    "questions": questions.questions,
    "requests": sidebar.requests,
    "redraw": sidebar.redraw,
    "evenings": evenings.evenings,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--quick", is_flag=True, help="Small sizes: shows that it works, and gives no figures to quote.")
@click.option(
    "--scratch",
    type=click.Path(exists=True, file_okay=False),
    help="A folder on a real disk with 6 GB free. Default: the system's temporary one, which may be in memory.",
)
def main(names, quick, scratch):
    """Runs the named benchmarks, or all, and prints a Markdown table."""
    # As installing does. A checkout may have no bytecode, and each start would then be timed with a compiler.
    for package in (winded_bridge, winded_rules):
        compileall.compile_dir(package.__path__[0], quiet=1)
    measured = []
    with tempfile.TemporaryDirectory(prefix="winded-benchmarks-", dir=scratch) as folder:
        bench = Bench(Path(folder), QUICK if quick else FULL)
        for name, measure in MEASURES.items():
            if name in names or not names:
                print(f"Measuring {name}", file=sys.stderr)
                # Or the disk would still be busy with the last measure's files.
                os.sync()
                measured += measure(bench)
    print(f"{figures.table(measured)}\n\n{figures.hardware()}{'; quick sizes' * quick}")


main(prog_name="python -m tests.benchmarks")
