"""The questions that try something out: previews, price lists, and what a player's control comes to."""

from typing import Any

from msgspec.json import encode

from winded_bridge.live.messages import Ask
from winded_rules import RefusedError, Scoreboard
from winded_rules.players.controls import deed_of, event_of
from winded_rules.players.offers import offers
from winded_rules.players.preview import Preview, dry_run
from winded_rules.players.prices import price_list


def preview(scoreboard: Scoreboard, question: Ask) -> Preview:
    if question.event is None:
        raise RefusedError("`event` is missing.")
    if question.known is None:
        return dry_run(scoreboard, scoreboard.state.rules.registry.decode(encode(question.event))).preview
    return dry_run(scoreboard, deed_of(_subject(question), question.event)).preview.among(question.known)


def prices(scoreboard: Scoreboard, question: Ask) -> dict[str, Any]:
    actor, known = _subject(question), question.known
    return {
        "prices": price_list(scoreboard, actor, question.uses, known),
        "offers": [] if known is None else offers(scoreboard, actor, known),
    }


def control(scoreboard: Scoreboard, question: Ask) -> Any:
    values, party = question.event or {}, question.known or ()
    return event_of(scoreboard.state, _subject(question), question.control, values, party)


def _subject(question: Ask) -> str:
    if not question.about:
        raise RefusedError("`about` is missing.")
    return question.about
