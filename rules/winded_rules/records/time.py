"""What is stored about time. Journals and session files hold it, so its shape is a promise. All is in seconds."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from winded_rules.events import Activity
from winded_rules.records.runs import Runs
from winded_rules.records.travel import TravelDay

# What the party does while the clock ticks. A fight's seconds belong to its rounds.
Pace = Activity | Literal["fight"]
# What stands in an account besides activities. `uncounted` is world time that was no part of the actor's own.
Break = Literal["fight", "tired", "uncounted"]
# Who has reported a span, and so what may yet turn out to be the same hours:
#   clock    the world clock alone. A rest may be these hours.
#   rest     a rest alone. The clock's next hours may be these.
#   guess    a rest, laid over hours that the clock had shown as less. The clock may yet show it in their place.
#   settled  both, or a report that is never matched.
Source = Literal["clock", "rest", "guess", "settled"]
# The source of hours that no later report can match keeps the name under which it has been stored.
FINAL: Source = "settled"
# A game system's sheet, or the GM's own word.
Teller = Literal["sheet", "gm"]


class Span(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A run of one actor's time that was all spent alike. A fight or other cause of fatigue is a span of no length."""

    activity: Activity | Break
    seconds: Annotated[int, Meta(ge=0)] = 0
    source: Source = FINAL
    # The world time at which it began, if the clock has shown it.
    start: int | None = None
    # The key of the rest that reported it.
    rest: str | int | None = None
    # What it counted as, if the actor lay unconscious or had to stop.
    counted_as: Activity | None = None
    # What the hours under a guess had counted as.
    was: Activity = "idle"
    # Where its rest was reported, until the other place has reported it too.
    told_by: Teller | None = None


class Account(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an actor did in its latest hours."""

    # Oldest first.
    spans: tuple[Span, ...] = ()
    # The world time up to which it is written, and the length of the clock's move if that was its last entry.
    reading: int | None = None
    last_move: int = 0
    # The actor's fatigue as time left it, by rule set. Any more than this came after all these hours.
    fatigue: dict[str, int] = {}
    # By activity, how long it has rested alongside each hero, and by itself, since it last did anything but rest.
    rested_with: dict[Activity, dict[str, int]] = {}


class NightCost(Struct, frozen=True, array_like=True):
    """What a house rule asked for a night, and how much of that the track had room for."""

    rule: str
    amount: int
    added: int
    lasting: bool


class Night(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An actor's latest sleep, kept only while a house rule asks."""

    slept: int = 0
    # When it last woke, on its own clock.
    woke: int = 0
    costs: tuple[NightCost, ...] = ()


class OldAccount(Struct, frozen=True, forbid_unknown_fields=True):
    """An account as Winded 0.2.0 stored it: seconds by activity, in no order. Only `migration.py` reads it."""

    ahead: dict[Activity, int] = {}
    unclaimed: dict[Activity, int] = {}
    rested: dict[Activity, int] = {}
    own: dict[Activity, int] = {}


class Jump(Struct, frozen=True, forbid_unknown_fields=True):
    """A long move of the clock that counts for nothing until it is explained."""

    event: str
    start: int
    end: int
    activity: Activity
    party: tuple[str, ...]


class WorldClock(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # The world time as last recorded, and who was doing what then.
    reading: int | None = None
    pace: Pace = "idle"
    party: tuple[str, ...] = ()
    # The world time that has been counted, and never will be again.
    counted: Runs = ()
    jumps: tuple[Jump, ...] = ()
    # All the time that the party has lived through, with or without the clock.
    elapsed: int = 0
    # The latest day of travel, which may wait at a halt.
    day: TravelDay | None = None
