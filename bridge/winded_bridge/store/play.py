"""Tells play from bookkeeping, such as the sheets that are read when a world is opened.

Only play begins a session. Bookkeeping between games is recorded in a *lead-in*, which the next play goes on from
and which until then hides nothing. The events themselves say which a session is, so older journals have it too.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

import msgspec
from msgspec import Struct

from winded_bridge.store.world_rows import EventRow, SessionSpan, WorldRows
from winded_rules import Combat
from winded_rules.events import CORE_EVENTS, Clock, CombatEnd, tag

# A combat that was left open is often deleted between games, so its end is not play either.
_NOT_PLAY = {tag(kind) for kind in CORE_EVENTS if kind.is_bookkeeping or kind is CombatEnd}
# These begin the ids of what the module reports unasked: a calendar's ticks, perhaps joined into one, and sheets.
TICK, SHEET = "tick:", "sheet:"


class _EventFields(Struct):
    """These fields can be read from an event of any rule set, registered or not."""

    type: str
    id: str = ""
    combat: str = ""
    round: int = 0
    actor: str | None = None
    now: float = 0
    was: float | None = None


class _Position(Struct):
    round: int
    actor: str | None


class _Opening(Struct):
    combats: dict[str, _Position] = {}


class _Header(Struct):
    state: _Opening


_read_fields = msgspec.json.Decoder(_EventFields).decode


def is_play(event_json: bytes, combats: Callable[[], Mapping[str, Combat | _Position]]) -> bool:
    """`combats` gives them as they stood before the event. What cannot be read is play, and so is not hidden."""
    try:
        event = _read_fields(event_json)
        if event.type == "turn":
            # Deleting a combatant reports the same turn with a shorter list.
            combat = combats().get(event.combat)
            return combat is None or (combat.round, combat.actor) != (event.round, event.actor)
    except (msgspec.DecodeError, UnicodeError):
        return True
    if event.type == "clock":
        return not (Clock(event.now, event.was).is_tick(None) or event.id.startswith(TICK))
    return event.type not in _NOT_PLAY


def last_play(rows: WorldRows, session: SessionSpan) -> EventRow | None:
    """Returns the session's last event that is play, or None if it holds only bookkeeping."""

    @cache
    def opening_combats() -> Mapping[str, _Position]:
        return msgspec.json.decode(rows.header(session.number), type=_Header).state.combats

    newest_first = rows.events(session.first_seq, session.last_seq, newest_first=True)
    return next((row for row in newest_first if is_play(row.event, opening_combats)), None)


def played_sessions(rows: WorldRows) -> Iterator[SessionSpan]:
    """Gives the sessions that have play, newest first."""
    return (session for session in rows.sessions() if last_play(rows, session))


def latest_played(rows: WorldRows) -> SessionSpan | None:
    """Returns the latest session that has play, or else the latest session."""
    return next(played_sessions(rows), None) or next(rows.sessions(), None)
