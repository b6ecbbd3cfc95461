"""How long the GM waits for the plan of a journey, and for the odds at a halt."""

import time
from statistics import median

from tests.benchmarks.figures import Figure
from tests.bridge.forecast.parties import LEVEL_8
from tests.bridge.process import BridgeProcess

RULES = (["exhaustion"], ["tiredness"], ["points", "levels", "tiredness", "exhaustion"])
PLAN_SECONDS = 2
TRIES = 5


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
    figures = []
    with BridgeProcess(bench.new_folder()) as bridge:
        for rules in RULES:
            gm, named = bridge.join(world=" ".join(rules)), ", ".join(rules)
            gm.play("options", rules=rules)
            for hero in LEVEL_8:
                gm.play("actor", **{name: value for name, value in hero["description"].items() if name != "type"})
            seconds = _timed(gm, "journey", event=day, days=7)
            figures.append(Figure(f"Planning a week for six heroes under {named}", seconds, limit=PLAN_SECONDS))
            gm.play("travel", **day | {"hours": 24, "pace": "fast"})
            figures.append(Figure(f"The odds at a halt for six heroes under {named}", _timed(gm, "travel_odds")))
            gm.close()
    return figures
