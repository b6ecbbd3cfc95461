"""Gems, communions, massage, trance and aging are shown only at the tables that use them."""

import msgspec
import pytest

from tests.rules.table import ALL, REGISTRY, Table
from winded_rules import State, StateRecord, worth_keeping
from winded_rules.config.schemas import form_schemas

GEMS = {"gems", "gem_cost"}
COMMUNIONS = {"communion", "join", "leave"}
TRANCE = {"take_time.meditation", "trance"}
EXTRAS = GEMS | COMMUNIONS | TRANCE | {"massage", "age"}


def shown(state):
    schemas = form_schemas(state.rules, state.used)
    fields = schemas["profile"]["properties"] | schemas["marks"]["properties"]
    controls = [control["key"] for control in schemas["controls"] + schemas["time"]["controls"]]
    return EXTRAS & {*controls, *schemas["players"], *(name for name, field in fields.items() if "fold" not in field)}


def choose(table, preset="d20", **options):
    table.play({"type": "options", "rules": ALL, "preset": preset, "options": options})
    return table


def test_as_published_shows_them_all_and_another_preset_none():
    assert shown(Table(*ALL).state) == EXTRAS
    assert shown(choose(Table(*ALL)).state) == set()


def test_the_gms_switch_decides_under_any_preset():
    assert shown(choose(Table(*ALL), points={"show_gems": True}).state) == GEMS
    assert shown(choose(Table(*ALL), "published", points={"show_gems": False}).state) == EXTRAS - GEMS


@pytest.mark.parametrize(
    ("event", "kept"),
    [
        ({"type": "gems", "actor": "hero", "gems": 1}, GEMS),
        ({"type": "cast", "actor": "hero", "level": 1, "gem_cost": 1}, GEMS),
        ({"type": "cast", "actor": "hero", "level": 1}, set()),
        ({"type": "communion", "kind": "sabbath", "masters": ["hero"], "slaves": ["foe"]}, COMMUNIONS),
        ({"type": "spend", "actors": ["hero"], "activity": "meditation", "hours": 1}, TRANCE),
        ({"type": "massage", "actor": "hero", "target": "foe"}, {"massage"}),
        ({"type": "actor", "actor": "hero", "profile": {"age": 60}}, {"age"}),
    ],
)
def test_a_world_that_has_used_one_keeps_it_in_its_save(event, kept):
    table = Table(*ALL)
    table.play(event)
    state = choose(table).state
    saved = msgspec.json.decode(msgspec.json.encode(worth_keeping(state)), type=StateRecord)
    assert shown(State(REGISTRY, 0, state.rules.choice, saved)) == kept


def test_a_world_of_an_earlier_release_keeps_them_all():
    choice = choose(Table(*ALL)).state.rules.choice
    assert shown(State(REGISTRY, 0, choice, msgspec.convert({"actors": {}}, StateRecord))) == EXTRAS


def test_a_rule_set_shows_its_main_numbers_and_those_that_the_gm_has_set():
    options = form_schemas(Table("points", points={"recovery": 2}).state.rules)["rules"][0]["options"]["properties"]
    unfolded = [name for name, field in options.items() if "fold" not in field]
    assert unfolded == [
        "defense_step", "attack_step", "unconscious_at", "carry_over", "recovery", "show_gems", "show_communions",
    ]  # fmt: skip
