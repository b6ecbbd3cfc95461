"""Makes the journal agree with what a chat card shows now.

A card's events have its id and their type as their own id, such as `<card>:cast`. So the journal itself says what has
counted, and a refund, a lesson, a late verdict and a card that is found late are all the same comparison.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from winded_bridge.live.world import World
from winded_bridge.observing import placing
from winded_bridge.observing.observations import Card, Deed, Whereabouts, if_sound
from winded_bridge.observing.recorder import Recorder
from winded_rules import Event
from winded_rules.events import Strain, TakeTime, Undo, tag
from winded_rules.waiting.events import Roll

# These say when and how an event was reported, and not what was done.
_INCIDENTAL = frozenset(("id", "before", "amends", "harmless", "now", "party", "companions"))


class Counted(Struct):
    """An event that a card has led to."""

    id: str
    # With the card's latest amendment.
    event: Event
    # The card's own undos of it, if it shows the deed no more. The GM's are not among them.
    withdrawn_by: list[str] = []


def counted_for(world: World, card: Card) -> dict[str, Counted]:
    """By the id that the card's deed would get. Releases before 0.3.0 gave a taught card's events a longer one."""
    counted: dict[str, Counted] = {}
    undos: dict[str, Counted] = {}
    by_id: dict[str, Counted] = {}
    for row in world.rows.events_of_cards({card.id, *card.origins}, world.standing.line.first_seq):
        event = world.registry.decode(row.event)
        if type(event) is not Undo and not event.amends:
            origin, kind, *rest = row.id.split(":")
            # An overruling, or a roll that counts again, has the card's id only to be as private as the card.
            if kind == _name_in_ids(tag(type(event))) and not event.overrules:
                name = row.id if "".join(rest).isdecimal() else f"{origin}:{kind}"
                counted[name] = by_id[row.id] = Counted(row.id, event)
        elif type(event) is not Undo:
            if subject := by_id.get(event.amends or ""):
                subject.event = event
        elif (entry := world.keeper.timeline.by_id.get(row.id)) and entry.voids:
            continue
        elif subject := by_id.get(event.event):
            subject.withdrawn_by.append(row.id)
            undos[row.id] = subject
        elif (subject := undos.get(event.event)) and event.event in subject.withdrawn_by:
            subject.withdrawn_by.remove(event.event)
    return counted


def _name_in_ids(event_type: str) -> str:
    """Stored journals have another name for a rest."""
    return "spend" if event_type == "take_time" else event_type


def shown_by(recorder: Recorder, card: Card) -> Iterator[tuple[Deed, list[Event]]]:
    """Each deed with its events, which have their ids."""
    twins: Counter[str] = Counter()
    for deed in card.deeds:
        events = []
        for fields in deed.events:
            kind = _name_in_ids(str(fields.get("type")))
            event_id = f"{deed.origin or card.id}:{kind}" + (f":{twins[kind]}" if twins[kind] else "")
            twins[kind] += 1
            with recorder.on_its_own():
                event = recorder.world.registry.decode(encode(fields | {"id": event_id}))
                event.check_new()
                events.append(event)
        yield deed, events


def correct(recorder: Recorder, card: Card) -> list[tuple[Deed, list[Event]]]:
    """Amends, takes back or restores what the card has counted as. Returns the deeds that have yet to count."""
    world = recorder.world
    counted, shown = counted_for(world, card), list(shown_by(recorder, card))
    wanted = {event.id: event for _, events in shown for event in events}
    new = [(deed, [event for event in events if event.id not in counted]) for deed, events in shown]
    new = [(deed, events) for deed, events in new if events and (card.taught or not deed.unwatched)]
    # What is older than this journal's knowledge has counted on another computer, or never was to count.
    floor = world.standing.line.read or 0
    new = [(deed, events) for deed, events in new if card.taught or deed.time > floor]
    if card.time <= floor and not counted and not new and (card.taught or (card.changed or 0) > floor):
        raise placing.OutOfReachError(_title(recorder, card, next(iter(wanted.values()), None)))
    for name, each in counted.items() if card.changed or card.taught else ():
        # A player's card may name any other as its origin.
        if card.taught or _doer(each.event) == card.actor:
            _correct_one(recorder, card, each, wanted.get(name))
    return new


def _correct_one(recorder: Recorder, card: Card, counted: Counted, wanted: Event | None) -> None:
    restores = [] if wanted is None else _undos_of(recorder, counted) if card.taught else counted.withdrawn_by
    withdraws = not wanted and not counted.withdrawn_by
    amends = wanted is not None and _facts(wanted) != _facts(counted.event)
    if not (restores or withdraws or amends):
        return
    if not recorder.world.can_undo(counted.id):
        raise placing.OutOfReachError(_title(recorder, card, counted.event))
    for undone in [counted.id] if withdraws else restores:
        recorder.record(Undo(undone, id=recorder.new_id(f"{card.id}:undo")))
    if wanted and amends:
        kept = {name: getattr(counted.event, name) for name in _INCIDENTAL if hasattr(wanted, name)}
        changed = {"id": recorder.new_id(f"{card.id}:amend"), "amends": counted.id, "before": None}
        recorder.record(replace(wanted, **kept | changed))


def _undos_of(recorder: Recorder, counted: Counted) -> list[str]:
    """The GM's own are among them, as a lesson is the GM's later word."""
    undos = (entry.event for entry in recorder.timeline.entries if not entry.voids)
    by_anyone = [undo.id for undo in undos if type(undo) is Undo and undo.event == counted.id and undo.id]
    return by_anyone or counted.withdrawn_by


def count(recorder: Recorder, card: Card, deed: Deed, events: list[Event]) -> None:
    """Records a deed's events where they happened. An answer to a question counts when it comes."""
    for event in events:
        with recorder.on_its_own(card.id if type(event) is Roll else None):
            is_late = type(event) is not Roll and placing.is_late(recorder, deed.time)
            recorder.record(_placed(recorder, card, deed, event) if is_late else event, deed.time)


def _placed(recorder: Recorder, card: Card, deed: Deed, event: Event) -> Event:
    if not placing.is_within_reach(recorder, deed.time):
        raise placing.OutOfReachError(_title(recorder, card, event))
    later = placing.entries_after(recorder, deed.time, if_sound(deed.at, Whereabouts), card.actor)
    if not later:
        return event
    placing.introduce_before(recorder, event, later[0])
    # The world clock has been read only now, and may have moved since the rest.
    return replace(replace(event, now=None) if type(event) is TakeTime else event, before=later[0].event.id)


def still_counting(world: World, card: Card) -> list[str]:
    """The titles of the card's events that count, and that undo still reaches."""
    timeline, name = world.keeper.timeline, world.keeper.scoreboard.name
    entries = (timeline.by_id[each.id] for each in counted_for(world, card).values() if world.can_undo(each.id))
    return [entry.current.title(name) for entry in entries if not entry.voids]


def _facts(event: Event) -> list[Any]:
    return [getattr(event, name) for name in event.__struct_fields__ if name not in _INCIDENTAL]


def _doer(event: Event) -> str | None:
    if type(event) is TakeTime:
        return event.actors[0] if event.actors else None
    return event.by if type(event) is Strain else getattr(event, "actor", None)


def _title(recorder: Recorder, card: Card, event: Event | None) -> str:
    name = recorder.world.keeper.scoreboard.name
    return event.title(name) if event else name(card.actor) if card.actor else "Nothing is taken back"
