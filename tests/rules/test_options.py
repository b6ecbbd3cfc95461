"""Every option is described and bounded, and makes a difference at the table."""

from functools import cache

import msgspec
import pytest

from tests.rules.table import ALL, Table
from winded_rules.config.schemas import form_schemas

OPTIONS = {
    f"{rule['name']}.{name}": schema
    for rule in form_schemas(Table().state.rules)["rules"]
    for name, schema in rule["options"]["properties"].items()
}


def battle(table):
    table.send("actor", actor="hero", sheet={"armor": "heavy", "spell_level": 3, "creature_type": "undead"})
    table.send("actor", actor="foe", sheet={"human": True, "age": "70"})
    table.fight("hero", "foe")
    for _ in range(8):
        table.attack("foe")
        table.attack("foe")
        table.cast("hero", 4)
        table.next_round()
    table.set("hero", 4)
    table.send("risk_move", actor="hero")
    table.end_fight(dice=[1, 1])


def magic(table):
    table.fight("hero", "foe")
    table.send("communion", kind="sabbath", masters=["hero"], slaves=["foe"])
    table.cast("hero", 1, fatigue=120)
    table.set("foe", 100)
    table.attack("hero", target="foe", hit=True, dice=[2, 2])
    table.set("foe", 60)
    table.attack("hero", target="foe", hit=True, dice=[1, 2])
    table.send("drain", actor="foe", damage=2)
    table.send("drain", actor="foe", damage=9, partial=True)
    table.strain("foe", 400)
    table.turn(1, "hero", combatants=["hero"])
    table.set("foe", 60)
    table.spend("foe", 0.01, "idle")


def journey(table):
    table.read_sheet("hero", carried=0.7)
    for activity in ("light", "heavy", "strenuous"):
        table.set("hero", 0)
        table.spend("hero", 13, activity)
    for activity, hours in [("rest", 0.005), ("rest", 1), ("restless_sleep", 6), ("sleep", 3), ("meditation", 3)]:
        table.set("hero", 0)
        table.set("hero", 2, lasting=True)
        table.set("hero", 3)
        table.spend("hero", hours, activity)
    for _ in range(2):
        table.set("hero", 5)
        table.spend("hero", 1, "meal")
        table.send("massage", actor="foe", target="hero", dice=[6] * 6)
        table.spend("hero", 4, "idle")


def wilderness(table):
    table.read_sheet("hero", armor="heavy")
    table.send("supplies", actors=["hero"], food="short", water="none")
    table.spend("hero", 24, "idle", dice=[20] * 150)
    table.send("reset", actor="hero")
    table.spend("hero", 8, "sleep")
    table.set("hero", 0)
    for name in table.state.rules.house_rules.circumstances:
        table.send("circumstance", name=name)
    table.spend("hero", 5, "light", dice=[20] * 20)
    table.send("supplies", actors=["hero"], water="none")
    table.spend("hero", 2, "idle", dice=[20] * 20)


class Watched(Table):
    """Notes all that matters to the players after each event: no words, only figures and what they bring."""

    def play(self, event):
        outcome = super().play(event)
        for actor in self.engine.conditions:
            self.seen.append(self[actor] | {"tracks": self[actor]["tracks"][0]["notes"]})
        self.seen += [(notice.key, notice.values.get("percent")) for notice in outcome.notices]
        return outcome


@cache
def what_is_seen(rule, options=b"{}"):
    seen = []
    for scene in (battle, magic, journey, wilderness):
        table = Watched(rule, stored=True, **{rule: msgspec.json.decode(options)})
        table.seen = seen
        scene(table)
    return seen


def extreme(schema, value, bound):
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "array":
        return [extreme(schema["items"], item, bound) for item in value]
    if schema["type"] == "string":
        return "fey"
    if schema["type"] == "boolean":
        return not value
    return schema[bound]


@pytest.mark.parametrize("name", OPTIONS)
def test_option_has_a_title_a_description_and_bounds(name):
    schema = OPTIONS[name]
    assert schema["title"]
    assert schema["description"].endswith(".")
    bounds = {"boolean": set(), "array": {"maxItems"}, "string": {"maxLength"}}
    for part in () if "enum" in schema else (schema, schema.get("items", schema)):
        assert bounds.get(part["type"], {"minimum", "maximum"}) <= part.keys()


# The switches of extras change only what is shown, and `test_extras.py` has them.
@pytest.mark.parametrize("name", [name for name in OPTIONS if ".show_" not in name])
def test_the_default_is_allowed_and_another_value_takes_effect(name):
    rule, option = name.split(".")
    default = OPTIONS[name].get("default")
    Table(rule, **{rule: {option: default}})
    others = [msgspec.json.encode({option: extreme(OPTIONS[name], default, bound)}) for bound in ("minimum", "maximum")]
    assert any(what_is_seen(rule, other) != what_is_seen(rule) for other in others)


@pytest.mark.parametrize("name", [name for name in OPTIONS if "maximum" in OPTIONS[name]])
def test_a_number_out_of_bounds_is_refused_with_its_name_and_range(name):
    (rule, option), schema = name.split("."), OPTIONS[name]
    for value in (schema["minimum"] - 1, schema["maximum"] + 1):
        message = Table(*ALL).refusal("options", rules=[], options={rule: {option: value}})
        assert message.startswith(f"`{name}` must be")
        assert message.endswith(f"from {schema['minimum']:,} to {schema['maximum']:,}.")
