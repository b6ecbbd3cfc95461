"""The controls that a player's tab offers just now, each with its price."""

from collections.abc import Container

from msgspec import Struct

from winded_rules.config.extras import hidden_extras, shown_controls
from winded_rules.config.schemas import Schema, control_schema
from winded_rules.engine.outcomes import OutcomeBuilder
from winded_rules.players.controls import event_of, hindrance, open_controls
from winded_rules.players.preview import dry_run
from winded_rules.players.prices import cost_of, warning_of


class Offer(Struct):
    control: Schema
    text: str = ""
    warning: str = ""


def offers(outcomes: OutcomeBuilder, actor_id: str, known: Container[str]) -> list[Offer]:
    """A control that would do nothing is left out. One that asks for something has no price yet."""
    state, found = outcomes.state, []
    hidden = hidden_extras(state.rules, state.used)
    for key, control in shown_controls(open_controls(state.rules).values(), hidden).items():
        if hindrance(state, actor_id, control):
            continue
        if control.ask:
            found.append(Offer(control_schema(control)))
            continue
        run = dry_run(outcomes, event_of(state, actor_id, key, {}, ()))
        cost, warning = cost_of(outcomes, actor_id, run), warning_of(outcomes, run, known)
        if cost or warning or run.preview.among([actor_id]).notices:
            found.append(Offer(control_schema(control), cost, warning))
    return found
