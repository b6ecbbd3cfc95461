"""Divides a length of time into activities, day by day."""

from collections.abc import Iterator
from itertools import cycle

from winded_rules.events import EXERTION, Activity, Routine
from winded_rules.fields import DAY, HOUR, NIGHT

# A part is an activity, with the seconds that are spent on it.
Part = tuple[Activity, int]
# A day of rest has these waking hours.
DAY_OFF: Part = ("rest", DAY - NIGHT)


def parts_of(routine: Routine, pace: Activity, seconds: int) -> Iterator[Part]:
    days: dict[Routine, list[Part]] = {
        "pace": [(pace, seconds)],
        "travel": [(pace if pace in EXERTION else "light", 8 * HOUR), ("idle", 8 * HOUR), ("sleep", NIGHT)],
        "rest": [("sleep", NIGHT), DAY_OFF],
    }
    for activity, length in cycle(days[routine]):
        if seconds <= 0:
            return
        yield activity, min(length, seconds)
        seconds -= length
