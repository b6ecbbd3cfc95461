"""A timeline as JSON: the state before the window's first entry, and the entries."""

from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from winded_rules.config.in_force import RuleChoice
from winded_rules.config.registry import Registry
from winded_rules.core.state import StateRecord
from winded_rules.history.entry import Entry, EventT
from winded_rules.history.stepping_back import Trail
from winded_rules.history.window import Window
from winded_rules.words import encode


class Checkpoint(Struct, Generic[EventT]):
    seed: int
    house: RuleChoice
    state: StateRecord
    entries: list[Entry[EventT]]
    seq: int
    oldest: int
    trail: Trail
    unnamed: int
    inherited: int = 0


def save(window: Window, trail: Trail, unnamed: int) -> bytes:
    state, entries = window.before(0)
    # Verdicts and calls follow from the entries, and are worked out again.
    entries = [replace(entry, verdicts=None, calls=()) if entry.verdicts or entry.calls else entry for entry in entries]
    return encode(
        Checkpoint(
            state.seed,
            state.rules.choice,
            state.record(),
            entries,
            window.seq,
            window.oldest,
            trail,
            unnamed,
            state.inherited,
        )
    )


def read(registry: Registry, saved: bytes) -> Checkpoint[Any]:
    generic: Any = Checkpoint
    checkpoint: Checkpoint[Any] = msgspec.json.decode(saved, type=generic[registry.event_type])
    return checkpoint
