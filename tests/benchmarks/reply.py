"""From sending a card or a turn, as the module does, to the bridge's durable reply over loopback."""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from statistics import median

from websockets.asyncio.client import connect

from tests.benchmarks.figures import Figure
from tests.bridge.process import BridgeProcess
from tests.mixed_play import ALL_RULES

ORDER = [f"Actor.{number:016}" for number in range(12)]
ROUNDS = 9
BATCH = 100


def _observations():
    """Chooses the rules, and then plays fights of nine rounds with one deed a turn."""
    yield {"event": {"type": "options", "rules": ALL_RULES}}
    for number in count():
        fight, turns = divmod(number, ROUNDS * len(ORDER))
        round_, turn = divmod(turns, len(ORDER))
        actor, before, now = ORDER[turn], 1000 * number, 1000 * (number + 1)
        at = {"combat": f"{fight:016}", "round": round_ + 1, "turn": turn, "actor": actor}
        if fight and not turns:
            yield {"seen": before, "tracker": {"combat": f"{fight - 1:016}", "deleted": True}}
        yield {"seen": before, "tracker": at | {"order": ORDER, "combatants": ORDER, "direction": 1}}
        deed = {"type": "attack", "target": ORDER[0], "hit": True} if turn % 3 else {"type": "cast", "level": 1}
        deeds = [{"time": now, "at": at, "live": True, "events": [deed | {"actor": actor}]}]
        yield {"seen": now, "card": {"id": f"card{now:012}", "time": now, "actor": actor, "deeds": deeds}}


async def _seconds(socket, message):
    """Times the first reply, which is what the table waits for, and then reads the rest."""
    frame, started = json.dumps(message), time.perf_counter()
    await socket.send(frame)
    answer = await socket.recv(decode=False)
    seconds = time.perf_counter() - started
    while (fields := json.loads(answer)).get("id") != message.get("id"):
        answer = await socket.recv(decode=False)
    if fields["type"] == "error" or fields.get("value"):
        raise RuntimeError(f"The bridge refused {frame}: {fields}")
    return seconds


async def _measure(echo_address, process, batches):
    options = {"compression": None, "max_size": None, "proxy": None, "ping_interval": None}
    messages = ({"type": "observe", "id": f"{n:016}", "seen": 0} | each for n, each in enumerate(_observations()))
    ours, echoes = [], []
    async with connect(echo_address, **options) as echo, connect(process.address, **options) as bridge:
        await _seconds(bridge, process.hello())
        # The servers take turns, so that noise hits both.
        for _ in range(batches):
            batch = list(islice(messages, BATCH))
            echoes += [await _seconds(echo, message) for message in batch]
            ours += [await _seconds(bridge, message) for message in batch]
    return median(ours), median(echoes)


@contextmanager
def _echo(folder):
    command = [sys.executable, Path(__file__).with_name("echo.py"), folder / "echo.sqlite3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def reply(bench):
    with _echo(bench.new_folder()) as echo_address, BridgeProcess(bench.new_folder()) as process:
        ours, echo = asyncio.run(_measure(echo_address, process, bench.size(100, 10)))
    yield Figure("The bridge's reply to a card or a turn", ours, "durable echo", echo, 2)
