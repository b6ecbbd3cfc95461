"""The journal in a worker. SQLite sees an ordinary file, whose changes the worker stores whole or not at all."""

import sqlite3
from contextlib import closing
from pathlib import Path

from winded_bridge.store import journal
from winded_rules.words import say

# The page puts this into words: see `foundry-module/scripts/built-in/failure.mjs`.
Failure = dict[str, str]


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Creates the tables in an empty file. Raises what `check_format` does, or `sqlite3.Error`."""
    db = sqlite3.connect(path)
    # Nothing else has this file open. It also lets SQLite open a journal of `winded serve`, which expects a log.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    empty = journal.check_format(db, path)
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
    return say(
        "Cannot use the history in this browser: {error}. If that goes on, restore a backup or erase the history.",
        error=str(error),
    )


def failure(kind: str, detail: object = "") -> Failure:
    return {"kind": kind, "detail": str(detail)}


def fault_of_backup(path: Path, world_id: str) -> Failure | None:
    """Says why the file must not take the place of this world's journal, if there is a reason."""
    try:
        with closing(open_for_reading(path)) as db:
            if journal.check_format(db, path):
                return failure("NoBackup")
            # SQLite does not notice that the end of the last page is missing.
            is_cut_short = path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]
            if is_cut_short or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return failure("DamagedBackup")
            titles = dict(db.execute("SELECT id, title FROM worlds ORDER BY number"))
    except journal.ForeignFileError:
        return failure("NoBackup")
    except journal.NewerJournalError:
        return failure("NewerBackup")
    except sqlite3.Error as error:
        return failure("NoBackup" if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB else "DamagedBackup")
    if world_id in titles:
        return None
    return failure("OtherWorld", titles.popitem()[1]) if titles else failure("NoBackup")
