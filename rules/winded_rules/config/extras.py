"""Decides which of the rule sets' extras this table is shown. A hidden one still works for a macro."""

from collections.abc import Container, Iterable
from typing import Any

from winded_rules.config.in_force import RulesInForce
from winded_rules.events import Attack, Clock, Event, Turn, tag
from winded_rules.ruleset import Control, Extra, RuleSet

# These are the switches of the extras that a world has used. A world from before that was noted has None.
Used = tuple[str, ...] | None


def is_shown_unless_switched(rules: RulesInForce, used: Used, extra: Extra) -> bool:
    return rules.choice.preset == "published" or used is None or extra.switch in used


def hidden_extras(rules: RulesInForce, used: Used) -> list[Extra]:
    def is_shown(rule: RuleSet[Any], extra: Extra) -> bool:
        switched: bool | None = getattr(rule.options, extra.switch)
        return is_shown_unless_switched(rules, used, extra) if switched is None else switched

    return [extra for rule in rules.active for extra in rule.extras if not is_shown(rule, extra)]


def shown_controls(controls: Iterable[Control], hidden: list[Extra]) -> dict[str, Control]:
    deeds = {deed for extra in hidden for deed in extra.deeds}
    return {each.key: each for each in controls if deeds.isdisjoint((tag(each.event), each.values.get("activity")))}


def used_after(rules: RulesInForce, used: Used, event: Event) -> Used:
    """Adds the extras that the event uses: as its deed, in its own fields, or in a profile that it sets."""
    # The commonest events use none, and are let through quickly.
    if used is None or type(event) in (Turn, Attack, Clock):
        return used
    deeds = (tag(type(event)), getattr(event, "activity", None))
    profile: Container[str] = getattr(event, "profile", None) or ()
    return used + tuple(
        extra.switch
        for rule in rules.active
        for extra in rule.extras
        if extra.switch not in used
        if any(deed in deeds for deed in extra.deeds)
        or any(name in profile or getattr(event, name, None) for name in extra.fields)
    )
