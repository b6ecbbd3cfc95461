"""The odds roll a house rule's saves afresh, whatever the table made of them."""

import pytest

from tests.bridge.replay.command import attack, output, replayed, strain, undo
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


def test_a_sheets_rest_that_was_undone_gives_its_level_back_in_every_run(session):
    def sheet(level):
        return {"type": "actor", "actor": "ann", "sheet": {"numbers": {"exhaustion": {"value": level}}}}

    rest = {"type": "take_time", "actors": ["ann"], "activity": "sleep", "hours": 8, "from_sheet": True}
    events = [sheet(2), sheet(1), rest | {"id": "rest", "removed": {"exhaustion": 1}}, undo("rest")]
    path = session(*events, strain(2) | {"rule": "exhaustion"}, rules=["exhaustion"])
    assert odds(path, runs=2)["peak"]["exhaustion"]["shares"] == {"4": 1}
    compared = replayed(path, "--set", "exhaustion.edition=2014")["comparison"]["ann"]
    assert compared["original"]["peak"] == compared["what_if"]["peak"] == {"exhaustion": 4}
