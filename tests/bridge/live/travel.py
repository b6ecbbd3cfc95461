"""A Foundry world, and computers that keep the module's side of the protocol for it, one small step at a time."""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count

from tests.bridge.live.core import Core

_sheet_ids = count()


@dataclass
class FoundryWorld:
    name: str
    # All its play, as if each event were a card. The cursor says how many of them the save covers.
    chat: list = field(default_factory=list)
    sheets: dict = field(default_factory=dict)
    cursor: dict = field(default_factory=lambda: {"read": 0, "stamp": "", "save": ""})
    # Each computer's rises with each save that it makes, each opening, and each burst of play.
    ages: Counter = field(default_factory=Counter)


@dataclass
class Storage:
    """What a browser keeps of one world. Cards go by their place in chat."""

    read: int = 0
    own_save: str = ""
    queue: dict = field(default_factory=dict)
    unsaved: dict = field(default_factory=dict)
    line: str = ""
    age: int = 0
    restored: str | None = None


class Computer:
    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.core = folder, Core(folder)
        self.storages = {}
        self.world = self.line = self.offered = self.written = None

    def close(self):
        self.core.close()

    def open_page(self, world):
        self.world, self.kept = world, self.storages.setdefault(world.name, Storage())
        if self.kept.age > world.ages[self.folder.name]:
            self.kept = self.storages[world.name] = Storage(restored=world.cursor["stamp"])
        self.age_world()
        self.read_chat()

    def age_world(self):
        self.world.ages[self.folder.name] += 1
        self.kept.age = self.world.ages[self.folder.name]

    def read_chat(self):
        for place in range(max(self.kept.read, self.world.cursor["read"]), len(self.world.chat)):
            self.kept.queue[place] = self.world.chat[place]
        self.kept.read = len(self.world.chat)

    def connect(self):
        kept, cursor = self.kept, self.world.cursor
        hello = {"world": self.world.name, "save": cursor["save"], "restored": kept.restored == cursor["stamp"]}
        welcome = self.core.join(client=self.folder.name, **hello)
        self.line = welcome["line"]
        for place, (event, line, seq, after) in kept.unsaved.items():
            if after == cursor["stamp"] and (line != self.line or seq > welcome["seq"]):
                kept.queue[place] = event
        if self.line != kept.line and kept.own_save != cursor["stamp"]:
            kept.queue, kept.read, kept.own_save = {}, 0, cursor["stamp"]
        kept.line, kept.restored = self.line, None
        self.described = set()
        self.read_chat()

    def disconnect(self):
        self.core.leave()
        self.line = self.offered = self.written = None

    def send(self, hears_reply=True):
        place = min(self.kept.queue)
        event = self.kept.queue[place]
        named = [event["actor"]] if event["type"] == "strain" else event.get("combatants") or event.get("actors", [])
        self.introduce(set(named))
        result = self.core.send(event)
        assert result["type"] == "result", result
        if hears_reply:
            self.kept.unsaved[place] = (
                self.kept.queue.pop(place),
                self.line,
                result["seq"],
                self.world.cursor["stamp"],
            )

    def introduce(self, actors):
        """A save leaves out the sheets of those with nothing to remember."""
        for actor in sorted(actors - self.described):
            self.core.send(self.world.sheets[actor] | {"id": f"sheet:{next(_sheet_ids)}"})
        self.described |= actors

    def drain(self):
        while self.kept.queue:
            self.send()

    def step_of_saving(self):
        """Asking, writing and confirming: anything may come between them."""
        if self.written:
            self.core.ask("saved", about=self.written)
            self.written = None
        elif self.offered:
            self.world.cursor, self.written, self.offered = self.offered, self.offered["stamp"], None
            self.age_world()
            self.kept.own_save = self.written
            self.kept.unsaved = {
                place: (event, line, seq, self.written)
                for place, (event, line, seq, _) in self.kept.unsaved.items()
                if place >= self.world.cursor["read"] and line == self.line
            }
        else:
            self.drain()
            self.offered = self.core.ask("save") | {"read": len(self.world.chat)}

    def back_up_journal(self):
        with closing(sqlite3.connect(":memory:")) as copy:
            self.core.db.backup(copy)
            return bytearray(copy.serialize())

    def restore_journal(self, backup):
        """With no backup, the journal is lost."""
        self.disconnect()
        self.core.close()
        for file in self.folder.iterdir():
            file.unlink()
        if backup:
            (self.folder / "journal.sqlite3").write_bytes(backup)
        self.core = Core(self.folder)
