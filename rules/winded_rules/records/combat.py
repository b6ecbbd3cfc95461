"""Where a combat stands."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from winded_rules.events import Turn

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

    def share_list(self, turn: Turn) -> bool:
        """Whether the turn has the same list. If so it is given this very one, to save memory and comparing."""
        if turn.combatants is not self.combatants and turn.combatants == self.combatants:
            force_setattr(turn, "combatants", self.combatants)
        return turn.combatants is self.combatants
