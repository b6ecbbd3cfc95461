"""Makes events of what a player has sent. Whose they are is never the player's to say."""

from typing import Any

from winded_rules.config.condition import condition_of
from winded_rules.config.in_force import RulesInForce
from winded_rules.core.state import State
from winded_rules.errors import RefusedError, checked, unknown
from winded_rules.events import Action, Attack, Cast, Event, Move, TakeTime, Use, tag
from winded_rules.ruleset import OUT, Control
from winded_rules.time.matching import is_ahead_of_clock
from winded_rules.words import listed, say

_DEEDS = {tag(kind): kind for kind in (Attack, Cast, Action, Use, Move)}
# A target would tell of its condition.
_NOT_THE_PLAYERS = ("id", "dice", "overrules", "before", "amends", "outcome", "target", "hit")


def open_controls(rules: RulesInForce) -> dict[str, Control]:
    return {control.key: control for rule in rules.active for control in rule.player_controls}


def deed_of(actor_id: str, fields: dict[str, Any]) -> Event:
    """The actor's own deed, for a preview."""
    kind = fields.get("type")
    if not isinstance(kind, str) or kind not in _DEEDS:
        raise RefusedError(say("A player may preview only these: {deeds}.", deeds=listed(_DEEDS)))
    own = {name: value for name, value in fields.items() if name not in _NOT_THE_PLAYERS}
    return checked(own | {"actor": actor_id}, _DEEDS[kind])


def event_of(state: State, actor_id: str, key: str, values: dict[str, Any], party: tuple[str, ...]) -> Event:
    """What comes of a player's using a control, with `values` in the fields that it asks for."""
    controls = open_controls(state.rules)
    if key not in controls:
        raise unknown("control for players", key, controls)
    control = controls[key]
    if unasked := sorted(values.keys() - control.ask):
        raise RefusedError(say("{label} does not ask for `{unasked}`.", label=control.label, unasked=unasked[0]))
    for name, choices in control.choices.items():
        if values.get(name, choices[0]) not in choices:
            raise unknown(f"`{name}`", str(values[name]), choices)
    subject = {"actor": actor_id, "actors": (actor_id,)}
    # With a party, time taken would move the whole party's clock on.
    given = subject if control.event is TakeTime else subject | {"party": party}
    fields = {name: value for name, value in given.items() if name in control.event.__struct_fields__}
    event = checked(control.values | values | fields | {"type": tag(control.event)}, control.event)
    if reason := hindrance(state, actor_id, control):
        raise RefusedError(reason)
    return event


def hindrance(state: State, actor_id: str, control: Control) -> str | None:
    """Why the actor cannot use the control just now."""
    actor = state.actors.get(actor_id) or state.newcomer(actor_id)
    if actor.exempt:
        return say("{name} is exempt from fatigue.", name=actor.name)
    if actor.down or not OUT.isdisjoint(condition_of(state.rules, actor)["statuses"]):
        return say("{name} is in no state to act.", name=actor.name)
    if control.event is TakeTime and actor.combat:
        return say("There is no time for that in a fight.")
    if control.event is TakeTime and is_ahead_of_clock(state, actor, control.values["activity"]):
        return say("The GM's clock has yet to catch up with the last time.")
    return None
