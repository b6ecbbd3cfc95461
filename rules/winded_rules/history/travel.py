"""What later events mean for the earlier parts of a day of travel: the GM's answers, and a clock that is turned back.

A *leg* is an event that took the day further: its `travel`, an answer or a player's roll.
"""

from typing import NamedTuple

from winded_rules.core.state import State
from winded_rules.errors import RefusedError
from winded_rules.events import Clock, Event, GoOn, Roll, Travel
from winded_rules.history.entry import Adjustment, Entry, Voiding, run
from winded_rules.history.late import in_run_order
from winded_rules.history.window import Window
from winded_rules.records.travel import TravelDay
from winded_rules.travel.road import ANSWERED_AT, NO_TROUBLE, PLAYED_TO
from winded_rules.words import say

LEGS = (Travel, GoOn, Roll)


def marched_until_halt(day: TravelDay) -> int:
    """Returns the seconds after which the march has halted for someone's fatigue or rolls."""
    return day.marched if day.halt and day.halt.reason in ("trouble", "hour", "rolls") else NO_TROUBLE


def hold_halt(window: Window, day: TravelDay) -> tuple[Adjustment, ...]:
    """The table has played the halt that is being answered. So the legs that led to it do so whatever changes later."""
    if not day.halt or day.halt.reason == "rolls":
        return ()
    held = []
    for entry in window.newest_first():
        if type(entry.event) in LEGS and not entry.voids:
            held.append((entry.seq, ANSWERED_AT, marched_until_halt(day)))
            if type(entry.event) is Travel or entry.adjustments:
                break
    return tuple(held)


class Route(NamedTuple):
    """By `seq`, the day as each leg has left it, and the days that begin before the last one has ended."""

    legs: dict[int, TravelDay]
    overlaps: set[int]


def route_of(state: State, entries: list[Entry[Event]]) -> Route:
    """Runs the entries on the state. A leg that takes no day further is left out."""
    route = Route({}, set())
    for entry in entries:
        was = state.clock.day
        run(state, entry, entry.verdicts)
        if (day := state.clock.day) and day is not was:
            route.legs[entry.seq] = day
            if was and was.id != day.id and day.began is not None and (was.clock or day.began) > day.began:
                route.overlaps.add(entry.seq)
    return route


def hold_route(window: Window, first: Entry[Event]) -> tuple[Adjustment, ...]:
    """Holds each leg from that entry on where it has stopped, so that a change to the past moves no day."""
    if not any(type(each.event) in LEGS for each in window.since(first.place)):
        return ()
    state, entries = window.before(first.place)
    legs = route_of(state, in_run_order(entries)).legs
    return tuple((seq, ANSWERED_AT, marched_until_halt(day)) for seq, day in legs.items() if seq >= first.place)


def follows_table(entry: Entry[Event]) -> bool:
    """Whether it is a what-if's, whose route the table has decided."""
    return any(key == PLAYED_TO for _, key, _ in entry.adjustments)


def check_redo(before: Route, after: Route) -> None:
    """Refuses to restore a leg if the travelers have since spent its hours in another way."""
    if before.legs.keys() - after.legs.keys() or after.overlaps - before.overlaps:
        raise RefusedError(say("That cannot be redone, as the travelers have gone another way since. Undo that first."))


def cut_day_short(window: Window, now: int) -> tuple[Voiding, tuple[Adjustment, ...]]:
    """The clock has been turned back to `now`. A day that was under way then halts there, and loses later answers."""
    latest = window.state.clock.day
    first = _first_leg(window, now) if latest and (latest.clock or now) > now else None
    if first is None:
        return [], ()
    voiding: Voiding = []
    last_kept: Entry[Event] | None = None
    state, entries = window.before(first.place)
    for entry in in_run_order(entries):
        before = state.clock
        run(state, entry, entry.verdicts)
        day = state.clock.day
        if voiding and type(entry.event) is GoOn and day is before.day and not entry.voids:
            # An answer that has lost its halt must not find it again in the shorter day.
            voiding.append((entry, 1))
        if entry.seq < first.seq or day is None or day is before.day or day.began is None or day.began >= now:
            continue
        if type(entry.event) is GoOn and (before.reading or 0) >= now:
            # Without the answer that held it in place, the leg before might go past `now`.
            voiding += [(last_kept, 0), (entry, 1)] if last_kept and not voiding else [(entry, 1)]
        elif day.began + day.passed > now:
            voiding.append((entry, 0))
        else:
            last_kept = entry
    return voiding, tuple((entry.seq, Clock.KEY, now) for entry, change in voiding if not change)


def _first_leg(window: Window, now: int) -> Entry[Event] | None:
    """Returns the start of the last day that began before `now`, or else the oldest leg within reach."""
    first = None
    for entry in window.newest_first():
        event = entry.event
        if type(event) in LEGS and not entry.voids:
            first = entry
            if type(event) is Travel and event.now is not None and event.now < now:
                break
    return first
