"""`--check`: each recorded outcome against the one that today's rules give."""

import json
import re
from typing import Any

import click
import msgspec

from winded_bridge.errors import UserError
from winded_bridge.replay.runner import Scene
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.terminal import plain
from winded_rules.errors import RefusedError

SHOWN_CHARACTERS = 500

# The field's path, the recorded value and the recomputed one.
Difference = tuple[str, Any, Any]
ABSENT = msgspec.UNSET
# Replay numbers namesakes in its titles. Apart from those, most outcomes match byte for byte and need no parsing.
_TITLE = re.compile(rb'\A\{"text":"[^"\\]*"')


class DifferenceError(click.ClickException):
    def __init__(self, file: SessionFile, title: str, difference: Difference) -> None:
        super().__init__(f"{file.where()} differs ({title})")
        self.line = file.line
        self.remark = file.version_remark()
        self.field, self.recorded, self.recomputed = difference

    def facts(self) -> dict[str, Any]:
        values = {"recorded": self.recorded, "recomputed": self.recomputed}
        present = {side: value for side, value in values.items() if value is not ABSENT}
        return {"result": "differs", "line": self.line, "field": self.field, **present, "remark": self.remark}

    def text(self) -> str:
        lines = [
            self.message,
            f"  field:      {self.field}",
            f"  recorded:   {_shown(self.recorded)}",
            f"  recomputed: {_shown(self.recomputed)}",
            self.remark,
        ]
        return "".join(f"{plain(line)}\n" for line in lines if line)


class Check:
    def __init__(self, file: SessionFile) -> None:
        self.file = file
        self.checked = 0
        self.unchecked = 0
        self.first_unchecked_line = 0

    def add(self, scene: Scene) -> None:
        recorded, told = scene.event.outcome, scene.changes_by_run[0]
        if not recorded:
            self.unchecked += 1
            self.first_unchecked_line = self.first_unchecked_line or self.file.line
            return
        recomputed = msgspec.json.encode(told and told.outcome)
        same_bytes = _TITLE.sub(b"", recomputed) == _TITLE.sub(b"", bytes(recorded))
        if not same_bytes and (found := _differ("outcome", _facts(recorded), _facts(recomputed))):
            raise DifferenceError(self.file, told.title if told else "its `id` is a repeat", found)
        self.checked += 1

    def require_outcomes(self) -> None:
        if not self.checked:
            raise UserError(
                f"{self.file.name} has no recorded outcomes, so there is nothing to check."
                " `winded export` writes files that have them."
            )

    def facts(self) -> dict[str, Any]:
        result = "partial" if self.unchecked else "same"
        return {"result": result, "checked": self.checked, "unchecked": self.unchecked}

    def text(self) -> str:
        if not self.unchecked:
            return f"Checked {self.file.name}: every outcome matches ({self.checked:,} of {self.checked:,})."
        return (
            f"Only part of {self.file.name} could be checked: {self.checked:,} of {self.checked + self.unchecked:,}"
            f" events have an outcome, and those match. The first without one is on line {self.first_unchecked_line}."
        )


def _facts(outcome_json: bytes | msgspec.Raw) -> Any:
    """The outcome without its sentences, which a later release may word differently."""
    try:
        outcome = msgspec.json.decode(outcome_json)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusedError(f"`outcome` cannot be read: {error}") from None
    notices = outcome.get("notices") if isinstance(outcome, dict) else None
    for worded in (outcome, *(notices if isinstance(notices, list) else ())):
        if isinstance(worded, dict):
            worded.pop("text", None)
    return outcome


def _differ(path: str, recorded: Any, recomputed: Any) -> Difference | None:
    if isinstance(recorded, dict) and isinstance(recomputed, dict):
        pairs = {f".{key}": (recorded.get(key, ABSENT), recomputed.get(key, ABSENT)) for key in recomputed | recorded}
    elif isinstance(recorded, list) and isinstance(recomputed, list) and len(recorded) == len(recomputed):
        pairs = {f"[{index}]": pair for index, pair in enumerate(zip(recorded, recomputed, strict=True))}
    else:
        same = recorded == recomputed and isinstance(recorded, bool) == isinstance(recomputed, bool)
        return None if same else (path, recorded, recomputed)
    return next(filter(None, (_differ(path + step, *pair) for step, pair in pairs.items())), None)


def _shown(value: Any) -> str:
    text = "(absent)" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:SHOWN_CHARACTERS]}..."
