"""The GM's choice of rules in words, and what a change to it changes."""

from typing import NamedTuple

from msgspec import structs

from winded_rules.config.in_force import RulesInForce
from winded_rules.house.field_labels import differences, fields_of, shown
from winded_rules.words import joined, say


class PresetWords(NamedTuple):
    label: str
    about: str
    # The game systems for which the first-run card suggests it.
    game_systems: tuple[str, ...] = ()


PRESETS = {
    "published": PresetWords(
        say("As published"),
        say("Each game's own numbers, where it gives them. “Tuned for d20” suits shorter fights and rolls against AC."),
    ),
    "d20": PresetWords(
        say("Tuned for d20"),
        say("Gentler penalties, earlier saves and quicker sleep, for short fights and rolls against AC."),
        ("dnd5e", "pf2e", "sf2e"),
    ),
}


def preset_label(name: str) -> str:
    return PRESETS[name].label if name in PRESETS else name.replace("_", " ").capitalize()


def chosen_sets(rules: RulesInForce) -> str:
    """Such as `Fatigue points + Tiredness (As published)`."""
    sets = joined((rule.label for rule in rules.active), " + ") or say("No rule set")
    return say("{sets} ({preset})", sets=sets, preset=preset_label(rules.choice.preset))


def whole_choice(rules: RulesInForce) -> str:
    """The rule sets and the preset, then all that the GM has put on top."""
    options = [
        say("{rule}: {field} {value}", rule=rule.label, field=field.title, value=shown(getattr(rule.options, name)))
        for rule in rules.active
        for name, field in fields_of(rule.options_type).items()
        if name in rules.choice.options.get(rule.name, {})
    ]
    return joined([chosen_sets(rules), *options, *(each.sentence(rules.terms) for each in rules.choice.rows)])


def all_changes(was: RulesInForce, now: RulesInForce) -> list[str]:
    return choice_changes(was, now) + rule_changes(was, now)


def choice_changes(was: RulesInForce, now: RulesInForce) -> list[str]:
    """Says how the rule sets and the preset have changed."""
    changes = [
        say("{name} is switched on", name=rule.label)
        if name in now.choice.rules
        else say("{name} is switched off", name=rule.label)
        for name, rule in now.every.items()
        if (name in was.choice.rules) != (name in now.choice.rules)
    ]
    changes += [say("{name} is removed", name=rule.label) for name, rule in was.every.items() if name not in now.every]
    if was.choice.preset != now.choice.preset:
        before, after = preset_label(was.choice.preset), preset_label(now.choice.preset)
        changes.append(say("Preset: {was} → {now}", was=before, now=after))
    return changes


def rule_changes(was: RulesInForce, now: RulesInForce) -> list[str]:
    """Says how the house rules have changed, and the options that are in force or that a GM has set."""
    changes = [
        joined([rule.label, change], ": ")
        for name, rule in now.every.items()
        if name in was.every
        if name in now.choice.rules or was.choice.options.get(name, {}) != now.choice.options.get(name, {})
        for change in differences(
            rule.options_type, structs.asdict(was.every[name].options), structs.asdict(rule.options)
        )
    ]
    return changes + house_rule_changes(was, now)


def house_rule_changes(was: RulesInForce, now: RulesInForce) -> list[str]:
    removed = [
        say("Removed: {what}", what=rule.sentence(was.terms)) for rule in was.choice.rows if rule not in now.choice.rows
    ]
    return removed + [
        say("Added: {what}", what=rule.sentence(now.terms)) for rule in now.choice.rows if rule not in was.choice.rows
    ]
