"""What a session cost one actor."""

from msgspec import Struct

from winded_bridge.replay.changes import Change
from winded_rules import Condition, Meter
from winded_rules.time.stretches import COLLAPSED


class Tally(Struct):
    final: Condition
    name: str = ""
    # This is the name, made unique.
    label: str = ""
    # This holds each track at its highest, by rule set.
    peaks: dict[str, Meter] = {}
    rounds_unconscious: int = 0
    # This is how long it lay out after collapsing on a march.
    seconds_collapsed: int = 0
    # This is the damage taken in this session, whereas a condition's is a running total.
    damage: int = 0

    @classmethod
    def starting_at(cls, condition: Condition) -> "Tally":
        return cls(condition, peaks={meter.rule: meter for meter in condition["tracks"]})

    def add(self, change: Change) -> None:
        self.final = change.now
        self.damage += change.now["damage"] - change.was["damage"]
        self.seconds_collapsed += sum(notice.values["out"] for notice in change.notices if notice.key == COLLAPSED.key)

    def endings(self) -> list[tuple[Meter, Meter | None]]:
        """Pairs each track's peak with how it ends, which is None if its rule set is no longer in force."""
        final = {meter.rule: meter for meter in self.final["tracks"]}
        return [(peak, final.get(rule)) for rule, peak in self.peaks.items()]

    def note_peak(self, meter: Meter) -> None:
        if meter.rule not in self.peaks or meter.value > self.peaks[meter.rule].value:
            self.peaks[meter.rule] = meter
