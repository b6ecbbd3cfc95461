"""Records the events that one observation leads to, or puts them into words."""

from msgspec.structs import replace

from winded_bridge.live.messages import Observe
from winded_bridge.live.world import World
from winded_bridge.observing import cards, edits, gaps, moves
from winded_bridge.observing.observations import Card
from winded_bridge.observing.recorder import Recorder
from winded_bridge.observing.trackers import Trackers
from winded_rules import Event, RefusedError, RulesInForce
from winded_rules.config.edits import changes_beside_preset, profile_changes
from winded_rules.config.sentences import chosen_sets
from winded_rules.events import SetOptions, UpdateActor
from winded_rules.words import joined, say


def event_of(world: World, message: Observe) -> Event:
    """Returns the event in a message that carries what the GM has done or said. Raises `RefusedError`."""
    event = replace(world.registry.decode(bytes(message.event)), id=message.id)
    return edits.merged(world, event, message.was) if message.was else event


def time_of(message: Observe) -> float | None:
    """Dates the message just after the last change in chat that its tab had seen."""
    return None if message.seen is None else message.seen + 0.5


def observe(recorder: Recorder, message: Observe) -> None:
    """Records the observation's events. A repeat is ignored, as it is out of date by now."""
    rows, time = recorder.world.rows, time_of(message) or 0
    if rows.chat_time(message.id) is not None:
        return
    with recorder.isolated():
        if message.card:
            for deed, events in cards.correct(recorder, message.card):
                cards.count(recorder, message.card, deed, events)
        elif message.tracker:
            trackers = Trackers(recorder)
            trackers.follow(message.tracker, time)
            trackers.store()
        elif message.move:
            moves.observe(recorder, message.move, time)
        elif message.gap:
            gaps.play(recorder, message.gap, time)
        else:
            raise RefusedError("An observation needs an `event`, `card`, `tracker`, `move` or `gap`.")
    # A refused lesson is not marked as heard, or the GM would take the silence of its repeat for success.
    if not (recorder.refusals and message.card and message.card.taught):
        rows.set_chat_time(message.id, time)


def in_words(world: World, message: Observe) -> list[str]:
    """Says what the observation would do, for a GM who must choose whether it should.

    Says nothing if it has counted.
    """
    if world.has_counted(message.id) or world.rows.chat_time(message.id) is not None:
        return []
    if message.card:
        return _card_in_words(world, message.card)
    return _event_in_words(world, event_of(world, message)) if message.event else []


def _card_in_words(world: World, card: Card) -> list[str]:
    title_of, counted = world.engine.outcomes.title_of, cards.counted_for(world, card)
    shown = [event for _, events in cards.shown_by(Recorder(world, ""), card) for event in events]
    titles = [title_of(event) for event in shown if card.taught or event.id not in counted]
    return titles or ([say("A chat card counts as nothing")] if card.taught else [])


def _event_in_words(world: World, event: Event) -> list[str]:
    state, title_of = world.engine.state, world.engine.outcomes.title_of
    rules, title = state.rules, title_of(event)
    if type(event) is SetOptions:
        edited = RulesInForce(world.registry, rules.choice.after(event))
        sets = [joined([title, chosen_sets(edited)], ": ")] if chosen_sets(edited) != chosen_sets(rules) else []
        return sets + changes_beside_preset(rules, edited)
    if type(event) is UpdateActor and event.profile is not None:
        actor = state.actors.get(event.actor) or state.newcomer(event.actor)
        return [joined([title, change], ": ") for change in profile_changes(rules, actor, event.profile)]
    subject = world.engine.timeline.find(getattr(event, "event", None) or event.overrules)
    return [joined([title, title_of(subject.current)], ": ") if subject else title]
