"""The bars in which the report draws the spread of a peak."""

from math import ceil
from typing import NamedTuple

from winded_bridge.odds.chance import Spread
from winded_rules import Meter

MOST_BINS = 21
MOST_TICKS = 10


class Bin(NamedTuple):
    label: str
    tick: str
    share: float
    # This says whether the session's own peak lies in the bin.
    played: bool


def bins(played: Meter, spread: Spread) -> list[Bin]:
    """Divides the whole track into bins, so that all actors' bars line up."""
    top = int(max(played.max, spread.max))
    width = max(1, ceil(top / (MOST_BINS - 1)))
    lows = range(0, top + 1, width)
    stride = 1 if len(lows) <= MOST_TICKS else 5
    return [
        Bin(
            " to ".join(str(played.shown(end)) for end in dict.fromkeys((low, min(top, low + width - 1)))),
            "" if index % stride else str(played.shown(low)),
            sum(share for value, share in spread.shares.items() if low <= value < low + width),
            low <= played.value < low + width,
        )
        for index, low in enumerate(lows)
    ]
