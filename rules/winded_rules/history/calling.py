"""The GM's call of a roll is a fact that comes late. It counts where the roll fell due, and what followed runs again.

So any recovery that came in between relieves it. A roll that undo no longer reaches counts when it is called.
"""

from winded_rules.core import house_calls
from winded_rules.events import Call, Event
from winded_rules.history.entry import Entry
from winded_rules.history.late import in_run_order
from winded_rules.history.travel import hold_route
from winded_rules.history.window import Window
from winded_rules.notices import Remark
from winded_rules.records.house import DueCall


def plan_call(window: Window, entry: Entry[Event], event: Call) -> list[Remark]:
    """Gives the entry a verdict for each roll that it calls within reach. Returns what to tell of those."""
    actor = window.state.actors.get(event.actor)
    if not actor or not (first := house_calls.awaited(actor, event.question)):
        return []
    due: dict[str, list[tuple[Entry[Event], DueCall]]] = {}
    for earlier in in_run_order(window.since(window.oldest)):
        for roll in earlier.calls:
            due.setdefault(roll.run, []).append((earlier, roll))
    remarks, causes = [], []
    for call in actor.calls if event.every else (first,):
        waiting = call.rolls - call.called
        # A run's first rolls may be out of reach.
        rolls = due.get(call.run, [])[-waiting:]
        if call is first and len(rolls) == waiting:
            entry.adjustments += ((entry.seq, house_calls.COUNTED_EARLIER, 1),)
        for cause, roll in rolls if event.every else rolls[: len(rolls) == waiting]:
            entry.adjustments += ((cause.seq, roll.key, int(event.passed)),)
            remarks.append(house_calls.remark_on(window.state, actor, call, event.passed))
            causes.append(cause)
    if causes:
        earliest = min(causes, key=lambda each: each.place)
        entry.target = earliest.seq
        entry.adjustments += hold_route(window, earliest)
    return remarks
