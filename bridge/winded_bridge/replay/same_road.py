"""Keeps a what-if on the road that the table took. Under other rules a day would halt where nobody has answered."""

from collections.abc import Iterator

from msgspec.structs import replace

from winded_rules import Dice, Event, Timeline
from winded_rules.events import GoOn, Roll
from winded_rules.history.entry import Adjustment
from winded_rules.history.travel import LEGS, marched_until_halt, route_of
from winded_rules.records.travel import TravelDay
from winded_rules.time.adjustments import LEFT_BEHIND
from winded_rules.travel.road import NOT_PLAYED, PLAYED_TO, WAITED_TO


class SameRoad:
    def __init__(self, table: Timeline, what_if: Timeline) -> None:
        self._table, self._what_if = table, what_if
        # For each leg within reach, this gives its `seq` in the what-if by its `seq` at the table.
        self._legs: dict[int, int] = {}

    def following(self, event: Event, day_before: TravelDay | None) -> tuple[Event, tuple[Adjustment, ...]]:
        """The table has just played `event`. Returns the event and the adjustments that do the same in the what-if."""
        day = self._table.state.clock.day
        if day is day_before:
            return event, ()
        self._legs = {key: seq for key, seq in self._legs.items() if self._table.reaches(key)}
        if type(event) not in LEGS or event.amends or day is None:
            return event, tuple(self._as_the_past_now_stands())
        seq = self._legs[self._table.seq] = self._what_if.seq + 1
        return self._as_answer(event), tuple(_to_reach(day, seq))

    def leave_out(self) -> None:
        """The what-if has refused the table's latest event."""
        self._legs.pop(self._table.seq, None)

    def _as_answer(self, event: Event) -> Event:
        if type(event) is GoOn:
            return replace(event, question=None)
        if type(event) is Roll:
            actor = self._what_if.state.actors.get(event.actor)
            if not actor or not actor.waiting_roll or event.question not in (None, actor.waiting_roll.id):
                return GoOn("go", id=event.id, harmless=event.harmless)
        return event

    def _as_the_past_now_stands(self) -> Iterator[Adjustment]:
        """An undo or an overruling may have moved the table's halts."""
        if not self._legs:
            return
        state, entries = self._table.before(min(self._legs))
        # The table's dice take notes, which a dry run must not add to.
        state.dice = Dice(state.seed)
        days = route_of(state, entries).legs
        for key, seq in self._legs.items():
            yield from _to_reach(days[key], seq) if key in days else [(seq, PLAYED_TO, NOT_PLAYED)]


def _to_reach(day: TravelDay, seq: int) -> Iterator[Adjustment]:
    yield seq, PLAYED_TO, marched_until_halt(day)
    yield seq, WAITED_TO, day.waited
    yield from ((seq, (key, LEFT_BEHIND, 0), key in day.left_behind) for key in day.plan.actors)
