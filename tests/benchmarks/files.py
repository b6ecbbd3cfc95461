"""Replay, export and the reports, each as a whole command, beside a program that only parses the same file."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import islice
from statistics import median
from typing import NamedTuple

import psutil

from tests.benchmarks.bench import EVENING_EVENTS
from tests.benchmarks.figures import Figure
from tests.bridge.process import environment, winded
from tests.mixed_play import mixed_play

PARSE = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int
    # Of the command and its workers.
    cpu_seconds: float


def replay(bench):
    count = bench.sizes.past_events
    typed, exported, tenth = (bench.scratch / f"{name}.jsonl" for name in ("typed", "exported", "tenth"))
    _type_out(typed, count)
    _run(winded("export", "--data-dir", bench.campaign, "-o", exported))
    for path, kind, at_most in ((typed, "events alone", 5), (exported, "exported", 2)):
        with path.open("rb") as whole, tenth.open("wb") as part:
            part.writelines(islice(whole, count // 10))
        commands = winded("replay", path, "--json"), winded("replay", tenth, "--json"), _parse(path)
        ours, short, parsing = _costs(bench, commands)
        measure = f"`replay --json`, {count:,} events, {kind}"
        yield Figure(measure, ours.seconds, "`json.loads`", parsing.seconds, at_most)
        yield Figure(f"{measure}: peak memory", ours.peak_bytes, "a tenth", short.peak_bytes, 1.1, memory=True)
        path.unlink()


def reports(bench):
    long = EVENING_EVENTS * bench.sizes.evenings
    exported, page = bench.scratch / "session.jsonl", bench.scratch / "report.html"
    for count, folder in ((EVENING_EVENTS, bench.evening), (long, bench.recorded(long))):
        commands = {
            "`export`": winded("export", "--data-dir", folder, "-o", exported),
            "Text timeline": winded("replay", exported),
            "HTML report": winded("replay", exported, "--html", page),
        }
        *costs, parsing = _costs(bench, [*commands.values(), _parse(exported)], outputs=(exported, page))
        for name, cost in zip(commands, costs, strict=True):
            yield Figure(f"{name}, {count:,} events", cost.seconds, "`json.loads`", parsing.seconds)


def odds(bench):
    """A run is held to one `replay --json` of the same events, less that command's start."""
    runs, evening, repeated = 20 * bench.sizes.evenings, bench.scratch / "evening.jsonl", bench.scratch / "long.jsonl"
    long = EVENING_EVENTS * bench.sizes.evenings
    _type_out(evening, EVENING_EVENTS)
    _type_out(repeated, long)
    rerun = winded("replay", evening, "--json", "--runs")
    commands = [
        [*rerun, str(runs)],
        [*rerun, str(runs // 10)],
        *(winded("replay", p, "--json") for p in (repeated, evening)),
    ]
    many, few, plain, start = _costs(bench, commands)
    each_run = (many.cpu_seconds - few.cpu_seconds) / (runs - runs // 10)
    each_evening = (plain.cpu_seconds - start.cpu_seconds) / (bench.sizes.evenings - 1)
    yield Figure("`--runs`: processor time for a run of an evening", each_run, "`replay --json`", each_evening, 1)
    yield Figure(f"`--runs {runs}`, an evening", many.seconds, "its processor time", many.cpu_seconds)
    yield Figure(f"`--runs {runs}`: peak memory", many.peak_bytes, "a tenth", few.peak_bytes, 1.1, memory=True)
    longer, shorter = _costs(bench, [winded("replay", repeated, "--json", "--runs", "2"), [*rerun, "8"]])
    measure = f"`--runs`, {long:,} events: peak memory"
    yield Figure(measure, longer.peak_bytes, "an evening", shorter.peak_bytes, memory=True)


def _type_out(path, count):
    with path.open("w", encoding="utf-8") as file:
        print(json.dumps({"type": "session", "version": 1, "seed": 1}), file=file)
        file.writelines(json.dumps(event) + "\n" for event in islice(mixed_play(seed=1), count))


def _parse(path):
    return [sys.executable, "-c", PARSE, path]


def _costs(bench, commands, outputs=()):
    """Each command's median cost. They take turns, so that noise hits them all."""
    turns = []
    for _ in range(bench.sizes.runs):
        turns.append([_run(command) for command in commands])
        for path in outputs:
            path.unlink()
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*turns, strict=True)]


def _run(command):
    sizes, finished = [0], threading.Event()

    def watch(pid):
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            while not finished.wait(0.02):
                sizes.append(process.memory_info().rss)

    started, cpu_before = time.perf_counter(), _childrens_cpu()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment()) as process:
        threading.Thread(target=watch, args=(process.pid,), daemon=True).start()
    seconds = time.perf_counter() - started
    finished.set()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, max(sizes), _childrens_cpu() - cpu_before)


def _childrens_cpu():
    times = os.times()
    return times.children_user + times.children_system
