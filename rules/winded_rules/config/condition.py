"""An actor's whole condition: what all rule sets in force make of it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.config.in_force import RulesInForce
from winded_rules.ruleset import NO_EFFECT
from winded_rules.words import say

# A condition has each rule set's value under its own key, then `damage`, `statuses`, `modifiers` and `tracks`.
Condition = dict[str, Any]


class Modifiers(Struct, gc=False):
    attack: float = 0
    defense: float = 0
    rolls: float = 0
    speed: float = 0
    speed_factor: float = 1


class Written(Struct, omit_defaults=True, gc=False):
    """The running total of Winded's changes to a number on the sheet. The module writes what it has yet to."""

    total: int
    # How much of the total goes when Winded's effects are hidden or removed.
    temporary: int = 0


def condition_of(rules: RulesInForce, actor: Actor) -> Condition:
    result: Condition = {}
    for rule in rules.every.values():
        result[rule.key] = rule.value(actor)
    modifiers = Modifiers()
    statuses: tuple[str, ...] = ()
    tracks = []
    for rule in () if actor.exempt else rules.active:
        effect = rule.effect(actor)
        if effect == NO_EFFECT:
            tracks.append(rule.meter(actor))
            continue
        if suspended_by := actor.cost_modifiers.of(rule.name).penalties_suspended_by:
            # Being out cold is no penalty, and nobody rages through it.
            statuses += effect.statuses
            if not effect.speed_factor and effect.statuses:
                modifiers.speed_factor = 0
            tracks.append(replace(rule.meter(actor), next=say("penalties suspended by {cause}", cause=suspended_by)))
            continue
        modifiers.attack += effect.attack
        modifiers.defense += effect.defense
        modifiers.rolls += effect.rolls
        modifiers.speed += effect.speed
        if effect.speed_factor < modifiers.speed_factor:
            modifiers.speed_factor = effect.speed_factor
        statuses += effect.statuses
        # No host system has half points, so half a point alone is no penalty that anyone sees.
        shows = effect.rolls <= -1 or replace(effect, rolls=0) != NO_EFFECT
        tracks.append(replace(rule.meter(actor), penalizes=True) if shows else rule.meter(actor))
    result["damage"] = actor.damage
    result["statuses"] = sorted(set(statuses)) if statuses else []
    result["modifiers"] = modifiers
    result["tracks"] = tracks
    if actor.exempt:
        result["exempt"] = True
    if conditions := given_conditions(rules, actor):
        result["conditions"] = conditions
    if actor.changes:
        changes = actor.changes.items()
        result["numbers"] = {name: Written(change.total, actor.levels_given(name)) for name, change in changes}
    return result


def given_conditions(rules: RulesInForce, actor: Actor) -> list[str]:
    """The game system's own conditions that stages and house rules apply, once for each level."""
    if actor.exempt:
        return []
    counted = {
        rule.name: rule for rule in rules.active if not actor.cost_modifiers.of(rule.name).penalties_suspended_by
    }
    stages = (stage for stage in rules.house_rules.stages if stage.rule in counted and stage.is_for(actor))
    return [
        *(condition for rule in counted.values() for condition in rule.effect(actor).conditions),
        *(stage.condition for stage in stages if counted[stage.rule].value(actor) >= stage.at),
    ]


def conditions_of(rules: RulesInForce, actors: dict[str, Actor]) -> dict[str, Condition]:
    return {actor_id: condition_of(rules, actor) for actor_id, actor in actors.items()}
