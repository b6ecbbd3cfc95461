"""Where results go: standard output, or a file that is replaced only once its successor is whole."""

import io
import os
import secrets
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from winded_bridge.errors import UserError
from winded_bridge.store import journal

SQLITE_MAGIC = b"SQLite format 3\0"


def clean_up_on_sigterm() -> None:
    """Python's default is to die on the spot, which would leave drafts and scratch folders behind."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


@contextmanager
def standard_output() -> Iterator[TextIO]:
    """Gives standard output, and ends quietly when its reader has had enough."""
    out = sys.stdout
    if not isinstance(out, io.TextIOWrapper):
        raise UserError("Cannot write the result: standard output is closed.")
    try:
        try:
            yield out
        finally:
            out.flush()
    except OSError as error:
        # Python flushes once more on its way out, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), out.fileno())
        if not isinstance(error, BrokenPipeError):
            raise UserError(f"Cannot write the result: {error.strerror}.") from None


@contextmanager
def replacing(path: Path, data_folder: Path) -> Iterator[BinaryIO]:
    """Gives a file to write, which takes the place of `path` only if all goes well."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe can be written to, and must not be replaced.
            with path.open("wb") as device:
                yield device
            return
        target = Path(os.path.realpath(path))
        _protect_bridge_files(target, data_folder)
        if target.exists() and not os.access(target, os.W_OK):
            raise UserError(f"Cannot write {path}: it is read-only.")
        with _draft_of(target) as file:
            yield file
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def same_file(path: Path, other: Path | int) -> bool:
    """Returns whether both are one file. `other` may be a file descriptor."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(other) if isinstance(other, int) else other.stat())
    return False


def first_bytes(path: Path) -> bytes:
    """Returns the start of a readable file, and nothing for anything else."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(SQLITE_MAGIC))
    return b""


def _protect_bridge_files(target: Path, data_folder: Path) -> None:
    name = target.name.lower()
    in_data_folder = same_file(target.parent, data_folder) or (target.parent / journal.FILE_NAME).exists()
    is_journal = name.startswith(journal.FILE_NAME) or first_bytes(target) == SQLITE_MAGIC
    if is_journal or (in_data_folder and name in ("key", "lock")):
        raise UserError(f"{target} is a journal or another of the bridge's own files. Choose another name.")


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".winded-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
