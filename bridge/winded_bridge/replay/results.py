"""How a replay ended: a table for people, or one JSON object for programs."""

import json
from typing import Any

import msgspec
from tabulate import tabulate

from winded_bridge.replay.check import Check
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.tally import Tally
from winded_bridge.terminal import plain

SIDES = ("original", "what_if")
HEADINGS = ("Actor", "Run", "Ends as", "Peak fatigue", "Rounds unconscious", "Damage")


def as_text(replay: Replay, check: Check | None) -> str:
    table = f"\n{_table(replay)}\n" if replay.tallied else ""
    return (f"{plain(check.text())}\n" if check else "") + table


def as_json(replay: Replay, check: Check | None) -> str:
    finals = [replay.final_conditions(run) for run in replay.runs]
    last = replay.runs[-1].state
    result: dict[str, Any] = {
        "actors": finals[-1],
        "names": {key: last.actors[key].name for key in finals[-1]},
        **msgspec.structs.asdict(last.rules.house),
        "events": replay.original.timeline.seq,
    }
    if replay.what_if:
        result["original"] = {"actors": finals[0], **msgspec.structs.asdict(replay.original.state.rules.house)}
        result["comparison"] = {
            key: {"name": tallies[0].name, **dict(zip(SIDES, map(_figures, tallies), strict=True))}
            for key, tallies in replay.tallies().items()
        }
        result["skipped"] = replay.skipped
    if check:
        result["check"] = check.facts()
    return json_line(result)


def json_line(result: dict[str, Any]) -> str:
    """In ASCII, which every terminal and every shell's `>` leaves alone."""
    return json.dumps(msgspec.to_builtins(result)) + "\n"


def _figures(tally: Tally) -> dict[str, Any]:
    peaks = {rule: meter.value for rule, meter in tally.peaks.items()}
    return {"peak": peaks, "rounds_unconscious": tally.rounds_unconscious, "damage": tally.damage}


def _table(replay: Replay) -> str:
    rows = [
        (plain(tally.label) if side == "original" else "", side.replace("_", " "), *_cells(tally))
        for tallies in replay.tallies().values()
        for side, tally in zip(SIDES, tallies, strict=False)
    ]
    if not rows:
        return "Nobody took part."
    columns = [index for index, heading in enumerate(HEADINGS) if replay.what_if or heading != "Run"]
    return tabulate(
        [[row[index] for index in columns] for row in rows],
        [HEADINGS[index] for index in columns],
        colalign=["left"] * (len(columns) - 2) + ["right"] * 2,
        disable_numparse=True,
    )


def _cells(tally: Tally) -> tuple[str, str, int, int]:
    final = "\n".join(f"{meter.rule} {meter.value} ({meter.name})" for meter in tally.final["tracks"])
    peaks = "\n".join(f"{rule} {meter.value}" for rule, meter in tally.peaks.items())
    return (
        final or ("exempt" if tally.final.get("exempt") else "-"),
        peaks or "-",
        tally.rounds_unconscious,
        tally.damage,
    )
