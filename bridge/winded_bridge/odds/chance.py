"""What the odds and the forecast share: each run's dice, and how a number fell over the runs."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from winded_rules import Dice
from winded_rules.core.dice import keyed_face


def dice_of_run(seed: int, run: int) -> Dice:
    """Returns a run's dice, which are the same on every machine and under all the rules that are compared."""
    return Dice(keyed_face(2**63 - 1, seed, "run", run))


class Spread(NamedTuple):
    """Says how a number fell over the runs. Eight runs in ten lie between `p10` and `p90`."""

    min: float
    p10: float
    median: float
    p90: float
    max: float
    mean: float
    # This gives the share of the runs that had each value, from the lowest up.
    shares: dict[float, float]

    @classmethod
    def of(cls, counts: Counter[float]) -> "Spread":
        runs, ordered = counts.total(), sorted(counts.items())

        def ranked(tenths: int) -> float:
            left = ceil(runs * tenths / 10)
            return next(value for value, count in ordered if (left := left - count) <= 0)

        mean = sum(value * count for value, count in ordered) / runs
        shares = {value: count / runs for value, count in ordered}
        return cls(ranked(0), ranked(1), ranked(5), ranked(9), ranked(10), mean, shares)


def percent(share: float) -> str:
    """Formats a share so that only what is certain reads 0% or 100%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"
