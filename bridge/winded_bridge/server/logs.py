"""Readable logs on standard error. A terminal that takes no output, as after a click in it, holds up no play."""

import logging
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from winded_bridge.terminal import plain

# Past this many, a blocked terminal loses lines.
MAX_WAITING_LINES = 1_000

# Whatever a running server prints is submitted here. Python waits for it on exit, once the journal is closed.
printer = ThreadPoolExecutor(max_workers=1)


class _PrinterHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._room = threading.Semaphore(MAX_WAITING_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        # A line that cannot be made or written fails no event.
        with suppress(Exception):
            line = self.format(record)
            if self._room.acquire(blocking=False):
                printer.submit(self._print, line)

    def _print(self, line: str) -> None:
        self._room.release()
        sys.stderr.write(f"{line}\n")


class _Lines(logging.Formatter):
    """The time, the level, the message and its `extra` fields. No text of a user's can begin a line or set a color."""

    _STANDARD_FIELDS = frozenset(vars(logging.makeLogRecord({})))

    def format(self, record: logging.LogRecord) -> str:
        fields = [f"{name}={value!r}" for name, value in vars(record).items() if name not in self._STANDARD_FIELDS]
        opening = f"{self.formatTime(record, '%H:%M:%S')} [{record.levelname.lower()}]"
        traceback = self.formatException(record.exc_info).splitlines() if record.exc_info else []
        return "\n".join(map(plain, [" ".join([opening, record.getMessage(), *fields]), *traceback]))


def configure() -> None:
    handler = _PrinterHandler()
    handler.setFormatter(_Lines())
    # Libraries' logs and warnings too, which would otherwise go straight to the terminal.
    logging.getLogger().addHandler(handler)
    logging.captureWarnings(True)
    logging.getLogger("winded_bridge").setLevel(logging.INFO)
    # Any web page or port scanner can cause a failed handshake, and a GM can do nothing about one.
    logging.getLogger("websockets.server").addFilter(_is_not_a_handshake)


def _is_not_a_handshake(record: logging.LogRecord) -> bool:
    return "handshake" not in str(record.msg) and "keepalive" not in str(record.msg)
