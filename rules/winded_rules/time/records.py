"""What is stored about time. Journals and session files hold it, so its shape is a promise. All is in seconds."""

from typing import Literal

from msgspec import Struct

from winded_rules.events import Activity
from winded_rules.time.runs import Runs

# What the party does while the clock ticks. A fight's seconds belong to its rounds.
Pace = Activity | Literal["fight"]
Durations = dict[Activity, int]


class Account(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How an actor's time stands against the clock's, since the party last did something other than rest."""

    # Counted for the actor, and not yet shown by the clock.
    ahead: Durations = {}
    # Shown by the clock and counted, by what it was counted as. A rest that follows is this same time.
    unclaimed: Durations = {}
    # All its rests, and those of them that it took of its own accord and not alongside another.
    rested: Durations = {}
    own: Durations = {}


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
