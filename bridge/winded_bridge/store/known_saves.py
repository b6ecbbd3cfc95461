"""What the journal remembers of the saves in its Foundry world."""

import sqlite3
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct, field

from winded_bridge.store.world_rows import WorldRows
from winded_rules.events import AdoptionCause

KIND = "save"
T = TypeVar("T")


class Adoption(Struct, frozen=True):
    """What the GM has yet to be told of the latest adoption."""

    cause: AdoptionCause
    # Whether it set a campaign aside, which the GM may have instead.
    offer: bool


class Branch(Struct, frozen=True):
    """The events since the latest adoption. Those before it are history, and no part of the state."""

    # Random, so that no other journal has it. Empty until a client has spoken of saves.
    id: str = ""
    first_seq: int = 0
    # The ids that the adopted save had counted.
    counted: frozenset[str] = frozenset()
    unreported: Adoption | None = field(default=None, name="untold")
    # The chat time up to which cards were read before this journal could know of them. None until a driver says.
    read: float | None = None

    @property
    def known_since(self) -> float:
        """This journal knows what every card after this chat time has counted as."""
        return self.read or 0


class Takeover(Struct, frozen=True):
    """Up to this time another client has driven. It is told again, as its `welcome` may be lost."""

    client: str = ""
    until: float = 0


class StoredSave(Struct, frozen=True):
    """The latest save that the world is known to have stored."""

    stamp: str | None
    # A save of this journal's that is older than this entry comes from a backup.
    seq: int


class KnownSaves:
    """Nothing here commits."""

    def __init__(self, rows: WorldRows) -> None:
        self._rows = rows
        self.branch = self._read("line", Branch) or Branch()
        self.stored = self._read("stored", StoredSave)
        self.takeover = self._read("overtaken", Takeover) or Takeover()

    def set_branch(self, branch: Branch) -> None:
        self._write("line", branch)
        self.branch = branch

    def set_stored(self, stored: StoredSave) -> None:
        self._write("stored", stored)
        self.stored = stored

    def set_takeover(self, takeover: Takeover) -> None:
        self._write("overtaken", takeover)
        self.takeover = takeover

    def kept_save(self, name: Literal["origin", "set_aside"]) -> str | None:
        """`origin` is the campaign as it stood when the world had no save; `set_aside`, before the latest adoption."""
        return self._read(name, str)

    def keep_save(self, name: Literal["origin", "set_aside"], save: str) -> None:
        self._write(name, save)

    def _read(self, name: str, kind: type[T]) -> T | None:
        value = self._rows.piece(KIND, name)
        try:
            return msgspec.json.decode(value, type=kind) if value else None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise sqlite3.DatabaseError(f"its record of the world's save is damaged ({error})") from None

    def _write(self, name: str, value: object) -> None:
        self._rows.write({(KIND, name): msgspec.json.encode(value)})
