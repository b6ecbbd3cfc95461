"""A player's own rolls, and the GM's word on a player character's death."""

import random
from contextlib import suppress

import msgspec
import pytest

from tests.rules.table import REGISTRY, Table
from winded_rules import Engine, RefusedError, State, StateRecord, Timeline, open_questions

HOUR = 3_600


class Evening(Table):
    """Ann is a player's, and rolls her own dice. Every strenuous round brings a save."""

    def __init__(self, *rules, own_dice=True, seed=1, **sheet):
        super().__init__(*rules or ("levels",), seed=seed, levels={"free_rounds": 0})
        self.read_sheet("ann", player=True, own_dice=own_dice, **sheet)

    @property
    def questions(self):
        return open_questions(self.state)

    def exert(self, event_id, face=1):
        if not self.combatants:
            self.fight("ann")
        self.attack("ann")
        return self.next_round(id=event_id, dice=[face])

    def roll(self, total=None, **fields):
        return self.send("roll", actor="ann", question=self.questions[0].id, total=total, **fields)

    def choose(self, label, **fields):
        choice = next(choice for choice in self.questions[0].choices if choice.label == label)
        return self.play(msgspec.to_builtins(choice.event) | fields)

    def reopen(self):
        """A new session, from nothing but what is stored."""
        record = msgspec.json.decode(msgspec.json.encode(self.state.record()), type=StateRecord)
        self.engine = Engine(Timeline(State(REGISTRY, 1, self.state.rules.choice, record)))


def test_a_save_changes_nothing_until_it_is_rolled_and_then_counts_once():
    table = Evening(con_save=2)
    (question,) = table.exert("t1").questions
    assert question.text == "ann: CON save against 10 (a long fight)"
    assert msgspec.to_builtins(question.roll) == {"formula": "1d20 + 2", "host": "con_save"}
    assert table.level("ann") == 0
    assert table.attack("ann").questions is None
    assert table.roll(9, id="r").questions == []
    assert table.level("ann") == 1
    assert "does not count" in table.refusal("roll", actor="ann", question=question.id, total=20)
    assert table.undo("r").questions == [question]
    assert table.level("ann") == 0
    table.roll(10)
    assert (table.level("ann"), table.questions) == (0, [])


@pytest.mark.parametrize(("face", "level"), [(9, 1), (10, 0)])
def test_an_unanswered_save_falls_to_its_own_die_at_the_next_roll_or_on_the_gms_word(face, level):
    table = Evening()
    (first,) = table.exert("t1", face).questions
    (second,) = table.exert("t2", face).questions
    assert table.level("ann") == level
    assert second.id != first.id
    table.refusal("roll", actor="ann", question=first.id, total=20)
    table.choose("Roll for them")
    assert table.level("ann") == 2 * level


def test_a_save_that_falls_and_knocks_out_is_the_last():
    table = Evening()
    table.set("ann", 4)
    table.exert("t1")
    table.exert("t2")
    assert (table.level("ann"), table.questions) == (5, [])


def test_a_prompt_and_its_answer_go_and_return_with_their_turn():
    table = Evening()
    asked = table.exert("t1").questions
    assert table.back(1, "ann").questions == []
    assert table.turn(2, "ann").questions == asked
    table.roll(3)
    table.back(1, "ann")
    assert (table.level("ann"), table.questions) == (0, [])
    table.turn(2, "ann")
    assert (table.level("ann"), table.questions) == (1, [])


@pytest.mark.parametrize("leave", [Evening.restart, Evening.reopen])
def test_what_waits_outlasts_a_restart_and_a_new_session(leave):
    table = Evening()
    table.read_sheet("bob", player=True)
    table.exert("t1")
    asked = table.strain("bob", 6).questions
    leave(table)
    assert table.questions == asked
    table.choose("Apply")
    table.roll(2)
    assert (table.level("ann"), table.level("bob")) == (1, 6)


@pytest.mark.parametrize(("total", "included", "level"), [(10, -1, 1), (11, -1, 0), (11, 0, 1), (16, 4, 0), (15, 4, 1)])
def test_a_hosts_total_takes_the_exact_penalty_once(total, included, level):
    table = Evening("levels", "tiredness")
    table.set("ann", 4, "tiredness")
    assert table.exert("t1").questions[0].roll.formula == "1d20 - 1.5"
    table.roll(total, included=included)
    assert table.level("ann") == level


def test_a_reroll_replaces_the_total_and_the_gm_may_overrule_the_result():
    table = Evening()
    table.exert("t1")
    (told, _) = table.roll(14, included=5, id="r").notices
    assert table.level("ann") == 1
    table.send("overrule", overrules="r", actor="ann", ruling="waited", total=15, id="again")
    assert table.level("ann") == 0
    table.undo("again")
    table.overrule(told)
    assert table.level("ann") == 0


def test_a_bonus_typed_by_the_gm_is_not_left_to_the_host():
    table = Evening()
    table.meet("ann", con_save=7)
    roll = table.exert("t1").questions[0].roll
    assert (roll.formula, roll.host) == ("1d20 + 7", None)


@pytest.mark.parametrize("rules", [("levels",), ("tiredness",), ("levels", "tiredness")])
@pytest.mark.parametrize("seed", range(12))
def test_a_march_asks_at_most_once_and_left_to_winded_ends_as_it_would_have(rules, seed):
    own, automatic = Evening(*rules, seed=seed), Evening(*rules, seed=seed, own_dice=False)
    for table in (own, automatic):
        table.spend("ann", 10.5, "heavy", id="march")
    assert len(own.told("asked")) == len(own.questions) <= 1
    if own.questions:
        own.roll()
    assert own["ann"] == automatic["ann"]


def test_a_march_by_the_clock_asks_once_until_it_is_broken():
    table = Evening("tiredness")
    table.meet("ann", stamina=100)
    asked = []
    for hour, activity in enumerate(["light"] * 3 + ["idle", "light"]):
        table.send("clock", id=f"c{hour}", was=hour * HOUR, now=(hour + 1) * HOUR, activity=activity, actors=["ann"])
        asked.append(len(table.told("asked")))
    assert asked == [1, 0, 0, 0, 1]
    roll = table.questions[0].roll
    assert (roll.formula, roll.host) == ("2d6 - 7 + 100", None)
    table.roll(-3)
    assert table.tiredness("ann") == 2


def test_a_save_from_before_a_rest_or_a_set_cannot_tire_after_it():
    table = Evening()
    table.exert("t1")
    table.end_fight()
    table.spend("ann", 0.1, "rest")
    assert table.questions
    table.spend("ann", 1, "rest")
    assert (table.level("ann"), table.questions) == (0, [])
    table.spend("ann", 4, "heavy", dice=[1])
    table.set("ann", 2)
    assert (table.level("ann"), table.questions) == (2, [])


def test_a_death_waits_untold_and_each_word_can_be_undone():
    table = Evening()
    table.set("ann", 5)
    outcome = table.strain("ann", 1, id="last straw")
    assert {notice.kind for notice in outcome.notices} == {"warning"}
    assert (outcome.actors, table["ann"]["statuses"]) == ({}, ["unconscious"])
    (question,) = outcome.questions
    table.choose("Apply", id="apply")
    assert table["ann"]["statuses"] == ["dead"]
    assert [notice.text for notice in table.told("new_condition")] == ["Now Dead (was Unconscious)"]
    assert "needs no word" in table.refusal("fate", actor="ann", question=question.id, dies=False)
    table.attack("ann")
    assert table.level("ann") == 6
    assert table.undo("apply").questions == [question]
    table.choose("Spare", id="spare")
    assert (table.level("ann"), table.questions) == (5, [])
    table.undo("spare")
    assert table.undo("last straw").questions == []


def test_age_kills_no_more_than_strain_does():
    table = Evening()
    table.set("ann", 5)
    table.meet("ann", age=95)
    assert table.level("ann") == 5
    table.choose("Apply")
    assert table.level("ann") == 6


def test_a_set_needs_no_second_word_and_answers_one_that_waits():
    table = Evening()
    table.set("ann", 6)
    assert (table.level("ann"), table.questions) == (6, [])
    table.set("ann", 0)
    assert table.strain("ann", 9).questions
    assert table.set("ann", 1).questions == []


def test_nobody_else_waits_and_the_dead_stay_dead_on_becoming_a_players():
    table = Evening()
    table.strain("ogre", 6)
    table.read_sheet("ogre", player=True)
    assert (table.level("ogre"), table.questions) == (6, [])


def test_with_nobody_to_answer_nothing_waits():
    table = Evening()
    table.state.waits = False
    table.exert("t1")
    table.send("roll", actor="ann", total=20)
    assert table.level("ann") == 1
    table.strain("ann", 5)
    table.send("fate", actor="ann", dies=False)
    assert (table.level("ann"), table.questions) == (6, [])


def test_a_deleted_actor_takes_its_questions_along():
    table = Evening()
    table.exert("t1")
    assert table.send("forget", actor="ann").questions == []


@pytest.mark.parametrize("seed", range(20))
def test_in_any_play_the_tabs_know_what_waits_and_nobody_dies_unasked(seed):
    chance, table = random.Random(seed), Evening("points", "levels", "tiredness", seed=seed)
    table.fight("ann")
    known = []
    for number in range(150):
        round_, earlier = table.position[0], f"e{chance.randrange(max(0, number - 6), number + 1)}"
        turn = {"type": "turn", "combat": "fight", "actor": "ann", "combatants": ["ann"]}
        activity = chance.choice(["heavy", "strenuous", "rest", "sleep", "meal", "meditation"])
        event = chance.choice([
            {"type": "attack", "actor": "ann"},
            turn | {"round": round_ + 1},
            turn | {"round": max(1, round_ - 1), "back": True},
            {"type": "spend", "actors": ["ann"], "activity": activity, "hours": chance.choice([0.01, 1, 4.5, 13])},
            {"type": "strain", "actor": "ann", "rule": chance.choice(["levels", "tiredness"]), "amount": 3},
            {"type": "roll", "actor": "ann", "total": chance.randint(-10, 20)},
            {"type": "fate", "actor": "ann", "dies": False},
            {"type": "undo", "event": earlier},
        ])  # fmt: skip
        with suppress(RefusedError):
            told = table.play(event | {"id": f"e{number}"}).questions
            known = known if told is None else told
        assert known == table.questions
        assert "dead" not in table["ann"]["statuses"]
    before = table.snapshot()
    table.restart()
    assert table.snapshot() == before
