"""Keeps a session's final events, less all that its dice decided. They are on disk, as a session may be any length."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from winded_bridge.errors import UserError
from winded_rules import Entry, Event, Registry
from winded_rules.core.context import WAITED
from winded_rules.core.house_effects import SAVE_PURPOSE
from winded_rules.events import NO_OUTCOME, Explain, Overrule, Undo

BATCH_ENTRIES = 200
LENGTH_BYTES = 8


class EventLog:
    def __init__(self, path: Path, registry: Registry) -> None:
        self.path = path
        self.length = 0
        self._registry = registry
        self._batch: list[Entry[Event]] = []

    def add(self, entry: Entry[Event]) -> None:
        """Adds an entry that no undo can change any more."""
        if not _is_played(entry):
            return
        verdicts = {key: verdict for key, verdict in (entry.verdicts or {}).items() if self._is_no_die(key[1])}
        event = replace(entry.current, dice=(), outcome=NO_OUTCOME)
        self._batch.append(replace(entry, event=event, amended=None, verdicts=verdicts or None))
        self.length += 1
        if len(self._batch) == BATCH_ENTRIES:
            self.flush()

    def flush(self) -> None:
        packed = msgspec.msgpack.encode(self._batch)
        try:
            with self.path.open("ab") as file:
                file.write(len(packed).to_bytes(LENGTH_BYTES) + packed)
        except OSError as error:
            raise UserError(f"Cannot keep the session in {self.path.parent} for its runs: {error.strerror}.") from None
        self._batch.clear()

    def _is_no_die(self, purpose: str) -> bool:
        """Returns whether a ruling involves no die. The core rolls only for saving throws and for players."""
        name, dot, _ = purpose.partition(".")
        kind = self._registry.kind(name) if dot else None
        return purpose in kind.diceless if kind else purpose != WAITED and not purpose.startswith(SAVE_PURPOSE)


class EventLogReader:
    def __init__(self, path: Path, registry: Registry) -> None:
        self._path = path
        self._decode = msgspec.msgpack.Decoder(list[Entry[registry.event_type]]).decode  # type: ignore[name-defined]

    def batches(self) -> Iterator[list[Entry[Event]]]:
        with self._path.open("rb") as file:
            while length := int.from_bytes(file.read(LENGTH_BYTES)):
                yield self._decode(file.read(length))


def _is_played(entry: Entry[Event]) -> bool:
    kind = type(entry.event)
    # Version 0.1.0 overruled a result with a `strain` that made up for it.
    if kind in (Undo, Overrule) or entry.event.amends or (entry.event.overrules and kind is not Explain):
        return False
    return not entry.voids or entry.acts_when_void
