"""How much one event, and one undo, may ask of the rules.

Work is counted and not timed, so that the same events are accepted on every machine. A unit is about what one
stretch of an actor's time, or one reason, costs.
"""

from msgspec import Struct

UNLIMITED = 2**62
# How many events back undo reaches.
REACH = 1_000
# The work of changing one actor, which is then copied, described and stored.
WORK_PER_ACTOR = 4
# The work of building the rule sets anew.
WORK_PER_OPTIONS = 20
# The most that an outsider's days of rest may take. One who needs more is not recovering.
WORK_PER_OUTSIDER = 4_000
# How many actors can be looked at, and left as they are, for one unit.
GLANCES_PER_WORK = 16
# How much of an event can be saved in a checkpoint, and read back, for one unit.
BYTES_PER_WORK = 256
# How much of a sheet can be matched against house rules for one unit: so many bytes, or so many items and statuses.
SHEET_BYTES_PER_WORK = 64
NAMES_PER_WORK = 2


class Limits(Struct, frozen=True):
    # Too many actors times hours, or combatants times rounds, are refused before any work is done.
    extent: int
    event_work: int
    # The work of all the events that undo reaches is limited too, as it may have to run them again.
    window_work: int
    # This many actors may be new in one session, and this many may be listed in all open combats together.
    actors: int
    combats: int
    # This limits the size of all actors' sheets together.
    bulk: int


# These are just above a month's march for twenty, so that no world keeps the bridge's others waiting.
LIVE = Limits(extent=15_000, event_work=34_000, window_work=38_000, actors=3_000, combats=200, bulk=10_000)
# Nobody waits for a file, so these admit all that any release has recorded.
OFFLINE = Limits(
    extent=50_000, event_work=1_000_000, window_work=UNLIMITED, actors=UNLIMITED, combats=UNLIMITED, bulk=UNLIMITED
)
