"""A long campaign: what its last evening stores and sends beside an early one, and the memory that it idles in."""

from contextlib import closing

import psutil

from tests.benchmarks.figures import MIB, Figure, as_size
from tests.bridge.live.core import Core
from tests.bridge.process import BridgeProcess
from tests.campaign import EARLY_EVENING, Evenings, costs_of

# structlog loads greenlet wherever it finds it. Playwright brings that here, and a GM's install has none.
AS_INSTALLED = "import sys; sys.modules['greenlet'] = None"


def campaign(bench):
    last, folder, evenings = bench.size(500, 15), bench.new_folder(), Evenings("time by `clock`")
    costs = []
    with closing(Core(folder)) as core:
        for number in range(1, last + 1):
            # The few before a measured one are played in full, as they leave it its tired monsters.
            if number <= EARLY_EVENING or number > last - EARLY_EVENING:
                costs.append(costs_of(core, evenings.evening()))
            else:
                play_evening(core, evenings.evening(brief=True))
    early, late = costs[EARLY_EVENING - 1], costs[-1]
    name = max(early, key=lambda name: late[name] / early[name])
    measure = f"The size that has grown most by evening {last}: {name}"
    yield Figure(measure, late[name], f"evening {EARLY_EVENING}", early[name], 1.5, shown=as_size)
    measure = "The bridge's idle memory after the next evening and its report"
    yield Figure(measure, _idle_memory(folder, evenings.evening()), limit=40 * MIB, shown=as_size)


def play_evening(core, events):
    core.join()
    for event in events:
        core.play(event["type"], **event)
    core.ask("new_session")
    core.leave()
    core.inbox.clear()


def _idle_memory(folder, events):
    with BridgeProcess(folder, prelude=AS_INSTALLED) as bridge:
        gm = bridge.join()
        for event in events:
            gm.play(event["type"], **event)
        gm.ask("report")
        gm.ask("history")
        return psutil.Process(bridge.process.pid).memory_info().rss
