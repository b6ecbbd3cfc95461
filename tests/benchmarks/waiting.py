"""How long a second world waits behind the worst that one world may ask. It is sent a move every few milliseconds."""

import asyncio
import json
import time
from itertools import count
from statistics import median

from websockets.asyncio.client import connect

from tests.benchmarks.figures import Figure
from tests.bridge.process import BridgeProcess
from tests.mixed_play import ALL_RULES
from winded_rules import LIVE
from winded_rules.fields import MAX_ACTORS, MAX_HOURS
from winded_rules.limits import REACH

LIMIT_SECONDS = 0.5
PARTY = [f"hero {number}" for number in range(20)]
_ids = count()


def event(kind, /, **fields):
    return {"type": kind, "id": f"e{next(_ids)}"} | fields


def strain(actor=PARTY[0]):
    return event("strain", actor=actor, rule="points", amount=50)


def march(activity="heavy"):
    return event("spend", actors=PARTY, activity=activity, hours=MAX_HOURS)


def history(**fields):
    return event("ask", what="history", **fields)


def crowd(size, id_length=10):
    return [f"{number:0{id_length}}" for number in range(size)]


def turn(round_, combatants, combat="c"):
    return event("turn", combat=combat, round=round_, actor=None, combatants=combatants)


class Tab:
    def __init__(self, bridge, world):
        self._address, self._hello = bridge.address, bridge.hello(world=world)

    async def open(self):
        self._socket = await connect(self._address, compression=None, max_size=None, proxy=None, ping_interval=None)
        await self.send(self._hello)
        return self

    async def send(self, *messages, refused=False):
        """All at once. Replies are not parsed, since that would hold up the other tab's stopwatch."""

        async def write():
            for message in messages:
                await self._socket.send(json.dumps(message))
                # Or the other tab would time this loop, and not the bridge.
                await asyncio.sleep(0)

        writing = asyncio.create_task(write())
        for _ in messages:
            start = (await self._socket.recv(decode=False))[:300]
            if (b'"error"' in start[:20]) != refused:
                raise RuntimeError(f"Not the reply that the measure needs: {start}")
        await writing

    async def reload(self):
        """As the module does, it asks for History at once."""
        await self.close()
        await asyncio.sleep(0.1)
        await self.open()
        await self.send(history())

    async def close(self):
        await self._socket.close()


async def long_marches(tab):
    yield "16 marches of a month for twenty, queued", tab.send(*(march() for _ in range(16)))
    yield "an old History page after them", tab.send(history(before=3))
    await tab.send(first := strain(), march("light"))
    yield "an undo across a month's march", tab.send(event("undo", event=first["id"]))
    yield "History after that undo", tab.send(history())
    yield "a reload after that undo", tab.reload()
    await tab.send(cause := strain())
    await tab.send(*(event("actor", actor=hero, profile={"exempt": True}, overrules=cause["id"]) for hero in PARTY))
    await tab.send(*(march() for _ in range(8)))
    yield "an undo that is refused for its work", tab.send(event("undo", event=cause["id"]), refused=True)


async def a_full_world(tab):
    everyone = crowd(LIVE.actors)
    fighters = everyone[:MAX_ACTORS]
    await tab.send(*map(strain, everyone))
    yield f"new rules for {LIVE.actors:,} actors", tab.send(event("options", rules=ALL_RULES, preset="d20"))
    await tab.send(first := strain(everyone[0]), turn(1, fighters))
    yield f"a round ending for {MAX_ACTORS:,}", tab.send(turn(2, fighters))
    yield "an undo across that round", tab.send(event("undo", event=first["id"]))
    yield "History after that undo", tab.send(history())
    yield "a reload of that world", tab.reload()


async def long_sheets(tab):
    """Every actor has as long a sheet as is free, and some have the longest, up to the limit. No name is repeated."""
    rows = [{"kind": "equipped", "item": f"i{n}", "field": "reinvigoration", "amount": 1} for n in range(50)]
    rows += [{"kind": "status", "status": f"s{n}", "then": "costs_double"} for n in range(50)]
    await tab.send(event("options", rules=ALL_RULES, rows=rows))

    def described(actor, names):
        return event("actor", actor=actor, sheet={"statuses": [f"{next(_ids):x}" for _ in range(names)]})

    everyone, longest = crowd(LIVE.actors), LIVE.bulk // 120
    await tab.send(*(described(actor, 7) for actor in everyone))
    await tab.send(*(described(actor, 200) for actor in everyone[:longest]), first := strain(everyone[0]))
    yield "new rules for a world of long sheets", tab.send(event("options", rules=ALL_RULES, preset="d20"))
    yield "an undo across that", tab.send(event("undo", event=first["id"]))
    yield "a reload of that world", tab.reload()


async def large_frames(tab):
    plays = [event("move", actor=PARTY[0], dice=[1_000_000] * 10_000) for _ in range(REACH // 2)]
    yield f"{len(plays)} events of 10,000 dice, queued", tab.send(*plays)
    yield "a reload after them", tab.reload()
    fighters = crowd(MAX_ACTORS, id_length=256)
    turns = [turn(1, fighters[number:] + fighters[:number]) for number in range(100)]
    yield f"{len(turns)} turns of half a MiB, queued", tab.send(*turns)
    yield "a reload after them", tab.reload()
    yield "a report of all that", tab.send(event("ask", what="report"))


def waiting(bench):
    with BridgeProcess(bench.new_folder()) as bridge:
        return asyncio.run(_measure(bridge))


async def _measure(bridge):
    other = await Tab(bridge, "the second world").open()
    alone = median(await _waits(other, asyncio.sleep(1)))
    figures = []
    for cases in (long_marches, a_full_world, long_sheets, large_frames):
        tab = await Tab(bridge, cases.__name__).open()
        await tab.send(event("options", rules=ALL_RULES))
        async for name, work in cases(tab):
            longest = max(await _waits(other, work))
            figures.append(Figure(f"Longest wait behind {name}", longest, "alone", alone, limit=LIMIT_SECONDS))
        await tab.close()
    await other.close()
    return figures


async def _waits(tab, work):
    working, seconds = asyncio.create_task(work), []
    while not working.done():
        started = time.perf_counter()
        await tab.send(event("move", actor="bystander"))
        seconds.append(time.perf_counter() - started)
        await asyncio.sleep(0.002)
    await working
    return seconds
