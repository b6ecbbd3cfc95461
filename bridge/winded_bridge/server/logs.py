"""Readable logs on standard error. A terminal that takes no output, as after a click in it, holds up no play."""

import logging
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

from winded_bridge.terminal import plain

# A blocked terminal loses any lines beyond this many.
MAX_WAITING_LINES = 1_000

# Whatever a running server prints is submitted here. Python waits for it on exit, once the journal is closed.
printer = ThreadPoolExecutor(max_workers=1)


class _PrinterHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._room = threading.Semaphore(MAX_WAITING_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        # Play goes on even if a line cannot be formatted or written.
        with suppress(Exception):
            line = self.format(record)
            if self._room.acquire(blocking=False):
                printer.submit(self._print, line)

    def _print(self, line: str) -> None:
        self._room.release()
        sys.stderr.write(f"{line}\n")


def configure() -> None:
    handler = _PrinterHandler()
    processors: list[Processor] = [
        structlog.stdlib.ExtraAdder(),
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False),
        _escape_for_terminal,
        # A plain traceback shows no local variables, one of which could be the key.
        structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback),
    ]
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[structlog.processors.add_log_level], processors=processors
        )
    )
    # The root logger also takes libraries' logs and warnings, which would otherwise go straight to the terminal.
    logging.getLogger().addHandler(handler)
    logging.captureWarnings(True)
    logging.getLogger("winded_bridge").setLevel(logging.INFO)
    # Any web page or port scanner can cause a failed handshake, and a GM can do nothing about one.
    logging.getLogger("websockets.server").addFilter(_is_not_a_handshake)


def _is_not_a_handshake(record: logging.LogRecord) -> bool:
    return "handshake" not in str(record.msg) and "keepalive" not in str(record.msg)


def _escape_for_terminal(_logger: Any, _method: str, event: EventDict) -> EventDict:
    return {key: plain(value) if isinstance(value, str) else value for key, value in event.items()}
