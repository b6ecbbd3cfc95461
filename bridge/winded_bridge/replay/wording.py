"""Phrases that the terminal and the report share."""

import json
from datetime import datetime

from winded_bridge.replay.what_if import WhatIf
from winded_bridge.store.header import Header
from winded_rules import RulesInForce


def date(header: Header) -> str:
    """Returns when the session began, in local time."""
    try:
        return f"{datetime.fromisoformat(header.started or '').astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return header.started or ""


def rules_in_force(rules: RulesInForce) -> str:
    choice = rules.choice
    options = {name: chosen for name, chosen in choice.options.items() if name in choice.rules}
    return "; ".join(
        [options_in_words(choice.rules, choice.preset, options), *(rule.sentence(rules.terms) for rule in choice.rows)]
    )


def what_if(asked: WhatIf, in_force: RulesInForce) -> str:
    """Describes the what-if. `in_force` are the rules of its run."""
    return rules_in_force(in_force) if asked.whole else options_in_words(asked.rules, asked.preset, asked.options)


def options_in_words(rules: tuple[str, ...] | None, preset: str | None, options: dict[str, dict[str, object]]) -> str:
    """Lists the rule sets, the preset and the options, leaving out any that is None."""
    parts = [] if rules is None else [" + ".join(rules) or "no rule set"]
    parts += [f"{preset} preset"] if preset else []
    for rule, chosen in options.items():
        parts += [f"{rule}.{option} = {json.dumps(value, ensure_ascii=False)}" for option, value in chosen.items()]
    return ", ".join(parts)
