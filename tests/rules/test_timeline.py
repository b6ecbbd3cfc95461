"""Undo, stepping back, and the edge of the window that both work in."""

import pytest

from tests.rules.table import ALL, Table
from winded_rules.history.window import SEGMENT_EVENTS
from winded_rules.limits import REACH
from winded_rules.sets.points import Points


@pytest.fixture
def table():
    """Round 1, the hero's turn. Each round that ends shows as one point less."""
    table = Table("points", "levels", levels={"free_rounds": 0})
    table.set("hero", 50)
    table.fight("hero", "foe")
    return table


def idle(table, events):
    for _ in range(events):
        table.send("move", actor="bystander")


# Repeats and undo.


def test_a_repeated_id_changes_nothing_even_when_void(table):
    table.strain("hero", 5, id="hit")
    assert table.strain("hero", 9, id="hit") is None
    table.undo("hit")
    assert table.strain("hero", 9, id="hit") is None
    assert table.points("hero") == 50


def test_undo_runs_the_later_events_again_without_it(table):
    table.strain("hero", 250, id="slip")
    table.next_round()
    assert (table.points("hero"), table.damage("hero")) == (195, 2)
    assert table.undo("slip").voided == {"slip": True}
    assert (table.points("hero"), table.damage("hero")) == (49, 0)


def test_undoing_the_first_attack_of_a_round_charges_the_second(table):
    table.attack("hero", id="first")
    table.attack("hero")
    table.undo("first")
    assert table.points("hero") == 53


def test_undos_of_undos_alternate(table):
    table.strain("hero", 5, id="0")
    seen = []
    for n in range(4):
        verb = table.undo(str(n), id=str(n + 1)).text.partition(":")[0]
        seen.append((verb, table.points("hero")))
    assert seen == [("Undo", 50), ("Redo", 55)] * 2


def test_an_event_undone_twice_stays_void_until_both_are_undone(table):
    table.strain("hero", 5, id="hit")
    table.undo("hit", id="one")
    table.undo("hit", id="two")
    table.undo("one")
    assert table.points("hero") == 50
    table.undo("two")
    assert table.points("hero") == 55


def test_undoing_an_actors_only_event_takes_its_penalties_away(table):
    table.strain("stranger", 60, id="hit")
    outcome = table.undo("hit")
    assert (outcome.gone, outcome.actors["stranger"]["points"]) == (["stranger"], 0)


def test_undo_reaches_back_past_a_change_of_rules(table):
    table.attack("hero")
    table.strain("hero", 5, id="hit")
    table.send("options", rules=["points"], options={"points": {"encumbrance": 20}})
    table.cast("hero", 0)
    table.undo("hit")
    assert table.points("hero") == 50 + 3 + 20


@pytest.mark.parametrize(
    "event",
    [
        {"type": "turn", "combat": "fight", "round": 2, "actor": None, "combatants": []},
        {"type": "combat_end", "combat": "fight"},
        {"type": "actor", "actor": "hero"},
        {"type": "forget", "actor": "hero"},
        {"type": "options", "rules": []},
    ],
    ids=lambda event: event["type"],
)
def test_what_foundry_or_the_settings_decide_cannot_be_undone(table, event):
    table.play(event | {"id": "it"})
    assert not table.engine.timeline.can_undo("it")
    assert f"`{event['type']}` event" in table.refusal("undo", event="it")


@pytest.mark.parametrize("offset", [0, SEGMENT_EVENTS - 3, SEGMENT_EVENTS - 2])
def test_undo_reaches_exactly_the_last_thousand_events(table, offset):
    idle(table, offset)
    table.strain("hero", 1, id="too old")
    table.strain("hero", 5, id="oldest")
    idle(table, 999)
    assert "1,000" in table.refusal("undo", event="too old")
    table.undo("oldest")
    assert table.points("hero") == 51


def test_an_undo_cannot_be_undone_once_its_event_is_out_of_reach(table):
    table.strain("hero", 5, id="hit")
    table.undo("hit", id="undo")
    idle(table, REACH - 1)
    assert "out of reach" in table.refusal("undo", event="undo")


def test_the_window_does_not_grow_for_ever(table):
    idle(table, 3 * REACH)
    assert len(table.engine.timeline.before(0)[1]) <= REACH + SEGMENT_EVENTS
    assert len(table.engine.timeline.entries) <= REACH + 2 * SEGMENT_EVENTS


@pytest.mark.parametrize("gap", [REACH, REACH + SEGMENT_EVENTS // 2, REACH + SEGMENT_EVENTS])
def test_an_id_that_is_used_again_beyond_reach_names_the_new_event(table, gap):
    table.strain("hero", 1, id="again")
    idle(table, gap)
    table.strain("hero", 5, id="again")
    idle(table, 2 * SEGMENT_EVENTS)
    table.undo("again")
    assert table.points("hero") == 51


# Stepping back.


def test_a_step_back_takes_back_the_end_of_the_turn_and_of_the_round(table):
    table.attack("hero")
    before = table.snapshot()
    table.next_round(dice=[1])
    assert (table.points("hero"), table.level("hero")) == (52, 1)
    table.back(1, "hero")
    assert table.snapshot() == before


def test_a_lower_round_is_a_step_back_without_saying_so(table):
    table.next_round()
    table.turn(1, "hero")
    assert table.points("hero") == 50


def test_a_step_back_goes_to_the_last_time_at_that_position(table):
    table.attack("hero")
    table.turn(1, "foe", dice=[1])
    table.turn(1, "hero")
    table.next_round()
    table.back(1, "hero")
    assert (table.points("hero"), table.level("hero")) == (53, 1)


def test_a_step_back_to_a_skipped_turn_voids_later_rounds_and_ends_nobodys_turn(table):
    table.attack("hero")
    table.next_round(dice=[1])
    table.back(1, "foe")
    assert (table.position, table.points("hero"), table.level("hero")) == ((1, "foe"), 53, 0)


def test_steps_back_through_a_skipped_turn_always_land_where_foundry_is(table):
    table.next_round()
    table.back(1, "foe")
    table.back(2, "hero")
    assert table.position == (2, "hero")


def test_casts_and_new_combatants_stand(table):
    table.turn(2, "hero", combatants=["hero", "foe", "latecomer"])
    table.cast("latecomer", 1)
    table.back(1, "hero", combatants=["hero", "foe", "latecomer"])
    assert (table.points("hero"), table.points("latecomer")) == (50, 13)


def test_a_step_back_leaves_other_combats_alone(table):
    table.set("thug", 50)
    table.turn(1, "thug", combat="brawl", combatants=["thug"])
    table.next_round()
    table.turn(2, "thug", combat="brawl", combatants=["thug"])
    table.back(1, "hero")
    assert (table.points("hero"), table.points("thug")) == (50, 49)


def test_retracing_restores_each_turn_with_its_dice_and_its_attacks(table):
    seen = []
    for round_ in (2, 3, 4):
        table.attack("hero")
        table.turn(round_, "hero", dice=[1])
        seen.append(table.snapshot())
    table.back(3, "hero")
    table.back(2, "hero")
    table.turn(3, "hero", dice=[20])
    table.turn(4, "hero", dice=[20])
    assert table.snapshot() == seen[-1]


def test_a_partial_retrace_restores_the_turns_up_to_that_position(table):
    table.attack("hero")
    table.turn(2, "hero", dice=[1])
    halfway = table.snapshot()
    table.turn(3, "hero", dice=[1])
    end = table.snapshot()
    table.back(1, "hero")
    table.turn(2, "hero", dice=[20])
    assert table.snapshot() == halfway
    table.turn(3, "hero", dice=[20])
    assert table.snapshot() == end


def test_after_another_event_moving_on_is_played_afresh_with_the_same_keyed_roll(table):
    table.attack("hero")
    table.next_round()
    first = table.told("levels.save")
    table.back(1, "hero")
    idle(table, 1)
    table.next_round()
    assert table.told("levels.save") == first != []


def test_past_the_window_a_step_back_only_moves_and_no_round_ends_twice(table):
    table.next_round()
    idle(table, REACH)
    table.back(1, "hero")
    assert (table.position, table.points("hero")) == ((1, "hero"), 49)
    idle(table, 1)
    table.turn(3, "hero")
    assert table.points("hero") == 48


# Failures.


@pytest.mark.parametrize("earlier", [0, 1, SEGMENT_EVENTS - 1, SEGMENT_EVENTS, SEGMENT_EVENTS + 1])
def test_a_refusal_leaves_no_trace(earlier):
    table = Table(*ALL)
    for n in range(earlier):
        table.strain("hero", 1, id=str(n))
    table.refusal("actor", id="bad", actor="stranger", profile={"armor": -1})
    table.strain("hero", 50, id="bad")
    assert table.points("hero") == earlier + 50
    table.undo("bad")
    assert [actor.tracks["points"].points for actor in table.state.actors.values()] == [earlier] * bool(earlier)


def test_a_refusal_does_not_stand_in_the_way_of_retracing(table):
    table.attack("hero")
    table.next_round(dice=[1])
    table.back(1, "hero")
    table.refusal("undo", event="nothing")
    table.next_round(dice=[20])
    assert table.level("hero") == 1


@pytest.fixture
def faulty(monkeypatch):
    """Points that break, after a change, as a round ends for an actor on 13."""
    round_ended = Points.round_ended

    def breaking(self, play, actor, round_):
        round_ended(self, play, actor, round_)
        if self.value(actor) == 12:
            raise ZeroDivisionError

    monkeypatch.setattr(Points, "round_ended", breaking)


@pytest.mark.usefixtures("faulty")
def test_a_handler_that_raises_changes_nothing(table):
    table.set("foe", 13)
    before = table.snapshot()
    with pytest.raises(ZeroDivisionError):
        table.next_round()
    assert table.snapshot() == before


@pytest.mark.usefixtures("faulty")
def test_a_handler_that_raises_in_a_rerun_changes_nothing(table):
    table.set("foe", 13)
    table.strain("foe", 5, id="hit")
    idle(table, SEGMENT_EVENTS)
    table.next_round()
    idle(table, 2 * SEGMENT_EVENTS)
    table.strain("foe", 2, id="later")
    before = table.snapshot()
    with pytest.raises(ZeroDivisionError):
        table.undo("hit")
    assert table.snapshot() == before
    table.undo("later")
    assert table.points("foe") == 17


def test_a_step_back_does_not_reroll_for_one_who_left_the_fight():
    table = Table("tiredness")
    crowd = [f"thug{n}" for n in range(10)]
    table.fight("hero", *crowd)
    for thug in crowd:
        table.attack(thug)
    table.next_round()
    table.turn(2, "hero", combatants=["hero"])
    assert table.back(1, "hero", combatants=["hero"]).actors == {}


@pytest.mark.parametrize("first", ["hero", "scout"])
def test_next_turn_after_a_skipped_round_is_walked_back_ends_that_turn(first):
    table = Table("levels")
    table.set("hero", 1)
    table.fight("scout", "hero", "foe")
    table.turn(1, first)
    table.next_round(dice=[1])
    table.back(1, "foe")
    table.back(1, "hero")
    table.turn(1, "foe", dice=[20])
    assert [notice.values["why"] for notice in table.told("levels.save")] == ["resting"]
    assert table.level("hero") == 0


def test_a_new_list_of_combatants_is_not_told_as_a_second_turn(table):
    assert table.turn(1, "hero", combatants=["hero"]).text == "Round 1: the list of combatants is updated"
    assert table.turn(2, "hero", combatants=["hero"]).text == "Round 2: hero's turn"
    assert table.back(1, "hero", combatants=["hero"]).text == "Back to round 1: hero's turn"
