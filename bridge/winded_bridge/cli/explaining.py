"""Turns the file system's refusal into one line for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from winded_bridge.errors import UserError


@contextmanager
def explaining(task: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise UserError(f"Could not {task}: {error.strerror or error}{where}.") from error
