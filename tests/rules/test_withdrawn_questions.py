"""A question lasts only as long as its cause, and players learn nothing of a death that did not happen."""

import pytest

from tests.rules.test_waiting import Evening
from winded_rules.players.prices import Listing, price_list

NO_LONGER_COUNTS = {
    "exempt": lambda table: table.meet("ann", exempt=True),
    "the rule set is switched off": lambda table: table.send("options", rules=["points"]),
}
ENDS_A_DEATH = NO_LONGER_COUNTS | {
    "a reset": lambda table: table.send("reset", actor="ann"),
    "relief": lambda table: table.strain("ann", -1),
    "a rest": lambda table: table.spend("ann", 1, "rest"),
    "no longer a player's": lambda table: table.send("actor", actor="ann", sheet={}),
}
ENDS_A_ROLL = NO_LONGER_COUNTS | {"immune": lambda table: table.meet("ann", immune=True)}


def dying():
    table = Evening()
    table.strain("ann", 6)
    return table


@pytest.mark.parametrize("cause", ENDS_A_DEATH)
def test_what_ends_the_cause_withdraws_a_death(cause):
    table = dying()
    (question,) = table.questions
    assert ENDS_A_DEATH[cause](table).questions == []
    assert [notice.kind for notice in table.told("death_withdrawn")] == ["warning"]
    assert "needs no word" in table.refusal("fate", actor="ann", question=question.id, dies=True)


def test_a_death_from_age_goes_with_the_age():
    table = Evening()
    table.set("ann", 5)
    assert table.meet("ann", age=95).questions
    assert table.meet("ann", age=59).questions == []


def test_a_death_outlasts_all_else_and_returns_with_its_cause():
    table = dying()
    asked = table.questions
    table.spend("ann", 0.5, "sleep")
    table.read_sheet("ann", player=True, con_save=1)
    table.send("options", rules=["levels", "points"])
    table.reopen()
    assert table.questions == asked
    table.send("reset", actor="ann", id="reset")
    assert table.undo("reset").questions == asked
    table.choose("Apply")
    assert table.level("ann") == 6


@pytest.mark.parametrize("cause", ENDS_A_ROLL)
def test_a_roll_that_can_no_longer_count_is_withdrawn(cause):
    table = Evening()
    assert table.exert("t1").questions
    assert ENDS_A_ROLL[cause](table).questions == []
    assert table.level("ann") == 0


def test_players_learn_nothing_of_a_spare_or_of_its_undo_and_redo():
    table = dying()
    outcomes = [table.choose("Spare", id="spare"), table.undo("spare", id="undo"), table.undo("undo")]
    assert [outcome.actors for outcome in outcomes] == [{}] * 3
    assert {notice.kind for outcome in outcomes for notice in outcome.notices} == {"warning"}


def test_a_players_prices_do_not_show_whether_a_death_waits():
    table = dying()
    row = {"kind": "use", "item": "Wish", "rule": "levels", "amount": 1}
    table.send("options", rules=["points", "levels"], rows=[row])
    table.fight("ann")
    wish = [Listing("wish", "Wish", {"type": "cast", "level": 9, "name": "Wish"})]
    while_it_waits = price_list(table.engine.outcomes, "ann", wish, ["ann"])
    assert "die unless the GM spares them" in while_it_waits[0].warning
    table.choose("Spare")
    assert price_list(table.engine.outcomes, "ann", wish, ["ann"]) == while_it_waits
