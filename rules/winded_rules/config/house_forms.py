"""What the module needs to list the house rules, and to draw a sentence with blanks for each kind."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, structs
from msgspec.structs import replace

from winded_rules.config.in_force import RulesInForce
from winded_rules.house.base import MAX_AMOUNT, BaseRule
from winded_rules.house.kinds import KINDS
from winded_rules.house.terms import Terms
from winded_rules.words import folded, say, say_if_known
from winded_rules.words.phrases import blanks_in

FormOf = Callable[[list[type[Struct]], tuple[str, ...]], dict[str, Any]]


def house_schemas(rules: RulesInForce, form: FormOf) -> dict[str, Any]:
    terms, on = rules.terms, folded(rules.choice.circumstances)
    return {
        "forms": list(_forms(terms, form)),
        "texts": [_listed(rule, terms) for rule in rules.choice.rows],
        "circumstances": {name: key in on for key, name in rules.house_rules.circumstances.items()},
        "labels": {name: say_if_known(name) for name in rules.house_rules.circumstances.values()},
    }


def _listed(rule: BaseRule, terms: Terms) -> str:
    sentence = rule.sentence(terms)
    return say("{rule} (its rule set is off)", rule=sentence) if rule.is_idle(terms) else sentence


def _forms(terms: Terms, form: FormOf) -> Iterator[dict[str, Any]]:
    """A kind that must name a rule set has a form for each one in force."""
    in_force = [name for name, track in terms.tracks.items() if track.is_on]
    for kind in KINDS:
        if any(field.name == "rule" and field.required for field in structs.fields(kind)):
            yield from (_form(terms, kind, name, len(in_force) > 1, form) for name in in_force)
        else:
            yield _form(terms, kind, None, False, form)


def _form(
    terms: Terms, kind: type[BaseRule], rule_set: str | None, is_one_of_several: bool, form: FormOf
) -> dict[str, Any]:
    """Returns a sentence with blanks. The module leaves out the clauses that the GM has not asked for."""
    track = terms.tracks[rule_set] if rule_set else None
    label, fixed, words = kind.label, {"kind": kind.__struct_config__.tag}, kind.form_words()
    if track:
        fixed["rule"] = rule_set
        label = say("{kind} ({rule})", kind=label, rule=track.label) if is_one_of_several else label
        # The module reads braces as blanks, and a GM may have named the track.
        unit = track.unit.replace("{", "(").replace("}", ")")
        words["rule"] = track.unit if unit == track.unit else unit

    def with_blanks(text: str) -> str:
        return text and say(text, **{name: words.get(name, f"{{{name}}}") for name in blanks_in(text)})

    sentence = with_blanks(kind.wording)
    clauses = [
        replace(clause, text=with_blanks(clause.text), for_relief=with_blanks(clause.for_relief))
        for clause in kind.clauses(track)
    ]
    blanks = blanks_in(sentence + "".join(clause.text for clause in clauses))
    fields: dict[str, dict[str, Any]] = form([kind], blanks)["properties"]
    if "direction" in blanks:
        fields["direction"] = {"title": say("Add or remove")}
        fields["amount"] = {"title": say("Amount"), "type": "integer", "minimum": 1, "maximum": MAX_AMOUNT}
    for name, offered in kind.choices(terms, track).items():
        if name in fields:
            fields[name] |= {"widget": "enum", "enum": list(offered), "labels": list(offered.values())}
    fields["actors"]["widget"] = "actors"
    if named := kind.named:
        # Conditions are a closed list. Any other name is typed, with the world's as suggestions.
        fields[named.field] |= {"widget": "conditions" if named.among == "conditions" else "name", "names": named.among}
    return {
        "key": ".".join(map(str, fixed.values())),
        "label": label,
        "fixed": fixed,
        "sentence": sentence,
        "clauses": clauses,
        "fields": fields,
    }
