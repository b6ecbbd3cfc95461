"""Version 0.1.0 overruled a level with a later `strain` that took it off again. Such a level is no peak."""

from collections import Counter

from msgspec import structs

from winded_rules import Entry, Event, Meter
from winded_rules.events import Strain


class MadeUpFor:
    def __init__(self) -> None:
        # By the id of the event that they overrule, until that is settled.
        self._ahead: dict[str, list[Entry[Event]]] = {}
        # By actor and rule set, from then until they are settled themselves.
        self._due: Counter[tuple[str, str]] = Counter()
        self._counted: set[int] = set()

    def foresee(self, entry: Entry[Event]) -> None:
        """To be shown each entry as it is played."""
        event = entry.event
        if event.overrules and type(event) is Strain and event.amount < 0:
            self._ahead.setdefault(event.overrules, []).append(entry)

    def reach(self, entry: Entry[Event]) -> None:
        """To be shown each entry as it is settled."""
        if self._ahead:
            self._ahead.pop(entry.event.overrules or "", None)
            for later in self._ahead.pop(entry.event.id or "", ()):
                if not later.voids:
                    self._counted.add(later.seq)
                    self._shift(later, 1)
        if entry.seq in self._counted:
            self._counted.remove(entry.seq)
            self._shift(entry, -1)

    def less(self, actor_id: str, meter: Meter) -> Meter:
        """The meter without what is about to be taken off."""
        amount = self._due.get((actor_id, meter.rule))
        return structs.replace(meter, value=max(0, meter.value + amount)) if amount else meter

    def _shift(self, entry: Entry[Event], sign: int) -> None:
        event = entry.event
        assert isinstance(event, Strain)
        self._due[event.actor, event.rule] += sign * event.amount
