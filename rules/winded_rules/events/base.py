"""What every event has, and how to find its type and its actors."""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, ClassVar

from msgspec import Meta, Raw, inspect, structs

from winded_rules.fields import ActorId, Count, Id, Strict
from winded_rules.words import listed, plural

Namer = Callable[[str], str]
NO_OUTCOME = Raw()
# Names a roll or a ruling within its event: the actor, the purpose, and how far into the event it came.
RulingKey = tuple[str, str, int]


class Event(Strict, frozen=True, kw_only=True, tag_field="type"):
    undoable: ClassVar[bool] = True
    # Bookkeeping says who there is and which rules are in force. It is no play, and so begins no session.
    is_bookkeeping: ClassVar[bool] = False

    id: Id | None = None
    dice: Annotated[tuple[Count, ...], Meta(max_length=10_000)] = ()
    # The id of the event whose notice this one overrules. It is void whenever that one is.
    overrules: Id | None = None
    # A fact that is learned late runs just before the event with this id.
    before: Id | None = None
    # The event with this id was reported wrongly, and runs as this one instead.
    amends: Id | None = None
    # A harmless event tires as any other, but never costs hit points.
    harmless: bool = False
    # What a recording says came of the event. The rules never read it.
    outcome: Raw = NO_OUTCOME

    def __reduce__(self) -> tuple[Callable[[], "Event"], tuple[()]]:
        """The encoder leaves `NO_OUTCOME` out by its identity, and would write a pickled copy as broken JSON."""
        fields = {name: value for name, value in structs.asdict(self).items() if value is not NO_OUTCOME}
        return partial(type(self), **fields), ()

    def title(self, name: Namer) -> str:
        """Says what happened, for history and timelines."""
        raise NotImplementedError

    def check_new(self) -> None:
        """Refuses what makes no sense, but what an earlier release may have recorded, and so must still run."""


class ActorEvent(Event, frozen=True):
    """Something that one actor does or undergoes."""

    actor: ActorId


def who(actors: tuple[str, ...], name: Namer) -> str:
    return listed(map(name, actors)) if 0 < len(actors) < 4 else plural(len(actors), "{count} actor", "{count} actors")


def tag(kind: type[Event]) -> str:
    """The event's `type`, as it is written."""
    return str(kind.__struct_config__.tag)


def actors_named(event: Event) -> list[str]:
    """Returns the actors that an event names. Those in its lists come first, as the other fields pick from them."""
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
