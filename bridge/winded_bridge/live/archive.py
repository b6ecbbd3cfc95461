"""Archives the actors that a session does not need. Their sheets wait in the journal, out of memory."""

import secrets
import sqlite3
from collections.abc import Iterable

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import replace

from winded_bridge.store import play
from winded_bridge.store.world_rows import ARCHIVE, Pieces, WorldRows
from winded_rules import Event, OutcomeBuilder, State, Timeline, actors_named, begin_session
from winded_rules.events import Forget, UpdateActor


class Archive:
    def __init__(self, rows: WorldRows) -> None:
        self._rows = rows
        self._unwritten: Pieces = {}

    def begin_session(self, state: State, after_play: bool) -> list[str]:
        """Begins a session in the state, and returns the actors that this has changed or archived."""
        handover = begin_session(state, after_play)
        for actor in handover.dropped:
            self._unwritten[ARCHIVE, actor.id] = encode(UpdateActor(actor.id, actor.name, actor.sheet))
        return handover.changed

    def returning(self, state: State, event: Event) -> list[UpdateActor]:
        """Returns the sheets to record before the event, so that no archived actor in it runs on a default sheet."""
        # A full sheet replaces the archived one. But if the actor is down, only the old sheet can say whether it has
        # just dropped.
        if type(event) is Forget or (
            type(event) is UpdateActor and event.name and event.sheet and not event.sheet.down
        ):
            return []
        return self._descriptions(state, actors_named(event))

    def including(self, outcomes: OutcomeBuilder, actor_ids: Iterable[str]) -> OutcomeBuilder:
        """Returns a read-only builder whose state has these actors too. They stay in the archive."""
        descriptions = self._descriptions(outcomes.state, actor_ids)
        if not descriptions:
            return outcomes
        timeline = Timeline(outcomes.state.fork())
        for description in descriptions:
            timeline.apply(description)
        return OutcomeBuilder(timeline.state)

    def _descriptions(self, state: State, actor_ids: Iterable[str]) -> list[UpdateActor]:
        found: dict[str, UpdateActor] = {}
        for key in actor_ids:
            if key not in state.actors and (
                sheet := self._unwritten.get((ARCHIVE, key)) or self._rows.piece(ARCHIVE, key)
            ):
                try:
                    described = decode(sheet, type=UpdateActor)
                except (msgspec.DecodeError, UnicodeError) as error:
                    raise sqlite3.DatabaseError(f"its stored state is damaged ({error})") from None
                found[key] = replace(described, id=play.SHEET + secrets.token_hex(8))
        return list(found.values())

    def pieces_to_write(self, event: Event) -> Pieces:
        """Returns the archive's changes that are not stored yet. Call it once for each event that is recorded."""
        pieces, self._unwritten = self._unwritten, {}
        if type(event) is Forget:
            pieces[ARCHIVE, event.actor] = None
        return pieces
