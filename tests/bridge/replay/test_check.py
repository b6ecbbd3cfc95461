import json

import pytest

from tests.bridge.replay.command import (
    attack,
    output,
    read_lines,
    refusal,
    replayed,
    run,
    strain,
    turn,
    undo,
    write_lines,
)
from tests.recording import record
from winded_rules import RULES_VERSION


@pytest.fixture
def lines(folder):
    """An exported recording, with Ann's attack for 3 points on line 3."""
    record(folder, [turn(1), attack(), strain(230, "text", id="slip"), turn(2), undo("slip")])
    return read_lines(output("export", "--data-dir", folder))


@pytest.fixture
def check(lines, tmp_path):
    return lambda *options: run("replay", write_lines(tmp_path / "evening.jsonl", lines), "--check", *options)


def test_a_recording_passes_even_when_saved_by_another_program(check):
    result = check()
    assert result.returncode == 0
    assert "every outcome matches (5 of 5)" in result.stdout


def test_the_order_of_an_outcomes_notices_does_not_count_and_a_missing_one_does(lines, check):
    notices = lines[5]["outcome"]["notices"]
    assert len({notice["key"] for notice in notices}) > 1
    notices.reverse()
    assert check().returncode == 0
    notices[0]["values"]["was"] = -1
    assert "outcome.notices[0].values.was" in check().stdout
    notices.pop()
    assert "line 6 differs" in check().stdout


def test_one_altered_outcome_fails_at_its_line_with_both_values(lines, check):
    lines[2]["outcome"]["actors"]["ann"]["points"] = 4
    lines[4]["outcome"]["notices"] = []
    result = check()
    assert result.returncode == 1
    assert "evening.jsonl, line 3 differs (ann attacks)" in result.stdout
    assert result.stdout.split()[-6:] == ["field:", "outcome.actors.ann.points", "recorded:", "4", "recomputed:", "3"]
    facts = json.loads(check("--json").stdout)["check"]
    assert (facts["result"], facts["line"], facts["recorded"], facts["recomputed"]) == ("differs", 3, 4, 3)


@pytest.mark.parametrize(
    ("line", "alter", "field"),
    [
        (3, lambda outcome: outcome["notices"][0]["values"].update(cost=9), "outcome.notices[0].values.cost"),
        (3, lambda outcome: outcome["notices"].clear(), "outcome.notices"),
        (3, lambda outcome: outcome["notices"][0].update(key="other"), "outcome.notices[0].key"),
        (3, lambda outcome: outcome["notices"][0].update(actor="bob"), "outcome.notices[0].actor"),
        (3, lambda outcome: outcome.update(gone=["bob"]), "outcome.gone"),
        (3, lambda outcome: outcome["actors"]["ann"].update(conditions=["prone"]), "outcome.actors.ann.conditions"),
        (3, lambda outcome: outcome.update(actors=[]), "outcome.actors"),
        (3, lambda outcome: outcome["actors"].update(ann=None), "outcome.actors.ann"),
        (3, lambda outcome: outcome["actors"].update(bob=outcome["actors"]["ann"]), "outcome.actors.bob.points"),
        (3, lambda outcome: outcome["actors"]["ann"].update(statuses=["dead"]), "outcome.actors.ann.statuses"),
        (
            3,
            lambda outcome: outcome["actors"]["ann"]["modifiers"].update(rolls=1),
            "outcome.actors.ann.modifiers.rolls",
        ),
        (3, lambda outcome: outcome["actors"]["ann"].update(damage=False), "outcome.actors.ann.damage"),
        (4, lambda outcome: outcome["actors"].pop("text"), "outcome.actors.text.points"),
        (6, lambda outcome: outcome.pop("voided"), "outcome.voided"),
    ],
)
def test_every_fact_is_compared(lines, check, line, alter, field):
    alter(lines[line - 1]["outcome"])
    result = check("--json")
    facts = json.loads(result.stdout)["check"]
    assert (result.returncode, facts["line"], facts["field"]) == (1, line, field)


def test_no_sentence_label_or_fix_is_compared(lines, check):
    for outcome in (line["outcome"] for line in lines[1:]):
        outcome["text"] = "Reworded"
        for notice in outcome["notices"]:
            notice.update(text="Reworded", fix={"type": "other"})
            notice["values"] |= {name: "reworded" for name, value in notice["values"].items() if isinstance(value, str)}
        for track in (track for condition in outcome["actors"].values() for track in condition["tracks"]):
            track.update(label="Reworded", name="Reworded", next="reworded", notes=["reworded"])
            track["marks"][0]["name"] = "Reworded"
    assert check().returncode == 0


def test_an_actor_whose_numbers_did_not_change_may_be_listed_or_not(lines, check):
    lines[2]["outcome"]["actors"]["bob"] = lines[1]["outcome"]["actors"].pop("bob")
    assert check().returncode == 0


def test_a_rule_set_that_only_one_side_knows_is_no_difference(lines, check):
    ann = lines[2]["outcome"]["actors"]["ann"]
    ann["jitters"] = ann.pop("tiredness")
    assert check().returncode == 0


def test_a_line_that_is_there_twice_differs(lines, check):
    lines.insert(3, lines[2])
    assert "line 4 differs (its `id` is a repeat)" in check().stdout


def test_a_file_with_no_outcomes_is_not_reported_as_checked(session):
    assert "no recorded outcomes" in refusal("replay", session(strain(1)), "--check")


def test_a_file_with_only_some_outcomes_is_not_reported_as_fully_checked(lines, check):
    del lines[3]["outcome"]
    text = check().stdout
    assert text.startswith("Only part of")
    assert "4 of 5 events" in text
    assert "line 4" in text
    assert json.loads(check("--json").stdout)["check"] == {"result": "partial", "checked": 4, "unchecked": 1}


def test_another_rules_version_is_mentioned_whether_or_not_anything_differs(lines, check):
    lines[0]["rules_version"] = RULES_VERSION - 1
    remark = f"recorded under rules version {RULES_VERSION - 1} and replayed under version {RULES_VERSION}"
    assert remark in check().stderr
    lines[2]["outcome"]["actors"]["ann"]["points"] = 4
    assert remark in check().stdout


def test_notices_and_voids_are_not_compared_with_those_of_another_rules_version(lines, check):
    lines[0]["rules_version"] = RULES_VERSION - 1
    lines[2]["outcome"] |= {"notices": [], "voided": {"a turn": True}}
    assert check().returncode == 0


@pytest.mark.usefixtures("lines")
def test_beside_a_what_if_it_is_the_original_that_is_checked(folder):
    assert replayed("--check", "--set", "points.recovery=0", "--data-dir", folder)["check"]["result"] == "same"
