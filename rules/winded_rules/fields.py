"""The bounded field types that events, profiles and options are made of."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
NIGHT = 8 * HOUR

MAX_ACTORS = 2_000
MAX_NUMBER = 1_000_000
MAX_HOURS = 720


class Strict(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Input from outside: a misspelled field is a mistake, not something to ignore."""


def about(title: str, description: str | None = None, **bounds: Any) -> Meta:
    """Gives a field its label, its help text and its bounds."""
    return Meta(title=title, description=description, **bounds)


def table(title: str, description: str, columns: tuple[str, ...]) -> Meta:
    """Describes a row of numbers, one under each of `columns`."""
    # A schema holds only ordinary strings. The form makes phrases of them again.
    size, schema = len(columns), {"columns": list(map(str, columns))}
    return about(title, description, min_length=size, max_length=size, extra_json_schema=schema)


def filled_by(who: Literal["ticked", "opened"]) -> Meta:
    """Fills a list of actors with those who are ticked in the Roster, or with the one whose panel is open."""
    return Meta(extra_json_schema={"filled_by": who})


Id = Annotated[str, Meta(min_length=1, max_length=256)]
Text = Annotated[str, Meta(max_length=2_000)]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Bonus = Annotated[float, Meta(ge=-1_000, le=1_000)]
# In seconds. Some calendars count from thousands of years ago.
WorldTime = Annotated[float, Meta(ge=-1e15, le=1e15)]
ActorId = Annotated[Id, Meta(extra_json_schema={"format": "actor"})]
ActorIds = Annotated[tuple[ActorId, ...], Meta(max_length=MAX_ACTORS)]
