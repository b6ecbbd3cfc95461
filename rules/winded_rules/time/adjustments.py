"""Taking back hours can adjust an event that stays. Each adjustment is stored as the total of a verdict."""

from winded_rules.events import RulingKey

# This says how many seconds of the actor's rest are left, after the clock was turned back into it.
REST_LEFT = "rest_left"
# This gives the earliest time that may key the actor's dice in that event.
KEEP_DICE = "keep_dice"


def combined(key: RulingKey, earlier: float | None, number: int) -> float:
    """Combines two adjustments. For dice the later one counts, and for a rest the shorter length."""
    return number if earlier is None or key[1] == KEEP_DICE else min(earlier, number)
