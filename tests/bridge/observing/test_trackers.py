"""Which turns a tracker's moves make, seen as they happen or after a gap."""

import pytest

from tests.bridge.observing.table import attack, cast
from winded_bridge.observing.trackers import MAX_REBUILT_TURNS

ALL = ("ann", "bob", "cat")


def test_a_buttons_direction_says_whether_a_move_is_a_step_back(table):
    table.begin("ann", "bob", "ann")
    table.next_turn(2)
    table.previous_turn()
    assert table.turns() == ["1 ann", "1 bob", "1 ann", "back to 1 bob"]


def test_a_turn_set_by_hand_is_a_step_back_only_into_an_earlier_round(table):
    table.begin(*ALL)
    for place in ((2, 2), (2, 1), (2, None), (1, 2)):
        table.go_to(*place, direction=0)
    assert table.turns() == ["1 ann", "2 cat", "2 bob", "2 None", "back to 1 cat"]


def test_a_new_order_ends_no_turn_unless_the_one_who_was_up_has_gone(table):
    table.begin(*ALL)
    table.next_turn()
    table.reorder("cat", "ann", "bob", turn=1)
    table.reorder("cat", "ann", turn=1)
    assert table.turns() == ["1 ann", "1 bob", "1 bob", "1 ann"]


def test_initiative_rolled_anew_as_a_round_opens_ends_no_turn_even_after_a_restart(table):
    table.begin(*ALL)
    table.next_round()
    table.core.reload()
    table.reorder("cat", "bob", "ann", turn=0)
    assert table.turns() == ["1 ann", "2 ann", "back to 2 cat"]


def test_turns_that_are_resent_are_not_played_again(table):
    table.begin(*ALL)
    table.next_turn(2)
    table.previous_turn()
    played = table.turns()
    table.core.reload()
    for message in table.sent:
        table.core.send(message)
    assert table.turns() == played


def test_a_gap_is_played_turn_by_turn_with_a_summons_turn_at_each_rounds_end(table):
    table.followers = ["imp"]
    table.begin("ann", "bob", "ann")
    table.leave()
    table.next_turn(4)
    table.come_back()
    assert table.turns() == ["1 ann", "1 bob", "1 ann", "1 imp", "2 ann", "2 bob"]


def test_a_fight_that_began_in_a_gap_is_played_from_its_first_turn(table):
    table.leave()
    table.begin("ann", "bob")
    table.next_turn(3)
    table.come_back()
    assert table.turns() == ["1 ann", "1 bob", "2 ann", "2 bob"]


def test_turns_of_a_pause_are_not_played(table):
    table.begin(*ALL)
    table.leave()
    table.next_turn(4)
    table.come_back(unwatched=True)
    assert table.turns() == ["1 ann", "2 bob"]


def test_a_very_long_gap_is_one_jump(table):
    table.begin(*ALL)
    table.leave()
    table.go_to(MAX_REBUILT_TURNS // 2, 0)
    table.come_back()
    assert table.turns() == ["1 ann", f"{MAX_REBUILT_TURNS // 2} ann"]


def test_a_tracker_that_went_back_in_a_gap_steps_back(table):
    table.begin(*ALL)
    table.next_turn(2)
    table.leave()
    table.previous_turn()
    table.come_back()
    assert table.turns()[-1] == "back to 1 bob"


def test_where_the_table_picks_who_goes_next_only_turns_with_deeds_are_rebuilt(table):
    table.begin(*ALL)
    table.go_to(1, 2, direction=0, free=1)
    table.leave()
    table.go_to(2, 1)
    table.post("bob", attack())
    table.go_to(2, 0)
    table.come_back()
    assert table.turns() == ["1 ann", "1 cat", "2 bob", "2 ann"]


@pytest.mark.parametrize("at", [{"round": 30}, {"combat": "invented"}, {"round": "x"}, {"round": -1}])
def test_forged_whereabouts_move_no_tracker_and_cost_no_other_card(table, at):
    table.begin("ann", "bob")
    table.leave()
    table.cards[table.post("ann", attack())]["deeds"][0]["at"].update(at)
    table.post("bob", attack())
    table.come_back(moves=[None, {"round": "x"}])
    assert (table.turns(), table.points("ann"), table.points("bob")) == (["1 ann"], 3, 3)


def test_a_deed_that_cannot_be_read_costs_no_other(table):
    table.begin("ann", "bob")
    table.leave()
    table.post("ann", cast(1000), attack())
    table.post("bob", cast())
    table.come_back()
    assert (table.points("ann"), table.points("bob"), len(table.refusals)) == (3, 13, 1)


@pytest.mark.parametrize("noted", [True, False], ids=["with notes", "with none"])
def test_a_fight_that_was_deleted_in_a_gap_ends_after_its_cards(open_table, noted):
    table = open_table(points={"points_per_damage": 1})
    table.begin("ann", "bob")
    table.do("set", actor="ann", rule="points", value=200)
    table.leave()
    table.post("ann", cast(), noted=noted)
    table.end()
    table.come_back()
    assert (table.points(), table.conditions["ann"]["damage"]) == (0, 13)


@pytest.mark.parametrize("cards_at_once", [1, 3, 200])
def test_each_deleted_fight_ends_in_its_turn_however_the_gap_is_cut(table, cards_at_once):
    table.leave()
    for fight in range(3):
        table.begin("ann", "bob")
        for _ in range(2):
            table.post("ann", cast(), by_gm=True)
            table.next_round()
        if fight < 2:
            table.end()
    table.come_back(cards_at_once)
    assert table.points() == 2 * (13 - 1)


def test_the_turn_that_brings_in_an_opening_names_its_deeds_so_that_a_private_one_stays_private(table):
    table.prepare("ann", "bob")
    card = table.post("ann", cast())
    assert table.begin()[0]["voided"] == {f"{card}:cast": False}


@pytest.mark.parametrize("away", [False, True], ids=["live", "caught up"])
def test_a_spell_in_an_encounter_that_has_yet_to_begin_counts_in_its_first_round(table, away):
    if away:
        table.leave()
    table.post("ann", cast())
    table.prepare("ann", "bob")
    table.post("ann", cast(), attack())
    table.post("cat", cast())
    table.begin()
    table.post("ann", attack())
    table.next_round()
    if away:
        table.come_back()
    assert (table.points("ann"), table.points("cat")) == (13 + 3 - 1, 0)


def test_a_spell_from_before_a_rest_is_not_of_an_encounter_that_was_prepared_early(table):
    table.prepare("ann", "bob")
    table.post("ann", cast())
    table.post("ann", {"type": "take_time", "activity": "rest", "hours": 1})
    table.begin()
    assert table.points() == 0


def test_a_round_has_one_move_and_a_move_that_is_taken_back_is_none(open_table):
    table = open_table("levels")
    table.begin("ann", "bob")
    table.move()
    table.move()
    assert len(table.events("move")) == 1
    table.move(False)
    (result,) = table.go_to(1, 1)
    notices = [*result["notices"], *table.go_to(2, 0)[0]["notices"]]
    still = open_table("levels")
    still.begin("ann", "bob")
    assert notices == [*still.go_to(1, 1)[0]["notices"], *still.go_to(2, 0)[0]["notices"]]
    assert len(table.events("undo")) == 1


def test_a_move_counts_again_once_it_is_undone_or_its_turn_is_played_afresh(table):
    def moves_after_a_step():
        table.move()
        return len(table.events("move"))

    table.begin("ann", "bob")
    table.next_round()
    table.move()
    table.do("undo", event=table.events("move")[0]["id"])
    table.come_back()
    assert len(table.events("move")) == 1
    assert moves_after_a_step() == 2

    table.previous_turn()
    table.next_turn()
    assert moves_after_a_step() == 2

    table.previous_turn()
    table.post("bob", attack())
    table.next_turn()
    assert moves_after_a_step() == 3


def test_a_players_die_stays_with_its_roll(open_table):
    table = open_table("levels", sheet={"player": True, "own_dice": True}, levels={"free_rounds": 0})
    table.begin("ann", "bob")
    table.post("ann", attack())
    (question,) = table.go_to(1, 1)[-1]["questions"]
    card = table.post("ann", {"type": "roll", "question": question["id"], "total": 1})
    assert table.conditions["ann"]["level"] == 1

    table.previous_turn()
    assert table.conditions["ann"]["level"] == 0
    for step in (table.next_round, table.previous_turn, table.previous_turn, table.next_turn):
        step()
    assert table.conditions["ann"]["level"] == 1
    assert "questions" not in table.core.reload()
    assert {roll["total"] for roll in table.events("roll")} == {1}
    assert table.change(card, {"type": "roll", "question": question["id"], "total": 1}) == []
