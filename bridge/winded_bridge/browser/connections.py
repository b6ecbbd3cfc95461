"""Carries frames between the worker's JavaScript and the core. It decides nothing about play.

Each method returns what the page must do, as the `Action`s of `foundry-module/scripts/built-in/built-in.d.ts`.
The worker passes those on once all that has been written to the journal's file is stored.
"""

import sqlite3
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

from winded_bridge.browser import journal_file
from winded_bridge.browser.nesting import without_deep_parts
from winded_bridge.errors import UserError
from winded_bridge.live import slow_work
from winded_bridge.live.actions import Action, Close, Drop, Job, Send
from winded_bridge.live.bridge import Bridge
from winded_bridge.live.messages import CloseCode
from winded_bridge.store import journal
from winded_bridge.store.recordings import Recordings
from winded_rules import all_rule_sets

# Only this browser's own tabs can reach the worker, so there is no pairing.
NO_KEY = ""

Orders = list[dict[str, Any]]


class Connections:
    def __init__(self, path: str) -> None:
        self._peers: set[str] = set()
        self._jobs: dict[int, Job] = {}
        self._job_numbers = count()
        # If the journal cannot be opened, this says why, and the worker calls no method.
        self.failure: journal_file.Failure | None = None
        recordings = Recordings(Path(path), journal_file.open_for_reading, journal_file.trouble)
        try:
            self._bridge = Bridge(journal_file.open_for_writing(recordings.path), recordings, NO_KEY, all_rule_sets())
        except journal.NewerJournalError:
            self.failure = journal_file.failure("NewerStorage")
        except (journal.ForeignFileError, sqlite3.Error):
            self.failure = journal_file.failure("Damaged")

    def connect(self, peer: str) -> Orders:
        """A tab may ask twice, when it cannot know whether it was heard."""
        if peer in self._peers:
            return []
        self._peers.add(peer)
        return [{"type": "open", "peer": peer}, *self._orders(self._bridge.connect(peer))]

    def receive(self, peer: str, frame: str) -> Orders:
        # Half of a character becomes bytes that are no UTF-8, which the core refuses.
        return self._orders(self._bridge.receive(peer, without_deep_parts(frame).encode(errors="surrogatepass")))

    def disconnect(self, peer: str) -> Orders:
        self._peers.discard(peer)
        return self._orders(self._bridge.disconnect(peer))

    def finish(self, number: int, outcome: Any) -> Orders:
        """`outcome` is the job worker's array of bytes."""
        return self._answer(number, lambda: slow_work.unpack(outcome.to_bytes()))

    def abandon(self, number: int, reason: str) -> Orders:
        """The job's worker could not start, or has crashed."""

        def refuse() -> NoReturn:
            raise UserError(reason)

        return self._answer(number, refuse)

    def _answer(self, number: int, worked_out: Callable[[], Any]) -> Orders:
        return self._orders(self._bridge.finish(self._jobs.pop(number), worked_out))

    def _orders(self, actions: list[Action]) -> Orders:
        return [order for action in actions for order in self._translate(action)]

    def _translate(self, action: Action) -> Iterator[dict[str, Any]]:
        match action:
            case Send():
                text = action.frame.decode()
                yield from ({"type": "message", "peer": peer, "data": text} for peer in action.to)
            case Close():
                yield {"type": "close", "peer": action.peer, "code": action.code.value, "reason": action.reason}
            case Drop():
                yield {"type": "close", "peer": action.peer, "code": CloseCode.TRY_AGAIN.value, "reason": ""}
            case Job():
                self._jobs[number := next(self._job_numbers)] = action
                yield {"type": "job", "number": number, "work": slow_work.pack(action.answer.work)}
