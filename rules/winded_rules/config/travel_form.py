"""The fields of the form that begins a day of travel. The module adds one for each member of the party."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal

from msgspec import Struct

from winded_rules.config.in_force import RulesInForce
from winded_rules.events import LONGEST_MARCH, TravelPace
from winded_rules.fields import ActorIds, Strict, about
from winded_rules.words import say, say_if_known

MOST_DAYS = 30
Days = Annotated[int, about("Days to plan", "For “Try on my party”.", ge=1, le=MOST_DAYS)]
HoursApart = Annotated[
    float, about("Hours of those apart", "Empty is the same as the others.", ge=0.01, le=LONGEST_MARCH)
]
Night = Annotated[float, about("Hours of night", "Empty is long enough for each watcher's sleep.", ge=1, le=24)]
Encounter = Annotated[float, about("Encounter after hours", "The day halts there for you.", ge=0, le=LONGEST_MARCH)]


class TravelForm(Strict, frozen=True, kw_only=True):
    hours: Annotated[float, about("Hours on the road", ge=0.01, le=LONGEST_MARCH)]
    pace: Annotated[TravelPace, about("Pace")]
    camp: Annotated[Literal["sound", "restless", "none"], about("Tonight")]
    apart_hours: HoursApart | None = None
    apart_pace: Annotated[TravelPace, about("Pace of those apart")] | None = None
    watches: Annotated[ActorIds, about("Who keeps watch", "They share the night in turns.")] = ()
    night: Night | None = None
    circumstances: Annotated[tuple[str, ...], about("Circumstances")] = ()
    halt_after: Encounter | None = None
    halt_in: Annotated[Literal["march", "night"], about("Counted from")] = "march"
    unit: Annotated[Literal["mi", "km"], about("Distance in")] = "mi"
    days: Days = 7


PACES = [say("Slow"), say("Normal"), say("Fast"), say("Run")]
LABELS = {
    "pace": PACES,
    "apart_pace": PACES,
    "camp": [say("Camp"), say("Sleep badly, with no shelter"), say("No camp")],
    "halt_in": [say("Setting out"), say("Lying down")],
    "unit": [say("Miles"), say("Kilometers")],
}
# The form folds these fields away, under these headings.
FOLDS = {
    say("Who goes, and how"): ("apart_hours", "apart_pace"),
    say("Watches"): ("watches", "night"),
    say("On the way"): ("circumstances", "halt_after", "halt_in", "unit", "days"),
}


def travel_schema(rules: RulesInForce, form: Callable[[Iterable[type[Struct]]], dict[str, Any]]) -> dict[str, Any]:
    schema = form([TravelForm])
    properties = schema["properties"]
    for name, labels in LABELS.items():
        properties[name]["labels"] = labels
    for heading, names in FOLDS.items():
        for name in names:
            properties[name]["fold"] = heading
    if known := list(rules.house_rules.circumstances.values()):
        properties["circumstances"] |= {"widget": "actors", "enum": known, "labels": list(map(say_if_known, known))}
    else:
        del properties["circumstances"]
    return schema
