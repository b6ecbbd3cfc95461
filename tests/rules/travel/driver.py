"""A GM who travels at random, in a tab that moves the world clock as each outcome asks."""

import random

import msgspec

from tests.rules.table import Table
from winded_rules import RefusedError, open_questions

HOUR = 3600
PARTY = ["ann", "bob"]


class Driver(Table):
    def __init__(self, seed):
        chance = self.chance = random.Random(seed)
        super().__init__(
            *chance.choice([("exhaustion",), ("tiredness",), ("levels", "exhaustion")]),
            seed=seed,
            tiredness={"keep_going": [chance.choice([-100, 0])] * 8},
            exhaustion={"edition": chance.choice([2014, 2024]), "travel_hours": chance.choice([1, 8])},
        )
        self.now, self.recorded, self.fixes = 0, [], []
        sheet = {"player": True, "own_dice": chance.random() < 0.3}
        for hero in PARTY:
            profile = {"con_save": chance.randint(-2, 5), "stamina": chance.randint(-6, 7)}
            self.send("actor", actor=hero, profile=profile, sheet=sheet)

    def play(self, event):
        event = {"id": f"e{len(self.recorded)}"} | event
        try:
            outcome = super().play(event)
        except RefusedError:
            return
        if outcome:
            self.recorded.append(event)
            self.fixes += [notice.fix for notice in outcome.notices if notice.fix]
            self._follow(outcome)

    def _follow(self, outcome):
        start, end = outcome.set_clock or (self.now, self.now)
        if end == self.now or not start <= self.now <= start + (HOUR - 1) * bool(outcome.travel):
            return
        if outcome.travel and not outcome.reran:
            self.now = end
        else:
            self.move(end - self.now)

    def move(self, seconds, **fields):
        was, self.now = self.now, self.now + seconds
        self.send("clock", was=was, now=self.now, actors=PARTY, **fields)

    def take_a_step(self):
        steps = [self.go_on, self.take_back, self.redo, self.turn_back, self.rest, self.overrule_a_roll]
        self.chance.choices(steps, [12, 4, 4, 3, 2, 2])[0]()

    def go_on(self):
        pick = self.chance.choice
        asked = [each for each in open_questions(self.state) if each.kind in ("travel", "roll")]
        if asked and self.chance.random() < 0.9:
            choices = pick(asked).choices
            waits = [each for each in choices if each.label == "Wait"]
            self.play(msgspec.to_builtins(pick([*choices, *waits * 4]).event))
            return
        plan = {"hours": pick([4, 10, 14]), "pace": pick(["normal", "fast"]), "camp": pick(["none", "sound"])}
        self.send("travel", actors=PARTY, party=PARTY, now=self.now, halt_after=pick([None, None, None, 2]), **plan)

    def take_back(self, kinds=("travel", "go_on", "roll")):
        by_id = self.engine.timeline.by_id
        ids = [each["id"] for each in self.recorded if each["type"] in kinds and not by_id[each["id"]].voids]
        if ids:
            self.undo(self.chance.choice(ids[-3:]))

    def redo(self):
        self.take_back(["undo"])

    def turn_back(self):
        if self.now:
            self.move(-min(self.now, self.chance.choice([1, 2, 4, 10, 18]) * HOUR // 2))

    def rest(self):
        self.move(HOUR, activity="rest", explained=True)

    def overrule_a_roll(self):
        if self.fixes:
            self.play(msgspec.to_builtins(self.chance.choice(self.fixes[-6:])))
