"""What the sidebar may ask of the bridge. A question is no event: it is not journaled, and not resent."""

import asyncio
import sqlite3
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from winded_bridge.live.world import World
from winded_bridge.store.journal import WORLD_STRIDE
from winded_bridge.store.world_rows import EventRow
from winded_rules.errors import RefusedError, checked
from winded_rules.fields import Id, Strict
from winded_rules.window import REACH

HISTORY_PAGE = 100
HISTORY_PAGE_BYTES = 2**19
DOWNLOADS = ("session_file", "report")


class Question(Strict, frozen=True):
    type: Literal["ask"]
    id: Id
    what: Literal["history", "profile", "stamp", "new_session", "session_file", "report"]
    # An actor for `profile`, a stamp for `stamp`.
    about: Id = ""
    before: Annotated[int, Meta(ge=1, le=WORLD_STRIDE)] = WORLD_STRIDE


class _Told(Struct):
    text: str
    notices: Raw
    voided: dict[str, bool] = {}


def decode(frame: bytes) -> Question:
    try:
        return checked(msgspec.json.decode(frame), Question)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError(f"Not valid JSON: {error}.") from None


async def answer(world: World, folder: Path, question: Question) -> Any:
    match question.what:
        case "history":
            return _history(world, question.before)
        case "profile":
            state = world.keeper.state
            actor = state.actors.get(question.about) or state.newcomer(question.about)
            return {"derived": state.rules.derived(actor.sheet), "overrides": actor.overrides}
        case "stamp":
            return world.knows_stamp(question.about)
        case "new_session":
            return world.end_session()
        case "session_file" | "report":
            # Imported late, so that an idle bridge does not carry the report's libraries.
            from winded_bridge.live.downloads import download

            session = world.rows.latest_session()
            if session is None:
                raise RefusedError("Nothing has been recorded in this world yet.")
            return await asyncio.to_thread(download, folder, session.number, question.what)


def _history(world: World, before: int) -> dict[str, Any]:
    """A page of the latest session, newest first."""
    session = world.rows.latest_session()
    entries: list[dict[str, Any]] = []
    size = 0
    # Undos up to REACH events after the page say which of its events are void. The latest word counts.
    void: dict[str, bool] = {}
    last = min(before + REACH, WORLD_STRIDE) - 1
    for row in world.rows.events(session.first_seq if session else 1, last, newest_first=True):
        if len(entries) == HISTORY_PAGE or size > HISTORY_PAGE_BYTES:
            return {"entries": entries, "more": True}
        told = _told(row)
        void = told.voided | void if told.voided else void
        if row.seq < before:
            size += len(told.notices)
            entries.append(
                {
                    "id": row.id,
                    "seq": row.seq,
                    "text": told.text,
                    "notices": told.notices,
                    "undoable": world.can_undo(row.id),
                    "void": void.get(row.id, False),
                }
            )
    return {"entries": entries, "more": False}


def _told(row: EventRow) -> _Told:
    try:
        return msgspec.json.decode(row.outcome, type=_Told)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise sqlite3.DatabaseError(f"event {row.seq} is damaged ({error})") from None
