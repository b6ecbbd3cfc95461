"""A rules file: all of a world's rules, as the tab exports them or as a GM types them."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from winded_bridge.errors import UserError
from winded_rules import HouseRules, RefusedError, Registry, RulesInForce, checked, unknown
from winded_rules.fields import Id, Strict, Text
from winded_rules.house.fields import fields_of
from winded_rules.house.rows import Rows

VERSION = 1
MAX_BYTES = 2**19


class Mark(Strict, frozen=True):
    """By name, as another world has other ids."""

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
    rows: Rows = ()
    # The game system, whose cards the lessons are about.
    system: Id | None = None
    marks: Annotated[tuple[Mark, ...], Meta(max_length=2_000)] = ()
    lessons: Annotated[tuple[Lesson, ...], Meta(max_length=100)] = ()

    def house(self) -> HouseRules:
        return HouseRules(self.rules, self.options, self.preset, self.rows)


def read_rules(registry: Registry, content: bytes) -> RulesFile:
    """Refuses anything that could be misread, and names the field."""
    data = _parsed(content)
    if not isinstance(data, dict) or data.get("type", "rules") != "rules":
        raise RefusedError("This is no rules file. Export one under Rules in the Fatigue tab.")
    # Before all else, since a newer format may have fields that this one lacks.
    if type(version := data.get("version")) is int and version > VERSION:
        raise RefusedError(f"This file is from a newer Winded (`version` {version}). Update Winded to use it.")
    file = checked(data, RulesFile)
    RulesInForce(registry, file.house())
    for index, mark in enumerate(file.marks):
        _check_marks(registry, mark.marks, f"marks[{index}].marks")
    return file


def open_rules(registry: Registry, path: Path) -> RulesFile:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        return read_rules(registry, content)
    except RefusedError as refusal:
        raise UserError(f"{path}: {refusal}") from None


def _parsed(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise RefusedError(f"A rules file may have {MAX_BYTES // 1024} KiB at most.")
    try:
        # The standard library reads UTF-8, -16 and -32, with or without a byte order mark.
        data = json.loads(content, object_pairs_hook=without_repeats)
        json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        before = error.doc[: error.pos + 1].rstrip()
        stray = before.endswith(",") or (before.endswith(("]", "}")) and before[:-1].rstrip().endswith(","))
        cause = "a comma too many" if stray else error.msg.lower()
        if error.doc.startswith(("/", "#", "`"), error.pos):
            cause = "JSON has no comments or other text around it"
        elif error.doc.startswith(("'", "“", "”"), error.pos):
            cause = 'names and texts go in straight double quotes (")'
        raise RefusedError(f"Not valid JSON at line {error.lineno}, column {error.colno}: {cause}.") from None
    except UnicodeError:
        raise RefusedError("This is not Unicode text. Save the file as UTF-8.") from None
    except (ValueError, RecursionError):
        raise RefusedError("This holds a number that is too long, or lists nested too deeply.") from None
    return data


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise RefusedError(f"`{name[:80]!a}` is given twice. Keep one.".replace("'", ""))
    return fields


def _check_marks(registry: Registry, marks: dict[str, Any], where: str) -> None:
    shapes = {
        name: kind.marks_type
        for kind in registry.kinds.values()
        if kind.marks_type
        for name in fields_of(kind.marks_type)
    }
    for name, value in marks.items():
        if name not in shapes:
            raise unknown(f"field in `{where}`:", name, shapes)
        checked({name: value}, shapes[name], where)
