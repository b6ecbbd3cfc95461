"""Lets a recording replay without a rule set that was registered when it was made."""

import msgspec
from msgspec import structs

from winded_rules import Event, Registry
from winded_rules.events import Describe, Overrule, Set, SetOptions, Strain, Undo


class _Line(msgspec.Struct):
    type: str
    id: str
    outcome: msgspec.Raw


class Unregistered:
    """The bridge accepted each recorded event, so a name unknown today is a rule set's, and no misspelling."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.left_out: set[str] = set()

    def owns_line(self, text: str) -> bool:
        """Whether a line that is no event today is one of such a set's own, which is then left out."""
        try:
            line = msgspec.json.decode(text, type=_Line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return False
        if line.type in self._registry.events:
            return False
        self.left_out.add(line.id)
        return True

    def known_part(self, event: Event) -> Event | None:
        """None if the event is about such a set alone, or about an event that was."""
        if type(event) not in _MAY_NAME_A_RULE_SET or not (event.outcome and event.id):
            return event
        registry = self._registry
        match event:
            case SetOptions():
                return structs.replace(
                    event,
                    rules=tuple(name for name in event.rules if name in registry.kinds),
                    options={name: chosen for name, chosen in event.options.items() if name in registry.kinds},
                    preset=event.preset if event.preset in registry.presets else registry.presets[0],
                )
            case Describe(profile=dict(profile)):
                known = registry.overrides_type.__struct_fields__
                return structs.replace(event, profile={name: profile[name] for name in profile if name in known})
        if self._is_theirs(event):
            self.left_out.add(event.id)
            return None
        return event

    def _is_theirs(self, event: Event) -> bool:
        match event:
            case Strain() | Set():
                return event.rule not in self._registry.kinds
            case Undo():
                return event.event in self.left_out
            case Overrule():
                rule, dot, _ = event.ruling.partition(".")
                return event.overrules in self.left_out or (bool(dot) and rule not in self._registry.kinds)
        return False


_MAY_NAME_A_RULE_SET = frozenset((SetOptions, Describe, Strain, Set, Undo, Overrule))
