"""The journal's file: its format, and opening it without ever harming it."""

import sqlite3
from pathlib import Path

from winded_bridge.errors import UserError

FILE_NAME = "journal.sqlite3"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"Wind")

# An event's `position` is its world's number times this, plus its `seq`: a session's events then lie side by
# side in the table, and a commit has no second index to write.
WORLD_STRIDE = 2**40

_SCHEMA = f"""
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


def open_for_writing(folder: Path) -> sqlite3.Connection:
    """Opens the folder's journal, creating it if there is none. The caller holds the folder's lock."""
    path = folder / FILE_NAME
    try:
        db = sqlite3.connect(path)
        empty = _check_format(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        # In KiB. Play touches few pages, and the bridge idles beside Foundry all evening.
        db.execute("PRAGMA cache_size = -512")
        if empty:
            db.executescript(_SCHEMA)
    except sqlite3.Error as error:
        raise unreadable(path, error) from None
    return db


def open_for_reading(folder: Path) -> sqlite3.Connection | None:
    """Opens the journal read-only, whether or not a bridge is running. None if nothing is recorded yet."""
    path = folder / FILE_NAME
    if not path.exists():
        return None
    try:
        db = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
        if _check_format(db, path):
            db.close()
            return None
    except sqlite3.Error as error:
        raise unreadable(path, error) from None
    return db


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


def _check_format(db: sqlite3.Connection, path: Path) -> bool:
    """Refuses a file that this release must not touch. Returns whether it is still empty."""
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise UserError(f"{path} is not a Winded journal. It is left as it is; choose another --data-dir.")
    if version > FORMAT_VERSION:
        raise UserError(f"{path} was written by a newer Winded (format {version}). Update Winded to use it.")
    return not tables
