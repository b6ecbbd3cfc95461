"""Readable logs on standard error."""

import logging
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

from winded_bridge.terminal import plain


def configure() -> None:
    handler = logging.StreamHandler()
    processors: list[Processor] = [
        structlog.stdlib.ExtraAdder(),
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False),
        _defuse,
        # A plain traceback shows no local variables, one of which could be the key.
        structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback),
    ]
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[structlog.processors.add_log_level], processors=processors
        )
    )
    # The core logs through `logging`, where a line that cannot be written is dropped and fails no event.
    ours = logging.getLogger("winded_bridge")
    ours.addHandler(handler)
    ours.setLevel(logging.INFO)
    # Any web page or port scanner can cause a failed handshake, and a GM can do nothing about one.
    logging.getLogger("websockets.server").addFilter(_is_not_a_handshake)


def _is_not_a_handshake(record: logging.LogRecord) -> bool:
    return "handshake" not in str(record.msg) and "keepalive" not in str(record.msg)


def _defuse(_logger: Any, _method: str, event: EventDict) -> EventDict:
    return {key: plain(value) if isinstance(value, str) else value for key, value in event.items()}
