"""The world clock's moves: a tick too small to record, and turning back, which takes back the hours since."""

from winded_rules.core.state import State
from winded_rules.events import Clock, Event, Travel
from winded_rules.fields import HOUR, MINUTE
from winded_rules.history.entry import Entry, Voiding
from winded_rules.history.taking_back_time import plan_turning_back
from winded_rules.history.travel import cut_day_short
from winded_rules.history.window import Window
from winded_rules.steps.step import step
from winded_rules.time.world_clock import pace_of


def can_wait(state: State, event: Clock) -> bool:
    """Whether the event may go unrecorded. Nothing is lost, as the next one counts from the last that was recorded."""
    clock = state.clock
    if clock.reading is None:
        return event.was in (None, event.now)
    waiting = round(event.now) - clock.reading
    if _follows_travel(state, event):
        return True
    # With no time waiting, it is a move that the tab which made it has reported already.
    if not waiting or event.was == event.now or event.explained:
        return not waiting and (event.was is None or event.was <= event.now)
    if not event.is_tick(clock.reading):
        return False
    if waiting <= 0:
        return True
    if (pace_of(state, event), event.actors) != (clock.pace, clock.party):
        return False
    return clock.pace == "fight" or waiting < MINUTE or (waiting < HOUR and not step(state.fork(), event).remarks)


def _follows_travel(state: State, event: Clock) -> bool:
    """Whether the world clock is only catching up with a day of travel, or has yet to."""
    day, reading = state.clock.day, state.clock.reading
    if day is None or day.plan.now is None or reading is None or day.clock != reading or event.explained:
        return False
    return day.plan.now <= (event.now if event.was is None else event.was) <= event.now <= reading


def plan_move(window: Window, entry: Entry[Event], event: Clock) -> Voiding:
    """One that turns back voids the moves since that time, and has as its target the first that it cuts short."""
    reading = window.state.clock.reading
    starts = [round(time) for time in (reading, event.was) if time is not None]
    entry.since = min(starts, default=None)
    voiding: Voiding = []
    cut: list[Entry[Event]] = []
    if reading is None or event.now >= reading or event.now >= (reading if event.was is None else event.was):
        return voiding
    for earlier in window.newest_first():
        move = earlier.event
        # A day of travel stays if the clock went back unseen.
        is_day = type(move) is Travel and move.now is not None and move.now >= event.now and event.was is not None
        if is_day and not earlier.voids and (not cut or _passes_over(cut[-1], earlier)):
            voiding.append((earlier, 1))
        if (
            type(move) is not Clock
            or earlier.voids
            or earlier.since is None
            or move.now <= max(earlier.since, event.now)
        ):
            continue
        if earlier.since < event.now:
            # A move that was restored has counted its hours before the clock came along, so both are cut.
            if not cut or _end_of(earlier, move) > event.now:
                cut.append(earlier)
        elif not cut:
            voiding.append((earlier, 1))
    legs, limits = ([], ()) if event.was is None else cut_day_short(window, round(event.now))
    voiding += legs
    if cut or voiding:
        entry.target = cut[-1].seq if cut else 0
        earliest = min((*cut, *(each for each, _ in voiding)), key=lambda each: each.seq)
        voiding += plan_turning_back(window, entry, earliest, round(event.now))
        entry.adjustments += (*limits, *((each.seq, Clock.KEY, round(event.now)) for each in cut[:-1]))
        voiding += [(each, 0) for each in cut[:-1]]
    return voiding


def _passes_over(move: Entry[Event], day: Entry[Event]) -> bool:
    """Whether the clock made that move to catch up with the day, as it does after a redo."""
    return type(day.event) is Travel and type(move.event) is Clock and (day.event.now or 0) < move.event.now


def _end_of(entry: Entry[Event], move: Clock) -> float:
    """Where the move ends, as far as the clock has been turned back into it."""
    verdict = (entry.verdicts or {}).get(Clock.KEY)
    return move.now if verdict is None or verdict.total is None else verdict.total
