"""The actors that a session begins without. Their sheets stay on a *shelf* in the journal, out of memory."""

import secrets
import sqlite3
from collections.abc import Iterable
from itertools import islice

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import replace

from winded_bridge.store import play
from winded_bridge.store.world_rows import SHELF, Pieces, WorldRows
from winded_rules import Event, RefusedError, Scoreboard, State, Timeline, actors_named, begin_session, waiting_for_time
from winded_rules.events import Describe, Forget

# An actor that so many sessions in a row have not named is long absent.
ABSENT_SESSIONS = 3
# Longer sessions than these are not read through.
MOST_EVENTS_READ = 50_000


class Offstage:
    def __init__(self, rows: WorldRows) -> None:
        self._rows = rows
        self._unwritten: Pieces = {}

    def begin_session(self, state: State) -> list[str]:
        """Returns the actors that have recovered or been dropped."""
        handover = begin_session(state, self._long_absent(state))
        for actor in handover.dropped:
            self._unwritten[SHELF, actor.id] = encode(Describe(actor.id, actor.name, actor.sheet))
        return [*handover.recovered, *(actor.id for actor in handover.dropped)]

    def returning(self, state: State, event: Event) -> list[Describe]:
        """What to record before the event, so that nobody in it runs on a default sheet."""
        # Only the last sheet can say whether one that is down has just dropped.
        if type(event) is Forget or (type(event) is Describe and event.name and event.sheet and not event.sheet.down):
            return []
        return self._descriptions(state, actors_named(event))

    def brought_on(self, scoreboard: Scoreboard, actor_ids: Iterable[str]) -> Scoreboard:
        """One that has these actors too, only to be read: the shelf keeps them."""
        descriptions = self._descriptions(scoreboard.state, actor_ids)
        if not descriptions:
            return scoreboard
        timeline = Timeline(scoreboard.state.fork())
        for description in descriptions:
            timeline.apply(description)
        return Scoreboard(timeline.state)

    def _descriptions(self, state: State, actor_ids: Iterable[str]) -> list[Describe]:
        found: dict[str, Describe] = {}
        for key in actor_ids:
            if key not in state.actors and (sheet := self._unwritten.get((SHELF, key)) or self._rows.piece(SHELF, key)):
                try:
                    described = decode(sheet, type=Describe)
                except (msgspec.DecodeError, UnicodeError) as error:
                    raise sqlite3.DatabaseError(f"its stored state is damaged ({error})") from None
                found[key] = replace(described, id=play.SHEET + secrets.token_hex(8))
        return list(found.values())

    def pieces_to_write(self, event: Event) -> Pieces:
        """Asked once for each event that is recorded."""
        pieces, self._unwritten = self._unwritten, {}
        if type(event) is Forget:
            pieces[SHELF, event.actor] = None
        return pieces

    def _long_absent(self, state: State) -> set[str]:
        unnamed = waiting_for_time(state)
        sessions = list(islice(play.played_sessions(self._rows), ABSENT_SESSIONS)) if unnamed else []
        if len(sessions) < ABSENT_SESSIONS:
            return set()
        for count, row in enumerate(self._rows.events(sessions[-1].first_seq, newest_first=True)):
            # What was played before an adoption was played elsewhere, where anyone may have been met.
            if not unnamed or count > MOST_EVENTS_READ or row.event.startswith(b'{"type":"adopt"'):
                return set()
            try:
                unnamed.difference_update(actors_named(state.rules.registry.decode(row.event)))
            except RefusedError:
                continue
        return unnamed
