"""What taking back hours may say of an event that stays. Each is the total of a verdict, keyed by actor and purpose."""

from winded_rules.events import RulingKey

# How many seconds of the actor's rest the clock has been turned back over.
CUT_SHORT = "cut_short"
# The earliest time that may key the actor's dice in that event.
KEEP_DICE = "keep_dice"


def combined(key: RulingKey, earlier: float | None, number: int) -> float:
    """Cuts add up, the latest word on dice stands, and of two times that the clock went back to, the earlier."""
    if earlier is None or key[1] == KEEP_DICE:
        return number
    return earlier + number if key[1] == CUT_SHORT else min(earlier, number)
