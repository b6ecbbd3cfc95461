"""Where a combat stands."""

from typing import Literal

from msgspec import Struct

# A round, and whose turn it is.
Position = tuple[int, str | None]
# A `turn` may `advance` its combat by ending turns and rounds, only `place` it, or let it `stay` with a new list.
Motion = Literal["advance", "place", "stay"]


class Combat(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    round: int
    actor: str | None
    combatants: tuple[str, ...]
    # The highest round that has ended: no round ends twice.
    ended: int = 0
