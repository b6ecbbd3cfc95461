"""Refusals: input that is wrong, told so that a GM can mend it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from winded_rules.words import Phrase, listed, say

T = TypeVar("T")

MOST_LISTED = 40

_STEP = re.compile(r"\.([^.\[]+)|\[[^\]]*\]")
_NAMED_FIELD = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)


class RefusedError(Exception):
    """The input is wrong, and has changed nothing."""

    @property
    def reason(self) -> str:
        """Returns the message as it was given, which `str` would turn from a phrase into plain English."""
        reason: str = self.args[0]
        return reason


def nearest(typed: str, known: Iterable[str], alike: float = 0.6) -> list[str]:
    """Returns the known name that is nearest to a mistyped one, or an empty list if none is that `alike`."""
    return get_close_matches(typed, known, 1, alike)


def unknown(what: str, name: str, known: Iterable[str], prefix: str = "") -> RefusedError:
    """Refuses a name, with the nearest right one or else the first few. `prefix` is shown and not compared."""
    names = list(known)
    by_lower_case = {each.lower(): each for each in names}
    near = nearest(name[:80].lower(), by_lower_case)
    if near:
        hint = say("Did you mean `{name}`?", name=prefix + by_lower_case[near[0]])
    elif len(names) > MOST_LISTED:
        hint = say("Known: {names} and more.", names=listed(names[:MOST_LISTED]))
    else:
        hint = say("Known: {names}.", names=listed(names) or say("none"))
    what = what if isinstance(what, Phrase) else say(what)
    return RefusedError(say("Unknown {what} `{name}`. {hint}", what=what, name=prefix + name[:80], hint=hint))


def checked(data: Any, shape: type[T], within: str = "", strict: bool = True) -> T:
    """Converts plain data to `shape`, or refuses it. `within` prefixes the field's name.

    Unless it is `strict`, `80.0` and `"80"` are read as 80.
    """
    try:
        return msgspec.convert(data, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise explained(error, shape, within) from None


def explained(error: msgspec.ValidationError, shape: type, within: str = "") -> RefusedError:
    """Rewords msgspec's complaint so that it names the field and all that the field allows."""
    complaint, _, path = str(error).partition(" - at `$")
    path = path.removesuffix("`")
    kind = _follow(inspect.type_info(shape), path)
    where = (within + path).lstrip(".")
    if (named := _NAMED_FIELD.fullmatch(complaint)) and isinstance(kind, inspect.StructType):
        prefix = f"{where}." if where else ""
        if named[1] == "missing required":
            return RefusedError(say("`{prefix}{named}` is missing.", prefix=prefix, named=named[2]))
        return unknown("field", named[2], [f.encode_name for f in kind.fields if f.name != named[2]], prefix)
    if where and (allowed := _allowed(kind)):
        return RefusedError(say("`{where}` must be {allowed}.", where=where, allowed=allowed))
    return RefusedError(say("`{where}`: {complaint}", where=where, complaint=complaint) if where else complaint)


def _bare(kind: inspect.Type) -> inspect.Type:
    """Looks through annotations and through `| None`."""
    if isinstance(kind, inspect.Metadata):
        return _bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        shapes = [each for each in kind.types if isinstance(each, inspect.StructType)]
        return _merged(shapes) if len(shapes) > 1 else _bare(kind.types[0])
    return kind


def _merged(shapes: list[inspect.StructType]) -> inspect.StructType:
    """One shape with the fields of all, as a complaint does not say which of them was meant."""
    name = shapes[0].tag_field or ""
    tag = inspect.Field(name, name, inspect.LiteralType(tuple(str(shape.tag) for shape in shapes)))
    fields = {field.name: field for shape in shapes for field in shape.fields}
    return inspect.StructType(shapes[0].cls, (tag, *fields.values()))


def _follow(kind: inspect.Type, path: str) -> inspect.Type:
    for step in _STEP.finditer(path):
        match kind := _bare(kind):
            case inspect.StructType():
                kind = next((field.type for field in kind.fields if field.encode_name == step[1]), inspect.AnyType())
            case inspect.CollectionType():
                kind = kind.item_type
            case inspect.DictType():
                kind = kind.value_type
    return _bare(kind)


def _allowed(kind: inspect.Type) -> str | None:
    match kind:
        case inspect.IntType(ge=int(only)) if kind.le == only:
            return str(only)
        case inspect.IntType(ge=int(low), le=high):
            return say("a whole number from {low:,} to {high:,}", low=low, high=high)
        case inspect.FloatType(ge=low, le=high) if low is not None:
            return say("a number from {low:,.10g} to {high:,.10g}", low=low, high=high)
        case inspect.BoolType():
            return say("true or false")
        case inspect.LiteralType():
            return say("one of {choices}", choices=listed(map(str, kind.values)))
        case inspect.StrType(max_length=int(longest)):
            return say("text of {least} to {most:,} characters", least=kind.min_length or 0, most=longest)
    return _allowed_within(kind)


def _allowed_within(kind: inspect.Type) -> str | None:
    """Does the same for a list or an object."""
    match kind:
        case inspect.CollectionType(max_length=int(longest)) if kind.min_length == longest:
            return say("a list of {most:,} values", most=longest)
        case inspect.CollectionType(max_length=int(longest)):
            return say("a list of at most {most:,} values", most=longest)
        case inspect.StructType(tag_field=None, fields=[first, *_]) if first.required:
            return say("an object that has `{field}`", field=first.encode_name)
        case inspect.DictType(max_length=int(longest)):
            return say("an object of at most {most:,} names and values", most=longest)
    return None
