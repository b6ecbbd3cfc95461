"""The journal's file: its format, and opening it without ever harming it."""

import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath

from winded_bridge.errors import UserError
from winded_bridge.store import write_ahead

FILE_NAME = "journal.sqlite3"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"Wind")
# This is the first version with STRICT tables.
OLDEST_SQLITE = (3, 37)

# An event's `position` is its world's number times this, plus its `seq`: a session's events then lie side by
# side in the table, and a commit has no second index to write.
WORLD_STRIDE = 2**40

SCHEMA = f"""
BEGIN;
CREATE TABLE worlds (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, title TEXT NOT NULL, seed INTEGER NOT NULL,
    driver TEXT, driver_since REAL
) STRICT;
CREATE TABLE sessions (
    number INTEGER PRIMARY KEY, world INTEGER NOT NULL, first_seq INTEGER NOT NULL, started REAL NOT NULL,
    combats INTEGER NOT NULL, closed INTEGER NOT NULL, rules_version INTEGER NOT NULL, header BLOB NOT NULL
) STRICT;
CREATE INDEX sessions_by_world ON sessions (world, first_seq);
CREATE TABLE events (
    position INTEGER PRIMARY KEY, world INTEGER NOT NULL, id TEXT NOT NULL, at REAL NOT NULL, stamp TEXT NOT NULL,
    event BLOB NOT NULL, outcome BLOB NOT NULL, UNIQUE (world, id)
) STRICT;
CREATE TABLE state (
    world INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (world, kind, key)
) STRICT;
CREATE TABLE checkpoints (world INTEGER PRIMARY KEY, session INTEGER NOT NULL, timeline BLOB NOT NULL) STRICT;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

log = logging.getLogger(__name__)


class ForeignFileError(UserError):
    """The file is some other program's database."""


class NewerJournalError(UserError):
    """The journal has a format that this release does not know."""


def open_for_writing(folder: Path) -> sqlite3.Connection:
    """Opens the folder's journal, creating it if there is none. The caller holds the folder's lock."""
    _require_recent_sqlite()
    path = folder / FILE_NAME
    try:
        if _has_stale_log(path):
            kept = write_ahead.set_aside(path)
            log.warning("The journal has been replaced, so the last one's log is set aside as %s.", kept.name)
        db = sqlite3.connect(path)
        empty = check_format(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        # On macOS, a plain fsync stops short of the disk.
        db.execute("PRAGMA fullfsync = ON")
        # The size is in KiB. Play touches few pages, and the bridge idles beside Foundry all evening.
        db.execute("PRAGMA cache_size = -256")
        if empty:
            db.executescript(SCHEMA)
    except sqlite3.Error as error:
        raise unreadable(path, error) from None
    except OSError as error:
        raise UserError(f"Cannot use the data folder {folder}: {error.strerror}.") from None
    return db


def open_for_reading(path: Path) -> sqlite3.Connection | None:
    """Opens the journal read-only, whether or not a bridge is running. Returns None if nothing is recorded yet.

    Read it in short statements: the bridge cannot make its file whole while one is under way.
    """
    _require_recent_sqlite()
    path = path.absolute()
    if not path.exists():
        return None
    try:
        db = _open_alone(path) if _has_stale_log(path) else _open_with_log(path)
        if check_format(db, path):
            db.close()
            return None
    except sqlite3.Error as error:
        raise unreadable(path, error) from None
    return db


def address(path: PurePath) -> str:
    """Turns an absolute path into SQLite's URI, in which a network share's server is part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _open_alone(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{address(path)}?immutable=1", uri=True)


def _open_with_log(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(f"{address(path)}?mode=ro", uri=True)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        db.close()
        if not error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR_SHM")):
            raise
        # SQLite cannot make its shared files here, so no bridge runs here either, and no lock is needed.
        if not write_ahead.log_of(path).exists():
            return _open_alone(path)
        db = sqlite3.connect(f"{address(path)}?mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none", uri=True)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _has_stale_log(path: Path) -> bool:
    """Returns whether another file, such as a backup, has taken the place of the one that the log was written for."""
    log_file = write_ahead.log_of(path)
    if not (tokens := write_ahead.tokens_in(log_file)):
        return False
    try:
        with closing(_open_alone(path.absolute())) as db:
            token = write_ahead.token_of(db)
    except sqlite3.Error:
        # It was cut off in the midst of a checkpoint, which its log will finish.
        return False
    # A running bridge may have made new seals meanwhile.
    return token not in tokens and tokens == write_ahead.tokens_in(log_file)


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UserError(
            f"Winded needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, and this Python has"
            f" {sqlite3.sqlite_version}. Install it again with `uv tool install --managed-python --reinstall .`"
        )


def unreadable(path: Path, error: sqlite3.Error) -> UserError:
    return UserError(trouble(path, error))


def trouble(path: Path, error: sqlite3.Error) -> str:
    """Says what is wrong, and what to do about it."""
    # SQLite's module reports the machine's failures as OperationalError, and a damaged file as its base class.
    advice = (
        "Check that the disk has room and that the folder can be written to."
        if isinstance(error, sqlite3.OperationalError)
        else "If it is damaged, restore a backup or move it away to start afresh."
    )
    return f"Cannot use the journal {path}: {error}. It is left as it is. {advice}"


def check_format(db: sqlite3.Connection, path: Path) -> bool:
    """Refuses a file that this release must not touch. Returns whether it is still empty."""
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise ForeignFileError(f"{path} is not a Winded journal. It is left as it is; choose another --data-dir.")
    if version > FORMAT_VERSION:
        raise NewerJournalError(f"{path} was written by a newer Winded (format {version}). Update Winded to use it.")
    return not tables
