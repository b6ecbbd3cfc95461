"""A card counts once, as it now reads, and where it was made."""

import pytest

from tests.bridge.observing.table import attack, cast
from tests.bridge.replay.command import output, replayed
from winded_rules.limits import REACH

OUT_OF_REACH = "undo no longer reaches"


def test_a_card_that_is_reported_again_changes_nothing(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast(), attack(spell=True))
    assert table.observe(card=table.cards[card]) == table.change(card, cast(), attack(spell=True)) == []
    assert table.points() == 13


def test_a_refund_takes_the_cast_back_and_spending_again_restores_it_in_its_round(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast())
    table.next_round()
    for events, points in [((), 0), ((), 0), ((cast(),), 12), ((), 0), ((cast(),), 12)]:
        table.change(card, *events)
        assert table.points() == points
    assert len(table.events("cast")) == 1


def test_what_the_gm_has_undone_stays_undone_through_a_refund_and_a_verdict(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast(), attack(hit=True))
    for kind in ("cast", "attack"):
        table.do("undo", event=f"{card}:{kind}")
    table.change(card, attack(hit=False))
    table.change(card, cast(), attack(hit=False))
    assert table.points() == 0

    table.teach(card, cast(4))
    assert table.points() == 23


def test_a_late_verdict_amends_the_attack_and_what_followed_from_it(table):
    table.begin("ann", "bob")
    table.do("set", actor="bob", rule="points", value=60)
    card = table.post("ann", attack(target="bob", hit=False))
    table.next_round()
    (result,) = table.change(card, attack(target="bob", hit=True))
    assert result["text"] == "Corrected: ann attacks bob"
    assert any("armor" in notice["key"] for notice in result["notices"])
    assert table.points() == 3 - 1

    table.do("undo", event=f"{card}:attack")
    assert table.points() == 0


def test_damage_on_an_exposed_target_is_judged_by_the_rules_as_they_then_stand(table):
    table.begin("ann", "bob")
    damage = {"type": "hit_damage", "target": "bob", "damage": 10}
    assert table.observe(event=damage | {"actor": "ann"})[0]["notices"] == []
    table.do("set", actor="bob", rule="points", value=60)
    table.leave()
    table.post("ann", attack(target="bob", hit=True, dice=[1, 1]), damage)
    table.come_back()
    (newest, *_) = table.core.ask("history")["entries"]
    assert [notice["values"]["damage"] for notice in newest["notices"]] == [10]


@pytest.mark.parametrize(("taught", "points"), [((), 0), ((attack(),), 3 - 2), ((cast(4),), 23 - 2)])
def test_a_taught_card_counts_as_taught_and_no_longer_as_it_did(table, taught, points):
    table.begin("ann", "bob")
    card = table.post("ann", cast())
    table.next_turn(4)
    table.core.reload()
    for _ in range(2):
        table.teach(card, *taught)
        assert (table.points(), table.refusals) == (points, [])
    table.teach(card, cast())
    assert table.points() == 13 - 2


def test_cards_taught_late_count_in_their_own_rounds_in_any_order(table):
    table.begin("ann", "bob")
    first, same_round = table.post("ann"), table.post("ann")
    table.next_round()
    second = table.post("ann")
    table.next_round()
    for card in (second, same_round, first):
        table.teach(card, attack())
    assert table.points() == 3 - 1 + 3 - 1
    reasons = {entry["id"]: entry["notices"][0]["key"] for entry in table.core.ask("history")["entries"][:3]}
    assert reasons[f"{first}:attack"] == "points.melee" != reasons[f"{same_round}:attack"]


def test_a_card_of_an_earlier_fight_costs_that_fight_and_not_this_one(open_table):
    table = open_table(points={"points_per_damage": 1})
    table.begin("ann", "bob")
    table.do("set", actor="ann", rule="points", value=200)
    card = table.post("ann")
    table.end()
    table.begin("ann", "bob")
    table.teach(card, cast())
    assert (table.points(), table.conditions["ann"]["damage"]) == (0, 13)


def test_a_card_goes_before_what_the_gm_did_after_it(table):
    table.begin("ann", "bob")
    card = table.post("ann")
    table.do("set", actor="ann", rule="points", value=5)
    table.teach(card, cast())
    assert table.points() == 5


def test_a_card_from_a_gap_is_taught_into_its_rebuilt_round(table):
    table.begin("ann", "bob")
    table.leave()
    table.next_round()
    card = table.post("ann")
    table.next_turn(4)
    table.come_back()
    table.teach(card, cast())
    assert table.points() == 13 - 2


def test_so_is_one_from_the_first_turns_on_another_computer(table):
    table.begin("ann", "bob")
    table.next_turn()
    next_computer(table)
    table.leave()
    table.next_turn()
    card = table.post("ann")
    table.next_turn(2)
    table.come_back()
    table.teach(card, cast())
    assert table.points() == 13 - 1


def test_a_summon_that_is_taught_late_joins_the_fight_first_and_has_its_own_sheet(table):
    table.begin("ann", "bob")
    card = table.post("imp")
    table.sheets["imp"], table.followers = {"armor": "heavy"}, ["imp"]
    table.introduce("imp")
    table.reorder("ann", "bob", turn=0)
    table.next_round()
    table.teach(card, attack())
    assert table.points("imp") == 3 + 2 - 1


def test_one_who_was_met_only_later_acts_on_its_own_sheet(open_table):
    table = open_table(points={"carry_over": True})
    card = table.post("imp")
    table.do("set", actor="bob", rule="points", value=5)
    table.sheets["imp"] = {"armor": "heavy"}
    table.introduce("imp")
    table.teach(card, attack())
    assert table.points("imp") == 3 + 2


def next_session(table):
    table.core.ask("new_session")


def next_computer(table):
    table.store_save()
    table.change_computer()


def a_long_evening(table):
    for _ in range(REACH):
        table.do("action", actor="bob")


@pytest.mark.parametrize("leave_behind", [next_session, next_computer, a_long_evening])
def test_beyond_undos_reach_nothing_changes_and_the_gm_is_told(table, leave_behind):
    table.begin("ann", "bob")
    counted, unknown = table.post("ann", cast()), table.post("ann")
    table.next_turn()
    leave_behind(table)
    table.observe(card=table.cards[counted])
    assert table.refusals == []
    for attempt in (
        lambda: table.teach(counted),
        lambda: table.teach(counted, attack()),
        lambda: table.teach(unknown, attack()),
        lambda: table.change(counted),
    ):
        table.refusals.clear()
        assert attempt() == []
        assert [OUT_OF_REACH in text for text in table.refusals] == [True]
    assert table.points() == 13


def test_a_lesson_that_was_refused_is_refused_again_when_it_is_resent(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast())
    next_session(table)
    table.teach(card)
    assert OUT_OF_REACH in table.core.send(table.sent[-1])["value"][0]["text"]


def test_a_roll_added_to_a_card_of_another_computer_counts_and_its_cast_not_again(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast())
    next_computer(table)
    table.change(card, cast(), attack())
    assert (table.points(), table.refusals) == (13 + 3, [])


def test_a_card_that_has_partly_counted_on_another_computer_is_not_refunded_or_taught_in_silence(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast())
    next_computer(table)
    table.change(card, cast(), attack())
    table.change(card, attack(), refunded=True)
    table.teach(card)
    assert (table.points(), [OUT_OF_REACH in text for text in table.refusals]) == (13 + 3, [True, True])


def test_a_correction_beyond_reach_costs_no_new_deed_of_the_same_card(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast())
    next_session(table)
    table.change(card, cast(4), attack())
    assert (table.points(), len(table.refusals)) == (13 + 3, 1)


def test_a_lesson_counts_whole_or_not_at_all(table):
    table.begin("ann", "bob")
    # As an earlier release counted it, before this journal was told how far chat had been read.
    table.core.play("cast", id="old:cast", actor="ann", level=3)
    deed = {"time": 1, "events": [attack(actor="ann")]}
    assert table.observe(card={"id": "old", "time": 1, "actor": "ann", "taught": True, "deeds": [deed]}) == []
    assert (table.points(), len(table.refusals)) == (13, 1)


def test_the_gms_undo_of_a_correction_stands_until_the_next_lesson(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast())
    table.do("undo", event=table.change(card)[0]["id"])
    table.change(card, attack(spell=True))
    assert table.points() == 13

    table.do("undo", event=table.teach(card, cast(4))[0]["id"])
    assert table.points() == 13
    table.teach(card, cast(4))
    assert table.points() == 23


@pytest.mark.parametrize("leave_behind", [next_session, next_computer])
def test_live_play_counts_though_the_servers_clock_has_been_put_back(table, leave_behind):
    table.time += 3_600_000
    table.begin("ann", "bob")
    table.post("bob", cast())
    leave_behind(table)
    table.time -= 3_600_000
    table.post("ann", cast())
    assert (table.points(), table.refusals) == (13, [])


def test_a_card_from_before_begin_combat_is_taught_into_the_first_round(table):
    table.prepare("ann", "bob")
    card = table.post("ann")
    table.begin()
    table.next_round()
    table.teach(card, cast())
    assert table.points() == 13 - 1


def test_a_card_from_between_previous_and_next_is_taught_into_its_own_round(table):
    table.begin("bob", "ann")
    table.next_turn(2)
    table.previous_turn()
    card = table.post("ann")
    table.next_turn()
    table.teach(card, cast())
    assert table.points() == 13 - 1


def test_an_older_reading_that_is_resent_does_not_undo_a_newer(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast())
    table.change(card)
    refund = table.sent[-1]
    table.change(card, cast())
    table.core.reload()
    table.core.send(refund)
    assert table.points() == 13


def test_a_deed_from_a_pause_never_begins_to_count(table):
    table.begin("ann", "bob")
    deed = {"time": table.seen + 1, "events": [cast() | {"actor": "ann"}], "unwatched": True}
    assert table.observe(card={"id": "paused", "time": table.seen + 1, "actor": "ann", "deeds": [deed]}) == []


def test_a_card_cannot_amend_or_take_back_the_deed_of_another_actor(table):
    table.begin("ann", "bob")
    victim = table.post("bob", cast())
    deed = {"time": table.seen + 1, "events": [cast(1) | {"actor": "ann"}], "origin": victim}
    for deeds in ([deed], []):
        forged = {"id": "forged", "time": table.seen + 1, "changed": table.seen + 1, "origins": [victim]}
        assert table.observe(card=forged | {"actor": "ann", "deeds": deeds}) == []


def test_what_an_earlier_release_counted_taught_and_refunded_is_known(table):
    table.begin("ann", "bob")
    table.leave()
    card = table.post("ann", cast(4))
    table.core.play("cast", id=f"{card}:cast", actor="ann", level=3)
    table.core.play("undo", id=f"{card}:undo:x7", event=f"{card}:cast")
    table.core.play("cast", id=f"{card}:cast:y8", actor="ann", level=4)
    table.core.play("undo", id=f"{card}:undo:1", event=f"{card}:cast:y8")
    table.come_back()
    assert table.points() == 0
    table.change(card, cast(4))
    assert table.points() == 23


def test_a_deleted_card_says_what_still_counts(table):
    table.begin("ann", "bob")
    card = table.post("ann", cast(), attack(spell=True))
    table.do("undo", event=f"{card}:attack")
    assert table.core.ask("counting", data={"id": card}) == ["ann casts a level 3 spell"]
    next_session(table)
    assert table.core.ask("counting", data={"id": card}) == []


def test_a_session_with_late_facts_outlasts_a_restart_and_replays(table):
    table.prepare("ann", "bob")
    table.post("ann", cast())
    table.begin()
    unknown, card = table.post("ann"), table.post("bob", cast())
    table.next_turn(4)
    table.teach(unknown, attack())
    table.change(card, cast(4))
    assert table.core.reload()["actors"]["bob"]["points"] == 23 - 2
    assert table.core.ask("history")["entries"][0]["undoable"]

    folder = ("--data-dir", table.journal)
    assert "every outcome matches" in output("replay", "--check", *folder)
    assert replayed(*folder)["actors"]["ann"]["points"] == 13 + 3 - 2
    assert "Earlier: ann attacks" in output("replay", *folder)
