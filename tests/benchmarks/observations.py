"""What the module really sends: cards and trackers as they happen, a card that is taught late, and a gap."""

import asyncio
import json
import time
from itertools import count
from statistics import median

from websockets.asyncio.client import connect

from tests.benchmarks.bench import echo_process
from tests.benchmarks.figures import Figure
from tests.bridge.process import BridgeProcess
from tests.mixed_play import ALL_RULES
from winded_bridge.observing.observations import MAX_CARDS

ORDER = [f"Actor.{number:016}" for number in range(12)]
ROUNDS = 9
# About 900 events, so that the oldest is still within undo's reach.
TURNS_BEFORE_A_LESSON = 450


class _Fights:
    """One deed a turn, in fights of nine rounds."""

    def __init__(self):
        self._ids, self._turns, self.time = count(), count(), 0

    def message(self, **what):
        return {"type": "observe", "id": f"{next(self._ids):016}", "seen": self.time, **what}

    def turn(self, live=False):
        """The next turn's trackers, and the card that is posted in it."""
        fight, turns = divmod(next(self._turns), ROUNDS * len(ORDER))
        round_, turn = divmod(turns, len(ORDER))
        at = {"combat": f"{fight:016}", "round": round_ + 1, "turn": turn, "actor": ORDER[turn]}
        ended = [{"combat": f"{fight - 1:016}", "deleted": True}] * (fight and not turns)
        trackers = [self.message(tracker=each) for each in (*ended, at | _LISTS | {"direction": 1})]
        self.time += 1000
        deed = {"type": "attack", "target": ORDER[0], "hit": True} if turn % 3 else {"type": "cast", "level": 1}
        deeds = [{"time": self.time, "at": at, "live": live, "events": [deed | {"actor": ORDER[turn]}]}]
        return trackers, {"id": f"card{self.time:012}", "time": self.time, "actor": ORDER[turn], "deeds": deeds}

    def live(self, turns):
        for _ in range(turns):
            trackers, card = self.turn(live=True)
            yield from (*trackers, self.message(card=card))


_LISTS = {"order": ORDER, "combatants": ORDER}


async def _seconds(socket, message, *, until_done=True):
    """Until the first reply, which is what the table waits for."""
    frame, started = json.dumps(message), time.perf_counter()
    await socket.send(frame)
    reply = await socket.recv(decode=False)
    seconds = time.perf_counter() - started
    while until_done and (fields := json.loads(reply)).get("id") != message.get("id"):
        reply = await socket.recv(decode=False)
    if until_done and (fields["type"] == "error" or fields.get("value")):
        raise RuntimeError(f"The bridge refused {frame}: {fields}")
    return seconds


async def _measure(bench, echo_address, process):
    options = {"compression": None, "max_size": None, "proxy": None, "ping_interval": None}
    fights, times = _Fights(), {"echo": [], "live": [], "late": [], "gap": []}
    async with connect(echo_address, **options) as echo, connect(process.address, **options) as bridge:
        await _seconds(bridge, process.hello())
        await _seconds(bridge, fights.message(event={"type": "options", "rules": ALL_RULES}))
        for _ in range(bench.sizes.samples):
            trackers, unread = fights.turn()
            for message in trackers:
                await _seconds(bridge, message)
            batch = list(fights.live(TURNS_BEFORE_A_LESSON))
            times["echo"] += [await _seconds(echo, message, until_done=False) for message in batch]
            times["live"] += [await _seconds(bridge, message) for message in batch]
            times["late"].append(await _seconds(bridge, fights.message(card=unread | {"taught": True})))
            missed = [fights.turn() for _ in range(MAX_CARDS)]
            now = missed[-1][0][-1]["tracker"]
            gap = {"trackers": [now], "cards": [card | {"by_gm": True} for _, card in missed]}
            times["gap"].append(await _seconds(bridge, fights.message(gap=gap)))
    return {name: median(seconds) for name, seconds in times.items()}


def observations(bench):
    with echo_process(bench.new_folder()) as echo, BridgeProcess(bench.new_folder()) as process:
        seconds = asyncio.run(_measure(bench, echo.address, process))
    yield Figure("Observation to result, median", seconds["live"], "echo", seconds["echo"], 2)
    yield Figure("A card taught 900 events late", seconds["late"])
    yield Figure(f"A gap of {MAX_CARDS} cards and as many turns", seconds["gap"])
