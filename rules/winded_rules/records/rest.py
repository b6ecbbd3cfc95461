"""What is stored of an actor's rests. Journals and session files hold it, so its shape is a promise."""

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.fields import HOUR, NIGHT

SHORT_REST = HOUR
# A night goes on through this much waking, such as a watch or a breakfast.
LONGEST_WAKING = 2 * HOUR


class Resting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How far an actor is into its rests. Lengths are in seconds, and moments are on the actor's own clock."""

    # The waking rest that it has had in a row, up to the length of a watch.
    rested: int = 0
    # The long rest that has begun: its sleep, its waking hours before `woke`, its exertion and its fights.
    slept: int = 0
    watch: int = 0
    exerted: int = 0
    fights: int = 0
    # When it last slept.
    woke: int = 0
    # When it last finished a long rest, and whether it has done nothing since that would begin a new day.
    finished: int | None = None
    in_bed: bool = False
    # Whether hours alone finished its last long rest, and its last short one, so that a sheet may yet report the same.
    unclaimed: bool = False
    short_unclaimed: bool = False
    # True only while the hours of a sheet's own rest are passing.
    on_sheet: bool = False
    # The real time at which its sheet last took a long rest.
    clicked: float | None = None

    def missing(self, per_fight: int) -> int:
        """Returns how much longer the long rest must go on, if each fight in it adds so many seconds."""
        return NIGHT + self.fights * per_fight - self.slept - self.watch

    def got_up(self) -> "Resting":
        """The actor has exerted itself, fought or tired, so any rest from now on is a new one."""
        return replace(self, rested=0, in_bed=False, short_unclaimed=False)

    def without_night(self) -> "Resting":
        return replace(self, slept=0, watch=0, exerted=0, fights=0)


UP = Resting()
