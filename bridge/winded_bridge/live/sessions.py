"""The tab's questions about whole evenings: those that were played in this world, and one that might be."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from winded_bridge.forecast.page import forecast as forecast_page
from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.downloads import download
from winded_bridge.live.messages import Ask
from winded_bridge.live.world import World
from winded_bridge.store import play
from winded_bridge.store.recordings import Recordings
from winded_bridge.unregistered import known_choice, known_overrides
from winded_rules import RefusedError, RuleChoice, RulesInForce, checked
from winded_rules.events import SetOptions

PAGE_SESSIONS = 20


class SessionSummary(Struct):
    number: int
    # In seconds since 1970.
    started: float
    combats: int


class SessionPage(Struct):
    """Newest first. `older` says that there are more."""

    sessions: list[SessionSummary]
    older: bool


def page(world: World, pages: int) -> SessionPage:
    rows, most = world.rows, pages * PAGE_SESSIONS
    spans = list(islice(play.played_sessions(rows), most + 1))
    query = "SELECT number, started, combats FROM sessions WHERE number = ?"
    listed = [SessionSummary(*rows.db.execute(query, (span.number,)).fetchone()) for span in spans[:most]]
    return SessionPage(listed, len(spans) > most)


def file(world: World, recordings: Recordings, ask: Ask) -> SlowAnswer:
    if ask.session:
        session = next((span for span in world.rows.sessions() if span.number == ask.session), None)
        if session is None:
            raise RefusedError(f"This world has no session {ask.session}.")
    elif (session := play.latest_played(world.rows)) is None:
        raise RefusedError("Nothing has been recorded in this world yet.")
    edited = _edited(world, ask) if ask.what == "what_if" else None
    return SlowAnswer(
        partial(_as_json, download, world.registry, recordings, session.number, ask.what, edited, ask.known or ())
    )


def forecast(world: World, ask: Ask) -> SlowAnswer:
    actors = world.engine.state.actors.values()
    overrides = {actor.id: known_overrides(world.registry, actor.overrides) for actor in actors if actor.overrides}
    return SlowAnswer(
        partial(_as_json, forecast_page, world.registry, _in_force(world), _edited(world, ask), ask.party, overrides)
    )


def _in_force(world: World) -> RuleChoice:
    return known_choice(world.registry, world.engine.state.rules.choice)


def _edited(world: World, ask: Ask) -> RuleChoice:
    """Refuses what could not be put in force."""
    if ask.rules is None:
        return _in_force(world)
    choice = _in_force(world).after(checked(ask.rules, SetOptions, "rules"))
    return RulesInForce(world.registry, choice).choice


def _as_json(work: Callable[..., Any], *arguments: Any) -> msgspec.Raw:
    """Encodes a large answer in the job's process, so that the bridge only passes it on."""
    return msgspec.Raw(msgspec.json.encode(work(*arguments)))
