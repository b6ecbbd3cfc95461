"""A rules file: all of a world's rules, as the tab exports them or as a GM types them."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs, to_builtins

from winded_bridge.errors import UserError
from winded_rules import RefusedError, Registry, RuleChoice, RulesInForce, checked, unknown
from winded_rules.fields import Id, Strict, Text
from winded_rules.house.field_labels import fields_of
from winded_rules.house.kinds import HouseRules
from winded_rules.words import say

VERSION = 1
MAX_BYTES = 2**19
# These fields hold Winded's own keywords, all of which are in lower case.
KEYWORD_FIELDS = (
    "type",
    "rules",
    "preset",
    "kind",
    "rule",
    "field",
    "happens",
    "wearing",
    "then",
    "only",
    "save",
    "activity",
    "unit",
    "amount",
)


class Mark(Strict, frozen=True):
    """A mark names its actor and item, as another world has other ids for them."""

    actor: Text
    item: Text
    marks: dict[str, Any]


class Lesson(Strict, frozen=True, rename={"meaning": "as"}):
    meaning: Literal["melee", "ranged", "spell", "action", "shortRest", "longRest", "nothing"]
    like: Annotated[tuple[tuple[Text, Text], ...], Meta(min_length=1, max_length=100)]
    level: Annotated[int, Meta(ge=0, le=100)] | None = None


class RulesFile(Strict, frozen=True):
    rules: Annotated[tuple[Id, ...], Meta(max_length=100)]
    type: Literal["rules"] = "rules"
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    preset: Id = "published"
    options: dict[str, dict[str, Any]] = {}
    rows: HouseRules = ()
    # This is the game system whose cards the lessons are about.
    system: Id | None = None
    marks: Annotated[tuple[Mark, ...], Meta(max_length=2_000)] = ()
    lessons: Annotated[tuple[Lesson, ...], Meta(max_length=100)] = ()

    def choice(self) -> RuleChoice:
        return RuleChoice(self.rules, self.options, self.preset, self.rows)


def read_rules(registry: Registry, content: bytes) -> RulesFile:
    """Refuses anything that could be misread, and names the field."""
    data = _with_plain_keywords(_parsed(content))
    if not isinstance(data, dict) or data.get("type", "rules") != "rules":
        raise RefusedError("This is no rules file. Export one under Rules in the Fatigue tab.")
    # The version is checked first, since a newer format may have fields that this one lacks.
    if type(version := data.get("version")) is int and version > VERSION:
        raise RefusedError(
            say("This file is from a newer Winded (`version` {version}). Update Winded to use it.", version=version)
        )
    if isinstance(data.get("rows"), list):
        data["rows"] = list(map(_with_plain_keywords, data["rows"]))
    file = checked(data, RulesFile, strict=False)
    marks = tuple(_read_mark(registry, mark, f"marks[{index}].marks") for index, mark in enumerate(file.marks))
    file = structs.replace(file, options=read_options(registry, file.options), marks=marks)
    RulesInForce(registry, file.choice())
    return file


def read_options(registry: Registry, options: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Converts each rule set's options. An unknown rule set is left for `RulesInForce` to refuse."""
    kinds = registry.kinds_among(options)
    return {
        name: read_fields(chosen, kinds[name].options_type, name) if name in kinds else chosen
        for name, chosen in options.items()
    }


def read_fields(fields: dict[str, Any], shape: type[Struct], within: str) -> dict[str, Any]:
    """Converts the fields to the types that `shape` gives them, since what is stored is read strictly."""
    # msgspec takes `80.0` for a whole number, but not `2014.0` for one of a list of them.
    whole = {name: int(each) for name, each in fields.items() if isinstance(each, float) and each.is_integer()}
    read = checked(fields | whole, shape, within, strict=False)
    return {name: to_builtins(getattr(read, name)) for name in fields}


def open_rules(registry: Registry, path: Path) -> RulesFile:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        return read_rules(registry, content)
    except RefusedError as refusal:
        raise UserError(f"{path}: {refusal}") from None


def _parsed(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise RefusedError(say("A rules file may have {size} KiB at most.", size=MAX_BYTES // 1024))
    try:
        # The standard library reads UTF-8, -16 and -32, with or without a byte order mark.
        data = json.loads(content, object_pairs_hook=without_repeats)
        json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        before = error.doc[: error.pos + 1].rstrip()
        stray = before.endswith(",") or (before.endswith(("]", "}")) and before[:-1].rstrip().endswith(","))
        cause = say("a comma too many") if stray else error.msg.lower()
        if error.doc.startswith(("/", "#", "`"), error.pos):
            cause = say("JSON has no comments or other text around it")
        elif error.doc.startswith(("'", "“", "”"), error.pos):
            cause = say('names and texts go in straight double quotes (")')
        raise RefusedError(
            say(
                "Not valid JSON at line {line}, column {column}: {cause}.",
                line=error.lineno,
                column=error.colno,
                cause=cause,
            )
        ) from None
    except UnicodeError:
        raise RefusedError("This is not Unicode text. Save the file as UTF-8.") from None
    except (ValueError, RecursionError):
        raise RefusedError("This holds a number that is too long, or lists nested too deeply.") from None
    return data


def _with_plain_keywords(data: Any) -> Any:
    """Reads `Use` as `use`. Anything of the wrong type is left for the decoder to refuse."""

    def plain(word: Any) -> Any:
        return word.strip().lower() if isinstance(word, str) else word

    if not isinstance(data, dict):
        return data
    words = {name: data[name] for name in KEYWORD_FIELDS if name in data}
    return data | {name: [*map(plain, each)] if isinstance(each, list) else plain(each) for name, each in words.items()}


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise RefusedError(say("`{name}` is given twice. Keep one.", name=ascii(name[:80])[1:-1]))
    return fields


def _read_mark(registry: Registry, mark: Mark, where: str) -> Mark:
    shapes = {
        name: kind.marks_type
        for kind in registry.kinds.values()
        if kind.marks_type
        for name in fields_of(kind.marks_type)
    }
    marks: dict[str, Any] = {}
    for name, value in mark.marks.items():
        if name not in shapes:
            raise unknown(say("field in `{where}`:", where=where), name, shapes)
        marks |= read_fields({name: value}, shapes[name], where)
    return structs.replace(mark, marks=marks)
