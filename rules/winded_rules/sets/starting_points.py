"""The tracks that a GM can begin from when making one of their own."""

from typing import Any

from winded_rules.ruleset import StartingPoint


def _when(happens: str, amount: int | str, **clauses: Any) -> dict[str, Any]:
    return {"kind": "when", "happens": happens, "amount": amount, **clauses}


STAMINA = StartingPoint(
    "A stamina pool",
    "It counts down as an actor attacks and casts. Its size can come from the sheet: in dnd5e, it is Constitution.",
    {
        "label": "Stamina",
        "counts": "down",
        "maximum": 10,
        "stages": [
            {"name": "Winded", "at": 3, "rolls": -1},
            {"name": "Spent", "at": 0, "rolls": -2, "speed_factor": 0.5},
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
    {"name": "Warm", "at": 1},
    {"name": "Puffing", "at": 2},
    {"name": "Winded", "at": 3, "rolls": -1},
    {"name": "Tired", "at": 4, "rolls": -1, "speed": -5},
    {"name": "Weary", "at": 5, "rolls": -2, "speed": -5},
    {"name": "Flagging", "at": 6, "rolls": -2, "speed": -10},
    {"name": "Drained", "at": 7, "rolls": -3, "speed": -10},
    {"name": "Exhausted", "at": 8, "rolls": -4, "speed_factor": 0.5},
    {"name": "Staggering", "at": 9, "rolls": -5, "speed_factor": 0.5},
    {"name": "Collapsed", "at": 10, "rolls": -5, "speed_factor": 0, "status": "unconscious"},
]
STAGES = StartingPoint(
    "Ten named stages",
    "Each failed CON save, after a fight or on the road, is one stage worse.",
    {"label": "Weariness", "maximum": 10, "stages": _TEN_STAGES},
    (
        _when("ends_fight", 1, save="con", dc=10),
        {"kind": "hours", "every": 2, "activity": "exertion", "amount": 1, "save": "con", "dc": 10, "dc_per_repeat": 1},
        _when("short_rest", -1),
        _when("long_rest", -4),
    ),
)

# The game system applies its own penalties, so these stages only have names.
ON_THE_SHEET = StartingPoint(
    "The sheet's own number",
    "Your game system already counts fatigue. Winded adds to that number, and leaves the penalties to the system.",
    {"label": "Fatigue", "maximum": 10},
    ({"kind": "hours", "every": 4, "activity": "exertion", "after": 8, "amount": 1}, _when("long_rest", -1)),
    {
        "swade": {
            "number": "system.fatigue.value",
            "maximum_from": "system.fatigue.max",
            "maximum": 2,
            "stages": [{"name": "Fatigued", "at": 1}, {"name": "Exhausted", "at": 2}],
        },
        "wfrp4e": {"number": "fatigued"},
        "gurps": {"label": "FP", "counts": "down", "number": "system.FP.value", "maximum_from": "system.FP.max"},
    },
    is_on_sheet=True,
)

BLANK = StartingPoint("From scratch", "A plain count from 0, with no stages and no house rules.", {"label": "Strain"})

STARTING_POINTS = (STAMINA, STAGES, ON_THE_SHEET, BLANK)
