"""Keeps a what-if on the road that the table took. Under other rules a day would halt where nobody has answered."""

from msgspec.structs import replace

from winded_rules import Event, Timeline
from winded_rules.events import GoOn, Roll
from winded_rules.history.entry import Adjustment
from winded_rules.history.travel import marched_until_halt
from winded_rules.records.travel import TravelDay
from winded_rules.travel.road import LEFT, PLAYED_TO


def following(played: TravelDay, event: Event, what_if: Timeline) -> tuple[Event, tuple[Adjustment, ...]]:
    """`event` has left the table's day as `played`. Returns the event and the adjustments that do the same here."""
    day = what_if.state.clock.day
    halt = day.halt.id if day and day.halt else None
    if type(event) is GoOn:
        event = replace(event, question=halt)
    elif type(event) is Roll:
        actor = what_if.state.actors.get(event.actor)
        if not actor or not actor.waiting_roll or event.question not in (None, actor.waiting_roll.id):
            event = GoOn("go", halt, id=event.id, harmless=event.harmless)
    seq = what_if.seq + 1
    left = ((seq, (key, LEFT, 0), 1) for key in played.left_behind)
    return event, ((seq, PLAYED_TO, marched_until_halt(played)), *left)
