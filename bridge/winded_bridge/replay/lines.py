"""Reads the lines of a session file in bounded memory. Only what a recording adds to a line may be very long."""

import re
from collections.abc import Generator
from functools import partial
from typing import TextIO

from msgspec import Raw

from winded_bridge.errors import UserError

# The limits are in characters. The bridge takes no event that is near this one.
MAX_LINE = 2_000_000
# A longer outcome is passed over, and its event replays unchecked.
MAX_WITH_OUTCOME = 20_000_000
MAX_WITH_STATE = 100_000_000

# These find the outcome and the state in a line that `winded export` has written.
_OUTCOME = ',"outcome":{"text":'
_STATE = re.compile(r'"rules_version":\d+,"state":\{')
UNREAD_OUTCOME = Raw(b"null")


def bounded_lines(file: TextIO, name: str) -> Generator[str, None, None]:
    try:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
            yield line if len(line) <= MAX_LINE else _long_line(file, line, f"{name}, line {number}")
    except OSError as error:
        raise unreadable(name, error) from None


def unreadable(name: str, error: OSError) -> UserError:
    return UserError(f"Cannot read {name}: {error.strerror}.")


def _goes_on(text: str, limit: int) -> bool:
    return len(text) > limit and not text.endswith("\n")


def _long_line(file: TextIO, start: str, where: str) -> str:
    if not _goes_on(start, MAX_LINE):
        return start
    event, has_outcome, _ = start.partition(_OUTCOME)
    limit = MAX_WITH_OUTCOME if has_outcome else MAX_WITH_STATE if _STATE.search(start) else MAX_LINE
    line = start + file.readline(limit - MAX_LINE)
    if not _goes_on(line, limit):
        return line
    if not has_outcome:
        raise UserError(f"{where}: The line is longer than the limit of {limit:,} characters.")
    while line and not line.endswith("\n"):
        line = file.readline(MAX_LINE)
    return f'{event},"outcome":{bytes(UNREAD_OUTCOME).decode()}}}\n'
