"""House rules with a save: rolled by Winded, rolled by the player, or called by the GM."""

import msgspec
import pytest

from tests.rules.house.pool import POOL, hourly, pool, rest, spent, when
from tests.rules.table import Table
from winded_rules import open_questions
from winded_rules.players.prices import Listing, price_list

DROP = when("drops_to_0_hp", save="con", dc=10, dc_per_level=2)
CALLED = when("attacks", save="called")


def drop(table, face=None, **sheet):
    table.send("actor", actor="hero", sheet={"con_save": 1, **sheet})
    event_id = f"drop {table.engine.timeline.seq}"
    table.send("actor", actor="hero", sheet={"con_save": 1, "down": True, **sheet}, dice=[face or 1], id=event_id)


def questions(table):
    return open_questions(table.state)


def choose(table, label, **fields):
    (event,) = (choice.event for choice in questions(table)[0].choices if choice.label == label)
    return table.play(msgspec.to_builtins(event) | fields)


def test_a_save_on_dropping_gets_harder_with_each_level_and_can_be_overruled():
    table = pool(DROP)
    for face, level in ((9, 0), (8, 1), (11, 1), (10, 2)):
        drop(table, face)
        assert spent(table) == level
    assert table.told("house.save")[0].text.startswith("CON save 10 + 1 against 12, failed")
    table.overrule(table.told("house.save")[0])
    assert spent(table) == 1


def test_saves_that_wait_for_the_fights_end_are_made_one_by_one():
    table = pool(DROP | {"after_fight": True})
    table.fight("hero")
    for _ in range(3):
        drop(table)
    assert spent(table) == 0
    table.end_fight(dice=[8, 10, 13])
    assert [notice.values["dc"] for notice in table.told("house.save")] == [10, 12, 14]
    assert spent(table) == 2


def test_a_players_own_roll_counts_when_it_comes_even_if_the_rule_has_gone():
    table = pool(DROP)
    drop(table, 20, player=True, own_dice=True)
    (question,) = questions(table)
    assert (question.roll.host, question.roll.formula) == ("con_save", "1d20 + 1")
    table.send("options", rules=[POOL], options=table.state.rules.choice.options, rows=[])
    table.restart()
    table.send("roll", actor="hero", question=question.id, total=9, id="rolled")
    assert spent(table) == 1
    table.undo("rolled")
    assert (spent(table), questions(table)) == (0, [question])


def test_a_marchs_dc_rises_each_hour_and_begins_again_after_a_long_rest():
    table = pool(hourly(after=8, save="con", dc=11, dc_per_repeat=1))
    table.spend("hero", 12, "light", dice=[11, 11, 13, 13])
    assert [(each.values["dc"], each.values["result"] == "passed") for each in table.told("house.save")] == [
        (11, True), (12, False), (13, True), (14, False),
    ]  # fmt: skip
    rest(table, "hero")
    table.spend("hero", 9, "light")
    assert [each.values["dc"] for each in table.told("house.save")] == [11]


@pytest.mark.parametrize("seed", range(5))
def test_a_marchs_dice_fall_the_same_however_it_is_split(seed):
    def saves(parts):
        table = pool(hourly(save="con", dc=8, dc_per_level=1, dc_per_repeat=1), seed=seed)
        told = [table.spend("hero", 8 / parts, "light") and table.told("house.save") for _ in range(parts)]
        return [notice.text for notices in told for notice in notices], spent(table)

    assert saves(1) == saves(48)
    assert len(saves(1)[0]) == 8


def test_a_relief_is_earned_by_a_save_and_none_is_rolled_with_nothing_to_remove():
    table = pool(when("ends_round", -1, save="con", dc=10))
    table.set("hero", 1)
    table.fight("hero")
    table.next_round(dice=[9])
    assert spent(table) == 1
    table.next_round(dice=[10])
    assert spent(table) == 0
    assert not table.next_round().notices


@pytest.mark.parametrize("answered_after", [5, 8])
def test_the_cost_of_a_night_that_waited_for_its_roll_is_not_slept_off(answered_after):
    table = Table("tiredness", rows=[when("sleeps", rule="tiredness", save="con", dc=100)])
    table.read_sheet("hero", player=True, own_dice=True)
    for hour in range(1, 9):
        table.spend("hero", 1, "sleep")
        if hour == answered_after:
            choose(table, "Roll for them")
    assert table.tiredness("hero") == 1


def test_rolls_that_the_gm_calls_wait_in_line_through_anything():
    table = pool(CALLED | {"dc": 4, "dc_per_level": 2})
    for event_id in ("first", "second", "third"):
        table.attack("hero", id=event_id)
    table.spend("hero", 8, "sleep")
    table.restart()
    assert questions(table)[0].text.startswith("hero must roll against 4.")
    assert questions(table)[0].text.endswith("2 more rolls will follow.")
    answer = msgspec.to_builtins(questions(table)[0].choices[1].event)
    table.play(answer | {"id": "answer"})
    assert spent(table) == 1
    assert table.outcome.questions[0].text.startswith("hero must roll against 6.")
    assert "needs no call now" in table.refusal(answer.pop("type"), **answer)
    table.undo("first")
    assert spent(table) == 0
    choose(table, "Failed", id="again")
    assert table.told("house.called")[0].text.startswith("Roll failed")
    table.undo("again")
    choose(table, "Passed")
    choose(table, "Passed")
    assert (spent(table), questions(table)) == (0, [])


def test_no_roll_is_lost_and_the_record_stays_small_however_many_wait():
    table = pool(CALLED, hourly(save="called", dc=1, dc_per_repeat=1))
    table.spend("hero", 20, "light", id="march")
    assert len(table.told("house.call_waits")) == 1
    for number in range(80):
        table.attack("hero", id=f"attack {number}")
    assert len(table.state.actors["hero"].calls) == 50
    choose(table, "Failed")
    assert "against 2." in questions(table)[0].text
    assert len(choose(table, "All passed").notices) == 99
    assert (spent(table), questions(table)) == (1, [])


def test_nobody_is_asked_about_a_rule_set_that_is_off():
    table = pool(CALLED)
    table.attack("hero")
    assert table.send("options", rules=["points"], options=table.state.rules.choice.options).questions == []


@pytest.mark.parametrize(("face", "cost"), [(1, 1), (2, 0)])
def test_where_nobody_can_answer_a_called_roll_is_even_odds(face, cost):
    table = pool(CALLED)
    table.state.waits = False
    table.attack("hero", dice=[face])
    assert (spent(table), questions(table)) == (cost, [])


@pytest.mark.parametrize("save", [{"save": "called"}, {"save": "con", "dc": 10}])
def test_a_price_gives_both_results_of_a_save_that_would_wait(save):
    table = pool(when("attacks", 2, **save))
    table.read_sheet("hero", player=True, own_dice=True)
    (price,) = price_list(table.engine.outcomes, "hero", [Listing("axe", "Axe", {"type": "attack"})], None)
    assert price.text == "Axe: may end at 0 to 2"
    assert questions(table) == []


def test_nobody_is_asked_about_days_away_from_the_party():
    table = pool(when("long_rest", -1, save="called"))
    table.send("clock", was=0, now=60, actors=["hero"])
    table.set("imp", 1)
    table.send("take_time", actors=["hero"], party=["hero"], activity="rest", hours=720, from_sheet=True, now=60)
    assert (spent(table, "imp"), questions(table)) == (0, [])


@pytest.mark.parametrize(
    ("before", "relief", "left"),
    [(0, -1, 2), (0, -2, 1), (1, -2, 2), (5, -2, 6), (0, -9, 0), (0, "all", 0), (4, "all", 0)],
)
@pytest.mark.parametrize("called", ["at once", "after the rest", "next session"])
def test_rolls_come_to_the_same_whether_they_are_called_before_a_rest_or_after(before, relief, left, called):
    table = pool(CALLED, hourly(save="called"), when("long_rest", relief))
    table.set("hero", before)
    table.attack("hero")
    table.spend("hero", 2, "light")
    while questions(table) and called == "at once":
        choose(table, "Failed")
    table.spend("hero", 8, "sleep")
    if called == "next session":
        table.new_session()
    # What comes after the rest gains nothing from it.
    table.strain("hero", 10)
    table.attack("hero")
    while questions(table):
        choose(table, "Failed")
    assert spent(table) == left + 10 + 1


@pytest.mark.parametrize(
    ("rule", "left"),
    # Of three levels a long rest removes one, and eight hours of sleep two of tiredness. An hour clears the others.
    [("exhaustion", 2), ("tiredness", 1), ("levels", 0), ("fatigued", 0), ("points", 0)],
)
@pytest.mark.parametrize("restarts", [False, True])
def test_a_rule_sets_own_recovery_relieves_rolls_that_are_called_after_it(rule, left, restarts):
    table = Table(rule, rows=[CALLED | {"rule": rule}])
    for _ in range(3):
        table.attack("hero")
    table.spend("hero", 8, "sleep")
    for _ in range(3):
        if restarts:
            table.restart()
        table.send("call", actor="hero", passed=False)
    assert (table["hero"]["tracks"][0]["value"], questions(table)) == (left, [])


def test_a_rolls_difficulty_is_that_of_when_it_fell_due():
    table = Table("exhaustion", rows=[CALLED | {"rule": "exhaustion", "dc": 10, "dc_per_level": 2}])
    table.set("hero", 1)
    for _ in range(3):
        table.attack("hero")
    table.spend("hero", 8, "sleep")
    for dc in (12, 14, 16):
        assert f"against {dc}." in questions(table)[0].text
        choose(table, "Failed")
        if dc == 12:
            table.new_session()


def test_a_march_is_relieved_by_its_own_camp_and_no_call_moves_the_day():
    table = Table("exhaustion", rows=[hourly(save="called") | {"rule": "exhaustion"}])
    for day in (0, 1):
        table.send("travel", actors=["hero"], hours=2, camp="sound", now=day * 86_400)
    assert [choose(table, "Failed").set_clock for _ in range(4)] == [None] * 4
    assert (table["hero"]["exhaustion"], table.state.clock.reading, questions(table)) == (2 * (2 - 1), 2 * 86_400, [])


def test_all_pass_at_once_though_some_are_from_an_earlier_session():
    table = pool(when("attacks", -1, save="called"))
    table.set("hero", 5)
    table.attack("hero", id="old")
    table.new_session()
    table.attack("hero", id="new")
    choose(table, "All passed", id="all")
    assert (spent(table), questions(table)) == (3, [])
    table.undo("all")
    assert spent(table) == 5
    assert questions(table)[0].text.endswith("1 more roll will follow.")
