"""Seeded play that crosses every feature, sent to the core as a tab would send it."""

import random

from tests.rules.strategies import ACTIVITIES, ROWS
from tests.rules.table import ALL

HEROES, MONSTERS = ["ann", "bob"], ["ogre", "wolf"]
ACTORS = HEROES + MONSTERS
SLEEPS_IN_ARMOR = {"kind": "when", "happens": "sleeps", "rule": "levels", "amount": 1, "wearing": "heavy"}


class MixedPlay:
    """It knows only what it has been told, which `conditions` and `questions` hold."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.ids, self.fixes = [], []
        self.now = self.fight = self.place = 0
        self.conditions, self.questions = {}, []

    def hear(self, message):
        if message["type"] == "welcome":
            self.conditions, self.questions = message["actors"], message.get("questions", [])
        elif message["type"] == "result" and not message.get("repeat"):
            known = self.conditions | message["actors"]
            self.conditions = {key: known[key] for key in known if key not in message.get("gone", ())}
            self.questions = message.get("questions", self.questions)
            self.ids.append(message["id"])
            self.fixes += [notice["fix"] for notice in message["notices"] if "fix" in notice]

    def opening(self):
        return [self.options(), *map(self.sheet, ACTORS)]

    def next_event(self):
        kinds = {self.turn: 6, self.deed: 7, self.time: 5, self.second_thought: 5, self.answer: 3, self.upkeep: 2}
        return self.random.choices(list(kinds), list(kinds.values()))[0]()

    def pick(self, *choices):
        return self.random.choice(choices)

    def options(self):
        return {
            "type": "options",
            "rules": self.pick(ALL, ALL, ALL[:1], ALL[1:]),
            "options": {"levels": {"free_rounds": 0, "dc": self.pick(10, 18)}},
            "rows": [*ROWS, SLEEPS_IN_ARMOR],
        }

    def sheet(self, actor):
        sheet = {
            "player": actor in HEROES,
            "own_dice": actor in HEROES and self.pick(True, True, False),
            "armor": self.pick("none", "heavy"),
            "spell_level": self.pick(1, 5),
            "down": self.pick(True, *[False] * 5),
            "statuses": self.pick([], [], [], ["levels"], ["points"]),
            "equipped": self.pick([], ["points"]),
        }
        return {"type": "actor", "actor": actor, "name": actor.title(), "sheet": sheet}

    def turn(self):
        if self.pick(True, *[False] * 9):
            self.fight, self.place = self.fight + 1, 0
            return {"type": "combat_end", "combat": f"fight {self.fight - 1}"}
        move = self.pick(1, 1, 1, 1, 4, -1, -1, -3)
        self.place = max(0, self.place + move)
        round_, index = divmod(self.place, len(ACTORS))
        position = {"round": round_ + 1, "actor": ACTORS[index], "back": move < 0}
        return {"type": "turn", "combat": f"fight {self.fight}", "combatants": ACTORS, **position}

    def deed(self):
        deed = self.pick(
            {"type": "attack", "target": self.pick(*ACTORS), "hit": self.pick(True, False), "item": "tiredness"},
            {"type": "attack"},
            {"type": "cast", "level": self.pick(1, 3, 9), "continuing": self.pick(True, False, False)},
            {"type": "cast", "level": 3, "fatigue": 150},
            {"type": "strain", "rule": self.pick(*ALL), "amount": self.pick(-3, 1, 3, 7), "lasting": True},
            {"type": self.pick("move", "risk_move", "reset", "reset")},
            {"type": "set", "rule": self.pick(*ALL), "value": self.pick(0, 0, 4, 6)},
        )
        return deed | {"actor": self.pick(*ACTORS), "harmless": self.pick(True, False, False)}

    def time(self):
        activity = self.pick("idle", "idle", "heavy", "heavy", *ACTIVITIES)
        if self.pick(True, False, False):
            rest = {"type": "take_time", "actors": HEROES[:1], "activity": self.pick("rest", "sleep", activity)}
            return rest | {"hours": self.pick(1, 8), "companions": HEROES[1:], "party": HEROES, "now": self.now}
        was = self.now
        self.now += self.pick(6, 90, 90, 3_600, 14_400, 14_400, 36_000, 100_000, -6, -3_600, -20_000)
        return {"type": "clock", "was": was, "now": self.now, "activity": activity, "actors": HEROES}

    def second_thought(self):
        if self.fixes and self.pick(True, False):
            return self.pick(*self.fixes[-8:])
        return {"type": "undo", "event": self.pick(*self.ids[-12:])}

    def answer(self):
        if not self.questions:
            return self.deed()
        event = self.pick(*self.pick(*self.questions)["choices"])["event"]
        return event | {"total": self.pick(1, 25)} if event["type"] == "roll" and self.pick(True, False) else event

    def upkeep(self):
        return self.pick(
            self.sheet(self.pick(*ACTORS)),
            self.sheet(self.pick(*ACTORS)),
            self.options(),
            {"type": "circumstance", "name": "Heat", "on": self.pick(True, False)},
            {"type": "forget", "actor": self.pick(*MONSTERS)},
            {"type": "communion", "kind": "communion", "masters": ["ann"], "slaves": self.pick([], ["bob", "ogre"])},
            {"type": "massage", "actor": "ann", "target": "bob"},
        )
