"""The sessions in the journal, read without writing to it, whether or not a bridge is running."""

import os
import sqlite3
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from winded_bridge.errors import UserError
from winded_bridge.store import journal, play
from winded_bridge.store.world_rows import SessionSpan, WorldRows

# Recorded events never change, so they are read a few at a time. A slow reader then cannot keep the bridge from moving
# its log into the journal's file.
BATCH_EVENTS = 32

# A session runs up to the next one of its world.
_SESSIONS = """
SELECT worlds.title, started, combats, world, sessions.number, first_seq,
    lead(first_seq, 1, :stride) OVER (PARTITION BY world ORDER BY first_seq) - 1, rules_version
FROM sessions JOIN worlds ON worlds.number = sessions.world ORDER BY sessions.number
"""

_check_json = msgspec.json.Decoder(msgspec.Raw).decode


class _Facts(NamedTuple):
    title: str
    started: float
    combats: int
    world: int


class Recording(NamedTuple):
    number: int
    world: str
    # This is in local time.
    started: datetime
    seconds: float
    combats: int
    seqs: range
    rows: WorldRows
    # This is false for a lead-in, which holds only bookkeeping.
    played: bool

    def lines(self) -> Generator[bytes, None, None]:
        """Gives the lines of the session file: the header, then each event with its outcome."""
        yield self._intact(self.rows.header(self.number) + b"\n")
        count = 0
        for first in self.seqs[::BATCH_EVENTS]:
            for row in list(self.rows.events(first, min(first + BATCH_EVENTS, self.seqs.stop) - 1)):
                count += 1
                yield self._intact(b'%b,"outcome":%b}\n' % (row.event[:-1], row.outcome))
        if count != len(self.seqs):
            raise sqlite3.DatabaseError(f"session {self.number} has lost events")

    def _intact(self, line: bytes) -> bytes:
        """Refuses a line that is not JSON, as SQLite does not notice damage inside a value."""
        try:
            _check_json(line.decode())
        except (msgspec.DecodeError, UnicodeError):
            raise sqlite3.DatabaseError(f"session {self.number} is damaged") from None
        return line


class Recordings(NamedTuple):
    """Gives read-only access to a journal's sessions. It can be pickled, so a slow job can take it along."""

    path: Path
    # This opens the journal for reading, or returns None if nothing has been recorded.
    connect: Callable[[Path], sqlite3.Connection | None] = journal.open_for_reading
    # This tells the user what is wrong with the journal, and what to do about it.
    explain: Callable[[Path, sqlite3.Error], str] = journal.trouble

    @classmethod
    def in_folder(cls, data_folder: Path) -> "Recordings":
        return cls(data_folder / journal.FILE_NAME)

    @classmethod
    def at(cls, place: Path) -> "Recordings":
        """`place` is a data folder, or a journal under any name, such as a backup of the built-in bridge."""
        # Unlike Path's method, this does not raise for a folder that may not be read.
        return cls(place) if os.path.isfile(place) else cls.in_folder(place)  # noqa: PTH113

    @contextmanager
    def all(self) -> Iterator[list[Recording]]:
        """Gives every session that has play, oldest first. If none has, it gives those that have only bookkeeping."""
        with self._reading() as db:
            recordings = [_recording(db, *row) for row in _sessions(db)] if db else []
            yield [each for each in recordings if each.played] or recordings

    @contextmanager
    def one(self, number: int | None) -> Iterator[Recording]:
        """Gives the session of that number, or else the latest that has play."""
        with self._reading() as db:
            if not db or not (sessions := _sessions(db)):
                raise UserError(self.nothing_recorded())
            found = next((_recording(db, span, facts) for span, facts in sessions if span.number == number), None)
            if found is None:
                played = (each for row in reversed(sessions) if (each := _recording(db, *row)).played)
                found = next(played, None) or _recording(db, *sessions[-1])
                if number is not None:
                    latest = found.number
                    raise UserError(f"There is no session {number}; the latest is {latest}. See `winded sessions`.")
            yield found

    def nothing_recorded(self) -> str:
        return f"No sessions are recorded in {self.path.parent} yet. `winded serve` records them as you play."

    def trouble(self, error: sqlite3.Error) -> str:
        return self.explain(self.path, error)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        try:
            db = self.connect(self.path)
        except OSError as error:
            raise UserError(f"Cannot read the data folder {self.path.parent}: {error.strerror}.") from None
        try:
            with closing(db) if db else nullcontext():
                yield db
        except sqlite3.Error as error:
            raise UserError(self.trouble(error)) from None


def _sessions(db: sqlite3.Connection) -> list[tuple[SessionSpan, _Facts]]:
    rows = db.execute(_SESSIONS, {"stride": journal.WORLD_STRIDE})
    return [(SessionSpan(*row[4:]), _Facts(*row[:4])) for row in rows]


def _recording(db: sqlite3.Connection, span: SessionSpan, facts: _Facts) -> Recording:
    rows, first, limit = WorldRows(db, facts.world), span.first_seq, span.last_seq
    last, last_play = next(rows.events(first, limit, newest_first=True), None), play.last_play(rows, span)
    # Only a world's latest session has no next one to say where it ends.
    end = last.seq if last and limit == journal.WORLD_STRIDE - 1 else limit if last else first
    seconds = max(0, last_play.at - facts.started) if last_play else 0
    local = datetime.fromtimestamp(facts.started, UTC).astimezone()
    # A session that has lost its events counts as played, so that the damage is reported.
    played = bool(last_play or not last)
    return Recording(span.number, facts.title, local, seconds, facts.combats, range(first, end + 1), rows, played)
