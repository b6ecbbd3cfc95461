"""Answers to what waits. One whose question has been taken back does nothing, and counts again if that returns."""

from winded_rules.core import house_calls
from winded_rules.core.context import Context
from winded_rules.core.state import State
from winded_rules.errors import RefusedError
from winded_rules.events import Call, Fate, Roll
from winded_rules.steps import deaths
from winded_rules.travel import road
from winded_rules.words import say


def _is_awaited(state: State, event: Roll | Fate | Call) -> bool:
    actor = state.actors.get(event.actor)
    if isinstance(event, Call):
        return actor is not None and house_calls.awaited(actor, event.question) is not None
    waiting = actor and (actor.waiting_roll if isinstance(event, Roll) else actor.death)
    return waiting is not None and event.question in (None, waiting.id)


def check_answer(state: State, event: Roll | Fate | Call) -> None:
    """Refuses a new answer that comes twice, or too late."""
    if not state.waits or _is_awaited(state, event):
        return
    name = actor.name if (actor := state.actors.get(event.actor)) else event.actor
    if isinstance(event, Call):
        raise RefusedError(
            say("This roll for {name} needs no call now: it has had one, or has been taken back.", name=name)
        )
    if isinstance(event, Roll):
        raise RefusedError(
            say("This roll for {name} does not count: it has been rolled already, or was taken back.", name=name)
        )
    raise RefusedError(say("{name}'s death needs no word now: it has had one, or has been taken back.", name=name))


def roll(play: Context, event: Roll) -> None:
    if _is_awaited(play.state, event) and (waiting := play.state.actors[event.actor].waiting_roll):
        play.resolve(play.state.edit(event.actor), event.total if play.state.waits else None, event.included)
        road.after_roll(play, waiting.id)


def call(play: Context, event: Call) -> None:
    actor = play.state.actors.get(event.actor)
    if waiting := actor and house_calls.awaited(actor, event.question):
        house_calls.answer(play, play.state.edit(event.actor), event, waiting)


def fate(play: Context, event: Fate) -> None:
    if _is_awaited(play.state, event):
        deaths.decide(play, play.state.edit(event.actor), event.dies)
