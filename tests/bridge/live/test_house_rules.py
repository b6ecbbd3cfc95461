"""House rules as the bridge meets them: across sessions, in a profile and in the forecast."""

import pytest

from tests.bridge.forecast.page import by_round
from tests.bridge.forecast.parties import hero, weapon
from tests.bridge.process import points

DROPS = {"kind": "when", "happens": "drops_to_0_hp", "rule": "points", "amount": 20}
CALLED = {"kind": "when", "happens": "attacks", "rule": "points", "amount": 10, "save": "called"}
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


def test_a_roll_that_the_gm_has_not_called_waits_into_the_next_session(core):
    core.join()
    core.play("options", rules=["points"], rows=[CALLED])
    core.play("attack", actor="imp")
    core.ask("new_session")
    (question,) = core.reload()["questions"]
    failed = question["choices"][1]["event"]
    core.play(failed.pop("type"), **failed)
    assert points(core.reload(), "imp") == 10


def test_the_forecast_tries_a_rule_for_one_hero_and_says_what_it_assumes_of_a_called_roll(core):
    core.join()
    party = [hero(name, weapon("Axe")) for name in ("Ann", "Bob")]
    rows = [DROPS | {"happens": "ends_round", "actors": ["Ann"]}]
    page = core.ask("forecast", party=party, rules={"rules": ["points"], "rows": rows})["page"]
    # An attack costs 3 and a round's end takes 1 off, before the rule adds its 20.
    assert [by_round(page, name, "short", "Fatigue points", side=1)[1] for name in ("Ann", "Bob")] == ["25", "5"]
    assert "half of the time" not in page
    assert (
        "half of the time" in core.ask("forecast", party=party, rules={"rules": ["points"], "rows": [CALLED]})["page"]
    )
