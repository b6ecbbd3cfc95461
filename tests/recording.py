"""Fills a journal as the bridge does, without a server."""

import json
from contextlib import closing
from itertools import count

from winded_bridge.live.world import World
from winded_bridge.store import journal
from winded_bridge.store.world_rows import WorldRows
from winded_rules import all_rule_sets
from winded_rules.words import encode


def record(folder, *sessions, world="world", title="The Sunken Keep", seed=1):
    """Plays each list of events as a session of its own. Returns the final conditions, as plain data."""
    registry = all_rule_sets()
    folder.mkdir(parents=True, exist_ok=True)
    with closing(journal.open_for_writing(folder)) as db:
        db.execute("PRAGMA synchronous = OFF")
        with db:
            rows = WorldRows.of_world(db, world, title)
            db.execute("UPDATE worlds SET seed = ? WHERE id = ?", (seed, world))
        live = World(rows, registry)
        numbers = count(live.engine.timeline.seq + 1)
        for events in sessions:
            live.end_session()
            for event in events:
                commit(live, registry.decode(json.dumps(event | {"id": event.get("id", f"e{next(numbers)}")})))
    return json.loads(encode(live.engine.conditions))


def commit(world, event):
    """Records an event as the bridge does."""
    with world.recording():
        return world.record(event)
