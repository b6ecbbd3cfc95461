"""What taking back hours may say of an event that stays. Each is the total of a verdict, keyed by actor and purpose."""

from winded_rules.events import RulingKey

# How many seconds of the actor's rest are left, now that the clock has been turned back into it.
REST_LEFT = "rest_left"
# The earliest time that may key the actor's dice in that event.
KEEP_DICE = "keep_dice"


def combined(key: RulingKey, earlier: float | None, number: int) -> float:
    """The latest word on dice stands, and of two cuts, the deeper."""
    return number if earlier is None or key[1] == KEEP_DICE else min(earlier, number)
