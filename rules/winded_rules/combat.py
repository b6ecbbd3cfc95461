"""Where a combat stands."""

from typing import Literal

from msgspec import Struct

# A round, and whose turn it is.
Position = tuple[int, str | None]
# How a `turn` moves its combat. advance: ends turns and rounds. place: only moves. stay: only updates the list.
Motion = Literal["advance", "place", "stay"]


class Combat(Struct, frozen=True, forbid_unknown_fields=True):
    round: int
    actor: str | None
    combatants: tuple[str, ...]
    # The highest round that has ended: no round ends twice.
    ended: int = 0
