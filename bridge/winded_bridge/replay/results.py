"""How a replay ended: a table for people, or one JSON object for programs."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from tabulate import tabulate

from winded_bridge.odds.chance import percent
from winded_bridge.odds.odds import ActorOdds, Odds
from winded_bridge.replay.check import Check
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.tally import Tally
from winded_bridge.terminal import plain
from winded_rules import Meter
from winded_rules.words import counted, duration, to_builtins

SIDES = ("original", "what_if")
HEADINGS = ("Actor", "Run", "Ends as", "Peak fatigue", "Rounds unconscious", "Damage")
ODDS_HEADINGS = ("Actor", "Run", "Peak: median (8 runs in 10), worst", "Ever unconscious", "Dead")


def as_text(replay: Replay, check: Check | None, odds: Odds | None) -> str:
    table = f"\n{_table(replay, HEADINGS, lambda _key, _side, tally: _cells(tally))}\n" if replay.tallied else ""
    if odds:
        chances = _table(replay, ODDS_HEADINGS, lambda key, side, tally: _odds_cells(odds.sides[side][key], tally))
        table += f"\nOver {counted(odds.runs, 'run')} with fresh dice:\n\n{chances}\n"
        table += "\nA roll that the GM calls is taken to pass half of the time.\n" * odds.calls_rolls
    return (f"{plain(check.text())}\n" if check else "") + table


def as_json(replay: Replay, check: Check | None, odds: Odds | None) -> str:
    finals = [replay.final_conditions(run) for run in replay.runs]
    last = replay.runs[-1].state
    result: dict[str, Any] = {
        "actors": finals[-1],
        "names": {key: last.actors[key].name for key in finals[-1]},
        **msgspec.structs.asdict(last.rules.choice),
        "events": replay.original.timeline.seq,
    }
    if replay.what_if:
        result["original"] = {"actors": finals[0], **msgspec.structs.asdict(replay.original.state.rules.choice)}
        result["comparison"] = {
            key: {"name": tallies[0].name, **dict(zip(SIDES, map(_figures, tallies), strict=True))}
            for key, tallies in replay.tallies().items()
        }
        result["skipped"] = replay.skipped
    if odds:
        sides = [{key: own.facts() for key, own in side.items()} for side in odds.sides]
        result |= {"runs": odds.runs, "odds": sides[-1]}
        if replay.what_if:
            result["original"]["odds"] = sides[0]
    if check:
        result["check"] = check.facts()
    return json_line(result)


def json_line(result: dict[str, Any]) -> str:
    """Returns a line of JSON in ASCII, which every terminal and every shell's `>` leaves alone."""
    return json.dumps(to_builtins(result)) + "\n"


def _figures(tally: Tally) -> dict[str, Any]:
    peaks = {rule: meter.value for rule, meter in tally.peaks.items()}
    return {"peak": peaks, "rounds_unconscious": tally.rounds_unconscious, "damage": tally.damage}


def _table(replay: Replay, headings: Sequence[str], cells: Callable[[str, int, Tally], Sequence[object]]) -> str:
    rows = [
        ("" if side else plain(tally.label), SIDES[side].replace("_", " "), *cells(key, side, tally))
        for key, tallies in replay.tallies().items()
        for side, tally in enumerate(tallies)
    ]
    if not rows:
        return "Nobody took part."
    columns = [index for index, heading in enumerate(headings) if replay.what_if or heading != "Run"]
    return tabulate(
        [[row[index] for index in columns] for row in rows],
        [headings[index] for index in columns],
        colalign=["left"] * (len(columns) - 2) + ["right"] * 2,
        disable_numparse=True,
    )


def _reading(meter: Meter) -> str:
    return f"{meter.rule} {meter.shown()}{' left' * meter.counts_down}"


def _cells(tally: Tally) -> tuple[str, str, int, int]:
    endings = (f"{_reading(now)} ({now.name})" if now else "-" for _, now in tally.endings())
    final = "\n".join(endings) if tally.final["tracks"] else ""
    collapse = [f"collapsed for {duration(tally.seconds_collapsed)}"] * bool(tally.seconds_collapsed)
    peaks = "\n".join([*map(_reading, tally.peaks.values()), *collapse])
    return (
        final or ("exempt" if tally.final.get("exempt") else "-"),
        peaks or "-",
        tally.rounds_unconscious,
        tally.damage,
    )


def _odds_cells(odds: ActorOdds, tally: Tally) -> tuple[str, str, str]:
    peaks = []
    for rule, peak in odds.peak.items():
        values = [int(value) for value in (peak.median, peak.p10, peak.p90, peak.max)]
        meter = tally.peaks.get(rule)
        median, low, high, worst = map(meter.shown, values) if meter else values
        peaks.append(f"{rule} {median}{' left' if meter and meter.counts_down else ''} ({low} to {high}), {worst}")
    return "\n".join(peaks) or "-", percent(odds.unconscious), percent(odds.dead)
