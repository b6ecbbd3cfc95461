"""What is stored of the latest day of travel. Journals and session files hold it, so its shape is a promise."""

from typing import Literal

from msgspec import Struct

from winded_rules.events import Travel
from winded_rules.records.waiting import DueSave

# Why a day waits:
#   trouble    someone has gained a penalty, or cannot go on.
#   hour       the one more hour that the GM asked for has passed.
#   rolls      players have rolls to make.
#   encounter  the GM has asked for a halt at this hour.
#   clock      the world clock has been turned back to this hour.
HaltReason = Literal["trouble", "hour", "rolls", "encounter", "clock"]


class Halt(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    reason: HaltReason
    # Those who have gained a penalty, and those who cannot go on.
    slowed: tuple[str, ...] = ()
    unable: tuple[str, ...] = ()
    # The ids of the rolls that it waits for.
    rolls: tuple[str, ...] = ()


class MarchedHour(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The hour just marched. It is judged only once the players have made its rolls."""

    # Each traveler's fatigue by rule set as the hour began, and those who could not walk even then.
    fatigue: dict[str, dict[str, int]] = {}
    carried: tuple[str, ...] = ()
    # Those who had to rest in it.
    stopped: tuple[str, ...] = ()
    # The heroes whom it would have killed. Their deaths may have been held back while others were still rolling.
    dying: tuple[str, ...] = ()
    # The saves for which players have not been asked yet.
    saves: tuple[DueSave, ...] = ()


class Camp(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The evening and the night. Lengths are in seconds."""

    evening: int
    night: int
    # Those who share the watch, in order.
    watches: tuple[str, ...] = ()
    # The sleep that everyone gets after the last watch, to make up for a fight.
    lie_in: int = 0
    # By actor, the sleep that a rest had reported before the camp began. It is not slept again.
    slept: dict[str, int] = {}
    passed: int = 0

    @property
    def length(self) -> int:
        return self.evening + self.night + self.lie_in


class TravelDay(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """An event copies it before changing it, and replaces each field whole. Lengths are in seconds."""

    # The id of the event that began it, and how many days the campaign has had with this one.
    id: str
    number: int
    plan: Travel
    # The time since it began, with its halts, and how much of that was the march and the GM's waits.
    passed: int = 0
    marched: int = 0
    waited: int = 0
    # For each group, how long it has been on the move.
    moving: tuple[int, ...] = ()
    # By actor, the time that it had to rest while the others marched.
    stopped: dict[str, int] = {}
    left_behind: tuple[str, ...] = ()
    # Those whose penalty has halted this day once, and so does not halt it again.
    warned: tuple[str, ...] = ()
    # Whether the march halts for trouble, after one more hour, or not at all.
    halts: Literal["trouble", "hour", "never"] = "trouble"
    # Whether Winded makes the players' rolls for the rest of the day.
    rolls_for_all: bool = False
    has_had_encounter: bool = False
    hour: MarchedHour | None = None
    camp: Camp | None = None
    # The day is over when this is None.
    halt: Halt | None = None
    # The party's elapsed time when the day last stopped, by which a forgotten halt is known.
    elapsed: int = 0

    @property
    def began(self) -> int | None:
        """The world time at which the day began, or None if it does not move the world clock."""
        return None if self.plan.now is None else round(self.plan.now)

    @property
    def clock(self) -> int | None:
        """The world time that the day has reached."""
        return None if self.began is None else self.began + self.passed
