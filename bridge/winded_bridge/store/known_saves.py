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
    """The GM has yet to be told this about the latest adoption."""

    cause: AdoptionCause
    # This is true if the adoption set a campaign aside, which the GM may choose instead.
    offer: bool


class Branch(Struct, frozen=True):
    """A branch is the events since the latest adoption.

    The protocol calls it a `line`. Earlier events stay in the journal, but are no part of the state.
    """

    # The id is random, so that no other journal has it. It is empty until a client that keeps saves connects.
    id: str = ""
    first_seq: int = 0
    # These are the ids of the events that the adopted save had counted.
    counted: frozenset[str] = frozenset()
    unreported: Adoption | None = field(default=None, name="untold")
    # Cards up to this chat time were read before this journal could know of them. It is None until a driver reports it.
    read: float | None = None
    # This is the stamp of the adopted save, or of the earlier one that it followed with no play.
    follows: str | None = None

    @property
    def known_since(self) -> float:
        """This journal knows what every card after this chat time has counted as."""
        return self.read or 0


class Takeover(Struct, frozen=True):
    """Another client drove until this `client` took over. It is stored, as the `welcome` that says so may be lost."""

    client: str = ""
    until: float = 0


class StoredSave(Struct, frozen=True):
    """This names the latest save that the world is known to have stored."""

    stamp: str | None
    # If one of this journal's saves is older than this event, the world has been restored from a backup.
    seq: int


class KnownSaves:
    """Reads and writes the journal's notes on the world's saves. The caller commits."""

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
        """`origin` is the campaign before the world had a save.

        `set_aside` is the campaign before the latest adoption.
        """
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
