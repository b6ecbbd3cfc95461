"""Each row as a sentence: the same words serve its form, the list of rows and History."""

from typing import Any, NamedTuple

from msgspec import structs

from winded_rules.config.in_force import RulesInForce
from winded_rules.house.field_labels import differences, fields_of, shown
from winded_rules.house.kinds import (
    CircumstanceRule,
    Consequence,
    EquippedRule,
    Happening,
    HouseRule,
    StageRule,
    StatusRule,
    UseRule,
    Wearing,
    WhenRule,
)

# `{rule}` is the rule set's label. Every other blank is a field of the row.
TEMPLATES: dict[type[HouseRule], str] = {
    UseRule: "Using {item} costs {amount} {rule} {lasting}",
    EquippedRule: "While {item} is equipped, {field} changes by {amount}",
    WhenRule: "When an actor {happens} {wearing}, add {amount} {rule} {lasting}",
    StatusRule: "While an actor has {status}, {then}",
    CircumstanceRule: "While {circumstance} is switched on, {then}",
    StageRule: "From {at} {rule} on, also apply {condition}",
}
HAPPENINGS: dict[Happening, str] = {
    "takes_critical_hit": "takes a critical hit",
    "is_hit": "is hit",
    "drops_to_0_hp": "drops to 0 HP",
    "sleeps": "sleeps a night",
}
WEARING: dict[Wearing, str] = {
    "anything": "whatever it wears",
    "heavy": "in heavy armor",
    "medium_or_heavy": "in medium or heavy armor",
    "any_armor": "in any armor",
    "no_armor": "in no armor",
}
CONSEQUENCES: dict[Consequence, str] = {
    "costs_double": "costs double",
    "costs_triple": "costs triple",
    "costs_halve": "costs halve",
    "no_costs": "nothing tires",
    "no_penalties": "penalties are suspended",
    "no_recovery": "recovery is blocked",
    "recovery_doubles": "recovery doubles",
}
CHOICES: dict[str, dict[Any, str]] = {
    "happens": HAPPENINGS,
    "wearing": WEARING,
    "then": CONSEQUENCES,
    "lasting": {False: "of the passing kind", True: "of the lasting kind"},
}


class PresetWords(NamedTuple):
    label: str
    about: str


PRESETS = {
    "published": PresetWords(
        "As published",
        "Each game's own numbers, where it gives them. “Tuned for d20” suits shorter fights and rolls against AC.",
    ),
    "d20": PresetWords(
        "Tuned for d20", "Gentler penalties, earlier saves and quicker sleep, for short fights and rolls against AC."
    ),
}


def preset_label(name: str) -> str:
    return PRESETS[name].label if name in PRESETS else name.replace("_", " ").capitalize()


def number_fields(rules: RulesInForce, in_force_only: bool = False) -> dict[str, str]:
    """The title of each profile field that equipment can change."""
    return {
        name: field.title
        for rule in (rules.active if in_force_only else rules.every.values())
        for name, field in fields_of(rule.profile_type).items()
        if field.bounds
    }


def unit(rules: RulesInForce, rule: str) -> str:
    return rules.every[rule].label.lower() if rule in rules.every else rule


def sentence(rules: RulesInForce, row: HouseRule) -> str:
    words = structs.asdict(row)
    for name in words.keys() & CHOICES.keys():
        words[name] = "" if words[name] in (False, "anything") else CHOICES[name][words[name]]
    if "rule" in words:
        words["rule"] = unit(rules, words["rule"])
    if isinstance(row, EquippedRule):
        words |= {"field": number_fields(rules).get(row.field, row.field), "amount": f"{row.amount:+}"}
    return " ".join(TEMPLATES[type(row)].format_map(words).split()).replace(" ,", ",")


def is_idle(rules: RulesInForce, row: HouseRule) -> bool:
    """Whether the row is about a rule set that is off."""
    if isinstance(row, EquippedRule):
        return row.field not in number_fields(rules, in_force_only=True)
    return hasattr(row, "rule") and row.rule not in rules.choice.rules


def chosen_sets(rules: RulesInForce) -> str:
    """Such as `Fatigue points + Tiredness (As published)`."""
    return f"{' + '.join(rule.label for rule in rules.active) or 'No rule set'} ({preset_label(rules.choice.preset)})"


def whole_choice(rules: RulesInForce) -> str:
    """The rule sets and the preset, then all that the GM has put on top."""
    options = [
        f"{rule.label}: {field.title} {shown(getattr(rule.options, name))}"
        for rule in rules.active
        for name, field in fields_of(rule.options_type).items()
        if name in rules.choice.options.get(rule.name, {})
    ]
    return "; ".join([chosen_sets(rules), *options, *(sentence(rules, row) for row in rules.choice.rows)])


def choice_changes(was: RulesInForce, now: RulesInForce) -> list[str]:
    """Of the rule sets and the preset."""
    changes = [
        f"{rule.label} is switched {'on' if name in now.choice.rules else 'off'}"
        for name, rule in now.every.items()
        if (name in was.choice.rules) != (name in now.choice.rules)
    ]
    if was.choice.preset != now.choice.preset:
        changes.append(f"Preset: {preset_label(was.choice.preset)} → {preset_label(now.choice.preset)}")
    return changes


def rule_changes(was: RulesInForce, now: RulesInForce) -> list[str]:
    """Of the rows, and of the options that are in force or that a GM has set."""
    changes = [
        f"{rule.label}: {change}"
        for name, rule in now.every.items()
        if name in was.every
        if name in now.choice.rules or was.choice.options.get(name, {}) != now.choice.options.get(name, {})
        for change in differences(
            rule.options_type, structs.asdict(was.every[name].options), structs.asdict(rule.options)
        )
    ]
    return changes + row_changes(was, now)


def row_changes(was: RulesInForce, now: RulesInForce) -> list[str]:
    removed = [f"Removed: {sentence(was, row)}" for row in was.choice.rows if row not in now.choice.rows]
    return removed + [f"Added: {sentence(now, row)}" for row in now.choice.rows if row not in was.choice.rows]
