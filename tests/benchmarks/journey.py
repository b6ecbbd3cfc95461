"""How long the GM waits for the plan of a journey, and for the odds at a halt."""

import time
from statistics import median

from tests.benchmarks.figures import Figure
from tests.bridge.forecast.parties import LEVEL_8
from tests.bridge.process import BridgeProcess

RULES = (["exhaustion"], ["tiredness"], ["points", "levels", "tiredness", "exhaustion"])
PLAN_SECONDS = 2
TRIES = 3


def _timed(gm, what, **fields):
    seconds = []
    for _ in range(TRIES):
        start = time.perf_counter()
        if not gm.ask(what, **fields):
            raise RuntimeError(f"The ask `{what}` has no answer to measure.")
        seconds.append(time.perf_counter() - start)
    return median(seconds)


def journey(bench):
    heroes = [hero["description"]["actor"] for hero in LEVEL_8]
    day = {"actors": heroes, "hours": 10, "camp": "sound", "watches": heroes[:4]}
    plans, odds = [], []
    with BridgeProcess(bench.new_folder()) as bridge:
        for rules in RULES:
            gm = bridge.join(world=" ".join(rules))
            gm.play("options", rules=rules)
            for hero in LEVEL_8:
                gm.play("actor", **{name: value for name, value in hero["description"].items() if name != "type"})
            plans.append(_timed(gm, "journey", event=day, days=bench.size(7, 1)))
            gm.play("travel", **day | {"hours": 24, "pace": "fast"})
            odds.append(_timed(gm, "travel_odds"))
            gm.close()
    return [
        Figure("Planning a week's journey for six heroes", max(plans), limit=PLAN_SECONDS),
        Figure("The odds at a halt, for six heroes with most of a 24-hour march to go", max(odds)),
    ]
