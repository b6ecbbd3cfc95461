"""The tracks that a GM can begin from when making one of their own.

Their names reach the window in the GM's language, and are saved from there as plain text.
"""

from typing import Any

from winded_rules.ruleset import StartingPoint
from winded_rules.words import say


def _when(happens: str, amount: int | str, **clauses: Any) -> dict[str, Any]:
    return {"kind": "when", "happens": happens, "amount": amount, **clauses}


STAMINA = StartingPoint(
    say("A stamina pool"),
    say(
        "It counts down as an actor attacks and casts. Its size can come from the sheet: in dnd5e, it is Constitution."
    ),
    {
        "label": say("Stamina"),
        "counts": "down",
        "maximum": 10,
        "stages": [
            {"name": say("Winded"), "at": 3, "rolls": -1},
            {"name": say("Spent"), "at": 0, "rolls": -2, "speed_factor": 0.5},
        ],
    },
    (
        _when("attacks", 1),
        {"kind": "cast", "amount": 1, "per_level": True},
        _when("short_rest", -5),
        _when("long_rest", "all"),
    ),
    {"dnd5e": {"maximum_from": "system.abilities.con.value"}},
)

_TEN_STAGES = [
    {"name": say("Warm"), "at": 1},
    {"name": say("Puffing"), "at": 2},
    {"name": say("Winded"), "at": 3, "rolls": -1},
    {"name": say("Tired"), "at": 4, "rolls": -1, "speed": -5},
    {"name": say("Weary"), "at": 5, "rolls": -2, "speed": -5},
    {"name": say("Flagging"), "at": 6, "rolls": -2, "speed": -10},
    {"name": say("Drained"), "at": 7, "rolls": -3, "speed": -10},
    {"name": say("Exhausted"), "at": 8, "rolls": -4, "speed_factor": 0.5},
    {"name": say("Staggering"), "at": 9, "rolls": -5, "speed_factor": 0.5},
    {"name": say("Collapsed"), "at": 10, "rolls": -5, "speed_factor": 0, "status": "unconscious"},
]
STAGES = StartingPoint(
    say("Ten named stages"),
    say("Each failed CON save, after a fight or on the road, is one stage worse."),
    {"label": say("Weariness"), "maximum": 10, "stages": _TEN_STAGES},
    (
        _when("ends_fight", 1, save="con", dc=10),
        {"kind": "hours", "every": 2, "activity": "exertion", "amount": 1, "save": "con", "dc": 10, "dc_per_repeat": 1},
        _when("short_rest", -1),
        _when("long_rest", -4),
    ),
)

# The game system applies its own penalties, so these stages only have names.
ON_THE_SHEET = StartingPoint(
    say("The sheet's own number"),
    say("Your game system already counts fatigue. Winded adds to that number, and leaves the penalties to the system."),
    {"label": say("Fatigue"), "maximum": 10},
    ({"kind": "hours", "every": 4, "activity": "exertion", "after": 8, "amount": 1}, _when("long_rest", "all")),
    {
        "swade": {
            "number": "system.fatigue.value",
            "maximum_from": "system.fatigue.max",
            "maximum": 2,
            "stages": [{"name": say("Fatigued"), "at": 1}, {"name": say("Exhausted"), "at": 2}],
        },
        "wfrp4e": {"number": "fatigued"},
        "gurps": {"label": say("FP"), "counts": "down", "number": "system.FP.value", "maximum_from": "system.FP.max"},
    },
    is_on_sheet=True,
)

BLANK = StartingPoint(
    say("From scratch"), say("A plain count from 0, with no stages and no house rules."), {"label": say("Strain")}
)

STARTING_POINTS = (STAMINA, STAGES, ON_THE_SHEET, BLANK)
