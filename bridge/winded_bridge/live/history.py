"""Makes the pages of History: the events since the latest play session began, with the reasons that are true now.

Recorded outcomes are never rewritten, so an entry that a later event worked out again is *stale*. Its new reasons come
from the undo window while that reaches it, and afterwards from a replay, which is a slow job.
"""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import replace

from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.stored_outcomes import unpack
from winded_bridge.live.world import World
from winded_bridge.replay.final_notices import final_notices
from winded_bridge.store import play
from winded_bridge.store.journal import WORLD_STRIDE
from winded_bridge.store.recordings import Recordings
from winded_bridge.store.world_rows import EventRow, SessionSpan, WorldRows
from winded_rules import RULES_VERSION, Notice, Registry
from winded_rules.limits import REACH

PAGE_ENTRIES = 100
PAGE_BYTES = 2**19
# If the events after a page take more than this, reading them is a slow job.
QUICK_READ_BYTES = 2**24


class Entry(Struct):
    id: str
    seq: int
    text: str
    # These are the notices, or their fields as they were recorded.
    notices: Any
    undoable: bool
    void: bool
    names: dict[str, str] | UnsetType = UNSET
    # This is the day of travel that it is a part of.
    travel: str | UnsetType = UNSET


class Page(Struct):
    entries: list[Entry]
    more: bool


class _Outcome(Struct):
    """Holds what is read of every row. The sentences are read only of those that are shown."""

    notices: Raw
    voided: dict[str, bool] = {}
    reran: int = 0
    travel: str | UnsetType = UNSET
    names: dict[str, str] | UnsetType = UNSET


class _Recorded(NamedTuple):
    """Holds a page as the journal has it, and those of its entries that were worked out again later."""

    page: Page
    stale: list[Entry]


T = TypeVar("T")
_read_outcome = msgspec.json.Decoder(_Outcome).decode
_NoticesById = dict[str, list[Notice]]


def page(world: World, recordings: Recordings, before: int) -> Page | SlowAnswer:
    session = play.latest_played(world.rows)
    if session is None:
        return Page([], False)
    if recorded := _read_if_quick(world, before):
        # Today's rules cannot say what another version's would have given.
        out_of_reach = any(not world.engine.timeline.reaches(entry.seq) for entry in recorded.stale)
        if not out_of_reach or session.rules_version != RULES_VERSION:
            return _as_of_now(world, recorded, {})

    def finish(worked_out: tuple[_Recorded, _NoticesById]) -> Page:
        # Play may have gone on meanwhile.
        return _as_of_now(world, _read_if_quick(world, before) or worked_out[0], worked_out[1])

    replay = session.rules_version == RULES_VERSION
    return SlowAnswer(partial(_work_out, world.registry, recordings, session, before, replay), finish)


def _work_out(
    registry: Registry, recordings: Recordings, session: SessionSpan, before: int, replay: bool
) -> tuple[_Recorded, _NoticesById]:
    with recordings.one(session.number) as recording:
        recorded = _read(recording.rows, session, before)
        stale = {entry.id for entry in recorded.stale}
        return recorded, final_notices(registry, recording, stale, _last_to_affect(before)) if stale and replay else {}


def _last_to_affect(before: int) -> int:
    """Returns the `seq` of the last event that can have changed an event before this one."""
    return min(before + REACH, WORLD_STRIDE) - 1


def _read_if_quick(world: World, before: int) -> _Recorded | None:
    session = play.latest_played(world.rows)
    if session is None or world.rows.size_of_events(before, _last_to_affect(before)) > QUICK_READ_BYTES:
        return None
    return _read(world.rows, session, before)


def _read(rows: WorldRows, session: SessionSpan, before: int) -> _Recorded:
    entries: list[Entry] = []
    stale: list[Entry] = []
    size, rerun_from = 0, WORLD_STRIDE
    void: dict[str, bool] = {}
    for row in rows.events(session.first_seq, _last_to_affect(before), newest_first=True):
        if len(entries) == PAGE_ENTRIES or size > PAGE_BYTES:
            return _Recorded(Page(entries, True), stale)
        outcome = _decoded(row, _read_outcome)
        # A week of sheets and clock ticks must not push the last game off the page.
        unremarkable = row.seq > session.last_seq and row.id.startswith((play.SHEET, play.TICK))
        if row.seq < before and not (unremarkable and bytes(outcome.notices) == b"[]"):
            # Reading a row costs more than the part that is shown, so a share of the whole row counts too.
            size += len(outcome.notices) + (len(row.event) + len(row.outcome)) // 32
            told = _decoded(row, unpack)
            is_void = void.get(row.id, False)
            entries.append(Entry(row.id, row.seq, told["text"], told["notices"], False, is_void, outcome.names))
            entries[-1].travel = UNSET if outcome.reran else outcome.travel
            if row.seq >= rerun_from and not entries[-1].void:
                stale.append(entries[-1])
        # The latest undo or redo counts, and the rows come newest first.
        for event_id, is_void in outcome.voided.items():
            void.setdefault(event_id, is_void)
        if outcome.reran:
            rerun_from = min(rerun_from, row.seq - outcome.reran)
    return _Recorded(Page(entries, False), stale)


def _decoded(row: EventRow, decode: Callable[[bytes], T]) -> T:
    try:
        return decode(row.outcome)
    except (msgspec.DecodeError, UnicodeError, KeyError, TypeError) as error:
        raise sqlite3.DatabaseError(f"event {row.seq} is damaged ({error})") from None


def _as_of_now(world: World, recorded: _Recorded, replayed: _NoticesById) -> Page:
    in_window = [entry.seq for entry in recorded.stale if world.engine.timeline.reaches(entry.seq)]
    recomputed = world.engine.retell(in_window[-1], in_window[0]) if in_window else {}
    for entry in recorded.stale:
        entry.notices = recomputed.get(entry.seq, replayed.get(entry.id, entry.notices))
    for entry in recorded.page.entries:
        entry.undoable = world.can_undo(entry.id)
        if entry.void or not world.can_change(entry.seq):
            entry.notices = _without_fixes(entry.notices)
    return recorded.page


def _without_fixes(notices: list[Any]) -> list[Any]:
    return [
        replace(notice, fix=None) if isinstance(notice, Notice) else {k: v for k, v in notice.items() if k != "fix"}
        for notice in notices
    ]
