"""An event in the undo window, with what later events have made of it."""

from typing import Generic, TypeVar

from msgspec import Struct

from winded_rules.actor import Actor
from winded_rules.core.context import StepResult, Verdicts
from winded_rules.core.state import State
from winded_rules.events import Clock, Event, Overrule, RulingKey, TakeTime, Turn, Undo
from winded_rules.notices import Remark
from winded_rules.records.combat import Motion, Position
from winded_rules.records.house import DueCall
from winded_rules.ruleset import Meter
from winded_rules.steps import numbers
from winded_rules.steps.step import step
from winded_rules.time import world_clock

EventT = TypeVar("EventT")
_ONLY_ABOUT_OTHERS = frozenset((Undo, Overrule))
# An entry's `seq`, a key among its verdicts, and a number for that verdict's total.
Adjustment = tuple[int, RulingKey, int]


class Entry(Struct, Generic[EventT], array_like=True, gc=False):
    seq: int
    event: EventT
    # Its dice are keyed by this, except that a turn's go by the round.
    key: str | int | None = None
    # This counts the undos, steps back and void causes that take it back.
    voids: int = 0
    # A turn notes how it moves its combat, and where that stood before it.
    motion: Motion = "advance"
    origin: Position | None = None
    # A move of the clock notes the world time from which it counts.
    since: int | None = None
    # This is the entry that it undoes, overrules, explains, calls, cuts short, amends or runs ahead of.
    target: int = 0
    # An undo of an undo notes the play at the end of that chain.
    root: int = 0
    # This is the work that its size alone makes.
    bulk: int = 0
    # The next four come of running it. An overruling has lapsed if its roll or ruling no longer happens.
    work: int = 0
    lapsed: bool = False
    verdicts: Verdicts | None = None
    amended: EventT | None = None
    # This is what it means for other entries. It is fixed when the entry is planned.
    adjustments: tuple[Adjustment, ...] = ()
    # This too comes of running it: the rolls that it has left for the GM to call.
    calls: tuple[DueCall, ...] = ()

    @property
    def current(self) -> EventT:
        """Its event, with any amendment."""
        return self.amended or self.event

    @property
    def place(self) -> int:
        """The `seq` at which it runs, which is not its own if it came late."""
        return self.target if getattr(self.event, "before", None) else self.seq

    @property
    def void(self) -> bool:
        return self.voids > 0 or self.lapsed

    @property
    def acts_when_void(self) -> bool:
        """Whether `run` has something to do even if it is taken back, as Foundry's side of it has still happened."""
        event = self.current
        return type(event) in (Turn, Clock) or (isinstance(event, TakeTime) and bool(event.removed))


# Entries whose count of voids goes up or down by one.
Voiding = list[tuple[Entry[Event], int]]


class Applied(Struct, gc=False):
    """All that came of one event."""

    entry: Entry[Event]
    remarks: list[Remark]
    # The actors that it touched, a deleted one included.
    edited: dict[str, Actor]
    work: int
    # How many earlier events were worked out again.
    reran: int = 0
    # The entries that it took back or restored.
    reached: tuple[Entry[Event], ...] = ()
    # The play that an undo or an overruling is about.
    subject: Entry[Event] | None = None
    # The highest that each actor's tracks stood on a march. Only a replay fills it in.
    peaks: dict[tuple[str, str], Meter] | None = None
    # The roll that it has left to each actor's player.
    asked: dict[str, tuple[str, int]] | None = None


def run(state: State, entry: Entry[Event], verdicts: Verdicts | None, event: Event | None = None) -> StepResult:
    """A rerun gives the `event`, as its amendments are not yet on the entries."""
    event = event or entry.current
    if not entry.voids and type(event) not in _ONLY_ABOUT_OTHERS and not event.amends:
        return step(state, event, entry.key, entry.motion, verdicts)
    if type(event) is Turn:
        # A turn that was taken back still says who is in the combat.
        return step(state, event, None, "stay", verdicts)
    if type(event) is TakeTime and event.removed and not event.amends:
        return numbers.without_rest(state, event)
    if type(event) is Clock:
        world_clock.read(state, event)
    return StepResult(work=1)
