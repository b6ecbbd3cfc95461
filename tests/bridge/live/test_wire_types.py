"""The module's `wire.d.ts` against the bridge's Structs, and against frames that the core really sends."""

import json
import re
from itertools import islice

import pytest

from tests.bridge.replay.command import ROOT
from tests.mixed_play import mixed_play
from winded_bridge.live import asks, history, messages
from winded_bridge.observing import observations
from winded_bridge.observing.recorder import Refusal
from winded_rules import Combat, Meter, Notice, Stage
from winded_rules.config.condition import Modifiers
from winded_rules.ruleset import Membership

SOURCE = re.sub(
    r"/\*.*?\*/", "", (ROOT / "foundry-module/scripts/wire.d.ts").read_text(encoding="utf-8"), flags=re.DOTALL
)
INTERFACES = {
    name: (parents, body)
    for name, parents, body in re.findall(r"export interface (\w+)(?: extends (.+?))? \{(.*?)\n\}", SOURCE, re.DOTALL)
}
SCALARS = {"string": (str,), "number": (int, float), "boolean": (bool,), "null": (type(None),)}
# These declare only the part that the module reads.
OPEN_ENDED = {"WindedEvent", "Condition", "Field", "Schema"}
STRUCTS = {
    "Hello": messages.Hello,
    "Observe": messages.Observe,
    "Card": observations.Card,
    "ShownDeed": observations.Deed,
    "Whereabouts": observations.CombatPosition,
    "Tracker": observations.Tracker,
    "Movement": observations.Movement,
    "Gap": observations.Gap,
    "Unheeded": Refusal,
    "Missed": messages.Missed,
    "Welcome": messages.Welcome,
    "Result": messages.Result,
    "Answer": messages.Answer,
    "Refusal": messages.Error,
    "HistoryPage": history.Page,
    "Entry": history.Entry,
    "Notice": Notice,
    "Track": Meter,
    "Stage": Stage,
    "Membership": Membership,
    "Modifiers": Modifiers,
    "Position": Combat,
}


def fields(interface):
    """Each field's (is optional, type)."""
    parents, body = INTERFACES[interface]
    found = {}
    for partial, parent in re.findall(r"(Partial<)?(\w+)>?", parents):
        found |= {name: (optional or bool(partial), kind) for name, (optional, kind) in fields(parent).items()}
    return found | {
        name: (bool(mark), kind) for name, mark, kind in re.findall(r"^  (\w+)(\??): (.+);$", body, re.MULTILINE)
    }


def faults(value, kind, path):
    """Where the value is not of the TypeScript type."""
    if len(choices := kind.split(" | ")) > 1:
        fits = any(not list(faults(value, choice, path)) for choice in choices)
    elif kind.endswith("[]"):
        fits = isinstance(value, list)
        yield from (fault for item in value if fits for fault in faults(item, kind[:-2], f"{path}[]")) if fits else ()
    elif record := re.fullmatch(r"Record<string, (.+)>", kind):
        if fits := isinstance(value, dict):
            yield from (fault for key in value for fault in faults(value[key], record[1], f"{path}.{key}"))
    elif kind in INTERFACES:
        if fits := isinstance(value, dict):
            yield from field_faults(value, kind, path)
    else:
        fits = kind == "any" or json.dumps(value) == kind or type(value) in SCALARS.get(kind, ())
    if not fits:
        yield f"{path} is no {kind}"


def field_faults(value, interface, path):
    declared = fields(interface)
    for name, (optional, kind) in declared.items():
        if name in value:
            yield from faults(value[name], kind, f"{path}.{name}")
        elif not optional:
            yield f"{path}.{name} is missing"
    if interface not in OPEN_ENDED:
        yield from (f"{path}.{name} is not declared" for name in value.keys() - declared.keys())


@pytest.mark.parametrize("interface", STRUCTS)
def test_an_interface_has_the_fields_of_its_struct(interface):
    struct, declared = STRUCTS[interface], fields(interface)
    if tag := struct.__struct_config__.tag:
        assert declared.pop("type") == (False, f'"{tag}"')
    assert set(declared) == set(struct.__struct_encode_fields__)


def test_the_module_knows_the_same_asks_as_the_bridge():
    aliases = dict(re.findall(r"type (\w+) = (.+);", SOURCE))
    declared = re.sub(r"\b[A-Z]\w+", lambda name: aliases[name[0]], fields("Ask")["what"][1])
    assert set(map(json.loads, declared.split(" | "))) == set(asks.ASKS)
    taken = {name for kind in asks.ASKS.values() for name in kind.__struct_encode_fields__}
    assert set(fields("Ask")) == {"type", *messages.AskHeader.__struct_fields__, *taken}


def test_every_message_has_an_interface():
    assert set(messages.Message.__subclasses__()) <= {*STRUCTS.values(), messages.AskHeader}


def test_real_frames_are_of_the_declared_types(core):
    core.join()
    for event in islice(mixed_play(seed=1), 400):
        core.send(event)
    core.play("actor", actor="statue", profile={"exempt": True})
    core.play("turn", combat="c", round=1, actor=None, combatants=["statue"])
    core.send(event)
    core.offer("move")
    page = core.ask("history")
    core.reload()
    interfaces = {"welcome": "Welcome", "result": "Result", "answer": "Answer", "error": "Refusal"}
    seen = [(frame, "Repeat" if frame.get("repeat") else interfaces[frame["type"]]) for frame in core.inbox["gm"]]
    assert {interface for _, interface in seen} == {*interfaces.values(), "Repeat"}
    assert {fault for value, kind in [*seen, (page, "HistoryPage")] for fault in faults(value, kind, kind)} == set()


def test_a_wrong_type_is_noticed():
    wrong = {"round": "1", "combatants": [None], "extra": 0}
    assert len(list(faults(wrong, "Position", ""))) == 4
