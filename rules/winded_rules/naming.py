"""The actors that an event names, whichever rule set it belongs to."""

from functools import cache

from msgspec import inspect

from winded_rules.events import Event


def actors_named(event: Event) -> list[str]:
    """Lists come first, as they introduce those whom the other fields pick out."""
    names: list[str] = []
    for field in _actor_fields(type(event)):
        if value := getattr(event, field):
            if type(value) is str:
                names.append(value)
            else:
                names[:0] = value
    return names


@cache
def _actor_fields(kind: type) -> tuple[str, ...]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return tuple(field.name for field in info.fields if _holds_actors(field.type))


def _holds_actors(info: inspect.Type) -> bool:
    match info:
        case inspect.Metadata():
            return (info.extra_json_schema or {}).get("format") == "actor" or _holds_actors(info.type)
        case inspect.CollectionType():
            return _holds_actors(info.item_type)
        case inspect.UnionType():
            return any(map(_holds_actors, info.types))
    return False
