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
from winded_bridge.observing.observations import Card, CombatPosition, Deed, if_valid
from winded_bridge.observing.recorder import Recorder
from winded_rules import Event
from winded_rules.events import Roll, Strain, TakeTime, Undo, tag
from winded_rules.words import say

# These say when and how an event was reported, and not what was done.
_INCIDENTAL = frozenset(("id", "before", "amends", "harmless", "now", "party", "companions", "clicked"))


class CardEvent(Struct):
    """Holds an event that a card has led to, and what has become of it."""

    id: str
    # This is the event as the card last amended it.
    event: Event
    # These are the ids of the undos that were recorded because the card stopped showing the deed. The GM's own undos
    # are not among them.
    withdrawn_by: list[str] = []
    # The GM has undone these undos, to let the deed count all the same.
    reinstated: list[str] = []


def counted_for(world: World, card: Card) -> dict[str, CardEvent]:
    """Returns the card's recorded events, by the id that each would get today.

    Releases before 0.3.0 gave a taught card's events a longer id.
    """
    counted: dict[str, CardEvent] = {}
    undos: dict[str, CardEvent] = {}
    by_id: dict[str, CardEvent] = {}
    for row in world.rows.events_of_cards({card.id, *card.origins}, world.saves.branch.first_seq):
        event = world.registry.decode(row.event)
        if type(event) is not Undo and not event.amends:
            origin, kind, *rest = row.id.split(":")
            # An overruling, or a roll that counts again, has the card's id only to be as private as the card.
            if kind == _name_in_ids(tag(type(event))) and not event.overrules:
                name = row.id if "".join(rest).isdecimal() else f"{origin}:{kind}"
                counted[name] = by_id[row.id] = CardEvent(row.id, event)
        elif type(event) is not Undo:
            if subject := by_id.get(event.amends or ""):
                subject.event = event
        elif subject := by_id.get(event.event):
            entry = world.engine.timeline.by_id.get(row.id)
            (subject.reinstated if entry and entry.voids else subject.withdrawn_by).append(row.id)
            undos[row.id] = subject
        elif subject := undos.get(event.event):
            subject.reinstated = [undo for undo in subject.reinstated if undo != event.event]
            entry = world.engine.timeline.by_id.get(row.id)
            if not (entry and entry.voids):
                subject.withdrawn_by = [undo for undo in subject.withdrawn_by if undo != event.event]
    return counted


def _name_in_ids(event_type: str) -> str:
    """Returns the word for an event type in a card's event ids. Stored journals say `spend` for a rest."""
    return "spend" if event_type == "take_time" else event_type


def shown_by(recorder: Recorder, card: Card) -> Iterator[tuple[Deed, list[Event]]]:
    """Gives each of the card's deeds with its events, which have their ids."""
    twins: Counter[str] = Counter()
    for deed in card.deeds:
        events = []
        for fields in deed.events:
            kind = _name_in_ids(str(fields.get("type")))
            event_id = f"{deed.origin or card.id}:{kind}" + (f":{twins[kind]}" if twins[kind] else "")
            twins[kind] += 1
            with recorder.isolated():
                event = recorder.world.registry.decode(encode(fields | {"id": event_id}))
                event.check_new()
                events.append(event)
        yield deed, events


def correct(recorder: Recorder, card: Card) -> list[tuple[Deed, list[Event]]]:
    """Amends, takes back or restores what the card has counted as. Returns the deeds that have yet to count."""
    counted, shown = counted_for(recorder.world, card), list(shown_by(recorder, card))
    wanted = {event.id: event for _, events in shown for event in events}
    unseen = ((deed, [event for event in events if event.id not in counted]) for deed, events in shown)
    new = [(deed, events) for deed, events in unseen if events and (card.taught or _may_be_new(recorder, deed))]
    # A player's card may name any other as its origin.
    own = (item for item in counted.items() if card.taught or (card.changed and _doer(item[1].event) == card.actor))
    corrections = [(each, _corrections(recorder, card, each, wanted.get(name))) for name, each in own]

    can_undo = recorder.world.can_undo
    beyond: list[Event | None] = [each.event for each, events in corrections if events and not can_undo(each.id)]
    if _has_counted_elsewhere(recorder, card, counted) and (card.taught or card.refunded or not (new or counted)):
        beyond.append(next(iter(wanted.values()), None))
    if card.taught:
        beyond += [events[0] for deed, events in new if not placing.is_within_reach(recorder, deed.time)]
    if beyond:
        recorder.refuse(placing.OutOfReachError(_title(recorder, card, beyond[0])))
        # A lesson counts whole or not at all.
        if card.taught:
            return []
    for each, events in corrections:
        for event in events if can_undo(each.id) else ():
            recorder.record(event)
    return new


def _may_be_new(recorder: Recorder, deed: Deed) -> bool:
    """A deed from before this journal's knowledge has counted on another computer, or was never meant to count."""
    return not deed.unwatched and (deed.live or deed.time > recorder.world.saves.branch.known_since)


def _has_counted_elsewhere(recorder: Recorder, card: Card, counted: dict[str, CardEvent]) -> bool:
    """Returns whether a card that is taught, or has changed, was written before this journal could know of it."""
    world = recorder.world
    read = world.saves.branch.known_since
    if card.time is None or card.time > read or not (card.taught or (card.changed or 0) > read):
        return False
    return all((world.rows.chat_time(each.id) or 0) > read for each in counted.values())


def _corrections(recorder: Recorder, card: Card, counted: CardEvent, wanted: Event | None) -> list[Event]:
    """Returns the undos and amendments that make the journal match the card.

    Only a lesson overrides the GM's own undo.
    """

    def undo(event_id: str) -> Event:
        return Undo(event_id, id=recorder.new_id(f"{card.id}:undo"))

    if wanted is None:
        stays = counted.withdrawn_by or (counted.reinstated and not card.taught)
        return [] if stays else [undo(counted.id)]
    events = [undo(each) for each in (_undos_of(recorder, counted) if card.taught else counted.withdrawn_by)]
    entry = recorder.timeline.find(counted.id) if card.taught else None
    if _facts(wanted) != _facts(entry.current if entry else counted.event):
        kept = {name: getattr(counted.event, name) for name in _INCIDENTAL if hasattr(wanted, name)}
        changed = {"id": recorder.new_id(f"{card.id}:amend"), "amends": counted.id, "before": None}
        events.append(replace(wanted, **kept | changed))
    return events


def _undos_of(recorder: Recorder, counted: CardEvent) -> list[str]:
    """Returns the ids of all the undos of the event, the GM's included."""
    undos = (entry.event for entry in recorder.timeline.entries if not entry.voids)
    by_anyone = [undo.id for undo in undos if type(undo) is Undo and undo.event == counted.id and undo.id]
    return by_anyone or counted.withdrawn_by


def count(recorder: Recorder, card: Card, deed: Deed, events: list[Event]) -> None:
    """Records a deed's events where they happened. An answer to a question counts when it comes."""
    for read in events:
        event = read
        if type(read) is TakeTime:
            # Unless the card was seen as it came, the world clock may have moved on since its rest.
            event = replace(read, now=read.now if deed.live else None, clicked=deed.time / 1000 or None)
        with recorder.isolated(card.id if type(event) is Roll else None):
            is_late = type(event) is not Roll and not deed.live and placing.is_late(recorder, deed.time)
            recorder.record(_placed(recorder, card, deed, event) if is_late else event, deed.time)


def _placed(recorder: Recorder, card: Card, deed: Deed, event: Event) -> Event:
    if not placing.is_within_reach(recorder, deed.time):
        raise placing.OutOfReachError(_title(recorder, card, event))
    later = placing.entries_after(recorder, deed.time, if_valid(deed.at, CombatPosition), card.actor)
    if not later:
        return event
    placing.introduce_before(recorder, event, later[0])
    return replace(event, before=later[0].event.id)


def still_counting(world: World, card: Card) -> list[str]:
    """Returns the titles of the card's events that count, and that undo still reaches."""
    timeline, name = world.engine.timeline, world.engine.outcomes.name
    entries = (timeline.by_id[each.id] for each in counted_for(world, card).values() if world.can_undo(each.id))
    return [entry.current.title(name) for entry in entries if not entry.voids]


def _facts(event: Event) -> list[Any]:
    return [getattr(event, name) for name in event.__struct_fields__ if name not in _INCIDENTAL]


def _doer(event: Event) -> str | None:
    if type(event) is TakeTime:
        return event.actors[0] if event.actors else None
    return event.by if type(event) is Strain else getattr(event, "actor", None)


def _title(recorder: Recorder, card: Card, event: Event | None) -> str:
    name = recorder.world.engine.outcomes.name
    return event.title(name) if event else name(card.actor) if card.actor else say("Nothing is taken back")
