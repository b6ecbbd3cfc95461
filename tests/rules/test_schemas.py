import pytest

from tests.rules.table import ALL, GAMES, Table
from winded_rules.config.schemas import form_schemas

CONTROLS = form_schemas(Table(*ALL).state.rules)["controls"]


def test_only_the_rule_sets_in_force_bring_fields_but_all_bring_options():
    described = form_schemas(Table("levels").state.rules)
    assert list(described["profile"]["properties"]) == ["con_save", "age", "exempt", "down", "immune"]
    assert described["marks"]["properties"] == {}
    assert [rule["name"] for rule in described["rules"]] == [*ALL, *GAMES]


def test_every_field_that_a_gm_fills_in_has_a_label():
    described = form_schemas(Table(*ALL).state.rules)
    forms = [described["profile"], described["marks"], *(control["schema"] for control in CONTROLS)]
    assert [name for form in forms for name, field in form["properties"].items() if "title" not in field] == []


def test_the_time_view_has_what_the_party_does_together_and_a_massage_names_its_giver():
    time = form_schemas(Table("tiredness").state.rules)["time"]
    assert [each["label"] for each in time["controls"]] == ["March", "Rest", "Sleep", "Meal", "Meditation", "Massage"]
    massage = time["controls"][-1]
    assert (massage["subject"], massage["schema"]["required"]) == (None, ["actor", "target"])
    assert time["activities"] == ["idle", "light", "heavy", "strenuous", "rest"]
    assert form_schemas(Table("points").state.rules)["time"]["exertions"] == []


@pytest.mark.parametrize("control", CONTROLS, ids=lambda control: control["label"])
def test_a_control_filled_in_is_an_event_that_applies(control):
    answers = {"masters": ["hero"], "slaves": ["foe"], "target": "foe", "actor": "hero", "actors": ["hero"]}
    asked = [*control["schema"]["required"], *filter(None, [control["subject"]])]
    event = {name: answers.get(name, 1) for name in asked} | control["event"]
    assert "hero" in Table(*ALL).play(event).actors


def test_a_rule_sets_description_follows_its_options():
    table = Table("points", points={"unconscious_at": 80, "carry_over": True})
    presets = form_schemas(table.state.rules)["rules"][0]["presets"]
    assert presets["published"].summary.endswith("unconscious at 80. Points last until they are rested off.")
    assert (
        "-1 AC for every 20, -1 to hit for every 40, never worse than -3, unconscious at 80" in presets["d20"].summary
    )
