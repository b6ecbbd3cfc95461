"""Says what a GM's edit changes, in the same words before it is made and after."""

from typing import Any

from winded_rules.actor import Actor
from winded_rules.config.in_force import RulesInForce
from winded_rules.config.sentences import house_rule_changes, rule_changes
from winded_rules.house.field_labels import differences


def changes_beside_preset(was: RulesInForce, now: RulesInForce) -> list[str]:
    """Leaves the options out if the preset has changed, as its name stands for all the numbers that it changes."""
    return rule_changes(was, now) if was.choice.preset == now.choice.preset else house_rule_changes(was, now)


def profile_changes(rules: RulesInForce, actor: Actor, overrides: dict[str, Any]) -> list[str]:
    """Says how the actor's profile would change if these took the place of its overrides."""
    was, now = (rules.derived(actor.sheet, each) | each for each in (actor.overrides, overrides))
    return differences(rules.registry.overrides_type, was, now)
