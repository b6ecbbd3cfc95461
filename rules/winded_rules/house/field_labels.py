"""The labels and bounds of options and profile fields, as house rules and their sentences need them."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, inspect

from winded_rules.words import choice_label, joined, listed, lowered, say


class Field(Struct, frozen=True):
    title: str
    # Only a plain number has bounds.
    bounds: tuple[float, float] | None


@cache
def fields_of(shape: type[Struct]) -> dict[str, Field]:
    info = inspect.type_info(shape)
    fields = info.fields if isinstance(info, inspect.StructType) else ()
    return {field.name: _field(field.name, field.type) for field in fields}


def _field(name: str, kind: inspect.Type) -> Field:
    title = name
    while isinstance(kind, inspect.Metadata):
        title, kind = (kind.extra_json_schema or {}).get("title", title), kind.type
    if not isinstance(kind, inspect.IntType | inspect.FloatType):
        return Field(say(title), None)
    return Field(say(title), (-1e9 if kind.ge is None else kind.ge, 1e9 if kind.le is None else kind.le))


def raised(profile: Any, name: str, amount: int) -> Any:
    """The profile with that much more of a field, as far as the field goes. Another set's field changes nothing."""
    shape: Any = type(profile)
    field = fields_of(shape).get(name)
    if field is None or field.bounds is None:
        return profile
    low, high = field.bounds
    return msgspec.structs.replace(profile, **{name: max(low, min(high, getattr(profile, name) + amount))})


def shown(value: Any) -> str:
    """A field's value, for a sentence."""
    match value:
        case bool():
            return say("yes") if value else say("no")
        case int() | float():
            return say("{number:g}", number=value)
        case dict():
            return listed(joined([name, shown(each)], " ") for name, each in value.items()) or say("none")
        case list() | tuple():
            return listed(map(shown, value)) or say("none")
        case str() if value.isidentifier() and value.islower():
            return lowered(choice_label(value))
    return say("none") if value is None else str(value)


def differences(shape: type[Struct], was: dict[str, Any], now: dict[str, Any]) -> list[str]:
    """Such as `Defense step 10 → 20`, for each of the shape's fields."""
    return [
        say("{field} {was} → {now}", field=field.title, was=before, now=after)
        for name, field in fields_of(shape).items()
        if (before := shown(was.get(name))) != (after := shown(now.get(name)))
    ]
