"""The pages on the rules say what the code does."""

import json
import re
from pathlib import Path

import pytest

from tests.rules.table import ALL, GAMES, REGISTRY, Table
from winded_rules.config.registry import Registry
from winded_rules.config.schemas import form
from winded_rules.sets import RULE_SETS

DOCS = Path(__file__).parents[2] / "docs" / "reference"
each_rule_set = pytest.mark.parametrize("rule", ALL + GAMES)


def section(page, heading):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def block(text, language):
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


def rows(text):
    return [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| `")]


def shown(value):
    if isinstance(value, tuple):
        return ", ".join(map(shown, value))
    return value if isinstance(value, str) else json.dumps(value)


def allowed(schema):
    if "enum" in schema:
        return " or ".join(map(str, schema["enum"]))
    match schema["type"]:
        case "array":
            return f"{allowed(schema['items'])} each"
        case "boolean":
            return "true or false"
        case "string":
            return "text"
    return f"{schema['minimum']:,} to {schema['maximum']:,}"


def option_rows(rule):
    for name, schema in form([REGISTRY.kinds[rule].options_type])["properties"].items():
        columns = f" In order: {', '.join(schema['columns']).lower()}." if "columns" in schema else ""
        yield [f"`{name}`", shown(schema.get("default", "empty")), allowed(schema), schema["description"] + columns]


@each_rule_set
def test_the_worked_example_gives_the_notices_shown(rule):
    example = section(rule, "Worked example")
    _, notices = Table.replaying(block(example, "jsonl"))
    assert [f"{notice.actor}: {notice.text}" for notice in notices] == block(example, "text").splitlines()


@each_rule_set
def test_the_table_of_options_is_the_codes(rule):
    table = rows(section(rule, "Options"))
    assert [row[:-1] for row in table] == list(option_rows(rule))
    assert {row[-1] for row in table} <= {"game", "ours"}


@each_rule_set
def test_the_table_of_profile_fields_is_the_codes(rule):
    fields = form([REGISTRY.kinds[rule].profile_type])["properties"]
    expected = [[f"`{name}`", shown(field.get("default", "empty"))] for name, field in fields.items()]
    assert [row[:2] for row in rows(section(rule, "Profile"))] == expected


def test_the_sample_rule_set_runs_beside_the_others():
    module = {}
    exec(block(section("extending", "Adding a rule set"), "python"), module)
    table = Table("points", "aches", registry=Registry([*RULE_SETS, module["Aches"]]))
    table.fight("hero")
    table.set("hero", 20)
    table.attack("hero", id="swing")
    table.attack("hero")
    table.restart()
    assert (table["hero"]["aches"], table["hero"]["modifiers"]["attack"]) == (2, -1 - 2)
    table.undo("swing")
    assert table["hero"]["aches"] == 1
