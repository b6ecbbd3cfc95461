"""Finds where in the past a late fact belongs."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from winded_bridge.observing.observations import CombatPosition
from winded_bridge.observing.recorder import Recorder
from winded_rules import Entry, Event, RefusedError, actors_named
from winded_rules.events import Action, Attack, Cast, Clock, CombatEnd, GoOn, Spend, TakeTime, Travel, Turn, UpdateActor
from winded_rules.records.combat import Position
from winded_rules.words import say


class _RecordedTurn(NamedTuple):
    # This is the index of the first entry within the turn.
    start: int
    position: Position
    lists_actor: bool
    # This is where the combat stood before.
    origin: Position | None = None
    # This is false if the event left the combat where it was.
    moves: bool = True


class OutOfReachError(RefusedError):
    def __init__(self, what: str) -> None:
        super().__init__(
            say("{what}: undo no longer reaches that chat card, so fatigue stays as it is. Set it by hand.", what=what)
        )


def is_within_reach(recorder: Recorder, time: float) -> bool:
    """Returns whether nothing that happened after this chat time is beyond undo."""
    world, timeline = recorder.world, recorder.timeline
    if time <= world.saves.branch.known_since:
        return False
    oldest = next((entry.seq for entry in timeline.entries if timeline.reaches(entry.seq)), timeline.seq + 1)
    return world.rows.chat_time_before(oldest) <= time


def is_late(recorder: Recorder, time: float) -> bool:
    """Returns whether something that happened after this chat time has been recorded."""
    world = recorder.world
    return time <= world.saves.branch.known_since or time < world.rows.chat_time_before(world.seq + 1)


def entries_after(recorder: Recorder, time: float, at: CombatPosition | None, actor: str | None) -> list[Entry[Event]]:
    """Returns the entries that this actor's late deed should run ahead of, in order."""
    entries = recorder.timeline.within_reach()
    first = len(entries)
    for index in reversed(range(len(entries))):
        if (then := recorder.world.rows.chat_time(entries[index].event.id or "")) is not None:
            if then <= time:
                break
            first = index
    if at and at.combat:
        first = _own_turn(entries, first, at, actor) if at.round else _first_round(entries, first, at, actor)
    return entries[first:]


def _first_round(entries: list[Entry[Event]], first: int, at: CombatPosition, actor: str | None) -> int:
    """A deed in an encounter that had yet to begin goes just after its first turn."""
    for index, entry in enumerate(entries[first:], first):
        if type(entry.event) is Turn and entry.event.combat == at.combat:
            return first if entry.origin else index + 1
        if not entry.voids and _separates_fights(entry.current, [actor]):
            break
    return first


def _own_turn(entries: list[Entry[Event]], first: int, at: CombatPosition, actor: str | None) -> int:
    """Returns the index at which a deed runs in the turn that its card names.

    By chat time it would run at `first`. But a turn that was rebuilt after a gap, or that took a summon into the
    fight, is dated later than it began. So the deed may have to wait for its own turn, or else for the first turn of
    its round or a later one that lists its actor.
    """
    here = (at.round, at.actor)
    turns = [
        _RecordedTurn(
            index + 1, (turn.round, turn.actor), actor in turn.combatants, entry.origin, entry.motion != "stay"
        )
        for index, entry in enumerate(entries)
        if type(turn := entry.event) is Turn and turn.combat == at.combat and not entry.voids
    ]
    moves = [turn for turn in turns if turn.moves]
    earlier, later = [turn for turn in moves if turn.start <= first], [turn for turn in moves if turn.start > first]
    stepped_back_here = any(turn.start <= first and not turn.moves and turn.position == here for turn in turns)
    if stepped_back_here and earlier and earlier[-1].position != here:
        # The turns that were stepped back over have been restored, and now stand before the deed.
        return next((turn.start - 1 for turn in reversed(earlier) if turn.origin == here), first)
    if not earlier and later and (origin := later[0].origin):
        # The turn that was open at `first` began before these entries do.
        earlier = [_RecordedTurn(0, origin, later[0].lists_actor and origin != later[0].position)]
    fitting = [turn for turn in (*earlier[-1:], *later) if turn.position[0] >= at.round and turn.lists_actor]
    own = [turn for turn in fitting if turn.position == here] or fitting
    return max(first, own[0].start) if own else first


def introduce_before(recorder: Recorder, event: Event, anchor: Entry[Event]) -> None:
    """Records the sheets of actors who were first described after the anchor, or they would act on a default sheet."""
    state, entries = recorder.timeline.before(anchor.place)
    earlier = (entry.event for entry in entries[: entries.index(anchor)])
    met = {*state.actors, *(each.actor for each in earlier if type(each) is UpdateActor)}
    for key in dict.fromkeys(actors_named(event)):
        if key not in met and (actor := recorder.state.actors.get(key)):
            recorder.record(
                UpdateActor(key, actor.name, actor.sheet, id=recorder.new_id("sheet"), before=anchor.event.id)
            )


def opening_deed(recorder: Recorder, joined: Mapping[str, float]) -> Entry[Event] | None:
    """Finds the first deed in an encounter that had yet to begin.

    A deed from before a rest or another fight is no part of it.
    """
    opening = None
    for entry in reversed(recorder.timeline.within_reach() if joined else ()):
        event = entry.current
        if entry.voids or event.amends:
            continue
        if _separates_fights(event, joined):
            break
        if isinstance(event, Attack | Cast | Action) and event.actor in joined:
            time = recorder.world.rows.chat_time(event.id or "")
            actor = recorder.state.actors.get(event.actor)
            if time is not None and time >= joined[event.actor] and actor and not actor.combat:
                opening = entry
    return opening


def _separates_fights(event: Event, fighters: Container[str | None]) -> bool:
    if type(event) is Clock:
        return not event.is_tick(None)
    if isinstance(event, Spend | TakeTime | Travel | Turn):
        return any(key in fighters for key in actors_named(event))
    return type(event) in (CombatEnd, GoOn)
