"""A long campaign: what evening 500 costs beside evening 5."""

import json
import sys
from contextlib import closing

import psutil

from tests.benchmarks.bench import AS_INSTALLED
from tests.benchmarks.figures import MIB, Figure
from tests.bridge.live.core import Core
from tests.bridge.process import BridgeProcess
from tests.campaign import EARLY_EVENING, TABLES, Evenings, costs_of
from tests.recording import commit
from winded_bridge.store.journal import FILE_NAME


def evenings(bench):
    last = bench.sizes.campaign_evenings
    for table in TABLES:
        print(f"Playing {last} evenings, {table}", file=sys.stderr)
        folder, campaign = bench.new_folder(), Evenings(table)
        with closing(Core(folder)) as core:
            costs = []
            for number in range(1, last + 1):
                # The few before a measured one are played in full, as they leave it its tired monsters.
                if number <= EARLY_EVENING or number > last - EARLY_EVENING:
                    costs.append(costs_of(core, campaign.evening()))
                else:
                    _record(core, campaign.evening(brief=True))
        early, late = costs[EARLY_EVENING - 1], costs[-1]
        for name in early:
            yield Figure(f"Evening {last}, {table}: {name}", late[name], "evening 5", early[name], 1.5, memory=True)
        yield from _idle_memory(folder, campaign, f"Evening {last + 1}, {table}: idle memory")
        (folder / FILE_NAME).unlink()


def _record(core, events):
    core.join()
    world = core.bridge._room_of["gm"].world
    for event in events:
        commit(world, world.registry.decode(json.dumps(event)))
    core.ask("new_session")
    core.leave()
    core.inbox.clear()


def _idle_memory(folder, campaign, measure):
    with BridgeProcess(folder, prelude=AS_INSTALLED) as bridge:
        gm, process = bridge.join(), psutil.Process(bridge.process.pid)
        for event in campaign.evening():
            gm.play(event["type"], **event)
        played = process.memory_info().rss
        gm.ask("report")
        gm.ask("history")
        for moment, resident in (("after it", played), ("after its report", process.memory_info().rss)):
            yield Figure(f"{measure} {moment}", resident, "limit", 35 * MIB, limit=35 * MIB, memory=True)
