"""`winded replay`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, TextIO

import click

from winded_bridge.cli import options, progress
from winded_bridge.cli.output import clean_up_on_sigterm, first_bytes, replacing, same_file, standard_output
from winded_bridge.cli.sources import STANDARD_INPUT, open_session
from winded_bridge.errors import UserError
from winded_bridge.odds.odds import MAX_RUNS, Odds
from winded_bridge.odds.processes import on_every_core
from winded_bridge.replay import results
from winded_bridge.replay.check import Check, DifferenceError
from winded_bridge.replay.runner import Replay, Watcher
from winded_bridge.replay.text_timeline import TextTimeline
from winded_bridge.replay.what_if import WhatIf
from winded_bridge.report.chart_data import ChartData
from winded_bridge.report.page import render
from winded_bridge.terminal import plain
from winded_rules import all_rule_sets


@click.command("replay")
@click.argument("source", metavar="[FILE | SESSION]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object with every actor's final condition.")
@click.option("--check", "checking", is_flag=True, help="Recompute each recorded outcome; exit 1 if one differs.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Write a report with charts, as one page that works offline.",
)
@click.option("--actor", "actors", multiple=True, metavar="NAME", help="Show only this actor, by name or id.")
@click.option("--rules", metavar="A,B", help="What if these rule sets had been in force?")
@click.option(
    "--rules-file",
    type=click.Path(dir_okay=False, exists=True, path_type=Path),
    help="What if these rules had been in force? Export the file under Rules in the tab.",
)
@click.option("--preset", metavar="NAME", help="What if this preset had been chosen?")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="RULE.OPTION=VALUE",
    help="What if an option had been different? For example points.defense_step=20. Repeatable.",
)
@click.option(
    "--runs",
    type=click.IntRange(1, MAX_RUNS),
    metavar="N",
    help="What were the odds? Run it N times more with fresh dice, such as 1000.",
)
@options.data_dir_or_backup
def command(
    source: str | None,
    as_json: bool,
    checking: bool,
    html: Path | None,
    actors: tuple[str, ...],
    rules: str | None,
    rules_file: Path | None,
    preset: str | None,
    settings: tuple[str, ...],
    runs: int | None,
    data_dir: Path,
) -> None:
    """Replay a session: see it, check it, or ask "what if".

    Give a session file, - for standard input, a number from `winded sessions`, or a backup of the history.
    The default is the latest session.
    """
    clean_up_on_sigterm()
    registry = all_rule_sets()
    what_if = WhatIf.from_options(registry, rules, preset, settings, rules_file)
    if html:
        _protect_session_files(html, source)
    differs = False
    with standard_output() as out:
        timeline_on_screen = out.isatty() and not (as_json or checking or html or runs)
        try:
            with (
                replacing(html, data_dir) if html else nullcontext() as page,
                open_session(registry, source, data_dir, show_progress=not timeline_on_screen) as file,
                TemporaryDirectory(prefix="winded-") if runs else nullcontext("") as scratch,
            ):
                replay = Replay(file, what_if, actors)
                check = Check(replay) if checking else None
                odds = Odds(replay, runs, Path(scratch)) if runs else None
                _run(replay, check, odds, page, None if as_json else out)
        except DifferenceError as difference:
            differs = True
            out.write(results.json_line({"check": difference.facts()}) if as_json else difference.text())
        else:
            out.write(results.as_json(replay, check, odds) if as_json else results.as_text(replay, check, odds))
            for remark in [*replay.remarks(), *([f"Wrote the report to {html}"] if html else [])]:
                click.echo(plain(remark), err=True)
    if differs:
        sys.exit(1)


def _run(
    replay: Replay, check: Check | None, odds: Odds | None, page: BinaryIO | None, text_out: TextIO | None
) -> None:
    as_played: list[Watcher] = [check.add] if check else []
    if text_out and not (check or odds or page):
        as_played.append(TextTimeline(replay, text_out).add)
    data = ChartData(replay) if page else None
    once_final: list[Watcher] = [each.add for each in (data, odds) if each]
    replay.run(as_played, once_final, tally=bool(replay.what_if or (text_out and not check)))
    if check:
        check.require_outcomes()
    if odds:
        with progress.over_runs(odds.runs * len(replay.runs)) as done:
            odds.work_out(on_every_core, done)
    if page and data:
        page.writelines(part.encode() for part in render(data, odds))


def _protect_session_files(html: Path, source: str | None) -> None:
    """Refuses to write the report over a session file, as `winded replay --html evening.jsonl` would."""
    if source and same_file(html, STANDARD_INPUT if source == "-" else Path(source)):
        raise UserError(f"--html would overwrite {html}, the file that is being replayed. Choose another name.")
    if html.suffix.lower() not in (".html", ".htm") and first_bytes(html)[:1] not in (b"", b"<"):
        raise UserError(f"--html would overwrite {html}, which is no report. Choose a name such as report.html.")
