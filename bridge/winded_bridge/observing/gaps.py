"""Plays what no tab has watched: the cards' deeds in order, the turns between them, and then the trackers."""

from typing import NamedTuple

from winded_bridge.observing import cards
from winded_bridge.observing.observations import Card, CombatPosition, Deed, Gap, Movement, Tracker, if_valid
from winded_bridge.observing.recorder import Recorder
from winded_bridge.observing.trackers import Trackers
from winded_rules import Event
from winded_rules.events import Attack, Cast


class _Missed(NamedTuple):
    card: Card
    deed: Deed
    events: list[Event]
    at: CombatPosition | None


def play(recorder: Recorder, gap: Gap, time: float) -> None:
    missed = _missed_deeds(recorder, gap)
    present = {tracker.combat: tracker for tracker in gap.trackers}
    gone = _deleted_trackers(recorder, missed, present)
    # A card that has lost its combat position may belong to any combat.
    last_mention = {each.at.combat if each.at else "": index for index, each in enumerate(missed)}
    last_mention |= dict.fromkeys(gap.more or (), len(missed))
    trackers = Trackers(recorder, [move for note in gap.moves if (move := if_valid(note, Movement))])

    def end_fights_before(index: int, then: float) -> None:
        for combat in gone:
            if max(last_mention.get(combat, -1), last_mention.get("", -1)) < index:
                with recorder.isolated():
                    trackers.end(combat, then)

    for index, (card, deed, events, at) in enumerate(missed):
        # A fight must be over before the rest that followed it.
        end_fights_before(index, deed.time)
        if at and at.combat and (tracker := present.get(at.combat) or gone.get(at.combat)):
            with recorder.isolated():
                trackers.rebuild_to(tracker, at, deed.time)
        cards.count(recorder, card, deed, events)
    end_fights_before(len(missed), time)
    for tracker in gap.trackers if gap.more is None else ():
        with recorder.isolated():
            trackers.catch_up(tracker, time, watched=not gap.unwatched)
    trackers.store()


def _missed_deeds(recorder: Recorder, gap: Gap) -> list[_Missed]:
    """Returns the deeds that have yet to count, oldest first, and corrects those that have counted."""
    missed = []
    for card in gap.cards:
        with recorder.isolated():
            new = cards.correct(recorder, card)
            missed += [_Missed(card, deed, events, if_valid(deed.at, CombatPosition)) for deed, events in new]
    return sorted(missed, key=lambda each: each.deed.time)


def _deleted_trackers(recorder: Recorder, missed: list[_Missed], present: dict[str, Tracker]) -> dict[str, Tracker]:
    """Rebuilds the trackers of deleted combats from the journal and the cards.

    Only a GM's card proves that there was a combat.
    """
    known = recorder.state.combats
    vouched_for = [each.at.combat for each in missed if each.card.by_gm and each.at and each.at.round]
    trackers = {}
    for combat in dict.fromkeys((*known, *vouched_for)):
        if combat is None or combat in present:
            continue
        joined: dict[str, float] = {}
        for card, deed, events, at in missed:
            if at and at.combat == combat:
                fights = at.actor == card.actor or any(isinstance(event, Attack | Cast) for event in events)
                for key in filter(None, (at.actor if card.by_gm else None, card.actor if fights else None)):
                    joined.setdefault(key, deed.time)
        listed = tuple(dict.fromkeys((*(known[combat].combatants if combat in known else ()), *joined)))
        # Only the journal knows in which order they went.
        turn = 0 if combat in known else None
        trackers[combat] = Tracker(combat, turn=turn, order=listed, combatants=listed, joined=joined, deleted=True)
    return trackers
