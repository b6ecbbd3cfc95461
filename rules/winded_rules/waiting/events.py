"""The events that answer what waits. One without a `question` answers whatever waits for its actor."""

from winded_rules.events import ActorEvent, Event, Namer
from winded_rules.fields import Bonus, Id


class Roll(ActorEvent, frozen=True, tag="roll"):
    """Without a `total`, Winded's die counts."""

    question: Id | None = None
    total: Bonus | None = None
    # Of a host system's own roll: how much of its total is Winded's penalties, or else left out of Winded's bonus.
    included: Bonus | None = None

    def title(self, name: Namer) -> str:
        return (
            f"Winded rolls for {name(self.actor)}" if self.total is None else f"{name(self.actor)} rolls {self.total:g}"
        )


class Fate(ActorEvent, frozen=True, tag="fate"):
    dies: bool
    question: Id | None = None

    def title(self, name: Namer) -> str:
        return f"{name(self.actor)} {'dies' if self.dies else 'is spared'}"


ANSWERS: tuple[type[Event], ...] = (Roll, Fate)
