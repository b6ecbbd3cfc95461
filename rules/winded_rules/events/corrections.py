"""Events that change what an earlier one did."""

from typing import Annotated

from msgspec import Meta

from winded_rules.events.base import ActorEvent, Event, Namer, RulingKey
from winded_rules.fields import HOUR, MAX_HOURS, Bonus, Id
from winded_rules.words import say


class Undo(Event, frozen=True, tag="undo"):
    event: Id

    def title(self, name: Namer) -> str:
        return say("Undo")


class Overrule(ActorEvent, frozen=True, tag="overrule"):
    """Replaces the result of a roll or ruling in the event that it `overrules`, or supplies the roll's total."""

    ruling: Id
    at: Annotated[int, Meta(ge=0, le=2 * MAX_HOURS * HOUR)] = 0
    result: bool | None = None
    total: Bonus | None = None

    def key(self) -> RulingKey:
        return self.actor, self.ruling, self.at

    def title(self, name: Namer) -> str:
        return (
            say("{actor} rolls {total:g}", actor=name(self.actor), total=self.total)
            if self.result is None
            else say("Overruled for {actor}", actor=name(self.actor))
        )
