"""Events that change a track by hand."""

from typing import Annotated

from winded_rules.events.base import ActorEvent, Namer
from winded_rules.fields import MAX_NUMBER, ActorId, Count, Id, Text, about
from winded_rules.words import joined, say, say_if_known


class Strain(ActorEvent, frozen=True, tag="strain"):
    rule: Id
    amount: Annotated[int, about("Amount", "A negative amount relieves.", ge=-MAX_NUMBER, le=MAX_NUMBER)]
    lasting: Annotated[bool, about("Lasting")] = False
    reason: Annotated[Text | None, about("Reason", "Shown in History.")] = None
    # This actor dealt it.
    by: ActorId | None = None

    def title(self, name: Namer) -> str:
        change = say("{actor}: {rule} {amount:+}", actor=name(self.actor), rule=self.rule, amount=self.amount)
        cause = joined(
            [say("from {actor}", actor=name(self.by)) if self.by else "", say_if_known(self.reason or "")], ", "
        )
        return say("{change} ({cause})", change=change, cause=cause) if cause else change


class Set(ActorEvent, frozen=True, tag="set"):
    rule: Id
    value: Annotated[Count, about("Value")]
    lasting: Annotated[bool, about("Lasting")] = False
    # Whether `value` is what is left of the track's maximum, as a track that counts down shows it.
    left: bool = False

    def title(self, name: Namer) -> str:
        return say("{actor}: {rule} set to {value}", actor=name(self.actor), rule=self.rule, value=self.value)


class Reset(ActorEvent, frozen=True, tag="reset"):
    def title(self, name: Namer) -> str:
        return say("{actor} is reset", actor=name(self.actor))
