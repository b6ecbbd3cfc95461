"""Answers to what waits for an actor: a player's roll, a death, and a roll that the GM calls."""

from winded_rules.events.base import ActorEvent, Namer
from winded_rules.fields import Bonus, Id
from winded_rules.words import say


class Roll(ActorEvent, frozen=True, tag="roll"):
    """Answers the roll that waits for this actor. Without a `total`, Winded's die counts."""

    question: Id | None = None
    total: Bonus | None = None
    # For a host system's own roll, this much of its total is Winded's penalties, or is left out of Winded's bonus.
    included: Bonus | None = None

    def title(self, name: Namer) -> str:
        return (
            say("Winded rolls for {actor}", actor=name(self.actor))
            if self.total is None
            else say("{actor} rolls {total:g}", actor=name(self.actor), total=self.total)
        )


class Fate(ActorEvent, frozen=True, tag="fate"):
    """Answers the death that waits for this actor."""

    dies: bool
    question: Id | None = None

    def title(self, name: Namer) -> str:
        return (
            say("{actor} dies", actor=name(self.actor))
            if self.dies
            else say("{actor} is spared", actor=name(self.actor))
        )


class Call(ActorEvent, frozen=True, tag="call"):
    """The GM says whether a house rule's roll has passed. With `every`, that holds for all of the actor's that wait."""

    passed: bool
    question: Id | None = None
    every: bool = False

    def title(self, name: Namer) -> str:
        actor = name(self.actor)
        if self.every:
            return (
                say("{actor} passes every roll", actor=actor)
                if self.passed
                else say("{actor} fails every roll", actor=actor)
            )
        return say("{actor} passes a roll", actor=actor) if self.passed else say("{actor} fails a roll", actor=actor)
