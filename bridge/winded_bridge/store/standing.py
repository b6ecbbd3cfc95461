"""What the journal remembers of the saves in its Foundry world."""

import sqlite3
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from winded_bridge.store.world_rows import WorldRows
from winded_rules.events import AdoptionCause

KIND = "save"
T = TypeVar("T")


class Adoption(Struct, frozen=True):
    """What the GM has yet to be told of the latest adoption."""

    cause: AdoptionCause
    # Whether it set a campaign aside, which the GM may have instead.
    offer: bool


class Line(Struct, frozen=True):
    """The events since the latest adoption. Those before it are history, and no part of the state."""

    # Random, so that no other journal has it. Empty until a client has spoken of saves.
    id: str = ""
    first_seq: int = 0
    # The ids that the adopted save had counted.
    counted: frozenset[str] = frozenset()
    untold: Adoption | None = None
    # The chat time up to which cards were read before this journal could know of them. None until a driver says.
    read: float | None = None


class Overtaken(Struct, frozen=True):
    """Up to this time another client has driven. It is told again, as its `welcome` may be lost."""

    client: str = ""
    until: float = 0


class Stored(Struct, frozen=True):
    """The latest save that the world is known to have stored."""

    stamp: str | None
    # A save of this journal's that is older than this entry comes from a backup.
    seq: int


class Standing:
    """Nothing here commits."""

    def __init__(self, rows: WorldRows) -> None:
        self._rows = rows
        self.line = self._read("line", Line) or Line()
        self.stored = self._read("stored", Stored)
        self.overtaken = self._read("overtaken", Overtaken) or Overtaken()

    def set_line(self, line: Line) -> None:
        self._write("line", line)
        self.line = line

    def set_stored(self, stored: Stored) -> None:
        self._write("stored", stored)
        self.stored = stored

    def set_overtaken(self, overtaken: Overtaken) -> None:
        self._write("overtaken", overtaken)
        self.overtaken = overtaken

    def kept(self, name: Literal["origin", "set_aside"]) -> str | None:
        """`origin` is the campaign as it stood when the world had no save; `set_aside`, before the latest adoption."""
        return self._read(name, str)

    def keep(self, name: Literal["origin", "set_aside"], save: str) -> None:
        self._write(name, save)

    def _read(self, name: str, kind: type[T]) -> T | None:
        value = self._rows.piece(KIND, name)
        try:
            return msgspec.json.decode(value, type=kind) if value else None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise sqlite3.DatabaseError(f"its record of the world's save is damaged ({error})") from None

    def _write(self, name: str, value: object) -> None:
        self._rows.write({(KIND, name): msgspec.json.encode(value)})
