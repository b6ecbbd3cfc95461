"""A party whose GM can tell of the same hours in every way that the module does."""

import msgspec

from tests.rules.table import Table
from tests.rules.time.model import HOUR, OPTIONS
from winded_rules import Engine, State, StateRecord, Timeline, begin_session, open_questions, worth_keeping
from winded_rules.time.last_day import last_day

HEROES = ("ann", "bob")


class Party(Table):
    def __init__(self, *rules, members=HEROES, **options):
        super().__init__(*rules, **OPTIONS | options)
        self.members, self.now, self.events = list(members), 1_000 * HOUR, 0
        for member in members:
            self.meet(member)

    def send(self, type_, **fields):
        self.events += 1
        return super().send(type_, **{"id": f"e{self.events}"} | fields)

    def move(self, hours, activity="idle", **fields):
        """The GM moves the world clock."""
        was, self.now = self.now, self.now + round(hours * HOUR)
        return self.send("clock", was=was, now=self.now, activity=activity, actors=self.members, **fields)

    def pass_time(self, hours, activity, **fields):
        return self.move(hours, activity, explained=True, **fields)

    def rest(self, hours=8, activity="sleep", who=None, **fields):
        """Each takes it on their own sheet."""
        for hero in who or self.members:
            known = {"party": self.members, "now": self.now}
            self.send("take_time", actors=[hero], activity=activity, hours=hours, **known | fields)

    def answer(self, routine="pace"):
        for question in open_questions(self.state):
            self.send("explain", overrules=question.id, routine=routine)

    def ambush(self, points=0, levels=0, tiredness=0):
        combat = f"fight {self.events}"
        self.turn(1, None, combat=combat, combatants=self.members)
        self.suffer(points, levels, tiredness)
        self.send("combat_end", combat=combat)

    def suffer(self, points=0, levels=0, tiredness=0, who=None, lasting=False):
        for actor in who or self.members:
            for rule, amount in {"points": points, "levels": levels, "tiredness": tiredness}.items():
                if amount:
                    self.strain(actor, amount, rule, lasting=lasting)

    def change_computer(self):
        """A new session begins from what a save holds."""
        record = msgspec.json.decode(msgspec.json.encode(worth_keeping(self.state)), type=StateRecord)
        state = State(self.registry, self.state.seed, self.state.rules.choice, record, stored=True)
        begin_session(state, after_play=True)
        self.engine = Engine(Timeline(state, self.engine.timeline.seq))

    def fatigue(self, actor="ann"):
        if actor not in self.state.actors:
            return 0, 0, 0
        return self.points(actor), self.level(actor), self.tiredness(actor)

    def lived(self, actor="ann"):
        return self.state.actors[actor].clock / HOUR

    def legend(self, *actors):
        return [block.text for block in last_day(self.state, actors or ["ann"]).blocks]

    def hours(self, actor="ann"):
        """What each of the last 24 counted as."""
        blocks = last_day(self.state, [actor]).blocks
        return [block.kind for block in blocks for _ in range(block.seconds // HOUR)]

    def said(self, actor="ann"):
        return [notice.text for notice in self.outcome.notices if notice.actor == actor]
