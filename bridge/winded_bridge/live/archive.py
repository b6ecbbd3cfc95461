"""The actors that a session begins without. Their sheets stay on a *shelf* in the journal, out of memory."""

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
        """Returns the actors that have changed or been dropped."""
        handover = begin_session(state, after_play)
        for actor in handover.dropped:
            self._unwritten[ARCHIVE, actor.id] = encode(UpdateActor(actor.id, actor.name, actor.sheet))
        return handover.changed

    def returning(self, state: State, event: Event) -> list[UpdateActor]:
        """What to record before the event, so that nobody in it runs on a default sheet."""
        # Only the last sheet can say whether one that is down has just dropped.
        if type(event) is Forget or (
            type(event) is UpdateActor and event.name and event.sheet and not event.sheet.down
        ):
            return []
        return self._descriptions(state, actors_named(event))

    def including(self, outcomes: OutcomeBuilder, actor_ids: Iterable[str]) -> OutcomeBuilder:
        """One that has these actors too, only to be read: the shelf keeps them."""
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
        """Asked once for each event that is recorded."""
        pieces, self._unwritten = self._unwritten, {}
        if type(event) is Forget:
            pieces[ARCHIVE, event.actor] = None
        return pieces
