"""Undo: which entries an `undo` takes back or restores, and what goes with them."""

from winded_rules import limits
from winded_rules.errors import RefusedError
from winded_rules.events import Event, Undo, tag
from winded_rules.history.entry import Entry, Voiding
from winded_rules.history.taking_back_time import plan_undo_of_time
from winded_rules.history.window import Window
from winded_rules.words import say


def can_undo(window: Window, event_id: str) -> bool:
    entry = window.find(event_id)
    return entry is not None and entry.event.undoable and window.reaches(earliest_touched(window, entry))


def earliest_touched(window: Window, entry: Entry[Event]) -> int:
    """The first entry whose outcome depends on whether this one counts."""
    while (seq := entry.root or entry.target) and window.reaches(seq):
        entry = window.at(seq)
    return seq or entry.seq


def plan_undo(window: Window, entry: Entry[Event], event: Undo) -> Voiding:
    target = window.find(event.event)
    if target and not target.event.undoable:
        raise RefusedError(
            say("That cannot be undone (`event` names a `{event}` event).", event=tag(type(target.event)))
        )
    if not target or not can_undo(window, event.event):
        raise RefusedError(
            say(
                "What was undone or refunded is out of reach (`event` `{event}`), so its fatigue stays. Set it by"
                " hand. Undo reaches the last {REACH:,} events of this session, and fewer after months of marching"
                " or very large battles.",
                event=event.event,
                REACH=limits.REACH,
            )
        )
    entry.target, entry.root = target.seq, target.root or target.seq
    plan_undo_of_time(window, entry)
    voiding, change = [(target, 1)], 1
    # An undo that starts or stops counting passes the opposite change on to its own target.
    while target.root and 0 in (target.voids, target.voids + change):
        target, change = window.at(target.target), -change
        voiding.append((target, change))
    return voiding


def with_dependents(window: Window, voiding: Voiding) -> Voiding:
    """Adds the entries whose `overrules` names one that goes or comes back, as they go and come back with it."""
    net: dict[int, int] = {}
    for entry, change in voiding:
        net[entry.seq] = net.get(entry.seq, 0) + change
    flips: dict[str | None, int] = {}
    dependents = []
    for entry in window.since(min(net)):
        change = net.get(entry.seq, 0)
        if entry.event.overrules and not entry.root and (flip := flips.get(entry.event.overrules)):
            dependents.append((entry, flip))
            change += flip
        if change:
            flips[entry.event.id] = bool(entry.voids + change) - bool(entry.voids)
    return voiding + dependents
