"""Previous Turn, and going forward again: which turns a `turn` takes back or restores.

A step back to where the combat has been voids the turns since. A step back to a turn that was skipped voids those
of later rounds, and *places* the combat there. The steps back since the last other event are the *trail*.

Moving on to where a voided turn led *retraces* the trail: that turn counts again, with its dice and its place among
the attacks. Moving on to where the combat was only placed retraces nothing, as no turn ever led there: it ends a turn
like any other.
"""

from msgspec import Struct

from winded_rules import limits
from winded_rules.events import Event, Turn
from winded_rules.history.entry import Entry, Voiding
from winded_rules.history.window import Window
from winded_rules.records.combat import Combat, Position


class Detour(Struct, frozen=True):
    """One move on the trail, with what retracing it needs."""

    combat: str
    # Where it started, and whether the combat had only been placed there.
    origin: Position
    placed: bool
    # The turns that it voided, in order; and its own entry, if that moved the combat.
    voided: tuple[int, ...]
    own: int | None


Trail = tuple[Detour, ...]


def plan_turn(window: Window, trail: Trail, entry: Entry[Event], turn: Turn, combat: Combat) -> tuple[Voiding, Trail]:
    """Sets the entry's origin and motion. Returns what it voids or restores, and the trail after it."""
    origin = entry.origin = (combat.round, combat.actor)
    goal = (turn.round, turn.actor)
    if turn.back or turn.round < combat.round:
        return _step_back(window, trail, entry, turn, origin)
    if not trail or goal == origin:
        return [], ()
    if retraced := _retrace(window, trail, turn):
        entry.motion = "stay"
        return retraced
    # Among skipped turns, the way back to where the steps began stays open.
    if trail[-1].own and any(detour.placed and detour.origin == goal for detour in trail):
        return [], (*trail[-limits.REACH :], Detour(turn.combat, origin, True, (), entry.seq))
    return [], ()


def _step_back(
    window: Window, trail: Trail, entry: Entry[Event], turn: Turn, origin: Position
) -> tuple[Voiding, Trail]:
    goal = (turn.round, turn.actor)
    turns, was_there = ([], True) if goal == origin else _turns_since(window, turn.combat, goal)
    entry.motion = "stay" if was_there else "place"
    if turns:
        # With those turns void, this entry starts from where they did.
        entry.origin = turns[-1].origin
    placed = any(_position(each) == origin for each in _placings(window, trail))
    voided = tuple(each.seq for each in reversed(turns))
    detour = Detour(turn.combat, origin, placed, voided, None if was_there else entry.seq)
    return [(each, 1) for each in turns], (*trail[-limits.REACH :], detour)


def _placings(window: Window, trail: Trail) -> list[Entry[Event]]:
    own = (window.at(detour.own) for detour in trail if detour.own and window.reaches(detour.own))
    return [entry for entry in own if entry.motion == "place"]


def _turns_since(window: Window, combat: str, goal: Position) -> tuple[list[Entry[Event]], bool]:
    """The turns that a step back voids, newest first, and whether voiding them leads to `goal`."""
    passed: list[Entry[Event]] = []
    later_rounds: list[Entry[Event]] = []
    for entry in window.newest_first():
        turn = entry.event
        if type(turn) is not Turn or turn.combat != combat or entry.voids or entry.motion == "stay":
            continue
        passed.append(entry)
        if entry.origin == goal:
            return passed, True
        if turn.round > goal[0]:
            later_rounds.append(entry)
        if entry.origin is None or entry.origin[0] < goal[0]:
            return later_rounds, False
    return [], False


def _retrace(window: Window, trail: Trail, turn: Turn) -> tuple[Voiding, Trail] | None:
    """Restores what the trail voided on the way to this position, if it passed it."""
    goal = (turn.round, turn.actor)
    placings = {entry.seq for entry in _placings(window, trail)}
    voiding: Voiding = []
    for depth, detour in reversed(list(enumerate(trail))):
        own = (detour.own,) if detour.own else ()
        if detour.combat != turn.combat or not all(map(window.reaches, detour.voided + own)):
            break
        voiding += [(window.at(seq), 1) for seq in own]
        turns = [window.at(seq) for seq in detour.voided]
        at_origin = goal == detour.origin and not detour.placed
        arrivals = [
            count for count, each in enumerate(turns, 1) if _position(each) == goal and each.seq not in placings
        ]
        restored = arrivals[0] if arrivals and not at_origin else len(turns)
        voiding += [(each, -1) for each in turns[:restored]]
        if arrivals or at_origin:
            rest = Detour(turn.combat, detour.origin, detour.placed, detour.voided[restored:], None)
            return voiding, trail[:depth] + ((rest,) if rest.voided else ())
    return None


def _position(entry: Entry[Event]) -> Position | None:
    return (entry.event.round, entry.event.actor) if isinstance(entry.event, Turn) else None
