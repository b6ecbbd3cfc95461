"""A day of travel as the past now stands: its summary, and the reasons that each of its events gave."""

from msgspec import Struct

from winded_rules.engine.engine import Engine
from winded_rules.events import GoOn, Roll, Travel
from winded_rules.history.entry import run
from winded_rules.history.travel import LEGS
from winded_rules.notices import Notice
from winded_rules.travel.summary import Summary, summary


class Leg(Struct):
    """One event's part of the day."""

    id: str
    # This is whose roll it was, if it was one.
    actor: str | None
    notices: list[Notice]


class DayTold(Struct):
    # This is the `seq` of the last event that was part of the day.
    seq: int
    # This is None if the day has been taken back.
    summary: Summary | None
    # These are only the events within undo's reach, and include those that no longer count.
    legs: list[Leg]


def tell_day(engine: Engine, day_id: str) -> DayTold | None:
    """Returns None if no event of that day is within reach."""
    timeline = engine.timeline
    head = timeline.find(day_id)
    entries = timeline.within_reach()
    first = head or next((entry for entry in entries if type(entry.event) in (GoOn, Roll)), None)
    if first is None:
        return None
    state, entries = timeline.before(first.place)
    told, has_begun = DayTold(first.seq, None, []), False
    for entry in entries:
        event, before = entry.current, state.clock.day
        has_begun = has_begun or entry is first
        if not has_begun or type(event) not in LEGS:
            run(state, entry, entry.verdicts)
            continue
        if type(event) is Travel and entry is not head and not entry.voids:
            break
        remarks, day = run(state, entry, entry.verdicts).remarks, state.clock.day
        is_today = day is not None and day.id == day_id
        is_part = is_today and day is not before
        notices = [remark.worded(None) for remark in remarks] if is_part else []
        told.legs.append(Leg(event.id or "", event.actor if type(event) is Roll else None, notices))
        if day and is_today and (is_part or not told.summary):
            told.seq, told.summary = entry.seq, summary(state, day)
    return told if head or told.summary else None
