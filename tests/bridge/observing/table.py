"""A Foundry world and the tab that watches it, as plain data. It reports to the real core, with no browser.

Each actor's melee attack costs 3 points, a spell of level 3 costs 13, and each round's end takes 1 off.
"""

import json
from itertools import count

from tests.bridge.live.core import Core

SHEET = {"spell_level": 3}


def attack(**fields):
    return {"type": "attack", **fields}


def cast(level=3):
    return {"type": "cast", "level": level}


class Table:
    def __init__(self, folder, *rules, actors=("ann", "bob", "cat"), sheet=SHEET, **options):
        self.folder = folder
        self.time = self.seen = self.read = 1000
        self.cards, self.moves, self.joined = {}, {}, {}
        # Where the fight stood as each card was written, and when and where each deed was added.
        self._written_at, self._added = {}, {}
        self.combat, self.order, self.followers, self.round, self.turn = None, [], [], 0, None
        self.sheets = dict.fromkeys(actors, sheet)
        self.watching, self.repeats, self.sent, self.refusals = True, False, [], []
        self.save = {"save": "", "read": self.read}
        self._names, self._numbers = count(), count()
        self._open(folder / "first")
        self.do("options", rules=rules or ["points"], options=options)

    def _open(self, folder):
        folder.mkdir()
        self.journal, self.core = folder, Core(folder)
        self.core.join(client=folder.name, **self.save)
        for actor in self.sheets:
            self.introduce(actor)

    # The tab.

    def observe(self, **what):
        """Returns the results that it led to."""
        message = {"type": "observe", "id": f"seen{next(self._numbers)}", "seen": self.seen} | what
        had = len(self.core.inbox["gm"])
        reply = self.core.send(message)
        assert reply["type"] != "error", reply
        self.refusals += [each["text"] for each in reply.get("value", ())]
        results = [each for each in self.core.inbox["gm"][had:] if each["type"] == "result"]
        self.sent.append(message)
        if self.repeats:
            for again in self.sent[-3:]:
                self.core.send(again)
        return results

    def introduce(self, actor):
        self.observe(event={"type": "actor", "actor": actor, "sheet": self.sheets[actor]}, seen=None)

    def _watch(self, **what):
        if not self.watching:
            return []
        self.read = self.seen
        return self.observe(**what)

    def do(self, kind, /, **fields):
        """What the GM does in the tab."""
        # Dice go by an event's id, so it must not depend on how many observations came before.
        return self.observe(id=f"gm{next(self._names)}", event={"type": kind, **fields})[-1]

    def leave(self):
        self.watching = False

    def come_back(self, cards_at_once=200, **fields):
        missed = sorted((card for card in self.cards.values() if last_change(card) > self.read), key=last_change)
        moves = [
            {"combat": combat, "round": round_, "actor": actor, "moved": moved}
            for (combat, round_, actor), moved in self.moves.items()
        ]
        gap = {"trackers": [self.tracker()] if self.combat else [], "moves": moves, **fields}
        self.watching = True
        for first in range(0, max(1, len(missed)), cards_at_once):
            cards, later = missed[first : first + cards_at_once], missed[first + cards_at_once :]
            places = [deed["at"] for card in later for deed in card["deeds"]]
            more = ["" if at is None else at["combat"] for at in places if at != {}] if later else None
            self._watch(gap=gap | {"cards": cards, "more": more})

    def store_save(self):
        offered = self.core.ask("save")
        self.save = {"save": offered["save"], "read": self.read}
        self.core.ask("saved", about=offered["stamp"])
        self.sent = []

    def change_computer(self):
        """The next one has only the world: its last save, its chat and its tracker."""
        self.core.close()
        self.sent, self.read = [], self.save["read"]
        self._open(self.folder / f"computer{next(self._numbers)}")
        self.come_back()

    # The tracker.

    def tracker(self, **fields):
        place = self._whereabouts()
        combatants = [*dict.fromkeys(self.order), *self.followers]
        return place | {"order": self.order, "combatants": combatants, "joined": self.joined} | fields

    def _whereabouts(self):
        actor = None if self.turn is None else self.order[self.turn]
        return {"combat": self.combat, "round": self.round, "turn": self.turn, "actor": actor} if self.combat else {}

    def prepare(self, *order):
        self.combat, self.order, self.round, self.turn = f"fight{next(self._names)}", list(order), 0, None
        self.time += 1
        self.joined = dict.fromkeys(order, self.time)

    def begin(self, *order):
        if order:
            self.prepare(*order)
        return self.go_to(1, 0, direction=0)

    def go_to(self, round_, turn, direction=1, **fields):
        self.round, self.turn = round_, turn
        return self._watch(tracker=self.tracker(direction=direction, **fields))

    def next_turn(self, times=1):
        for _ in range(times):
            rounds, turn = divmod(self.turn + 1, len(self.order))
            self.go_to(self.round + rounds, turn)

    def previous_turn(self):
        rounds, turn = divmod(self.turn - 1, len(self.order))
        self.go_to(self.round + rounds, turn, -1)

    def next_round(self):
        self.go_to(self.round + 1, 0)

    def reorder(self, *order, turn):
        self.order, self.turn = list(order), turn
        self._watch(tracker=self.tracker())

    def end(self):
        self._watch(tracker={"combat": self.combat, "deleted": True})
        self.combat, self.followers = None, []

    def move(self, moved=True):
        actor = self.order[self.turn]
        self.moves[self.combat, self.round, actor] = moved
        self._watch(move={"combat": self.combat, "round": self.round, "actor": actor, "moved": moved})

    # Chat.

    def _tick(self):
        self.time += 10
        self.seen = max(self.seen, self.time)
        return self.time

    def post(self, actor, *events, noted=True, **fields):
        """Returns the card's id. One with no events shows nothing yet, and so is not reported."""
        card = {"id": f"card{next(self._names)}", "time": self._tick(), "actor": actor, **fields}
        self.cards[card["id"]] = card
        self._written_at[card["id"]] = self._whereabouts() if noted else None
        self._show(card, events, card["time"], self._written_at[card["id"]])
        if events:
            self._watch(card=self._live(card))
        return card["id"]

    def _show(self, card, events, time, at):
        """A deed that the card has shown before keeps its time."""
        card["deeds"] = []
        for event in events:
            when = self._added.setdefault((card["id"], event["type"]), {"time": time, "at": at})
            who = {"actors": [card["actor"]]} if event["type"] == "take_time" else {"actor": card["actor"]}
            card["deeds"].append(when | {"events": [who | event]})

    def _live(self, card):
        return card | {"deeds": [deed | {"live": deed["time"] == self.time} for deed in card["deeds"]]}

    def change(self, card_id, *events, **fields):
        card = self.cards[card_id] = self.cards[card_id] | {"changed": self._tick(), **fields}
        self._show(card, events, self.time, self._whereabouts())
        return self._watch(card=self._live(card))

    def teach(self, card_id, *events):
        card = self.cards[card_id] = dict(self.cards[card_id])
        self._show(card, events, card["time"], self._written_at[card_id])
        return self.observe(card=card | {"taught": True})

    # What the GM sees.

    @property
    def conditions(self):
        return self._world.engine.conditions

    @property
    def _world(self):
        return self.core.bridge._room_of["gm"].world

    def points(self, actor="ann"):
        return self.conditions[actor]["points"]

    def events(self, *kinds):
        rows = self._world.rows.events(1)
        return [event for row in rows if (event := json.loads(row.event))["type"] in kinds]

    def turns(self):
        turns = self.events("turn")
        return [f"{'back to ' * turn.get('back', False)}{turn['round']} {turn['actor']}" for turn in turns]


def last_change(card):
    return card.get("changed", card["time"])
