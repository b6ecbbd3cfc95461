"""What people mistype in a session file or on the command line means what they meant, or is refused."""

import io
import json
import tracemalloc

import pytest

from tests.bridge.replay.command import HEADER, attack, named, refusal, replayed, strain, turn, undo
from winded_bridge.errors import UserError
from winded_bridge.replay import lines
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.replay.what_if import WhatIf
from winded_rules import all_rule_sets

END = {"type": "combat_end", "combat": "c"}
RECORDED = {"outcome": {"text": "", "actors": {}, "notices": []}}


def read(*events, **header):
    file = SessionFile(all_rule_sets(), "typed", map(json.dumps, (HEADER | header, *events)))
    replay = Replay(file)
    replay.run()
    return replay.original.timeline.entries


def spend(*actors):
    return {"type": "spend", "actors": actors, "activity": "rest", "hours": 1}


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([attack("ann"), attack("Ann")], "`Ann` would be a second actor. Did you mean `ann`?"),
        ([attack("ann"), named("ann ", "Ann")], "Did you mean `ann`?"),
        ([attack("zoë"), spend("zoe")], "Did you mean `zoë`?"),
        ([attack("goblin1"), attack("ann", target="Goblin 1")], "Did you mean `goblin1`?"),
        ([named("a1", "Ilsabet Crow"), attack("ilsabet crow")], "Did you mean `a1`?"),
        ([attack("torvald"), attack("torvlad")], "Unknown actor `torvlad`. Did you mean `torvald`?"),
        ([turn(1), attack("anm")], "Did you mean `ann`?"),
        ([turn(1), {"type": "move", "actor": "anm"}], "Did you mean `ann`?"),
        ([turn(1), {"type": "cast", "actor": "anm", "level": 1}], "Did you mean `ann`?"),
        ([attack(), attack(id="a"), attack(id="a", ranged=True)], "The `id` `a` is that of an earlier"),
        ([attack(id="a"), *[attack()] * 1_200, undo("a")], "Only the last 1,000 events are within reach."),
        ([attack(id="swing"), attack(overrules="swign")], "Did you mean `swing`?"),
        ([turn(1, actor="bbo")], "Did you mean `bob`?"),
        ([turn(1), {"type": "communion", "kind": "sabbath", "masters": ["ann"], "slaves": ["Bob"]}], "mean `bob`?"),
        ([turn(1), END, turn(1)], "The `combat` `c` ended on line 3."),
        ([turn(1), turn(2), END, turn(3)], "The `combat` `c` ended on line 4."),
        ([turn(1), turn(2), turn(3, actor="bbo")], "Did you mean `bob`?"),
        ([turn(1), turn(2), turn(3, combatants=["ann", "Bob"])], "Did you mean `bob`?"),
        ([turn(1), turn(2), turn(3, combat="C")], "Did you mean `c`?"),
        ([turn(1), turn(2, combat="C")], "Did you mean `c`?"),
        ([turn(1, combat="fight"), END | {"combat": "fihgt"}], "Did you mean `fight`?"),
        ([strain(7, id="a"), strain(8, id="a")], "The `id` `a` is that of an earlier, different event."),
        ([strain(7, id="fireball"), undo("fireblal")], "Unknown `event` `fireblal`. Did you mean `fireball`?"),
        ([strain(7, id="fireball"), undo("FIREBALL")], "Did you mean `fireball`?"),
        ([*(strain(1, id=str(n)) for n in range(99)), undo("fireball")], "60, 59 and more."),
        ([strain(7, id="fireball"), strain(-7, overrules="firebal")], "Did you mean `fireball`?"),
    ],
)
def test_a_slip_is_refused_with_its_line_and_what_was_meant(events, words):
    with pytest.raises(UserError) as refused:
        read(*events)
    assert str(refused.value).startswith(f"typed, line {len(events) + 1}: ")
    assert words in str(refused.value)


@pytest.mark.parametrize(
    "events",
    [
        [attack("goblin"), attack("goblin1"), attack("goblin2"), attack("orc_a"), attack("orc_b")],
        [attack("ann"), named("anna", "Anna"), attack("anna")],
        [turn(1, combatants=["ann", "anna", "bob", "rob"])],
        [named("g1", "Goblin"), named("g2", "Goblin")],
        [attack("ann"), {"type": "forget", "actor": "ann"}, attack("Ann")],
        [turn(1, combat="fight 1"), turn(1, combat="fight 2")],
        [turn(1), END, END],
    ],
)
def test_what_only_looks_like_a_slip_is_read(events):
    assert len(read(*events)) == len(events)


def test_a_setting_that_is_given_twice_is_refused():
    twice = '"rules": ["points"], "options": {"points": {"recovery": 2}, "points": {"exposed": false}}}'
    with pytest.raises(UserError, match="line 1: `points` is given twice"):
        SessionFile(all_rule_sets(), "typed", ['{"type": "session", "version": 1, ' + twice])
    file = SessionFile(all_rule_sets(), "typed", [json.dumps(HEADER), '{"type": "options", ' + twice])
    with pytest.raises(UserError, match="line 2: `points` is given twice"):
        Replay(file).run()


def test_what_the_bridge_recorded_is_taken_as_it_is_and_a_line_typed_into_it_is_not():
    played = [named("aB", "Ann"), attack("Ab"), turn(1), END, turn(2), strain(1, overrules="last night")]
    recorded = [event | RECORDED | {"id": str(n)} for n, event in enumerate(played)]
    assert len(read(*recorded, rules_version=1)) == len(played)
    with pytest.raises(UserError, match=r"line 2: Unknown actor `Torvald`. Did you mean `Actor.x1`"):
        read(attack("Torvald"), rules_version=1, state={"actors": {"Actor.x1": {"name": "Torvald"}}})


@pytest.mark.parametrize(
    ("option", "typed", "meant"),
    [
        ("sabbath_master", ".5", 0.5),
        ("recovery", "+2", 2),
        ("recovery", " 2.0", 2),
        ("exposed", "False", False),
        ("carry_over", "YES", True),
        ("slave_factors", "(.5, +1, 2., 4)", [0.5, 1, 2, 4]),
        ("tireless_types", "['undead', 'ooze']", ["undead", "ooze"]),
        ("tireless_types", '"undead"', ["undead"]),
    ],
)
def test_set_takes_a_value_as_people_type_it(option, typed, meant):
    assert WhatIf.from_options(all_rule_sets(), None, None, [f"points.{option}={typed}"]).options == {
        "points": {option: meant}
    }


@pytest.mark.parametrize("setting", ["sabbath_master=0,5", "recovery=1.5", "recovery=nan", "exposed=maybe"])
def test_set_refuses_a_value_that_the_option_cannot_take(setting):
    with pytest.raises(UserError, match=f"`points.{setting.partition('=')[0]}` must be"):
        WhatIf.from_options(all_rule_sets(), None, None, [f"points.{setting}"])


def test_of_two_answers_to_one_question_neither_is_ignored(session):
    path = session(attack())
    assert "--preset is given more than once" in refusal("replay", path, "--preset", "d20", "--preset=published")
    assert "two different values" in refusal("replay", path, "--set", "points.recovery=1", "--set", "points.recovery=2")


def test_a_huge_line_is_refused_without_being_read(tmp_path):
    (path := tmp_path / "huge.jsonl").write_text(json.dumps(HEADER) + '\n{"profile":{"a":[' + "[]," * 10_000_000)
    tracemalloc.start()
    with path.open() as file, pytest.raises(UserError, match="huge, line 2: The line is longer than the limit of 2,0"):
        list(lines.bounded_lines(file, "huge"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * lines.MAX_LINE


def test_a_recording_replays_however_long_an_outcome_or_its_state_is(tmp_path):
    def written(line):
        return json.dumps(line, separators=(",", ":")) + "\n"

    state = {"actors": {f"a{n}": {"name": "n" * 2_000} for n in range(1_100)}}
    long, too_long = ({"outcome": {"text": "t" * size}} for size in (lines.MAX_LINE, lines.MAX_WITH_OUTCOME))
    recording = [HEADER | {"rules_version": 1, "state": state}, strain(3) | too_long, strain(4) | long, strain(5)]
    (path := tmp_path / "long.jsonl").write_text(text := "".join(map(written, recording)))
    assert replayed(path, "--actor", "ann")["actors"]["ann"]["points"] == 12
    outcomes = [json.loads(line).get("outcome", "") for line in lines.bounded_lines(io.StringIO(text), "long")]
    assert outcomes == ["", None, long["outcome"], ""]


def test_a_circumstance_in_the_header_must_be_one_that_a_rule_names():
    with pytest.raises(UserError, match=r"line 1: Unknown circumstance `Extrem heat`\. Did you mean `Extreme heat`"):
        read(rules=["exhaustion"], circumstances=["Extrem heat"])


def test_a_bare_number_on_a_sheet_is_told_what_it_lacks():
    with pytest.raises(UserError, match="must be an object that has `value`"):
        read({"type": "actor", "actor": "ann", "sheet": {"numbers": {"exhaustion": 2}}})
