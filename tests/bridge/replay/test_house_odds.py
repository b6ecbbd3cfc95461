"""The odds roll a house rule's saves afresh, whatever the table made of them."""

import pytest

from tests.bridge.replay.command import attack, output
from tests.bridge.replay.test_odds import about, odds

COST = {"kind": "when", "happens": "attacks", "rule": "levels", "amount": 1}
OVERRULED = {"type": "overrule", "actor": "ann", "ruling": "house_save_attacks_0", "result": True, "overrules": "swing"}
CALLED = {"type": "call", "actor": "ann", "passed": True}


@pytest.mark.parametrize(
    ("save", "word", "fails"), [({"save": "con", "dc": 16}, OVERRULED, 15 / 20), ({"save": "called"}, CALLED, 1 / 2)]
)
def test_a_save_is_rolled_again_and_a_called_roll_is_even_odds(session, save, word, fails):
    path = session(attack(id="swing"), word, rules=["levels"], rows=[COST | save])
    assert odds(path)["peak"]["levels"]["shares"] == {"0": about(1 - fails), "1": about(fails)}
    assert ("half of the time" in output("replay", path, "--runs", 2)) == (word is CALLED)
