"""What the runs of a forecast or of a journey's plan have made of one hero by one moment."""

from collections import Counter

from winded_bridge.odds.chance import Spread
from winded_rules import Condition, Meter


def _total_fatigue(condition: Condition) -> float:
    """Adds up how far an actor is along each of its tracks."""
    return float(sum(meter.share for meter in condition["tracks"]))


class Moment:
    """A moment is one hero at the end of one round, hour, march or night, over all the runs."""

    def __init__(self) -> None:
        self._conditions: list[Condition] = []
        self._drops = 0

    def note(self, condition: Condition, has_dropped: bool) -> None:
        self._conditions.append(condition)
        self._drops += has_dropped

    @property
    def dropped(self) -> float:
        """Gives the share of the runs in which the hero has been unconscious or dead by now."""
        return self._drops / len(self._conditions)

    def spread(self, rule: str) -> Spread:
        return Spread.of(Counter(m.value for each in self._conditions for m in each["tracks"] if m.rule == rule))

    @property
    def typical(self) -> Condition:
        """Gives the condition in the middle run.

        Unlike a median of each number, its tracks and penalties go together.
        """
        ordered = sorted(self._conditions, key=_total_fatigue)
        return ordered[(len(ordered) - 1) // 2]

    @property
    def typical_tracks(self) -> list[Meter]:
        """Gives the middle run's tracks that have any fatigue, or else its first."""
        meters: list[Meter] = self.typical["tracks"]
        return [meter for meter in meters if meter.value] or meters[:1]
