"""The bridge as a program: how soon it listens and welcomes, and the memory that it idles in."""

import json
import time
from collections import defaultdict
from itertools import islice
from statistics import median

import psutil
from websockets.sync.client import connect

from tests.benchmarks.bench import AS_INSTALLED, EVENING_EVENTS, echo_process
from tests.benchmarks.figures import MIB, Figure
from tests.bridge.process import BridgeProcess
from tests.mixed_play import mixed_play


def start(bench):
    folders = {"evening": bench.evening, "campaign": bench.campaign}
    listening, welcome = defaultdict(list), defaultdict(list)
    echo_folder = bench.new_folder()
    for _ in range(bench.sizes.samples):
        started = time.perf_counter()
        with echo_process(echo_folder):
            listening["echo"].append(time.perf_counter() - started)
        for name, folder in folders.items():
            started = time.perf_counter()
            with BridgeProcess(folder) as bridge:
                listening[name].append(time.perf_counter() - started)
                link = bridge.connect()
                started = time.perf_counter()
                link.send(bridge.hello())
                frame = link.socket.recv()
                welcome[name].append(time.perf_counter() - started)
                if json.loads(frame)["type"] != "welcome":
                    raise RuntimeError(frame)
                bridge.stop()
    echo, evening, campaign = (median(listening[name]) for name in ("echo", *folders))
    yield Figure("Start to listening", evening, "echo", echo, 2)
    yield Figure(f"Start to listening, {bench.campaign_size}", campaign, "one evening", evening, 1.2)
    evening, campaign = (median(welcome[name]) for name in folders)
    yield Figure(f"`hello` to `welcome`, {bench.campaign_size}", campaign, "one evening", evening)


def memory(bench):
    with (
        echo_process(bench.new_folder()) as echo,
        connect(echo.address, proxy=None) as echo_link,
        BridgeProcess(bench.new_folder(), prelude=AS_INSTALLED) as bridge,
    ):
        gm = bridge.join()
        yield _resident("Idle memory, one GM connected", bridge, echo)
        for event in islice(mixed_play(seed=5), EVENING_EVENTS):
            gm.play(event["type"], **event)
            echo_link.send(json.dumps(event))
            echo_link.recv()
        yield _resident("Idle memory, after an evening", bridge, echo)


def _resident(measure, bridge, echo):
    ours, theirs = (psutil.Process(server.process.pid).memory_info().rss for server in (bridge, echo))
    return Figure(measure, ours, "echo", theirs, limit=35 * MIB, memory=True)
