"""What the module needs to list the rows, and to draw a sentence with blanks for each kind."""

from collections.abc import Callable, Iterator
from string import Formatter
from typing import Any

from msgspec import Struct

from winded_rules.config.in_force import RulesInForce
from winded_rules.config.sentences import CHOICES, TEMPLATES, is_idle, number_fields, sentence, unit
from winded_rules.house.kinds import CircumstanceRule, EquippedRule, HouseRule, StageRule, StatusRule, UseRule, WhenRule
from winded_rules.house.world_names import NAMED
from winded_rules.ruleset import RuleSet
from winded_rules.words import fold, folded

FormOf = Callable[[list[type[Struct]], tuple[str, ...]], dict[str, Any]]

LABELS: dict[type[HouseRule], str] = {
    UseRule: "Using an item, feat or spell…",
    EquippedRule: "While an item is equipped…",
    WhenRule: "When something happens…",
    StatusRule: "While an actor has a status…",
    CircumstanceRule: "While a circumstance is on…",
    StageRule: "From a stage on, a condition…",
}
# A longer track offers every tenth value.
MOST_STEPS = 20


def row_schemas(rules: RulesInForce, form: FormOf) -> dict[str, Any]:
    rows, on = rules.choice.rows, folded(rules.choice.circumstances)
    circumstances = {fold(row.circumstance): row.circumstance for row in rows if isinstance(row, CircumstanceRule)}
    return {
        "forms": list(_forms(rules, form)),
        "texts": [sentence(rules, row) + " (its rule set is off)" * is_idle(rules, row) for row in rows],
        "circumstances": {name: key in on for key, name in circumstances.items()},
    }


def _forms(rules: RulesInForce, form: FormOf) -> Iterator[dict[str, Any]]:
    for kind in TEMPLATES:
        for rule in rules.active if "rule" in kind.__struct_fields__ else (None,):
            yield _form(rules, kind, rule, form)


def _form(rules: RulesInForce, kind: type[HouseRule], rule: RuleSet[Any] | None, form: FormOf) -> dict[str, Any]:
    template, label, fixed = TEMPLATES[kind], LABELS[kind], {"kind": kind.__struct_config__.tag}
    if rule:
        fixed["rule"] = rule.name
        template = template.replace("{rule}", unit(rules, rule.name))
        template = template if rule.has_lasting else template.replace(" {lasting}", "")
        label += f" ({rule.label})" * (len(rules.active) > 1)
    blanks = tuple(name for _, name, _, _ in Formatter().parse(template) if name)
    schema: dict[str, Any] = form([kind], blanks) | {"required": blanks, "sentence": template}
    choices = CHOICES | {"field": number_fields(rules, in_force_only=True)}
    for name, field in schema["properties"].items():
        if offered := _stages(rules, rule.name) if name == "at" and rule else choices.get(name):
            field |= {"widget": "enum", "enum": list(offered), "labels": list(offered.values())}
        elif kind in NAMED and NAMED[kind].field == name:
            among = NAMED[kind].among
            # Conditions are a closed list. Any other name is typed, with the world's as suggestions.
            field |= {"widget": "conditions" if among == "conditions" else "name", "names": among}
    return {"key": ".".join(map(str, fixed.values())), "label": label, "fixed": fixed, "schema": schema}


def _stages(rules: RulesInForce, rule: str) -> dict[int, str]:
    meter = rules.blank_meter(rule)
    named = {stage.value: f"{stage.value} ({stage.name})" for stage in meter.stages if 0 < stage.value <= meter.max}
    step = 1 if meter.max <= MOST_STEPS else 10
    return dict(sorted(({value: str(value) for value in range(step, meter.max + 1, step)} | named).items()))
