"""A game table in memory: sends events as the wire would, and reads conditions as a GM would."""

import json

import msgspec
import pytest

from winded_rules import RuleChoice
from winded_rules.core.state import State
from winded_rules.engine.engine import Engine
from winded_rules.errors import RefusedError
from winded_rules.history.timeline import Timeline
from winded_rules.house.kinds import HouseRules
from winded_rules.sets import all_rule_sets
from winded_rules.words import encode, to_builtins

REGISTRY = all_rule_sets()
ALL = ("points", "levels", "tiredness")
# These two run a game system's own fatigue, on the number that its sheet shows.
GAMES = ("exhaustion", "fatigued")


class Table:
    def __init__(self, *rules, seed=1, preset="published", registry=REGISTRY, rows=(), stored=False, **options):
        self.registry = registry
        house = RuleChoice(rules, options, preset, msgspec.convert(rows, HouseRules))
        self.engine = Engine(Timeline(State(registry, seed, house, stored=stored)))
        self.combatants = []
        self.outcome = None

    @classmethod
    def replaying(cls, session):
        """Returns the table after a session file's text, and every notice on the way."""
        header, *events = map(json.loads, session.splitlines())
        table = cls(*header["rules"], **header.get("options", {}))
        return table, [notice for event in events for notice in table.play(event).notices]

    @property
    def state(self):
        return self.engine.state

    def play(self, event):
        scored = self.engine.apply(self.registry.decode(encode(event)))
        self.outcome = scored and scored.outcome
        return self.outcome

    def send(self, type_, **fields):
        return self.play({"type": type_, **fields})

    def refusal(self, type_, **fields):
        """The message with which an event is refused. The refusal must have changed nothing."""
        before = self.snapshot(), self.engine.timeline.seq
        with pytest.raises(RefusedError) as refused:
            self.send(type_, **fields)
        assert (self.snapshot(), self.engine.timeline.seq) == before
        return str(refused.value)

    def restart(self):
        self.engine = Engine(Timeline.restore(self.registry, self.engine.timeline.checkpoint()))

    def new_session(self):
        self.engine = Engine(Timeline(self.state, self.engine.timeline.seq))

    # What happens at the table.

    def meet(self, actor, **profile):
        return self.send("actor", actor=actor, profile=profile)

    def read_sheet(self, actor, **sheet):
        """Returns the profile that follows from the sheet."""
        self.send("actor", actor=actor, sheet=sheet)
        return self.state.rules.derived(self.state.actors[actor].sheet)

    def fight(self, *combatants):
        self.combatants = list(combatants)
        return self.turn(1, combatants[0])

    def turn(self, round_, actor, **fields):
        fields = {"combat": "fight", "combatants": self.combatants} | fields
        return self.send("turn", round=round_, actor=actor, **fields)

    def back(self, round_, actor, **fields):
        return self.turn(round_, actor, back=True, **fields)

    def next_round(self, **fields):
        return self.turn(self.position[0] + 1, self.combatants[0], **fields)

    def end_fight(self, **fields):
        return self.send("combat_end", combat="fight", **fields)

    def attack(self, actor, **fields):
        return self.send("attack", actor=actor, **fields)

    def cast(self, actor, level, **fields):
        return self.send("cast", actor=actor, level=level, **fields)

    def spend(self, actor, hours, activity, **fields):
        return self.send("spend", actors=[actor], activity=activity, hours=hours, **fields)

    def strain(self, actor, amount, rule=None, **fields):
        return self.send("strain", actor=actor, rule=rule or self.state.rules.active[0].name, amount=amount, **fields)

    def set(self, actor, value, rule=None, **fields):
        return self.send("set", actor=actor, rule=rule or self.state.rules.active[0].name, value=value, **fields)

    def undo(self, event, **fields):
        return self.send("undo", event=event, **fields)

    def overrule(self, notice, **fields):
        return self.play(to_builtins(notice.fix) | fields)

    # What the GM sees.

    def __getitem__(self, actor):
        return msgspec.json.decode(encode(self.engine.conditions[actor]))

    def points(self, actor):
        return self[actor]["points"]

    def level(self, actor):
        return self[actor]["level"]

    def tiredness(self, actor):
        return self[actor]["tiredness"]

    def damage(self, actor):
        return self[actor]["damage"]

    def told(self, key):
        """The last event's notices of one kind."""
        return [notice for notice in self.outcome.notices if notice.key == key]

    @property
    def position(self):
        combat = self.state.combats["fight"]
        return combat.round, combat.actor

    def snapshot(self):
        return to_builtins([self.state.rules.choice, self.state.record(), self.engine.conditions])
