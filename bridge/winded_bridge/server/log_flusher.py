"""Moves SQLite's log into the journal's file, so that a copy of that file is a backup. It never delays a reply."""

import asyncio
import logging
import sqlite3
import time

from winded_bridge.store.write_ahead import WriteAheadLog

EVERY_SECONDS = 1
# Only a flood of events makes this many changes in a second. The limit keeps the log to some 15 MB.
MOST_CHANGES = 1_500
FAILURES_BEFORE_WARNING = 5

log = logging.getLogger(__name__)


class LogFlusher:
    def __init__(self, write_ahead: WriteAheadLog) -> None:
        self._write_ahead = write_ahead
        self._timer: asyncio.TimerHandle | None = None
        self._last_at = time.monotonic() - EVERY_SECONDS
        self._failures = 0

    def schedule(self) -> None:
        """Call this after anything that may have committed."""
        pending = self._write_ahead.pending
        if pending >= MOST_CHANGES and not self._failures:
            self._run_in(0)
        elif pending and not self._timer:
            self._run_in(self._last_at + EVERY_SECONDS - time.monotonic())

    def _run_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._run)

    def _run(self) -> None:
        try:
            trouble = None if self._write_ahead.move() else "another program is reading it"
        except sqlite3.Error as error:
            trouble = str(error)
        self._failures = self._failures + 1 if trouble else 0
        if self._failures == FAILURES_BEFORE_WARNING:
            log.warning("play is stored, but a copy of the journal alone would lack some", extra={"reason": trouble})
        self._timer, self._last_at = None, time.monotonic()
        self.schedule()
