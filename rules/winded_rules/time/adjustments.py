"""Taking back hours can adjust an event that stays. Each adjustment is stored as the total of a verdict."""

from winded_rules.events import RulingKey

# This says how many seconds of the actor's rest are left, after the clock was turned back into it.
REST_LEFT = "rest_left"
# This gives the earliest time that may key the actor's dice in that event.
KEEP_DICE = "keep_dice"
# In a what-if, these say how far an event took the table's own march and its waits, and whom it left behind.
PLAYED, WAITED, LEFT_BEHIND = "played_to", "waited_to", "left_behind"
_LATER_COUNTS = frozenset((KEEP_DICE, PLAYED, WAITED, LEFT_BEHIND))


def combined(key: RulingKey, earlier: float | None, number: int) -> float:
    """Combines two adjustments. Of two that cut time short the shorter counts, and otherwise the later."""
    return number if earlier is None or key[1] in _LATER_COUNTS else min(earlier, number)
