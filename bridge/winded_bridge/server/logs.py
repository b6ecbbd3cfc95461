"""Readable logs on standard error."""

import logging
from typing import Any

import structlog
from structlog.typing import EventDict

from winded_bridge.terminal import plain


def configure() -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False),
            _defuse,
            # A plain traceback shows no local variables, one of which could be the key.
            structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback),
        ],
        # Through `logging`, a line that cannot be written is dropped, and fails no event.
        logger_factory=lambda: logging.getLogger("winded"),
    )
    logging.basicConfig(format="%(message)s")
    logging.getLogger("winded").setLevel(logging.INFO)
    # Any web page or port scanner can cause a failed handshake, and a GM can do nothing about one.
    logging.getLogger("websockets.server").addFilter(_is_not_a_handshake)


def _is_not_a_handshake(record: logging.LogRecord) -> bool:
    return "handshake" not in str(record.msg) and "keepalive" not in str(record.msg)


def _defuse(_logger: Any, _method: str, event: EventDict) -> EventDict:
    return {key: plain(value) if isinstance(value, str) else value for key, value in event.items()}
