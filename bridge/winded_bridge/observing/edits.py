"""A GM's edit of the rules or of a profile changes only what the GM changed, whatever else has changed meanwhile."""

from typing import Any

import msgspec
from msgspec.json import encode

from winded_bridge.live.world import World
from winded_bridge.unregistered import known_choice, known_overrides
from winded_rules import Event
from winded_rules.events import SetOptions, UpdateActor

_ABSENT: Any = object()
# These lists are merged item by item. Any other is a series of numbers, and is replaced whole.
_SETS = ("rules", "rows")


def merged(world: World, event: Event, was: dict[str, Any]) -> Event:
    """Applies the GM's edit to the present values. `was` has the event's fields as the GM saw them before the edit."""
    state, registry = world.engine.state, world.registry
    if type(event) is SetOptions:
        present = _plain(known_choice(registry, state.rules.choice))
    elif type(event) is UpdateActor and (actor := state.actors.get(event.actor)):
        present = {"profile": known_overrides(registry, actor.overrides)}
    else:
        return event
    edited = _plain(event)
    earlier = _plain(registry.decode(encode(edited | was)))
    for name in was.keys() & present.keys():
        edited[name] = _merge(name, earlier[name], edited[name], present[name])
    return registry.decode(encode(edited))


def _plain(struct: msgspec.Struct) -> dict[str, Any]:
    """Returns the fields as JSON has them, including those that are at their defaults."""
    tag = struct.__struct_config__.tag
    fields = {name: value for name, value in msgspec.structs.asdict(struct).items() if name != "outcome"}
    plain: dict[str, Any] = msgspec.json.decode(encode(fields | ({"type": tag} if tag else {})))
    return plain


def _merge(name: str, before: Any, after: Any, present: Any) -> Any:
    if before == after:
        return present
    if before == present:
        return after
    if name in _SETS:
        before, after = before or [], after or []
        kept = [each for each in present if each in after or each not in before]
        return kept + [each for each in after if each not in before and each not in kept]
    if not all(isinstance(each, dict) or each is _ABSENT for each in (after, present)):
        return after
    before, after, present = (each if isinstance(each, dict) else {} for each in (before, after, present))
    parts = {
        key: _merge("", before.get(key, _ABSENT), after.get(key, _ABSENT), present.get(key, _ABSENT))
        for key in present | after
    }
    return {key: value for key, value in parts.items() if value is not _ABSENT}
