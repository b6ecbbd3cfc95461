"""The asks that change nothing: profiles, previews, price lists, the last day, and what a player's control sends."""

from typing import Any

from msgspec.json import encode

from winded_bridge.live.messages import Ask
from winded_bridge.live.world import World
from winded_bridge.unregistered import known_overrides
from winded_rules import OutcomeBuilder, RefusedError, actors_named
from winded_rules.core.house_reasons import profile_notes
from winded_rules.players.controls import deed_of, event_of
from winded_rules.players.offers import offers
from winded_rules.players.preview import Preview, dry_run, retracing
from winded_rules.players.prices import price_list
from winded_rules.time.last_day import Day, last_day


def preview(world: World, ask: Ask) -> Preview:
    if ask.event is None:
        raise RefusedError("`event` is missing.")
    event = world.registry.decode(encode(ask.event)) if ask.known is None else deed_of(_subject(ask), ask.event)
    whole = retracing(world.engine.timeline, event) or dry_run(_with_actors(world, *actors_named(event)), event).preview
    return whole if ask.known is None else whole.among(ask.known)


def prices(world: World, ask: Ask) -> dict[str, Any]:
    actor, known = _subject(ask), ask.known
    outcomes = _with_actors(world, actor)
    return {
        "prices": price_list(outcomes, actor, ask.uses, known),
        "offers": [] if known is None else offers(outcomes, actor, known),
    }


def control(world: World, ask: Ask) -> Any:
    actor = _subject(ask)
    return event_of(_with_actors(world, actor).state, actor, ask.control, ask.event or {}, ask.known or ())


def profile(world: World, ask: Ask) -> dict[str, Any]:
    state = _with_actors(world, ask.about).state
    actor = state.actors.get(ask.about) or state.newcomer(ask.about)
    return {
        "derived": state.rules.derived(actor.sheet, actor.overrides),
        "overrides": known_overrides(world.registry, actor.overrides),
        "notes": profile_notes(state.rules, actor),
    }


def day(world: World, ask: Ask) -> Day:
    return last_day(world.engine.state, ask.known or ())


def _with_actors(world: World, *actor_ids: str) -> OutcomeBuilder:
    """An event would bring these back with their sheets, had the session begun without them."""
    return world.archive.including(world.engine.outcomes, actor_ids)


def _subject(ask: Ask) -> str:
    if not ask.about:
        raise RefusedError("`about` is missing.")
    return ask.about
