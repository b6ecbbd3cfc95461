"""`python -m tests.benchmarks` measures Winded beside its baselines. It is no test, and a miss is no failure."""

import compileall
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import click

import winded_bridge
import winded_rules
from tests.benchmarks import built_in, campaign, figures, foundry, journey, penalty, replay, reply, waiting
from tests.benchmarks.bench import Bench

MEASURES = {
    "penalty": penalty.penalty,
    "requests": foundry.requests,
    "large-world": foundry.large_world,
    "redraw": foundry.redraw,
    "reply": reply.reply,
    "campaign": campaign.campaign,
    "built-in": built_in.built_in,
    "waiting": waiting.waiting,
    "journey": journey.journey,
    "replay": replay.replay,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--quick", is_flag=True, help="Small sizes: shows that it works, and gives no figures to quote.")
@click.option(
    "--scratch",
    type=click.Path(exists=True, file_okay=False),
    help="A folder on a real disk with 4 GB free. Default: the system's temporary one, which may be in memory.",
)
def main(names, quick, scratch):
    """Runs the named benchmarks, or all, and prints the table for docs/reference/performance.md."""
    # Installing does this too. A checkout may have no bytecode, and each start would then include compiling.
    for package in (winded_bridge, winded_rules):
        compileall.compile_dir(package.__path__[0], quiet=1)
    measured = []
    with tempfile.TemporaryDirectory(prefix="winded-benchmarks-", dir=scratch) as folder:
        for name, measure in MEASURES.items():
            if name in names or not names:
                print(f"Measuring {name}", file=sys.stderr)
                # The disk may still be busy with the last measure's files.
                os.sync()
                with closing(Bench(Path(folder), quick)) as bench:
                    for figure in measure(bench):
                        print(figures.row(figure.cells()), file=sys.stderr)
                        measured.append(figure)
    print(f"{figures.table(measured)}\n\n{figures.hardware()}{'; quick sizes' * quick}")


main(prog_name="python -m tests.benchmarks")
