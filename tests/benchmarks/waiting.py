"""How long a second world waits behind the worst that one world may ask. It is sent a move every few milliseconds."""

import asyncio
import json
import time
from itertools import count

from websockets.asyncio.client import connect

from tests.benchmarks.figures import Figure
from tests.bridge.process import BridgeProcess
from tests.mixed_play import ALL_RULES
from winded_rules import LIVE
from winded_rules.fields import MAX_HOURS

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


class Tab:
    def __init__(self, bridge, world):
        self._address, self._hello = bridge.address, bridge.hello(world=world)

    async def open(self):
        self._socket = await connect(self._address, compression=None, max_size=None, proxy=None, ping_interval=None)
        await self.send(self._hello)
        return self

    async def send(self, *messages, refused=False):
        """Sends them all at once. Replies are not parsed, since that would hold up the other tab's stopwatch."""

        async def write():
            for message in messages:
                await self._socket.send(json.dumps(message))
                # Without this, the other tab would time this loop, and not the bridge.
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
    yield "an old History page after long marches", tab.send(history(before=3))
    await tab.send(first := strain(), march("light"))
    yield "an undo across a month's march", tab.send(event("undo", event=first["id"]))
    yield "History after a long undo", tab.send(history())
    yield "a reload after a long undo", tab.reload()
    await tab.send(cause := strain())
    await tab.send(*(event("actor", actor=hero, profile={"exempt": True}, overrules=cause["id"]) for hero in PARTY))
    await tab.send(*(march() for _ in range(8)))
    yield "an undo that is refused for its work", tab.send(event("undo", event=cause["id"]), refused=True)


async def long_sheets(tab):
    """Every actor has as long a sheet as is free, and some have the longest, up to the limit. No name is repeated."""
    rows = [{"kind": "equipped", "item": f"i{n}", "field": "reinvigoration", "amount": 1} for n in range(50)]
    rows += [{"kind": "status", "status": f"s{n}", "then": "costs_double"} for n in range(50)]
    await tab.send(event("options", rules=ALL_RULES, rows=rows))

    def described(actor, names):
        return event("actor", actor=actor, sheet={"statuses": [f"{next(_ids):x}" for _ in range(names)]})

    everyone, longest = [f"{number:010}" for number in range(LIVE.actors)], LIVE.bulk // 120
    await tab.send(*(described(actor, 7) for actor in everyone))
    await tab.send(*(described(actor, 200) for actor in everyone[:longest]), first := strain(everyone[0]))
    yield "new rules for a world of long sheets", tab.send(event("options", rules=ALL_RULES, preset="d20"))
    yield "an undo in a world of long sheets", tab.send(event("undo", event=first["id"]))
    yield "the reload of a world at its limits", tab.reload()


def waiting(bench):
    with BridgeProcess(bench.new_folder()) as bridge:
        longest, name = asyncio.run(_measure(bridge))
    yield Figure(f"A second world's longest wait, behind {name}", longest, limit=LIMIT_SECONDS)


async def _measure(bridge):
    other, waits = await Tab(bridge, "the second world").open(), []
    for cases in (long_marches, long_sheets):
        tab = await Tab(bridge, cases.__name__).open()
        await tab.send(event("options", rules=ALL_RULES))
        waits += [(max(await _waits(other, work)), name) async for name, work in cases(tab)]
        await tab.close()
    await other.close()
    return max(waits)


async def _waits(tab, work):
    working, seconds = asyncio.create_task(work), []
    while not working.done():
        started = time.perf_counter()
        await tab.send(event("move", actor="bystander"))
        seconds.append(time.perf_counter() - started)
        await asyncio.sleep(0.002)
    await working
    return seconds
