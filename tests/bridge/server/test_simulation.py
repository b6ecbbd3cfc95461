"""Seeded play through dropped links, repeated frames and killed bridges ends as undisturbed play does.

WINDED_SIMULATIONS=50 tries more seeds.
"""

import json
import os
import random
import subprocess
from itertools import islice

import pytest

from tests.bridge.process import PATIENCE_SECONDS, environment, sql, winded
from tests.mixed_play import mixed_play

EVENTS = 1_300


class Tab:
    """Keeps the module's side of the protocol: resends what is unacknowledged, and shows what it is told."""

    def __init__(self, events):
        self.queue = list(events)

    def connect(self, bridge, world):
        self.link = bridge.join(world)
        message = self.link.welcome
        # Until the bridge notices that the last link is gone, this one only watches.
        while not message.get("driver"):
            message = self.link.receive()
        self.actors = message["actors"]

    def send(self, events):
        for event in events:
            self.link.send(event)

    def read(self, count):
        for _ in range(count):
            result = self.link.receive()
            assert result["type"] == "result", result
            self.actors |= result["actors"]
            for actor in result.get("gone", ()):
                del self.actors[actor]
            if self.queue and result["id"] == self.queue[0]["id"]:
                del self.queue[0]


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINDED_SIMULATIONS", 2))))
def test_the_tab_the_journal_and_a_replay_agree_with_undisturbed_play(start, tmp_path, seed):
    chance, events = random.Random(seed), list(islice(mixed_play(seed), EVENTS))
    bridge = start()
    for world in ("calm", "stormy"):
        bridge.join(world)
    bridge.stop()
    sql(tmp_path, f"UPDATE worlds SET seed = {seed}")
    bridge, calm, stormy = start(), Tab(events), Tab(events)

    calm.connect(bridge, "calm")
    while calm.queue:
        calm.send(calm.queue[:1])
        calm.read(1)

    stormy.connect(bridge, "stormy")
    while stormy.queue:
        done = events[: EVENTS - len(stormy.queue)]
        frames = chance.sample(done, min(len(done), 2)) + stormy.queue[: chance.randint(1, 40)]
        stormy.send(frames)
        fault = chance.choices(("none", "dropped link", "killed bridge"), (6, 3, 1))[0]
        stormy.read(len(frames) if fault == "none" else chance.randrange(len(frames)))
        if fault == "killed bridge":
            bridge.kill()
            bridge = start()
        if fault != "none":
            stormy.link.cut()
            stormy.connect(bridge, "stormy")

    assert bridge.join("stormy", "last").welcome["actors"] == stormy.actors == calm.actors
    rows = [sql(tmp_path, f"SELECT id, outcome FROM events WHERE world = {n} ORDER BY position") for n in (1, 2)]
    assert [(key, json.loads(row)) for key, row in rows[1]] == [(key, json.loads(row)) for key, row in rows[0]]
    assert sql(tmp_path, "SELECT world FROM sessions") == [(1,), (2,)]
    command = winded("replay", 2, "--check", "--json", "--data-dir", tmp_path)
    replayed = subprocess.run(command, capture_output=True, timeout=PATIENCE_SECONDS, env=environment(), check=True)
    assert json.loads(replayed.stdout)["actors"] == calm.actors
