"""Seeded play through changes of computer, restored worlds and journals, and duplicates, at any moment.

It ends as the rules alone end, given the play that the last world holds. WINDED_SIMULATIONS=50 tries more seeds.
"""

import json
import os
import random
from collections import Counter
from contextlib import closing
from copy import deepcopy
from itertools import islice

import msgspec
import pytest

from tests.bridge.live.travel import Computer, FoundryWorld
from tests.mixed_play import mixed_play
from winded_bridge.replay.check import Check
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.store.recordings import Recordings
from winded_bridge.store.save import unpack
from winded_rules import RuleChoice, State, Timeline, all_rule_sets, worth_keeping

STEPS = 3_000
ODDS = {
    "play": 30, "detour": 2, "send": 40, "save": 25, "connect": 8, "lose_reply": 1, "reload": 1, "change_computer": 1,
    "back_up_world": 2, "restore_world": 0.5, "duplicate": 0.3, "back_up_journal": 1, "restore_journal": 0.7,
}  # fmt: skip


class Evenings:
    def __init__(self, seed, computers):
        self.chance, self.computers = random.Random(seed), computers
        # An adoption begins a session, which an undo or a step back does not reach across.
        play = islice(mixed_play(seed, combatants=7), STEPS)
        self.script = [event for event in play if event["type"] != "undo" and not event.get("back")]
        self.world, self.at = FoundryWorld("world"), computers[0]
        self.played = 0
        self.worlds, self.journals = [], {computer: [None] for computer in computers}
        self.at.open_page(self.world)
        self.play()
        self.finish()
        self.dice_seed = unpack(self.world.cursor["save"]).seed

    def play(self):
        """A restored world plays the same cards again, with ids that the journal knows from the branch it left."""
        event = self.script[self.played]
        self.played += 1
        if event["type"] == "actor":
            self.world.sheets[event["actor"]] = event
        self.post(event)

    def detour(self):
        """Play that only this branch has."""
        if self.world.sheets:
            actor, number = next(iter(self.world.sheets)), self.chance.getrandbits(32)
            self.post({"type": "strain", "id": f"detour {number}", "actor": actor, "rule": "points", "amount": 230})

    def post(self, event):
        self.world.chat.append(event)
        self.at.age_world()
        self.at.read_chat()

    def connect(self):
        if not self.at.line:
            self.at.connect()

    def send(self):
        if self.at.line and self.at.kept.queue:
            self.at.send()

    def save(self):
        if self.at.line:
            self.at.step_of_saving()

    def lose_reply(self):
        if self.at.line and self.at.kept.queue:
            self.at.send(hears_reply=False)
        self.at.disconnect()

    def reload(self, computer=None):
        self.at.disconnect()
        self.at = computer or self.at
        self.at.open_page(self.world)

    def change_computer(self):
        self.reload(self.chance.choice(self.computers))

    def back_up_world(self):
        self.worlds.append((deepcopy(self.world), self.played))

    def restore_world(self):
        if self.worlds:
            self.world, self.played = deepcopy(self.chance.choice(self.worlds[-3:]))
            self.reload(self.chance.choice(self.computers))

    def duplicate(self):
        self.world = deepcopy(self.world)
        self.world.name += f" copy {self.chance.getrandbits(16)}"
        self.change_computer()

    def back_up_journal(self):
        self.journals[self.at].append(self.at.back_up_journal())

    def restore_journal(self):
        self.at.restore_journal(self.chance.choice([None, *self.journals[self.at][-2:]]))

    def finish(self):
        """Returns the save, once all is sent."""
        self.at.disconnect()
        self.connect()
        for _ in ("ask", "write", "confirm"):
            self.save()
        return unpack(self.world.cursor["save"])

    def undisturbed(self):
        registry = all_rule_sets()
        timeline = Timeline(State(registry, self.dice_seed, RuleChoice.default(registry)))
        for event in self.world.chat:
            timeline.apply(registry.decode(json.dumps(event)))
        return timeline.state


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINDED_SIMULATIONS", 2))))
def test_the_campaign_ends_as_undisturbed_play_from_the_same_world(tmp_path, seed):
    with closing(Computer(tmp_path / "desktop")) as desktop, closing(Computer(tmp_path / "laptop")) as laptop:
        evenings, done = Evenings(seed, [desktop, laptop]), Counter()
        for number, step in enumerate(evenings.chance.choices(list(ODDS), list(ODDS.values()), k=STEPS), 1):
            getattr(evenings, step)()
            done[step] += 1
            if number % 250 == 0:
                save, calm = evenings.finish(), evenings.undisturbed()
                assert (save.seed, save.choice) == (calm.seed, calm.rules.choice)
                got, wanted = (msgspec.to_builtins(state) for state in (save.state, worth_keeping(calm)))
                for actor in got["actors"] | wanted["actors"]:
                    assert got["actors"].get(actor) == wanted["actors"].get(actor), f"Step {number}"
                assert got == wanted, f"Step {number}"
        assert done.keys() == ODDS.keys()

    with Recordings.in_folder(evenings.at.folder).all() as recordings:
        for recording in recordings:
            replay = Replay(SessionFile.of_recording(all_rule_sets(), recording))
            check = Check(replay)
            replay.run(as_played=[check.add])
            assert check.checked == len(recording.seqs)
