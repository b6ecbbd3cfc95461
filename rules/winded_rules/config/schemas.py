"""JSON Schemas of all that a GM can set. The module draws its forms from them, and so knows no rule set."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

import msgspec
from msgspec import Struct, structs

from winded_rules.actor import ActorRecord
from winded_rules.config.extras import Used, hidden_extras, is_shown_unless_switched, shown_controls
from winded_rules.config.house_forms import house_schemas
from winded_rules.config.in_force import RulesInForce
from winded_rules.config.sentences import PRESETS, PresetWords, preset_label
from winded_rules.config.track_forms import family_schemas
from winded_rules.config.travel_form import travel_schema
from winded_rules.events import EXERTION, Massage, Set, tag
from winded_rules.ruleset import Control, Preset, RuleSet
from winded_rules.sheet import CoreProfile
from winded_rules.words import choice_label, say

Schema = dict[str, Any]


def form_schemas(rules: RulesInForce, used: Used = ()) -> dict[str, Any]:
    """Every rule set's options; and the controls, profile fields and item marks of those in force."""
    anyone = rules.actor("", ActorRecord(""))
    hidden = hidden_extras(rules, used)
    controls = shown_controls((control for rule in rules.active for control in rule.controls), hidden)
    players = shown_controls((control for rule in rules.active for control in rule.player_controls), hidden)
    unused = {name for extra in hidden for name in extra.fields}
    marks = _folding(form(rule.marks_type for rule in rules.active if rule.marks_type), unused)
    on_weapons = {name: field for name, field in marks["properties"].items() if field.get("only") != "spell"}
    return {
        "rules": [_rule_set(rules, used, rule, rule.meter(anyone).max) for rule in rules.every.values()],
        "families": family_schemas(rules.registry, form),
        "presets": [_preset(name) for name in rules.registry.presets],
        "controls": [control_schema(control) for control in controls.values()],
        "time": _time(controls.values()),
        "travel": travel_schema(rules, form),
        "players": {key: control.label for key, control in players.items()},
        "profile": _folding(form([*(rule.profile_type for rule in rules.active), CoreProfile]), unused),
        "marks": marks,
        "weapon_marks": marks | {"properties": on_weapons},
        "numbers": list(dict.fromkeys(name for rule in rules.active for name in rule.sheet_numbers())),
        "routine": [key for rule in rules.every.values() for key in rule.routine],
        "rows": house_schemas(rules, form),
    }


def form(shapes: Iterable[type[Struct]], only: tuple[str, ...] | None = None) -> Schema:
    """One flat object schema with the fields of all `shapes`."""
    fields = [field for shape in shapes for field in structs.fields(shape) if only is None or field.name in only]
    return {
        "type": "object",
        "properties": {field.name: _field(field) for field in fields},
        "required": [field.name for field in fields if field.required],
    }


def _folding(schema: Schema, names: Iterable[str]) -> Schema:
    """Folds these fields away. They stay in the form, so that saving it loses nothing that they hold."""
    for name in schema["properties"].keys() & names:
        schema["properties"][name]["fold"] = say("More numbers")
    return schema


def _options(rules: RulesInForce, used: Used, rule: RuleSet[Any]) -> Schema:
    schema = form([rule.options_type])
    for extra in rule.extras:
        schema["properties"][extra.switch]["default"] = is_shown_unless_switched(rules, used, extra)
    first = {*rule.main_options, *(extra.switch for extra in rule.extras), *rules.choice.options.get(rule.name, ())}
    return _folding(schema, schema["properties"].keys() - first) if rule.main_options else schema


def _field(field: structs.FieldInfo) -> Schema:
    schema = msgspec.json.schema(field.type)
    if shape := _row_shape(field.type):
        del schema["$defs"]
        return schema | _labels(schema) | {"items": form([shape]), "widget": "rows"}
    if field.default not in (None, msgspec.NODEFAULT):
        schema["default"] = field.default
    # A form leaves an empty field out, so it has no use for `| None`.
    kinds: list[Schema] = schema.pop("anyOf", [{}])
    schema = next(kind for kind in kinds if kind.get("type") != "null") | schema
    schema |= _labels(schema)
    if "columns" in schema:
        schema["columns"] = list(map(say, schema["columns"]))
    if "enum" in schema:
        own_labels = {"labels": list(map(say, schema["labels"]))} if "labels" in schema else {}
        schema |= _offered(_choices(field.type)) | own_labels
    return schema | {"widget": widget} if (widget := _widget(schema)) else schema


def _labels(schema: Schema) -> Schema:
    return {name: say(schema[name]) for name in ("title", "description") if name in schema}


def _row_shape(kind: Any) -> type[Struct] | None:
    """The Struct that a field is a list of, if it is such a list."""
    if isinstance(kind, type) and issubclass(kind, Struct):
        return kind
    return next(filter(None, map(_row_shape, get_args(kind))), None)


def _widget(field: Schema) -> str | None:
    """Which of the module's widgets draws the field. A number needs none named."""
    if "enum" in field:
        return "enum"
    if "columns" in field:
        return "table"
    if field.get("items", {}).get("format") == "actor":
        return "actors"
    kind: str | None = field.get("format", field.get("type"))
    return None if kind in ("integer", "number") else kind


def _offered(choices: Sequence[str | int]) -> Schema:
    return {"enum": choices, "labels": [choice_label(choice) for choice in choices]}


def _choices(kind: Any) -> list[str | int]:
    """A literal's values in the order in which they were written, which msgspec does not keep."""
    return [kind] if isinstance(kind, str | int) else [choice for part in get_args(kind) for choice in _choices(part)]


def _preset(name: str) -> dict[str, Any]:
    words = PRESETS.get(name) or PresetWords(preset_label(name), "")
    return {"name": name, "label": words.label, "about": words.about, "systems": words.game_systems}


def _time(controls: Iterable[Control]) -> dict[str, Any]:
    """The Time view: the ways for the party to pass time, and what it can be doing as the clock moves."""
    shown, exertions = [], []
    for control in controls:
        described = control_schema(control)
        if described["subject"] == "actors":
            shown.append(described)
            exertions += [each for each in control.choices.get("activity", ()) if each in EXERTION]
        elif control.event is Massage:
            # No actor's panel is open there, so the form asks who gives it.
            schema = form([Massage], ("actor", *control.ask))
            schema["properties"]["actor"]["title"] = say("Given by")
            shown.append(described | {"subject": None, "schema": schema})
    # Sleep and meals are left out, as too easily left switched on.
    return {
        "controls": shown,
        "exertions": exertions,
        "activities": ["idle", *exertions, "rest"],
        "labels": {name: choice_label(name) for name in ("idle", *EXERTION, "rest")},
    }


def _rule_set(rules: RulesInForce, used: Used, rule: RuleSet[Any], top: int) -> dict[str, Any]:
    ask = ("value", "lasting") if rule.has_lasting else ("value",)
    values: dict[str, Any] = {"rule": rule.name, "left": True} if rule.counts_down else {"rule": rule.name}
    setter = control_schema(Control(say("Set {track}", track=rule.label), Set, ask, values))
    # The top of a GM's own track may differ by actor.
    if not rule.is_family:
        setter["schema"]["properties"]["value"]["maximum"] = top
    return {
        "name": rule.name,
        "label": rule.label,
        "purpose": rule.purpose,
        "wish": rule.wish,
        "systems": rule.game_systems,
        # A GM's own track can be deleted, and these house rules then go with it.
        "own_rows": [n for n, row in enumerate(rules.choice.rows) if row.rule_set == rule.name]
        if rule.is_family
        else None,
        "nudge": -rule.nudge if rule.counts_down else rule.nudge,
        "presets": {name: _described(rules, rule, preset) for name, preset in rule.presets.items()},
        "options": _options(rules, used, rule),
        "set": setter,
    }


def _described(rules: RulesInForce, rule: RuleSet[Any], preset: Preset) -> Preset:
    """Words the summary with the numbers that the preset would have under the GM's own options."""
    if isinstance(preset.summary, str):
        return preset
    options = msgspec.convert(preset.options | rules.choice.options.get(rule.name, {}), rule.options_type)
    return Preset(preset.summary(options), preset.options)


def control_schema(control: Control) -> dict[str, Any]:
    """`subject` is the field that the chosen actors fill: one event each for `actor`, one in all for `actors`."""
    schema = form([control.event], control.ask)
    for name in control.choices.keys() & control.ask:
        schema["properties"][name] |= _offered(control.choices[name])
    return {
        "key": control.key,
        "label": control.label,
        "subject": next((name for name in ("actor", "actors") if name in control.event.__struct_fields__), None),
        "event": {"type": tag(control.event), **control.values},
        "schema": schema,
    }
