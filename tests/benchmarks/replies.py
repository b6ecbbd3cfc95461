"""From sending an event to its durable reply, over loopback. Servers take turns, so that noise hits them all."""

import asyncio
import json
import time
from collections import deque
from contextlib import ExitStack, contextmanager
from itertools import islice
from statistics import median, quantiles

from websockets.asyncio.client import connect

from tests.benchmarks.bench import echo_process
from tests.benchmarks.figures import Figure
from tests.bridge.process import BridgeProcess
from tests.mixed_play import ALL_RULES, Campaign, mixed_play, plain_fights
from winded_rules.limits import REACH

BATCH = 100
CROWD = 1_000


class Stopwatch:
    """A client with no thread of its own, since what it adds to both sides would flatter every ratio."""

    def __init__(self, runner, address):
        self._run = runner.run
        self._socket = self._run(self._connect(address))

    async def _connect(self, address):
        return await connect(address, compression=None, max_size=None, proxy=None, ping_interval=None)

    def time(self, events):
        return self._run(self._time([json.dumps(event) for event in events]))

    async def _time(self, frames):
        seconds = []
        for frame in frames:
            started = time.perf_counter()
            await self._socket.send(frame)
            reply = await self._socket.recv(decode=False)
            seconds.append(time.perf_counter() - started)
            fields = json.loads(reply)
            if fields["type"] == "error" or fields.get("repeat"):
                raise RuntimeError(f"The bridge did no work for {frame}: {fields}")
        return seconds

    def close(self):
        self._run(self._socket.close())


@contextmanager
def stopwatches(bench, *folders):
    """One on the echo, then one on a bridge for each folder."""
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner())
        watches = [Stopwatch(runner, stack.enter_context(echo_process(bench.new_folder())).address)]
        for folder in folders:
            bridge = stack.enter_context(BridgeProcess(folder))
            watches.append(Stopwatch(runner, bridge.address))
            watches[-1].time([bridge.hello()])
        for watch in watches:
            stack.callback(watch.close)
        yield watches


def _timed(bench, play, *folders):
    """Each server's times for the same events, after one batch to warm up."""
    with stopwatches(bench, *folders) as watches:
        times = [[] for _ in watches]
        for _ in range(1 + bench.sizes.timed_events // BATCH):
            batch = list(islice(play, BATCH))
            for watch, seconds in zip(watches, times, strict=True):
                seconds += watch.time(batch)
    return [seconds[BATCH:] for seconds in times]


def _median_and_p99(measure, seconds, baseline_name, baseline, targets):
    statistics = {"median": median, "p99": lambda values: quantiles(values, n=100)[98]}
    for (name, statistic), at_most in zip(statistics.items(), targets, strict=True):
        yield Figure(f"{measure}, {name}", statistic(seconds), baseline_name, statistic(baseline), at_most)


def events(bench):
    echo, bridge = _timed(bench, mixed_play(2), bench.new_folder())
    yield from _median_and_p99("Event to reply, mixed play", bridge, "echo", echo, (1.4, 2))


def fights(bench):
    echo, bridge = _timed(bench, plain_fights(2), bench.new_folder())
    yield from _median_and_p99("Event to reply, plain fights", bridge, "echo", echo, (1.4, 2))


def campaign(bench):
    _, new, old = _timed(bench, mixed_play(2), bench.new_folder(), bench.campaign)
    yield from _median_and_p99(f"Event to reply, {bench.campaign_size}", old, "new journal", new, (1.2, 1.2))


def crowd(bench):
    yield _round_ending(bench, "each having had its turn", take_turns=True)
    yield _round_ending(bench, "every turn skipped", take_turns=False)


def _round_ending(bench, how, take_turns):
    """Everyone acts, and so has something to recover from. Skipped turns are judged as the round ends too."""
    table, small_play = Campaign(seed=3), mixed_play(seed=3)
    order = table.tokens(CROWD)
    combat = table.foundry_id()

    def turn(round_, actor):
        return table.event("turn", combat=combat, round=round_, actor=actor, combatants=order)

    echoes, rounds = [], []
    with stopwatches(bench, bench.new_folder()) as (echo, bridge):
        bridge.time([table.event("options", rules=ALL_RULES), *map(table.sheet, order), turn(1, order[0])])
        for round_ in range(1, 1 + bench.sizes.samples):
            for actor in order:
                bridge.time([turn(round_, actor)] * take_turns + list(table.deeds(actor, order)))
            rounds += bridge.time([turn(round_ + 1, order[0])])
            echoes += echo.time(islice(small_play, BATCH))
    return Figure(f"A round ending, {CROWD:,} combatants, {how}", median(rounds), "echo", median(echoes), 100)


def undo(bench):
    play, in_reach = mixed_play(seed=4), deque(maxlen=REACH)
    echoes, undos = [], []
    with stopwatches(bench, bench.new_folder()) as (echo, bridge):
        in_reach += islice(play, REACH)
        bridge.time(in_reach)
        for number in range(bench.sizes.samples):
            batch = list(islice(play, BATCH))
            bridge.time(batch)
            echoes += echo.time(batch)
            in_reach += batch
            oldest = next(event for event in in_reach if event["type"] in ("attack", "cast"))
            in_reach.append({"type": "undo", "id": f"undo-{number}", "event": oldest["id"]})
            undos += bridge.time([in_reach[-1]])
    yield Figure(f"Undo {REACH:,} events back, 12 combatants, median", median(undos), "echo", median(echoes), 200)
