"""A refusal names the field and all that it allows."""

import pytest

from tests.rules.table import ALL, REGISTRY, Table
from winded_rules.errors import RefusedError


def options(**chosen):
    return {"type_": "options", "rules": ["points"], "options": chosen}


def profile(**fields):
    return {"type_": "actor", "actor": "a", "profile": fields}


SPEND = {"type_": "spend", "actors": ["a"], "activity": "rest", "hours": 1}


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"type_": "atack"}, "Unknown event `type` `atack`. Did you mean `attack`?"),
        ({"type_": "attack"}, "`actor` is missing."),
        ({"type_": "attack", "actor": ""}, "`actor` must be text of 1 to 256 characters."),
        ({"type_": "attack", "actor": "a", "rangd": True}, "Unknown field `rangd`. Did you mean `ranged`?"),
        ({"type_": "attack", "actor": "a", "hit": "yes"}, "`hit` must be true or false."),
        ({"type_": "move", "actor": "a", "dice": [1, 1.5]}, "`dice[1]` must be a whole number from 0 to 1,000,000."),
        ({"type_": "cast", "actor": "a", "level": -1}, "`level` must be a whole number from 0 to 100."),
        ({"type_": "cast", "actor": "a", "level": 10**30}, "`level` must be a whole number from 0 to 100."),
        ({"type_": "effort", "actor": "a", "effort": "max"}, "`effort` must be one of light, rest, strenuous."),
        (SPEND | {"hours": 721}, "`hours` must be a number from 0 to 720."),
        (SPEND | {"actors": ["a"] * 2_001}, "`actors` must be a list of at most 2,000 values."),
        ({"type_": "set", "actor": "a", "rule": "level", "value": 1}, "Unknown `rule` `level`. Did you mean `levels`?"),
        ({"type_": "actor", "actor": "a", "sheet": {"shield": 1}}, "`sheet.shield` must be true or false."),
        (profile(armour=1), "Unknown field `profile.armour`. Did you mean `profile.armor`?"),
        (profile(armor=None), "`profile.armor` must be a whole number from 0 to 1,000."),
        (profile(age=-1), "`profile.age` must be a number from 0 to 100,000."),
        (profile(paths={"fire": -1}), "`profile.paths[...]` must be a whole number from 0 to 1,000."),
        (profile(paths=[]), "`profile.paths` must be an object of at most 100 names and values."),
        (options(mana={}), "Unknown rule set `mana`. Known: points, levels, tiredness, exhaustion, fatigued."),
        (options() | {"preset": "hard"}, "Unknown preset `hard`. Known: published, d20."),
        (options(points={"attack_step": 0}), "`points.attack_step` must be a whole number from 1 to 1,000."),
        (options(levels={"attack": [0]}), "`levels.attack` must be a list of 7 values."),
        (options(levels={"speed_factor": [2] * 7}), "`levels.speed_factor[0]` must be a number from 0 to 1."),
    ],
)
def test_refusal(event, message):
    assert Table(*ALL).refusal(**event) == message


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("", "Not valid JSON"),
        ('{"type": "move", "actor": "a"', "Not valid JSON"),
        (b'{"type": "move", "actor": "\xff"}', "Not valid JSON"),
        ('{"type": "move", "actor": "\\ud800"}', "Not valid JSON"),
        ('{"type": "spend", "actors": [], "activity": "rest", "hours": NaN}', "Not valid JSON"),
        ('{"type": "actor", "actor": "a", "profile": {"paths": ' + "[" * 100_000, "Not valid JSON"),
        ("[]", "An event is a JSON object"),
        ('{"type": 3}', "An event is a JSON object"),
    ],
    ids=range(8),
)
def test_text_that_is_no_event(text, start):
    with pytest.raises(RefusedError, match=f"^{start}"):
        REGISTRY.decode(text)
