"""A combat's turns, and what actors do in a fight or outside one."""

from typing import Annotated

from msgspec import Meta

from winded_rules.events.base import ActorEvent, Event, Namer
from winded_rules.fields import ActorId, ActorIds, Count, Id, Text
from winded_rules.words import say

# The game system's own key for an item, which stays when the item is renamed or translated.
Identifier = Text


class Turn(Event, frozen=True, tag="turn"):
    undoable = False

    combat: Id
    round: Count
    actor: ActorId | None
    combatants: ActorIds
    back: bool = False

    def title(self, name: Namer) -> str:
        round_ = say("Back to round {round}", round=self.round) if self.back else say("Round {round}", round=self.round)
        return say("{round}: {actor}'s turn", round=round_, actor=name(self.actor)) if self.actor else round_


class CombatEnd(Event, frozen=True, tag="combat_end"):
    undoable = False

    combat: Id

    def title(self, name: Namer) -> str:
        return say("The combat ends")


class Attack(ActorEvent, frozen=True, tag="attack"):
    ranged: bool = False
    spell: bool = False
    target: ActorId | None = None
    hit: bool | None = None
    critical: bool = False
    item: Text | None = None
    identifier: Identifier | None = None

    def title(self, name: Namer) -> str:
        actor = name(self.actor)
        if not self.target:
            return (
                say("{actor} attacks with a spell", actor=actor) if self.spell else say("{actor} attacks", actor=actor)
            )
        target = name(self.target)
        return (
            say("{actor} attacks {target} with a spell", actor=actor, target=target)
            if self.spell
            else say("{actor} attacks {target}", actor=actor, target=target)
        )


class Cast(ActorEvent, frozen=True, tag="cast"):
    level: Annotated[int, Meta(ge=0, le=100)]
    name: Text | None = None
    fatigue: Count | None = None
    path: Text | None = None
    divine: bool = False
    gem_cost: Count = 0
    gems: Count | None = None
    # Read as going on with a spell cast earlier, which is an action and no cast.
    continuing: bool = False
    identifier: Identifier | None = None

    def title(self, name: Namer) -> str:
        spell = self.name or say("a level {level} spell", level=self.level)
        return (
            say("{actor} uses {spell}", actor=name(self.actor), spell=spell)
            if self.continuing
            else say("{actor} casts {spell}", actor=name(self.actor), spell=spell)
        )


class Action(ActorEvent, frozen=True, tag="action"):
    item: Text | None = None
    identifier: Identifier | None = None

    def title(self, name: Namer) -> str:
        actor = name(self.actor)
        return (
            say("{actor} takes an action: {item}", actor=actor, item=self.item)
            if self.item
            else say("{actor} takes an action", actor=actor)
        )


class Use(ActorEvent, frozen=True, tag="use"):
    """An item or a feat is used, and that is no attack, cast or action."""

    item: Text
    identifier: Identifier | None = None

    def title(self, name: Namer) -> str:
        return say("{actor} uses {item}", actor=name(self.actor), item=self.item)


class Move(ActorEvent, frozen=True, tag="move"):
    def title(self, name: Namer) -> str:
        return say("{actor} moves", actor=name(self.actor))
