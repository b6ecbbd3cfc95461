"""A GM's own track exists only in a world's options, and the bridge treats it as any other rule set."""

import json

from tests.bridge.replay.command import run
from winded_bridge.rules_file import read_rules
from winded_rules import all_rule_sets

RULES = {"rules": ["own_stress"], "options": {"own_stress": {"label": "Stress", "maximum": 10}}}


def test_an_own_track_is_in_the_welcome_and_replays(core, tmp_path):
    core.join()
    core.play("options", **RULES)
    core.play("strain", actor="ann", rule="own_stress", amount=7)
    welcome = core.reload()
    assert {name: welcome[name] for name in RULES} == RULES
    replay = run("replay", "--json", "--check", "--set", "own_stress.maximum=5", "--data-dir", tmp_path)
    result = json.loads(replay.stdout)
    assert [side["actors"]["ann"]["tracks"][0]["value"] for side in (result["original"], result)] == [7, 5]
    assert replay.stderr == ""
    mistyped = run("replay", "--set", "own_stress.maximun=5", "--data-dir", tmp_path)
    assert (mistyped.returncode, "Did you mean `own_stress.maximum`?" in mistyped.stderr) == (2, True)


def test_a_typed_number_in_an_own_track_is_read_as_in_any_other():
    typed = RULES | {"options": {"own_stress": {"label": "Stress", "maximum": "10"}}}
    assert read_rules(all_rule_sets(), json.dumps(typed).encode()).options == RULES["options"]
