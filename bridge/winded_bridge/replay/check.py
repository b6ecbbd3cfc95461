"""`--check` compares each recorded outcome with the one that today's rules give. It compares no sentence or label."""

import json
from collections.abc import Callable
from typing import Any

import msgspec

from winded_bridge.errors import UserError
from winded_bridge.replay.changes import EventChanges
from winded_bridge.replay.lines import UNREAD_OUTCOME
from winded_bridge.replay.runner import Replay, ReplayedEvent
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.terminal import plain
from winded_rules import Condition, RefusedError
from winded_rules.words import encode

SHOWN_CHARACTERS = 500

# A difference is the field's path, the recorded value and the recomputed one.
Difference = tuple[str, Any, Any]
ABSENT = msgspec.UNSET
_EFFECTS = ("damage", "statuses", "modifiers", "exempt", "conditions")


class DifferenceError(UserError):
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
            str(self),
            f"  field:      {self.field}",
            f"  recorded:   {_shown(self.recorded)}",
            f"  recomputed: {_shown(self.recomputed)}",
            self.remark,
        ]
        return "".join(f"{plain(line)}\n" for line in lines if line)


class Check:
    def __init__(self, replay: Replay) -> None:
        self.file = replay.file
        self._tracker = replay.original.tracker
        self.checked = 0
        self.unchecked = 0
        self.first_unchecked_line = 0

    def add(self, replayed: ReplayedEvent) -> None:
        recorded, effects = replayed.event.outcome, replayed.changes_by_run[0]
        if not recorded or recorded == UNREAD_OUTCOME:
            self.unchecked += 1
            self.first_unchecked_line = self.first_unchecked_line or self.file.line
            return
        if effects is None:
            raise DifferenceError(self.file, "its `id` is a repeat", ("outcome", _decoded(recorded), None))
        recomputed = encode(effects.outcome)
        if found := self._compare(_decoded(recorded), _decoded(recomputed), effects):
            raise DifferenceError(self.file, effects.title, found)
        self.checked += 1

    def _compare(self, recorded: Any, recomputed: dict[str, Any], effects: EventChanges) -> Difference | None:
        if not isinstance(recorded, dict) or not isinstance(recorded.get("actors"), dict):
            return _differ("outcome", recorded, recomputed)
        then, now = {}, {}
        # An outcome lists an actor if only its words changed, so what counts is how each stands afterwards.
        # One that the recording leaves out stands as it did before, which the earlier lines have checked.
        for key in recomputed["actors"] | recorded["actors"]:
            now[key] = _plain(self._tracker.latest_condition(key))
            then[key] = recorded["actors"][key] if key in recorded["actors"] else _plain(effects.changes[key].was)
            then[key], now[key] = _condition_facts(then[key], now[key]), _condition_facts(now[key], now[key])
        was, is_now = self._facts(recorded, then), self._facts(recomputed, now)
        return _differ("outcome", was, {name: _in_order_of(was.get(name), fact) for name, fact in is_now.items()})

    def _facts(self, outcome: dict[str, Any], actors: dict[str, Any]) -> dict[str, Any]:
        facts = {"actors": actors} | _only(outcome, ("gone",))
        # Another version of the rules may come to the same numbers another way.
        if self.file.version_remark() is None:
            facts |= _only(outcome, ("voided",))
            facts["notices"] = _each(outcome.get("notices", ABSENT), _notice_facts)
        return facts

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


def _decoded(outcome_json: bytes | msgspec.Raw) -> Any:
    try:
        return msgspec.json.decode(outcome_json)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusedError(f"`outcome` cannot be read: {error}") from None


def _plain(condition: Condition) -> Any:
    return _decoded(encode(condition))


def _condition_facts(condition: Any, today: Condition) -> Any:
    """Returns what is compared of a condition. A rule set that the recording did not know has the value 0."""
    if not isinstance(condition, dict):
        return condition
    values = {key: condition.get(key, 0) for key in today if key not in (*_EFFECTS, "tracks")}
    tracks = _each(condition.get("tracks", ABSENT), lambda track: _only(track, ("rule", "value", "max")))
    return values | _only(condition, _EFFECTS) | {"tracks": tracks}


def _notice_facts(notice: dict[str, Any]) -> dict[str, Any]:
    return _only(notice, ("actor", "key")) | {"values": _without_text(notice.get("values"))}


def _without_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_text(part) for key, part in value.items() if not isinstance(part, str)}
    if isinstance(value, list):
        return [_without_text(part) for part in value if not isinstance(part, str)]
    return value


def _only(fields: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}


def _each(items: Any, facts_of: Callable[[dict[str, Any]], Any]) -> Any:
    """Maps a list of objects. Anything of another shape is left as it is, and so shows up as a difference."""
    if not isinstance(items, list):
        return items
    return [facts_of(item) if isinstance(item, dict) else item for item in items]


def _in_order_of(recorded: Any, recomputed: Any) -> Any:
    """Sorts a list like the recorded one.

    Up to 0.2.0, an undo listed its actors in an order that a replay cannot know.
    """
    if not (isinstance(recorded, list) and isinstance(recomputed, list) and len(recorded) == len(recomputed)):
        return recomputed
    places = sorted(range(len(recorded)), key=lambda place: _whose(recorded[place]))
    by_place = dict(zip(places, sorted(recomputed, key=_whose), strict=True))
    return [by_place[place] for place in range(len(recorded))]


def _whose(item: Any) -> str:
    return str((item.get("actor"), item.get("key")) if isinstance(item, dict) else item)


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
