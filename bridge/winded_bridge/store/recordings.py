"""The sessions in the journal, read without writing to it, whether or not a bridge is running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from winded_bridge.errors import UserError
from winded_bridge.store import journal
from winded_bridge.store.world_rows import WorldRows

# Recorded events never change, so they are read a few at a time, and a slow reader holds up no checkpoint.
BATCH_EVENTS = 32

# A session runs up to the next one of its world.
_SESSIONS = """
SELECT sessions.number, worlds.title, started, combats, world, first_seq,
    lead(first_seq, 1, :stride) OVER (PARTITION BY world ORDER BY first_seq) - 1
FROM sessions JOIN worlds ON worlds.number = sessions.world ORDER BY sessions.number
"""

_check_json = msgspec.json.Decoder(msgspec.Raw).decode


class Recording(NamedTuple):
    number: int
    world: str
    # In local time.
    started: datetime
    seconds: float
    combats: int
    seqs: range
    rows: WorldRows

    def lines(self) -> Iterator[bytes]:
        """The session file: the header, then each event with its outcome."""
        query = "SELECT header FROM sessions WHERE number = ?"
        yield self._intact(self.rows.db.execute(query, (self.number,)).fetchone()[0] + b"\n")
        count = 0
        for first in self.seqs[::BATCH_EVENTS]:
            for row in list(self.rows.events(first, min(first + BATCH_EVENTS, self.seqs.stop) - 1)):
                count += 1
                yield self._intact(b'%b,"outcome":%b}\n' % (row.event[:-1], row.outcome))
        if count != len(self.seqs):
            raise sqlite3.DatabaseError(f"session {self.number} has lost events")

    def _intact(self, line: bytes) -> bytes:
        """SQLite does not notice damage inside a value."""
        try:
            _check_json(line.decode())
        except (msgspec.DecodeError, UnicodeError):
            raise sqlite3.DatabaseError(f"session {self.number} is damaged") from None
        return line


@contextmanager
def all_recordings(folder: Path) -> Iterator[list[Recording]]:
    """Every session, oldest first, as the journal stood on entry."""
    try:
        db = journal.open_for_reading(folder)
    except OSError as error:
        raise UserError(f"Cannot read the data folder {folder}: {error.strerror}.") from None
    if db is None:
        yield []
        return
    try:
        with closing(db):
            yield list(_list(db))
    except sqlite3.Error as error:
        raise journal.unreadable(folder / journal.FILE_NAME, error) from None


@contextmanager
def one_recording(folder: Path, number: int | None) -> Iterator[Recording]:
    """The session of that number, or the latest."""
    with all_recordings(folder) as recordings:
        if not recordings:
            raise UserError(nothing_recorded(folder))
        latest = recordings[-1]
        found = latest if number is None else next((each for each in recordings if each.number == number), None)
        if found is None:
            raise UserError(f"There is no session {number}; the latest is {latest.number}. See `winded sessions`.")
        yield found


def nothing_recorded(folder: Path) -> str:
    return f"No sessions are recorded in {folder} yet. `winded serve` records them as you play."


def _list(db: sqlite3.Connection) -> Iterator[Recording]:
    for number, title, started, combats, world, first, limit in db.execute(_SESSIONS, {"stride": journal.WORLD_STRIDE}):
        rows = WorldRows(db, world)
        last = next(rows.events(first, limit, newest_first=True), None)
        # Only a world's latest session has no next one to say where it ends.
        end = last.seq if last and limit == journal.WORLD_STRIDE - 1 else limit if last else first
        seconds = max(0, last.at - started) if last else 0
        local = datetime.fromtimestamp(started, UTC).astimezone()
        yield Recording(number, title, local, seconds, combats, range(first, end + 1), rows)
