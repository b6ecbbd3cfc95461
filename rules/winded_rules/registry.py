"""The registry of rule sets, and all that follows from it: the event union and the profile's fields."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct, structs

from winded_rules.errors import RefusedError, explained, unknown
from winded_rules.events import CORE_EVENTS, Event, tag
from winded_rules.fields import Strict
from winded_rules.ruleset import RuleSet
from winded_rules.sheet import CoreProfile
from winded_rules.waiting.events import ANSWERS

# Raise it with any change that gives an event another outcome: a new session then begins in every world.
RULES_VERSION = 3


class Registry:
    """The rule sets that exist, in the order in which they roll."""

    def __init__(self, kinds: Sequence[type[RuleSet[Any]]]) -> None:
        self.kinds = {kind.name: kind for kind in kinds}
        self.presets = tuple(dict.fromkeys(preset for kind in kinds for preset in kind.presets))
        own_events = [event for kind in kinds for event in kind.events]
        self.events = {tag(event): event for event in (*CORE_EVENTS, *ANSWERS, *own_events)}
        self.event_type: Any = reduce(or_, self.events.values())
        self._decode: Callable[[bytes | str], Event] = msgspec.json.Decoder(self.event_type).decode
        profiles: list[type[Struct]] = [CoreProfile, *(kind.profile_type for kind in kinds)]
        fields = [(f.name, f.type, None) for profile in profiles for f in structs.fields(profile)]
        self.overrides_type = msgspec.defstruct("Profile", fields, bases=(Strict,))

    def decode(self, text: bytes | str) -> Event:
        """Reads one event from JSON, or refuses it and names the field."""
        try:
            return self._decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self._refusal(text, error) from None

    def _refusal(self, text: bytes | str, error: Exception) -> RefusedError:
        try:
            # Values stay unread, so that a number too large to read is still blamed on its field.
            data = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
            kind = msgspec.json.decode(data.get("type", b"null"), type=str)
        except msgspec.ValidationError:
            return RefusedError("An event is a JSON object with a `type`.")
        except (msgspec.DecodeError, UnicodeError, RecursionError) as malformed:
            return RefusedError(f"Not valid JSON: {str(malformed).removeprefix('JSON is malformed: ')}.")
        if not isinstance(error, msgspec.ValidationError):
            return RefusedError(f"Not valid JSON: {error}.")
        if kind not in self.events:
            return unknown("event `type`", kind, self.events)
        return explained(error, self.events[kind])
