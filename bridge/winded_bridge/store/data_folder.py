"""The bridge's data folder: its lock, its pairing key and its journal."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from winded_bridge.errors import UserError
from winded_bridge.store import journal
from winded_bridge.store.write_ahead import WriteAheadLog

_HOLD = "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"


@contextmanager
def claimed(folder: Path) -> Iterator[tuple[sqlite3.Connection, WriteAheadLog]]:
    """Keeps the folder for this process alone, and gives its journal."""
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite's lock works on every system, and ends with the process.
            stack.enter_context(closing(sqlite3.connect(folder / "lock", timeout=0))).executescript(_HOLD)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UserError(f"Another Winded bridge is already running on {folder}. Use that one.") from None
            raise UserError(f"Cannot use the data folder {folder}: {error}.") from None
        except OSError as error:
            raise UserError(f"Cannot use the data folder {folder}: {error.strerror}.") from None
        db = stack.enter_context(closing(journal.open_for_writing(folder)))
        try:
            write_ahead = WriteAheadLog(db)
        except sqlite3.Error as error:
            raise journal.unreadable(folder / journal.FILE_NAME, error) from None
        yield db, write_ahead
        # Closing would not move the log into the file while a reader is open. If this fails, the log still holds
        # everything.
        with suppress(sqlite3.Error):
            if write_ahead.pending:
                write_ahead.move()


def pairing_key(folder: Path) -> str:
    """Returns the folder's key, which is made on first use and is readable by this user alone."""
    path = folder / "key"
    try:
        path.touch(mode=0o600)
        key = path.read_text(encoding="utf-8-sig").strip()
        if not key:
            key = new_key()
            path.write_text(key + "\n", encoding="utf-8")
    except (OSError, UnicodeError) as error:
        raise UserError(f"Cannot use the key file {path}: {error}. Delete it to get a new key.") from None
    return key


def new_key() -> str:
    """Makes a key of letters and digits alone, so that a double click selects all of it."""
    return secrets.token_hex(16)
