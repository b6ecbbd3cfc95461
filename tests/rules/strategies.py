"""Hypothesis strategies: any house rules that the schemas allow, and any evening's play under them."""

from hypothesis import strategies as st

from tests.rules.table import ALL, GAMES, Table
from winded_rules.config.schemas import form, form_schemas
from winded_rules.d20 import SaveDice
from winded_rules.errors import RefusedError
from winded_rules.events import TravelPart
from winded_rules.sheet import Sheet

ACTORS = ["ada", "bo", "cy"]
ACTIVITIES = ["light", "heavy", "strenuous", "idle", "rest", "sleep", "restless_sleep", "meal", "meditation"]
# Their names are among those that `allowed_by` draws.
ROWS = [
    {"kind": "circumstance", "circumstance": "Heat", "then": "costs_double"},
    {"kind": "status", "status": "levels", "then": "no_recovery"},
    {"kind": "status", "status": "points", "then": "no_penalties"},
    {"kind": "equipped", "item": "points", "field": "reinvigoration", "amount": -3},
    {"kind": "use", "item": "tiredness", "rule": "tiredness", "amount": 1},
    {"kind": "when", "happens": "is_hit", "rule": "levels", "amount": 1},
    {"kind": "when", "happens": "drops_to_0_hp", "rule": "points", "amount": 1},
    {"kind": "stage", "rule": "levels", "at": 1, "condition": "fatigued"},
    {"kind": "hours", "every": 2, "activity": "exertion", "rule": "points", "amount": 1, "save": "con", "dc": 9},
    {"kind": "when", "happens": "attacks", "rule": "points", "amount": 1, "save": "called", "after_fight": True},
    {"kind": "when", "happens": "long_rest", "rule": "levels", "amount": "all", "only": "npcs"},
]
RULES = Table(*ALL, *GAMES).state.rules


def allowed_by(schema):
    """Any value that a schema allows, its bounds above all."""
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    if "anyOf" in schema:
        return st.none() | allowed_by(schema["anyOf"][0])
    if "$ref" in schema:
        return some_of(form([TravelPart]))
    match schema["type"]:
        case "integer" | "number":
            low, high = schema["minimum"], schema["maximum"]
            between = st.integers(low, high) if schema["type"] == "integer" else st.floats(low, high)
            return st.sampled_from([low, high, *(n for n in (-1, 0, 1, 2, 3, 7) if low < n < high)]) | between
        case "array":
            fewest = schema.get("minItems", 0)
            return st.lists(allowed_by(schema["items"]), min_size=fewest, max_size=fewest or 3)
        case "boolean":
            return st.booleans()
        case "string":
            return st.sampled_from(ACTORS if schema.get("format") == "actor" else [*ALL, "{0}", "99 years"])
    if "additionalProperties" in schema:
        keys = ACTORS if schema.get("propertyNames", {}).get("format") == "actor" else ALL
        return st.dictionaries(st.sampled_from(keys), allowed_by(schema["additionalProperties"]))
    return some_of(schema)


def some_of(schema):
    """An object with the required fields and a few of the others."""
    fields = {name: allowed_by(field) for name, field in schema["properties"].items()}
    required = st.fixed_dictionaries({name: fields[name] for name in schema["required"]})
    others = st.one_of([st.tuples(st.just(name), values) for name, values in fields.items()])
    return st.builds(lambda needed, more: dict(more) | needed, required, st.lists(others, max_size=4))


def makes_sense(options):
    try:
        Table(**options)
    except RefusedError:
        return False
    return True


def event(type_, optional=None, **fields):
    return st.fixed_dictionaries({"type": st.just(type_), **fields}, optional=optional)


def any_event_of(type_):
    """Every field anywhere in its bounds."""
    kind = RULES.registry.events[type_]
    fields = tuple(name for name in kind.__struct_fields__ if name not in ("id", "outcome"))
    return some_of(form([kind], fields)).map(lambda fields: fields | {"type": type_})


actors = st.sampled_from(ACTORS)
groups = st.lists(actors, max_size=3)
supplies = st.sampled_from(["enough", "short", "none"])
combats = st.sampled_from(["fight", "fight", "fight", "brawl"])
dice = st.lists(st.sampled_from([1, 1, 6, 20]), max_size=4)
rule_sets = st.sampled_from([ALL, ALL + GAMES]) | st.lists(st.sampled_from(ALL + GAMES), unique=True)
options = st.fixed_dictionaries({rule["name"]: some_of(rule["options"]) for rule in form_schemas(RULES)["rules"]})
options = options.filter(makes_sense)
profiles = some_of(form_schemas(RULES)["profile"])
sheets = st.builds(
    lambda facts, dice: facts | {"con_save_dice": dice},
    some_of(form([Sheet], tuple(name for name in Sheet.__struct_fields__ if name not in ("con_save_dice", "numbers")))),
    some_of(form([SaveDice])),
)
houses = st.fixed_dictionaries(
    {"rules": rule_sets, "preset": st.sampled_from(["published", "d20"])},
    optional={"options": options | st.just({"levels": {"free_rounds": 0}}), "rows": st.just(ROWS)},
)

turns = event(
    "turn",
    combat=combats,
    round=st.integers(0, 4),
    actor=actors | st.none(),
    combatants=st.sampled_from([ACTORS, ACTORS, ACTORS, ACTORS[:2], ACTORS[:0:-1]]),
    back=st.sampled_from([False, False, True]),
    dice=dice,
)
plays = st.one_of(
    event("attack", actor=actors, optional={"target": actors, "hit": st.just(True)}),
    event("cast", actor=actors, level=st.integers(0, 12), optional={"fatigue": st.integers(0, 500)}),
    st.sampled_from(["action", "move", "risk_move"]).flatmap(lambda type_: event(type_, actor=actors)),
    event("communion", kind=st.sampled_from(["communion", "sabbath"]), masters=st.just(["ada"]), slaves=groups),
    event("spend", actors=groups, activity=st.sampled_from(ACTIVITIES), hours=st.sampled_from([0.01, 0.5, 1, 3, 9])),
    event("massage", actor=actors, target=actors),
    event("strain", actor=actors, rule=st.just("points"), amount=st.integers(-50, 250)),
    event("set", actor=actors, rule=st.sampled_from(ALL + GAMES), value=st.integers(0, 8), lasting=st.booleans()),
)
upkeep = st.one_of(
    event("actor", actor=actors, profile=profiles),
    event("combat_end", combat=combats),
    event("forget", actor=actors),
    houses.map(lambda house: house | {"type": "options"}),
    event("circumstance", name=st.sampled_from(["Heat", "Extreme heat", "Extreme cold"]), on=st.booleans()),
    event("supplies", actors=groups, food=supplies, water=supplies),
)
undos = event("undo", event=st.integers(0, 15).map(str))


def evenings(*kinds):
    """Events whose ids count from 0. `one_of` alone would weigh each kind by how many sorts it has."""
    events = st.lists(st.sampled_from(kinds).flatmap(lambda kind: kind), min_size=12, max_size=30)
    return events.map(lambda events: [event | {"id": str(n)} for n, event in enumerate(events)])


world_times = st.sampled_from([0, 6, 600, 3_600, 7_200, 36_000, 200_000])
times = st.one_of(
    event("clock", now=world_times, was=world_times | st.none(), activity=st.sampled_from(ACTIVITIES), actors=groups),
    event(
        "take_time", actors=groups, activity=st.sampled_from(ACTIVITIES), hours=st.sampled_from([1, 8]), party=groups
    ),
    event("explain", overrules=st.integers(0, 15).map(str), routine=st.sampled_from(["pace", "travel", "ignore"])),
    event(
        "travel",
        actors=st.just(ACTORS),
        hours=st.sampled_from([1, 12]),
        now=world_times | st.none(),
        optional={"camp": st.just("sound"), "watches": groups, "party": groups, "halt_after": st.just(1)},
    ),
    event("go_on", choice=st.sampled_from(["go", "camp", "wait", "leave", "hour", "end", "roll", "stop"])),
)
any_evening = evenings(turns, turns, turns, plays, plays, plays, times, times, upkeep, undos)

overrulings = event(
    "overrule",
    overrules=st.integers(0, 15).map(str),
    actor=actors,
    ruling=st.sampled_from(
        ["points.recovery", "points.reset", "levels.a_long_fight", "tiredness.tire", "exhaustion.cold"]
    ),
    at=st.sampled_from([0, 1, 2, 3_600]),
    result=st.booleans(),
)


def _entangled(kind):
    return st.builds(lambda event, cause: {"overrules": str(cause)} | event, kind, st.integers(0, 10))


# Any event may name another in `overrules`, and then goes and comes back with it.
entangled_evening = evenings(
    turns, turns, plays, plays, times, undos, undos, overrulings, *map(_entangled, (turns, plays, times, upkeep, undos))
)
