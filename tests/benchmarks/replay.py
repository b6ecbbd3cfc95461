"""`winded replay` on an exported session, as a whole command, beside a program that only parses the same file."""

import subprocess
import sys
import time
from itertools import islice
from statistics import median

from tests.benchmarks.figures import Figure
from tests.bridge.process import environment, winded
from tests.mixed_play import mixed_play
from tests.recording import record

PARSE = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"


def replay(bench):
    count, folder = bench.size(50_000, 2_000), bench.new_folder()
    exported = folder / "session.jsonl"
    record(folder, islice(mixed_play(seed=1), count))
    _seconds(winded("export", "--data-dir", folder, "-o", exported))
    commands = winded("replay", exported, "--json"), [sys.executable, "-c", PARSE, exported]
    turns = [list(map(_seconds, commands)) for _ in range(bench.size(3, 1))]
    ours, parsing = map(median, zip(*turns, strict=True))
    yield Figure(f"`replay --json` of {count:,} exported events", ours, "`json.loads`", parsing, 2)


def _seconds(command):
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment(), check=True)
    return time.perf_counter() - started
