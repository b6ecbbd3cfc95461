"""One world's rows in the journal."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from winded_bridge.store.journal import WORLD_STRIDE

# The state is stored in pieces, each a JSON value under a kind and a key. Writing None deletes a piece.
Pieces = dict[tuple[str, str], bytes | None]
# Pieces of this kind, and of any that sorts after it, are no part of the state and are read one at a time.
ARCHIVE = "shelf"
CHAT_TIME = "time"
TRACKERS = ("trackers", "")
# Late events are out of order, and some events have no chat time. So the latest time is the highest of the last 50 that
# are found among the last 5,000 events.
TIMES_COMPARED = 50
EVENTS_SEARCHED = 5_000


class EventRow(NamedTuple):
    seq: int
    id: str
    at: float
    stamp: str
    event: bytes
    outcome: bytes


class SessionRow(NamedTuple):
    number: int
    first_seq: int
    closed: bool
    rules_version: int
    header: bytes


class SessionSpan(NamedTuple):
    number: int
    first_seq: int
    # For a world's latest session, this is the highest `seq` that there can be.
    last_seq: int
    rules_version: int


class WorldRows:
    """Runs the queries about one world. Nothing here commits: callers group their writes with `with rows.db`."""

    def __init__(self, db: sqlite3.Connection, number: int) -> None:
        self.db = db
        self.number = number
        self._base = number * WORLD_STRIDE

    @classmethod
    def of_world(cls, db: sqlite3.Connection, world_id: str, title: str | None) -> "WorldRows":
        """Finds the world, or adds it with a seed of its own."""
        db.execute(
            "INSERT INTO worlds (id, title, seed) VALUES (:id, coalesce(:title, :id), :seed)"
            " ON CONFLICT (id) DO UPDATE SET title = :title WHERE title != :title",
            {"id": world_id, "title": title, "seed": secrets.randbits(32)},
        )
        return cls(db, db.execute("SELECT number FROM worlds WHERE id = ?", (world_id,)).fetchone()[0])

    def title_and_seed(self) -> tuple[str, int]:
        title, seed = self.db.execute("SELECT title, seed FROM worlds WHERE number = ?", (self.number,)).fetchone()
        return title, seed

    def world_id(self) -> str:
        return str(self.db.execute("SELECT id FROM worlds WHERE number = ?", (self.number,)).fetchone()[0])

    def driver(self) -> tuple[str | None, float]:
        """Returns the client that drove last, and when it began to."""
        query = "SELECT driver, coalesce(driver_since, 0) FROM worlds WHERE number = ?"
        client, since = self.db.execute(query, (self.number,)).fetchone()
        return client, since

    def set_driver(self, client: str, since: float) -> None:
        self.db.execute("UPDATE worlds SET driver = ?, driver_since = ? WHERE number = ?", (client, since, self.number))

    def events(self, first: int, last: int = WORLD_STRIDE - 1, newest_first: bool = False) -> Iterator[EventRow]:
        query = (
            "SELECT position - :base, id, at, stamp, event, outcome FROM events"
            " WHERE position BETWEEN :base + :first AND :base + :last ORDER BY position"
        ) + " DESC" * newest_first
        return map(EventRow._make, self.db.execute(query, {"base": self._base, "first": first, "last": last}))

    def size_of_events(self, first: int, last: int) -> int:
        """Returns the events' size in bytes, without reading them."""
        query = "SELECT total(length(event) + length(outcome)) FROM events WHERE position BETWEEN ? AND ?"
        return int(self.db.execute(query, (self._base + first, self._base + last)).fetchone()[0])

    def latest_event(self) -> EventRow | None:
        return next(self.events(1, newest_first=True), None)

    def seq_of(self, event_id: str) -> int | None:
        query = "SELECT position FROM events WHERE world = ? AND id = ?"
        row = self.db.execute(query, (self.number, event_id)).fetchone()
        return row[0] - self._base if row else None

    def events_of_cards(self, cards: Iterable[str], first: int) -> list[EventRow]:
        """Returns the cards' events from `first` on.

        Their ids begin with a card's id and a colon, and a semicolon sorts next after the colon.
        """
        query = "SELECT position - ?, id, at, stamp, event, outcome FROM events WHERE world = ? AND id > ? AND id < ?"
        found = (self.db.execute(query, (self._base, self.number, f"{card}:", f"{card};")) for card in cards)
        return sorted(EventRow._make(row) for rows in found for row in rows if row[0] >= first)

    def chat_time(self, name: str) -> float | None:
        """Returns when the event or observation with that id happened, by Foundry's clock."""
        value = self.piece(CHAT_TIME, name)
        return None if value is None else float(value)

    def set_chat_time(self, name: str, time: float) -> None:
        self.write({(CHAT_TIME, name): repr(time).encode()})

    def chat_time_before(self, seq: int) -> float:
        """Returns the latest chat time of the events before that one."""
        query = (
            "SELECT value FROM events CROSS JOIN state ON state.world = events.world AND kind = ? AND key = id"
            " WHERE position >= ? AND position < ? ORDER BY position DESC LIMIT ?"
        )
        values = (CHAT_TIME, self._base + max(1, seq - EVENTS_SEARCHED), self._base + seq, TIMES_COMPARED)
        return max((float(value) for (value,) in self.db.execute(query, values)), default=0)

    def latest_ids(self, first: int, most: int) -> list[str]:
        query = "SELECT id FROM events WHERE position BETWEEN ? AND ? ORDER BY position DESC LIMIT ?"
        return [row[0] for row in self.db.execute(query, (self._base + first, self._base + WORLD_STRIDE - 1, most))]

    def free_id(self, event_id: str, before: int) -> None:
        """Lets an id from before that `seq` be recorded again. Only the index changes: the old event keeps its id."""
        query = "UPDATE events SET id = id || '@' || stamp WHERE world = ? AND id = ? AND position < ?"
        self.db.execute(query, (self.number, event_id, self._base + before))

    def append(self, row: EventRow, pieces: Pieces) -> None:
        values = (self._base + row.seq, self.number, *row[1:])
        self.db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", values)
        self.write(pieces)

    def write(self, pieces: Pieces) -> None:
        upsert = "INSERT INTO state VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
        for key, value in pieces.items():
            if value is None:
                self.db.execute("DELETE FROM state WHERE world = ? AND kind = ? AND key = ?", (self.number, *key))
            else:
                self.db.execute(upsert, (self.number, *key, value))

    def clear_state(self, seed: int) -> None:
        """Deletes the state, so that an adopted save can take its place."""
        self.db.execute("DELETE FROM state WHERE world = ? AND kind NOT IN ('save', ?)", (self.number, ARCHIVE))
        self.db.execute("UPDATE worlds SET seed = ? WHERE number = ?", (seed, self.number))

    def pieces(self) -> Pieces:
        query = "SELECT kind, key, value FROM state WHERE world = ? AND kind < ? ORDER BY rowid"
        rows = self.db.execute(query, (self.number, ARCHIVE))
        return {(kind, key): value for kind, key, value in rows}

    def piece(self, kind: str, key: str) -> bytes | None:
        query = "SELECT value FROM state WHERE world = ? AND kind = ? AND key = ?"
        row = self.db.execute(query, (self.number, kind, key)).fetchone()
        return row[0] if row else None

    def latest_session(self) -> SessionRow | None:
        row = self.db.execute(
            "SELECT number, first_seq, closed, rules_version, header FROM sessions"
            " WHERE world = ? ORDER BY first_seq DESC LIMIT 1",
            (self.number,),
        ).fetchone()
        return SessionRow._make(row) if row else None

    def sessions(self) -> Iterator[SessionSpan]:
        """Gives the world's sessions, newest first."""
        query = "SELECT number, first_seq, rules_version FROM sessions WHERE world = ? ORDER BY first_seq DESC"
        next_first = WORLD_STRIDE
        for number, first_seq, rules_version in self.db.execute(query, (self.number,)):
            yield SessionSpan(number, first_seq, next_first - 1, rules_version)
            next_first = first_seq

    def header(self, session: int) -> bytes:
        header: bytes = self.db.execute("SELECT header FROM sessions WHERE number = ?", (session,)).fetchone()[0]
        return header

    def restart_session(self, session: int, started: float, header: bytes) -> int:
        """Makes the session the latest of all worlds' sessions, and returns its new number."""
        (latest,) = self.db.execute("SELECT max(number) FROM sessions").fetchone()
        number = session if session == latest else latest + 1
        query = "UPDATE sessions SET number = ?, started = ?, header = ? WHERE number = ?"
        self.db.execute(query, (number, started, header, session))
        self.db.execute("UPDATE checkpoints SET session = ? WHERE session = ?", (number, session))
        return number

    def begin_session(self, first_seq: int, started: float, combats: int, rules_version: int, header: bytes) -> int:
        values = (self.number, first_seq, started, combats, rules_version, header)
        return self.db.execute("INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, 0, ?, ?)", values).lastrowid or 0

    def count_combat(self, session: int) -> None:
        self.db.execute("UPDATE sessions SET combats = combats + 1 WHERE number = ?", (session,))

    def close_session(self, session: int) -> None:
        self.db.execute("UPDATE sessions SET closed = 1 WHERE number = ?", (session,))

    def checkpoint(self, session: int) -> bytes | None:
        query = "SELECT timeline FROM checkpoints WHERE world = ? AND session = ?"
        row = self.db.execute(query, (self.number, session)).fetchone()
        return row[0] if row else None

    def set_checkpoint(self, session: int, timeline: bytes) -> None:
        self.db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", (self.number, session, timeline))
