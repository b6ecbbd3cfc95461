"""Compares places in a combat's order of turns. It is pure, and `trackers.py` records the turns."""

from collections.abc import Sequence
from typing import NamedTuple

# An order lists whose each of the tracker's turns is.
Order = Sequence[str | None]


class Place(NamedTuple):
    round: int
    actor: str | None
    # This is the tracker's index, if it is known. It tells a boss's second turn from its first.
    turn: int | None = None

    def is_same_turn(self, other: "Place") -> bool:
        return (self.round, self.actor) == (other.round, other.actor)

    def slot(self, order: Order) -> int:
        """Returns the index of this turn in the order, or -1 if nobody in the order is up."""
        if self.turn is not None and self.turn < len(order) and order[self.turn] == self.actor:
            return self.turn
        return order.index(self.actor) if self.actor and self.actor in order else -1

    def is_earlier(self, other: "Place", order: Order | None) -> bool:
        """Without an `order`, only the rounds are compared."""
        if self.round != other.round or order is None:
            return self.round < other.round
        return self.slot(order) < other.slot(order)


def turns_between(start: Place, goal: Place, order: Order, combatants: Sequence[str], most: int) -> list[Place]:
    """Returns every turn on the way, if there are no more than `most`, and otherwise those that no tracker shows.

    Those who fight without a place in the order, such as summons, have their turns as the round ends.
    """
    if not start.round:
        return []
    listed = set(order)
    followers = [actor for actor in combatants if actor not in listed]
    slots = [*order, *followers]
    first, last = start.slot(slots), goal.slot(slots)
    steps = (goal.round - start.round) * len(slots) + last - first
    if last < 0 or steps > most:
        return [Place(start.round, actor) for actor in followers] if goal.round > start.round else []
    passed = (divmod(slot, len(slots)) for slot in range(first + 1, first + steps))
    return [Place(start.round + rounds, slots[turn], turn) for rounds, turn in passed]
