"""The registry of rule sets, and all that follows from it: the event union and the profile's fields."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct, structs

from winded_rules.errors import RefusedError, explained, nearest, unknown
from winded_rules.events import CORE_EVENTS, Action, Attack, Cast, Event, Move, Use, tag
from winded_rules.fields import Strict
from winded_rules.ruleset import RuleSet
from winded_rules.sheet import CoreProfile
from winded_rules.words import say

# Raise it with any change that gives an event another outcome: a new session then begins in every world.
RULES_VERSION = 3

# What an actor's condition holds beside each rule set's `key`.
CONDITION_KEYS = ("damage", "statuses", "modifiers", "tracks", "exempt", "conditions", "numbers")
# The core's events that are handed to `on_<type>`. It deals with the others itself.
HANDED_EVENTS = (Attack, Cast, Action, Move, Use)
MAX_OWN_TRACKS = 10
_MEMBER = re.compile(r"([a-z]+)_[a-z0-9_]{1,60}")


class Registry:
    """The rule sets that exist, in the order in which they roll. Making one refuses a set that cannot work."""

    def __init__(self, kinds: Sequence[type[RuleSet[Any]]]) -> None:
        _check_declarations(kinds)
        self.kinds = {kind.name: kind for kind in kinds if not kind.is_family}
        self.families = {kind.name: kind for kind in kinds if kind.is_family}
        self.presets = tuple(dict.fromkeys(preset for kind in kinds for preset in kind.presets))
        own_events = [event for kind in kinds for event in kind.events]
        self.events = {tag(event): event for event in (*CORE_EVENTS, *own_events)}
        self.event_type: Any = reduce(or_, self.events.values())
        self._decode: Callable[[bytes | str], Event] = msgspec.json.Decoder(self.event_type).decode
        profiles: list[type[Struct]] = [CoreProfile, *(kind.profile_type for kind in kinds)]
        types = {field.name: field.type for profile in profiles for field in structs.fields(profile)}
        fields = [(name, type_, None) for name, type_ in types.items()]
        self.overrides_type = msgspec.defstruct("Profile", fields, bases=(Strict,))

    def __reduce__(self) -> tuple[type["Registry"], tuple[list[type[RuleSet[Any]]]]]:
        """Lets another process make the same registry, as its decoders cannot be pickled."""
        return Registry, ([*self.kinds.values(), *self.families.values()],)

    def kind(self, name: str) -> type[RuleSet[Any]] | None:
        """The class that runs the rule set with this name, which may be a member of a family."""
        member = _MEMBER.fullmatch(name)
        return self.kinds.get(name) or (self.families.get(member[1]) if member else None)

    def kinds_among(self, options: Iterable[str]) -> dict[str, type[RuleSet[Any]]]:
        """The rule sets of one world: all that are registered, and the members of families that its options name."""
        members = {name: kind for name in options if (kind := self.kind(name)) and kind.is_family}
        if len(members) > MAX_OWN_TRACKS:
            raise RefusedError(say("A world may have {most} tracks of its own.", most=MAX_OWN_TRACKS))
        return self.kinds | members

    @cached_property
    def _decode_leniently(self) -> Callable[[bytes | str], Event]:
        return msgspec.json.Decoder(self.event_type, strict=False).decode

    def decode(self, text: bytes | str, strict: bool = True) -> Event:
        """Reads one event from JSON, or refuses it and names the field. `strict` is as for `checked`."""
        try:
            return self._decode(text) if strict else self._decode_leniently(text)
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


def _check_declarations(kinds: Sequence[type[RuleSet[Any]]]) -> None:
    """A name that is used twice would overwrite the first, and a misnamed method would never be called."""
    core: dict[str, Iterable[str]] = {
        "key": CONDITION_KEYS,
        "event": map(tag, CORE_EVENTS),
        "profile field": CoreProfile.__struct_fields__,
    }
    owners = {(what, name): "the core" for what, names in core.items() for name in names}
    handlers = [f"on_{tag(event)}" for events in (HANDED_EVENTS, *(kind.events for kind in kinds)) for event in events]
    profile_fields: dict[str, Any] = {}
    for kind in kinds:
        # Rule sets share a profile field, such as the CON save, by giving it the very same type.
        own_fields = {field.name: field.type for field in structs.fields(kind.profile_type)}
        new_fields = [name for name, type_ in own_fields.items() if profile_fields.get(name) != type_]
        profile_fields |= own_fields
        declared: dict[str, Iterable[str]] = {
            "name": [kind.name],
            "key": [kind.key],
            "event": map(tag, kind.events),
            "profile field": new_fields,
            "mark": kind.marks_type.__struct_fields__ if kind.marks_type else (),
        }
        for what, names in declared.items():
            for name in names:
                if owner := owners.get((what, name)):
                    raise RefusedError(f"{kind.__name__}'s {what} `{name}` is taken by {owner}. Choose another.")
                owners[what, name] = kind.__name__
        # A rules file's keywords are read in lower case.
        for name in (kind.name, *kind.presets, *kind.profile_type.__struct_fields__):
            if name != name.lower():
                raise RefusedError(f"{kind.__name__}'s name `{name}` must be in lower case.")
        _check_attributes(kind, handlers)


def _check_attributes(kind: type[RuleSet[Any]], handlers: list[str]) -> None:
    known = [*dir(RuleSet), *RuleSet.__annotations__, *handlers]
    for name in dir(kind):
        if name in known or name.startswith("_"):
            continue
        if name.startswith("on_"):
            raise unknown(f"event handler in {kind.__name__}:", name, handlers)
        if near := nearest(name, known, 0.85):
            raise RefusedError(
                f"Nothing reads {kind.__name__}'s `{name}`. Did you mean `{near[0]}`? If not, call it `_{name}`."
            )
