"""From asking for a forecast to its page, with the start of the process that works it out."""

import time
from statistics import median

from tests.benchmarks.figures import Figure
from tests.bridge.forecast.parties import LEVEL_8
from tests.bridge.process import BridgeProcess
from tests.mixed_play import ALL_RULES

LIMIT_SECONDS = 2


def forecast(bench):
    with BridgeProcess(bench.new_folder()) as bridge:
        gm = bridge.join()
        gm.play("options", rules=ALL_RULES)

        def seconds(what, **fields):
            started = time.perf_counter()
            gm.ask(what, **fields)
            return time.perf_counter() - started

        edited = {"rules": ALL_RULES, "preset": "d20"}
        turns = [
            (seconds("forecast", party=LEVEL_8, rules=edited), seconds("report")) for _ in range(bench.sizes.samples)
        ]
    ours, empty = map(median, zip(*turns, strict=True))
    measure = "A forecast for six heroes, all three rule sets on both sides"
    return [Figure(measure, ours, "an empty report", empty, limit=LIMIT_SECONDS)]
