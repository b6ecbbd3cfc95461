"""Wherever a house rule has changed a number, those who read the number are told of the rule."""

import pytest

from tests.rules.house.test_house_rules import heat, texts
from tests.rules.table import ALL, Table


def wearing(field, amount, *rules, **sheet):
    row = {"kind": "equipped", "item": "Chain Mail", "field": field, "amount": amount}
    table = Table(*rules or ALL, rows=[row], points={"carry_over": True})
    table.read_sheet("hero", equipped=["Chain Mail"], armor="heavy", shield=True, **sheet)
    return table


def test_history_names_the_rule_behind_the_armor():
    table = wearing("armor", 4)
    table.attack("hero")
    assert texts(table)[:2] == [
        "House rule: While Chain Mail is equipped, Armor changes by +4",
        "Melee: 3 encumbrance + 7 armor = 10",
    ]


DEEDS = {
    "melee": lambda table: table.attack("hero"),
    "cast": lambda table: table.cast("hero", 1),
    "rest": lambda table: (table.set("hero", 20), table.spend("hero", 0.01, "rest")),
    "march": lambda table: table.spend("hero", 12, "heavy"),
    "meditation": lambda table: table.spend("hero", 1, "meditation"),
    "massage": lambda table: table.send("massage", actor="hero", target="friend"),
}


@pytest.mark.parametrize(
    ("field", "used_by"),
    [
        ("encumbrance", {"melee", "cast"}),
        ("armor", {"melee", "cast"}),
        ("extra_weapons", {"melee"}),
        ("magic", {"cast"}),
        ("reinvigoration", {"rest"}),
        ("con_save", {"march"}),
        ("stamina", {"march", "massage"}),
        ("trance", {"meditation"}),
        ("massage", {"massage"}),
    ],
)
def test_a_rule_is_named_once_by_each_event_that_uses_its_field(field, used_by):
    for name, deed in DEEDS.items():
        table = wearing(field, 1, athletics=100)
        deed(table)
        assert len(table.told("house.equipped")) == (name in used_by), name


def test_the_host_system_does_not_roll_a_save_that_a_rule_has_changed():
    table = wearing("con_save", 2, "levels", player=True, own_dice=True, con_save=1)
    (question,) = table.spend("hero", 4, "heavy").questions
    assert (question.roll.formula, question.roll.host) == ("1d20 + 3", None)


def in_heat(rule, then):
    table = Table(rule, rows=[heat(then)])
    table.send("circumstance", name="Heat", on=True)
    return table


def rolls(table):
    return [notice.text for notice in table.outcome.notices if notice.kind == "roll"]


@pytest.mark.parametrize(("then", "levels", "words"), [("costs_double", 2, ": 2 levels more"), ("no_costs", 0, "")])
def test_a_failed_save_says_what_it_cost_and_why_to_the_same_people(then, levels, words):
    table = in_heat("levels", then)
    table.spend("hero", 4, "heavy", dice=[1])
    assert table.level("hero") == levels
    assert rolls(table) == [
        f"House rule, Heat: a cost of 1 becomes {levels}",
        f"CON save 1 against 10, failed (long exertion){words}",
    ]


def test_so_does_a_tiredness_roll():
    table = in_heat("tiredness", "costs_double")
    table.spend("hero", 1, "light", dice=[6, 6, 1, 1])
    why, roll = rolls(table)
    assert why == "House rule, Heat: a cost of 1 becomes 2"
    assert roll.endswith("2 levels more")


def test_a_scaled_cost_that_chat_does_not_tell_stays_out_of_chat():
    table = in_heat("points", "costs_double")
    table.fight("hero")
    assert {notice.kind for notice in table.attack("hero").notices} == {"detail"}
    assert table.points("hero") == 6
