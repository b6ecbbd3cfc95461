"""Facts that come late: an event that runs `before` an earlier one, and one that `amends` an earlier one.

Both are appended like any other entry, and have that earlier entry as their `target`. The window then runs again from
there. A late entry runs just ahead of its target, and an amendment runs as its target, with that one's id and dice.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from winded_rules.core.state import State
from winded_rules.errors import RefusedError
from winded_rules.events import Call, Clock, Event, Explain, Fate, GoOn, Overrule, Roll, Travel, Turn, Undo
from winded_rules.history.entry import Entry
from winded_rules.words import say

# These are planned against the present, so they would mean something else in the past.
_ABOUT_THE_PAST = (Undo, Overrule, Explain, Clock)


def check_late(state: State, event: Event, earlier: Entry[Event] | None) -> int:
    """Returns the `seq` of the entry that the event runs ahead of, or refuses."""
    is_later_turn = type(event) is Turn and event.combat in state.combats
    if event.amends or is_later_turn or isinstance(event, (*_ABOUT_THE_PAST, Roll, Fate, Call, Travel, GoOn)):
        raise RefusedError("That kind of event counts when it comes, so it takes no `before`.")
    if earlier is None:
        raise RefusedError(
            say("That is out of reach (`before` `{before}`): only what undo reaches can change.", before=event.before)
        )
    return earlier.place


def check_amendment(event: Event, earlier: Entry[Event] | None) -> int:
    """Returns the `seq` of the entry that is amended, or refuses."""
    if earlier is None:
        raise RefusedError(
            say("That is out of reach (`amends` `{amends}`): only what undo reaches can change.", amends=event.amends)
        )
    if isinstance(event, (*_ABOUT_THE_PAST, Call)) or not event.undoable or earlier.event.amends:
        raise RefusedError("That cannot be amended (`amends`).")
    if type(event) is not type(earlier.event):
        raise RefusedError("An amendment must have the same `type` as the event that it `amends`.")
    return earlier.seq


def place_among(earlier: Iterable[Event], event: Event, end: int) -> int:
    """Returns the index at which the event runs among earlier ones: ahead of the one that it names, or at the `end`."""
    return next((index for index, each in enumerate(earlier) if each.id == event.before), end) if event.before else end


def late_among(entries: Iterable[Entry[Event]]) -> dict[int, list[Entry[Event]]]:
    """The late entries in the order in which they run, by the entry that they run ahead of."""
    late: dict[int, list[Entry[Event]]] = {}
    for entry in entries:
        if entry.event.before:
            group = late.setdefault(entry.target, [])
            group.insert(place_among((each.event for each in group), entry.event, len(group)), entry)
    return late


def in_run_order(entries: Sequence[Entry[Event]]) -> list[Entry[Event]]:
    """A late entry is left out if it ran before the first of these."""
    late = late_among(entries)
    return [each for entry in entries if not entry.event.before for each in (*late.get(entry.seq, ()), entry)]


def amendments_among(entries: Iterable[Entry[Event]]) -> dict[int, Event]:
    """What each amended entry now runs as. The latest amendment that counts stands."""
    return {
        entry.target: replace(entry.event, id=entry.event.amends, amends=None)
        for entry in entries
        if entry.event.amends and not entry.voids
    }
