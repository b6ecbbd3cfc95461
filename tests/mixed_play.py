"""Seeded play as the module would report it: fights, rests and a GM's corrections, without end."""

import random
import string
from collections import deque

ALL_RULES = ["points", "levels", "tiredness"]
HEROES = ("Aldric", "Brenna", "Corwin", "Dahlia", "Edda")
MONSTERS = ("Goblin", "Bandit Captain", "Dire Wolf", "Cult Fanatic")
SPELLS = ("Fire Bolt", "Magic Missile", "Scorching Ray", "Fireball")


def mixed_play(seed, combatants=12):
    """Yields events that the rules all accept."""
    return Campaign(seed).play(combatants)


class Campaign:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.heroes = [f"Actor.{self.foundry_id()}" for _ in HEROES]
        # The latest plays, among which the GM may find one to undo.
        self.recent = deque(maxlen=5)

    def foundry_id(self):
        return "".join(self.random.choices(string.ascii_letters + string.digits, k=16))

    def tokens(self, count):
        scene = self.foundry_id()
        return [f"Scene.{scene}.Token.{self.foundry_id()}.Actor.{self.foundry_id()}" for _ in range(count)]

    def event(self, kind, /, **fields):
        return {"type": kind, "id": f"{self.foundry_id()}:{kind}", **fields}

    def chance(self, probability):
        return self.random.random() < probability

    def play(self, combatants):
        yield self.event("options", rules=ALL_RULES)
        yield from map(self.sheet, self.heroes, HEROES)
        while True:
            monsters = self.tokens(combatants - len(self.heroes))
            yield from map(self.sheet, monsters)
            yield from self.fight(self.random.sample(self.heroes + monsters, combatants), self.random.randint(3, 6))
            yield from (self.event("forget", actor=monster) for monster in monsters)
            yield from self.time_between_fights()

    def sheet(self, actor, name=None):
        sheet = {
            "creature_type": "humanoid",
            "armor": self.random.choice(("none", "light", "medium", "heavy")),
            "shield": self.chance(0.3),
            "spell_level": self.random.choice((None, 3)),
            "con_save": self.random.randint(-1, 6),
            "athletics": self.random.randint(-1, 7),
            "carried": round(self.random.random(), 2),
        }
        return self.event("actor", actor=actor, name=name or self.random.choice(MONSTERS), sheet=sheet)

    def fight(self, order, rounds):
        combat, previous = self.foundry_id(), None
        self.recent.clear()
        for round_ in range(1, rounds + 1):
            for actor in order:
                position = {"combat": combat, "round": round_, "actor": actor, "combatants": order}
                yield self.event("turn", **position)
                if previous and self.chance(0.02):
                    yield self.event("turn", **previous, back=True)
                    yield self.event("turn", **position)
                yield from self.deeds(actor, order)
                previous = position
        yield self.event("combat_end", combat=combat)

    def deeds(self, actor, order):
        deeds = [self.event("move", actor=actor)] if self.chance(0.6) else []
        if self.chance(0.25):
            level = self.random.randrange(len(SPELLS))
            deeds.append(self.event("cast", actor=actor, level=level, name=SPELLS[level]))
        elif self.chance(0.85):
            targets = self.random.choices(order, k=self.random.randint(1, 2))
            deeds += [self.event("attack", actor=actor, target=target, hit=self.chance(0.6)) for target in targets]
        else:
            deeds.append(self.event("action", actor=actor))
        self.recent += deeds
        yield from deeds
        if self.chance(0.02):
            yield self.event("undo", event=self.random.choice(self.recent)["id"])
        if self.chance(0.01):
            yield self.event("strain", actor=actor, rule="points", amount=self.random.randint(-10, 20))

    def time_between_fights(self):
        spends = [("rest", 1), ("light", self.random.randint(1, 4))]
        if self.chance(0.4):
            spends += [("meal", 0.5), ("sleep", 8)]
        for activity, hours in spends:
            yield self.event("spend", actors=self.heroes, activity=activity, hours=hours)
