"""SQLite's write-ahead log: moving it into the journal's one file, and telling whether it belongs to that file.

A killed bridge leaves its log behind, and SQLite would apply it to whatever file has the journal's name, such as a
backup copied there. So each time that the file is whole, the bridge commits a *seal*: the file's token, and a new one
that takes its place. The log belongs to a file that has either of the two.
"""

import re
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path

TOKEN_BYTES = 8
NO_TOKEN = bytes(TOKEN_BYTES)
# No UTF-8 text holds these bytes, so nothing that a user types can pass for a seal.
_PREFIX = b"\xffWinded seal\xff"
_SEAL = re.compile(re.escape(_PREFIX) + b"(.{%d})(.{%d})" % (TOKEN_BYTES, TOKEN_BYTES), re.DOTALL)

# From https://sqlite.org/fileformat.html#the_write_ahead_log
_LOG_HEADER, _PAGE_SIZE, _LOG_SALT = 32, slice(8, 12), slice(16, 24)
_FRAME_HEADER, _FRAME_SALT = 24, slice(8, 16)


class WriteAheadLog:
    """Takes over the connection's checkpoints, since one of SQLite's own would begin a log that has no seal."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._moved_changes = db.total_changes
        self._sealed = False
        db.execute("PRAGMA wal_autocheckpoint = 0")
        # A killed bridge may have left a log behind.
        self._checkpoint()

    @property
    def pending(self) -> int:
        """Counts the changes that are in the log and not yet in the file."""
        return self._db.total_changes - self._moved_changes

    def move(self) -> bool:
        """Moves the log into the file. It never waits, and returns False if another program is reading."""
        # The first move is done twice, or the file would keep the token of a backup from before this run.
        for _ in range(1 if self._sealed else 2):
            if not self._checkpoint():
                return False
            self._seal()
        self._sealed, self._moved_changes = True, self._db.total_changes
        return True

    def _checkpoint(self) -> bool:
        busy, frames, moved = self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        return not busy and frames == moved

    def _seal(self) -> None:
        seal = _PREFIX + token_of(self._db) + secrets.token_bytes(TOKEN_BYTES)
        with self._db:
            self._db.execute("BEGIN")
            if not self._sealed:
                self._db.execute("CREATE TABLE IF NOT EXISTS seal (value BLOB NOT NULL) STRICT")
            if not self._db.execute("UPDATE seal SET value = ?", (seal,)).rowcount:
                self._db.execute("INSERT INTO seal VALUES (?)", (seal,))


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def token_of(db: sqlite3.Connection) -> bytes:
    if db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'seal'").fetchone() is None:
        return NO_TOKEN
    row = db.execute("SELECT substr(value, ?) FROM seal", (-TOKEN_BYTES,)).fetchone()
    return row[0] if row else NO_TOKEN


def tokens_in(log: Path) -> set[bytes]:
    """Returns the two tokens of the log's last seal, if it has one."""
    seals: list[tuple[bytes, bytes]] = []
    with suppress(FileNotFoundError), log.open("rb") as file:
        header = file.read(_LOG_HEADER)
        size = _FRAME_HEADER + min(int.from_bytes(header[_PAGE_SIZE]), 2**16)
        # Frames with another salt are left over from before the log last began again.
        while len(frame := file.read(size)) == size and frame[_FRAME_SALT] == header[_LOG_SALT]:
            seals = _SEAL.findall(frame) or seals
    return {token for seal in seals for token in seal}


def set_aside(path: Path) -> Path:
    """Takes away the file's log, erasing nothing that was recorded. Returns where it is now."""
    path.with_name(f"{path.name}-shm").unlink(missing_ok=True)
    return log_of(path).replace(path.with_name(f"{path.name}-wal.stale"))
