"""House rules as the bridge meets them: across sessions, and in a profile."""

import pytest

from tests.bridge.process import points

DROPS = {"kind": "when", "happens": "drops_to_0_hp", "rule": "points", "amount": 20}
CHAIN = {"kind": "equipped", "item": "Chain Mail", "field": "armor", "amount": 4}


@pytest.mark.parametrize(("was_down", "gained"), [(False, 20), (True, 0)])
def test_a_sessions_first_word_of_an_actor_is_a_drop_unless_it_lay_there_already(core, was_down, gained):
    core.join()
    core.play("options", rules=["points"], rows=[DROPS])
    core.play("actor", actor="knight", name="Sir Kay", sheet={"down": was_down})
    core.play("move", actor="ann")
    core.ask("new_session")
    assert "knight" not in core.reload()["actors"]
    core.play("actor", actor="knight", name="Sir Kay", sheet={"down": True})
    assert points(core.reload(), "knight") == gained


def test_a_profile_names_the_rule_that_changes_a_field(core):
    core.join()
    core.play("options", rules=["points"], rows=[CHAIN])
    core.play("actor", actor="knight", sheet={"armor": "heavy", "shield": True, "equipped": ["Chain Mail"]})
    profile = core.ask("profile", about="knight")
    assert profile["derived"]["armor"] == 3
    assert profile["notes"] == {
        "armor": "House rule: While Chain Mail is equipped, Armor changes by +4. It now counts as 7."
    }
    core.play("actor", actor="knight", sheet={"armor": "heavy"})
    assert core.ask("profile", about="knight")["notes"] == {}
