"""Rewords a refusal for the tab. The rules word theirs for programmers, with each field's path in backticks."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, get_args

from msgspec import Meta, Struct, structs

from winded_rules import Registry
from winded_rules.words import Phrase, say

# A remark in brackets that begins with a field is for programmers alone.
_ASIDE = re.compile(r" \(`[^()]*\)")
_QUOTED = re.compile(r"`([^`]*)`")
_PATH = re.compile(r"(?:\w+(?:\[[^\]]*\])*\.)*(?P<field>\w+)(?:\[[^\]]*\])*")
_ROW = re.compile(r"rows\[(\d{1,9})\](?:\.(\w+))?")


def in_plain_words(registry: Registry, message: str) -> str:
    """Says the refusal again, with a label in the place of each field."""
    return _said_again(message, partial(_term, registry))


def with_fields_quoted(message: str) -> str:
    """Says the refusal again, with each field named as a file has it."""
    return _said_again(message, _quoted)


def _said_again(message: str, term: Callable[[str], str]) -> str:
    template = getattr(message, "template", None) or message.replace("{", "{{").replace("}", "}}")
    if isinstance(message, Phrase) and not message.template:
        return message
    values = getattr(message, "values", {})
    reworded, quoted = for_a_gm(template)
    terms = {blank: term(text.format_map(values)) for blank, text in quoted.items()}
    inner = {name: _said_again(value, term) for name, value in values.items() if isinstance(value, Phrase)}
    return say(reworded, **values | inner | terms)


def for_a_gm(template: str) -> tuple[str, dict[str, str]]:
    """Returns the template without its asides and with a blank for each field, and what each new blank held."""
    quoted: dict[str, str] = {}

    def blank(found: re.Match[str]) -> str:
        name = f"term{len(quoted) + 1}"
        quoted[name] = found[1]
        return f"{{{name}}}"

    return _QUOTED.sub(blank, _ASIDE.sub("", template)), quoted


def _term(registry: Registry, text: str) -> str:
    """Returns a field's label in the tab's forms, and anything else as it was typed."""
    if (row := _ROW.fullmatch(text)) and not row[2]:
        return say("Rule {number}", number=int(row[1]) + 1)
    if text == "rows":
        return say("Your own rules")
    path = _PATH.fullmatch(text)
    return _quoted(_labels(registry).get(path["field"], text) if path else text)


def _quoted(text: str) -> str:
    return say("“{text}”", text=text)


@cache
def _labels(registry: Registry) -> dict[str, str]:
    shapes = [*registry.events.values(), registry.overrides_type]
    kinds = (registry.kinds | registry.families).values()
    shapes += [shape for kind in kinds for shape in (kind.options_type, kind.marks_type) if shape]
    fields = [field for shape in shapes for field in _fields(shape)]
    names = {field.encode_name: field.encode_name.replace("_", " ") for field in fields}
    return names | {field.encode_name: say(title) for field in reversed(fields) for title in _titles(field.type)}


def _fields(kind: Any) -> Iterator[structs.FieldInfo]:
    is_shape = isinstance(kind, type) and issubclass(kind, Struct)
    for field in structs.fields(kind) if is_shape else ():
        yield field
        yield from _fields(field.type)
    for part in get_args(kind):
        yield from _fields(part)


def _titles(kind: Any) -> list[str]:
    own = [part.title for part in get_args(kind) if isinstance(part, Meta) and part.title]
    return own or [title for part in get_args(kind) for title in _titles(part)]
