"""Drops from stored data whatever names a rule set that is no longer registered."""

from typing import Any, TypeVar

import msgspec
from msgspec import structs

from winded_rules import Event, Registry, RuleChoice
from winded_rules.config.house_terms import is_registered
from winded_rules.events import Overrule, Set, SetOptions, Strain, Undo, UpdateActor

Chosen = TypeVar("Chosen", RuleChoice, SetOptions)


def known_choice(registry: Registry, choice: Chosen) -> Chosen:
    return structs.replace(
        choice,
        rules=tuple(name for name in choice.rules if registry.kind(name)),
        options={name: chosen for name, chosen in choice.options.items() if registry.kind(name)},
        preset=choice.preset if choice.preset in registry.presets else registry.presets[0],
        rows=choice.rows and tuple(rule for rule in choice.rows if is_registered(registry, rule)),
    )


def known_overrides(registry: Registry, overrides: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in overrides.items() if name in registry.overrides_type.__struct_fields__}


class _Line(msgspec.Struct):
    type: str
    id: str
    outcome: msgspec.Raw


class KnownEvents:
    """Filters a recording's events.

    The bridge accepted each of them, so an unknown name is a removed rule set's, and no misspelling.
    """

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.left_out: set[str] = set()

    def leaves_out(self, text: str) -> bool:
        """Returns whether a line that cannot be read is a removed rule set's event, and notes it if so."""
        try:
            line = msgspec.json.decode(text, type=_Line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return False
        if line.type in self._registry.events:
            return False
        self.left_out.add(line.id)
        return True

    def known_part(self, event: Event) -> Event | None:
        """Returns None if the event is only about a removed rule set, or about an event that was left out."""
        if not (event.outcome and event.id):
            return event
        match event:
            case SetOptions():
                return known_choice(self._registry, event)
            case UpdateActor(profile=dict(profile)):
                return structs.replace(event, profile=known_overrides(self._registry, profile))
        if self._is_theirs(event):
            self.left_out.add(event.id)
            return None
        return event

    def _is_theirs(self, event: Event) -> bool:
        match event:
            case Strain() | Set():
                return not self._registry.kind(event.rule)
            case Undo():
                return event.event in self.left_out
            case Overrule():
                rule, dot, _ = event.ruling.partition(".")
                return event.overrules in self.left_out or (bool(dot) and not self._registry.kind(rule))
        return False
