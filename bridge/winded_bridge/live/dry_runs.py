"""The asks that try something out: previews, price lists, and what a player's control comes to."""

from typing import Any

from msgspec.json import encode

from winded_bridge.live.messages import Ask
from winded_rules import RefusedError, Scoreboard
from winded_rules.players.controls import deed_of, event_of
from winded_rules.players.offers import offers
from winded_rules.players.preview import Preview, dry_run
from winded_rules.players.prices import price_list


def preview(scoreboard: Scoreboard, ask: Ask) -> Preview:
    if ask.event is None:
        raise RefusedError("`event` is missing.")
    if ask.known is None:
        return dry_run(scoreboard, scoreboard.state.rules.registry.decode(encode(ask.event))).preview
    return dry_run(scoreboard, deed_of(_subject(ask), ask.event)).preview.among(ask.known)


def prices(scoreboard: Scoreboard, ask: Ask) -> dict[str, Any]:
    actor, known = _subject(ask), ask.known
    return {
        "prices": price_list(scoreboard, actor, ask.uses, known),
        "offers": [] if known is None else offers(scoreboard, actor, known),
    }


def control(scoreboard: Scoreboard, ask: Ask) -> Any:
    values, party = ask.event or {}, ask.known or ()
    return event_of(scoreboard.state, _subject(ask), ask.control, values, party)


def _subject(ask: Ask) -> str:
    if not ask.about:
        raise RefusedError("`about` is missing.")
    return ask.about
