"""Records the events that one observation leads to, and remembers the chat time of each."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from winded_bridge.live.plain_words import in_plain_words
from winded_bridge.live.world import Recorded, World
from winded_bridge.observing.own_rolls import answers_given
from winded_rules import Event, RefusedError
from winded_rules.events import Turn


class Refusal(Struct, omit_defaults=True):
    text: str
    # This is the card of a player's roll that does not count, so that its author can be told.
    roll: str | None = None


class Recorder:
    def __init__(self, world: World, name: str, harmless: bool = False) -> None:
        """`name` is the observation's id."""
        self.world = world
        self.timeline = world.engine.timeline
        self.state = world.engine.state
        self.recorded: list[Recorded] = []
        self.refusals: list[Refusal] = []
        self._name = name
        self._harmless = harmless
        self._numbers = count()

    def new_id(self, prefix: str) -> str:
        return f"{prefix}:{self._name}:{next(self._numbers)}"

    def record(self, event: Event, time: float | None = None) -> Recorded | int:
        """Records the event. Late facts are placed only by the events that have a chat `time`."""
        recorded = self.world.record(replace(event, harmless=True) if self._harmless and not event.amends else event)
        if isinstance(recorded, Recorded):
            self.recorded.append(recorded)
            if time is not None:
                self.world.rows.set_chat_time(recorded.row.id, time)
            if recorded.asked and type(event) is Turn:
                for roll in answers_given(self.timeline, event, recorded.asked):
                    self.record(roll)
        return recorded

    @contextmanager
    def isolated(self, roll: str | None = None) -> Iterator[None]:
        """Notes a refusal of this part of the observation, and lets the other parts go on."""
        try:
            yield
        except RefusedError as refusal:
            self.refuse(refusal, roll)

    def refuse(self, refusal: RefusedError, roll: str | None = None) -> None:
        if (worded := Refusal(in_plain_words(self.world.registry, refusal.reason), roll)) not in self.refusals:
            self.refusals.append(worded)
