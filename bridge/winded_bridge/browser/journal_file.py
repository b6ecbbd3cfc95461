"""The journal in a worker. SQLite sees an ordinary file, whose changes the worker stores whole or not at all."""

import sqlite3
from contextlib import closing
from pathlib import Path

from winded_bridge.errors import UserError
from winded_bridge.store import journal

MAX_TITLES_SHOWN = 3


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Creates the tables in an empty file. Raises `UserError` or `sqlite3.Error`."""
    db = sqlite3.connect(path)
    # Nothing else has this file open. It also lets SQLite open a journal of `winded serve`, which expects a log.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    empty = journal.check_format(db, "The history in this browser")
    # IndexedDB's transaction makes a commit whole and lasting, so SQLite need only be able to roll back.
    db.execute("PRAGMA journal_mode = MEMORY")
    db.execute("PRAGMA synchronous = OFF")
    if empty:
        db.executescript(journal.SCHEMA)
    return db


def open_for_reading(path: Path) -> sqlite3.Connection:
    """The job worker sees the file as it was when the job began, so SQLite need not look out for changes."""
    return sqlite3.connect(f"file:{path}?immutable=1", uri=True)


def trouble(_path: Path, error: sqlite3.Error) -> str:
    return f"Cannot use the history in this browser: {error}. If that goes on, restore a backup or erase the history."


def fault_of_backup(path: Path, world_id: str) -> str | None:
    """Says why the file must not take the place of this world's journal, if there is a reason."""
    try:
        with closing(open_for_reading(path)) as db:
            if journal.check_format(db, "That file"):
                return "That file is empty."
            # SQLite does not notice that the end of the last page is missing.
            is_cut_short = path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]
            if is_cut_short or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return "That backup is damaged."
            titles = dict(db.execute("SELECT id, title FROM worlds"))
    except UserError as error:
        return str(error)
    except sqlite3.Error as error:
        is_foreign = error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
        return "That file is not a backup of Winded's history." if is_foreign else f"That backup is damaged: {error}."
    if world_id in titles:
        return None
    others = ", ".join(f"“{title}”" for title in list(titles.values())[:MAX_TITLES_SHOWN])
    return "That backup has no history of this world." + (f" It was made in {others}." if others else "")
