"""Overruling: a later event replaces the result of an earlier one's roll or ruling."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from winded_rules.core.context import Verdict
from winded_rules.core.state import State
from winded_rules.errors import RefusedError
from winded_rules.events import Clock, Event, Explain, Overrule, RulingKey
from winded_rules.history.entry import Entry
from winded_rules.time.adjustments import combined
from winded_rules.words import say


def check_overruling(event: Overrule, target: Entry[Event] | None) -> Entry[Event]:
    """Returns the entry that is overruled, or refuses."""
    if event.overrules is None:
        raise RefusedError("`overrules` is missing.")
    if event.result is None and event.total is None:
        raise RefusedError("An `overrule` needs a `result` or a `total`.")
    if target is None:
        raise RefusedError(
            say(
                "That is out of reach (`overrules` `{overrules}`): only what undo reaches can be overruled.",
                overrules=event.overrules,
            )
        )
    standing = (target.verdicts or {}).get(event.key(), Verdict())
    if standing == _amended(standing, event):
        raise RefusedError("That is overruled already.")
    return target


def check_explanation(state: State, event: Explain) -> None:
    if all(jump.event != event.overrules for jump in state.clock.jumps):
        raise RefusedError("That jump of the clock needs no answer now: it has had one, or has been taken back.")


def verdicts_among(entries: Iterable[Entry[Event]]) -> dict[int, dict[RulingKey, Verdict]]:
    """What the overrulings that count say, by the entry that each is about. The latest word on a ruling stands."""
    verdicts: dict[int, dict[RulingKey, Verdict]] = {}
    for entry in entries:
        for seq, key, number in () if entry.voids else entry.adjustments:
            own = verdicts.setdefault(seq, {})
            standing = own.get(key, Verdict())
            own[key] = replace(standing, total=combined(key, standing.total, number))
        if entry.target and not entry.voids and isinstance(event := entry.event, Overrule | Explain | Clock):
            own = verdicts.setdefault(entry.target, {})
            key = event.key() if isinstance(event, Overrule) else Clock.KEY
            own[key] = _amended(own.get(key, Verdict()), event)
    return verdicts


def has_lapsed(entry: Entry[Event], heeded: Mapping[int, tuple[RulingKey, ...]]) -> bool:
    """Whether this is an overruling whose ruling no longer happens. `heeded` is of the entries that were just run."""
    if type(entry.event) is not Overrule or entry.voids:
        return False
    return entry.event.key() not in heeded[entry.target] if entry.target in heeded else entry.lapsed


def _amended(verdict: Verdict, event: Overrule | Explain | Clock) -> Verdict:
    if isinstance(event, Explain):
        return replace(verdict, choice=event.routine)
    if isinstance(event, Clock):
        return replace(verdict, total=event.now if verdict.total is None else min(event.now, verdict.total))
    return Verdict(
        verdict.result if event.result is None else event.result, verdict.total if event.total is None else event.total
    )
