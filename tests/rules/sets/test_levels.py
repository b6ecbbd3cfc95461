import pytest

from tests.rules.table import Table

FAIL, PASS = [1] * 20, [20] * 20


def resting(combat=0, lasting=0, **profile):
    table = Table("levels")
    table.meet("hero", **profile)
    table.strain("hero", lasting, lasting=True)
    table.strain("hero", combat)
    return table


def fighting(combat=0, lasting=0, rounds=0, **profile):
    """The hero's turn, after so many strenuous rounds."""
    table = resting(combat, lasting, **profile)
    table.fight("hero", "foe")
    for _ in range(rounds):
        table.attack("hero")
        table.next_round(dice=PASS)
    return table


def rounds_to_first_save(table):
    for rounds in range(1, 20):
        table.attack("hero")
        table.next_round()
        if table.told("levels.save"):
            return rounds
    return None


# The track.

NO_THREAT = ["does not threaten"]
NO_REACTIONS = [*NO_THREAT, "no reactions", "cannot deflect"]
NO_ACTION = [*NO_REACTIONS, "no primary action"]


@pytest.mark.parametrize(
    ("level", "name", "attack", "speed", "factor", "notes", "statuses"),
    [
        (0, "Unfatigued", 0, 0, 1, [], []),
        (1, "Fatigued", -1, -5, 1, NO_THREAT, []),
        (2, "Tired", -2, -10, 1, NO_REACTIONS, []),
        (3, "Exhausted", -3, 0, 0.5, NO_REACTIONS, []),
        (4, "Useless", -3, 0, 0, [*NO_ACTION, "free actions only"], ["incapacitated"]),
        (5, "Unconscious", 0, 0, 0, NO_ACTION, ["unconscious"]),
        (6, "Dead", 0, 0, 0, NO_ACTION, ["dead"]),
    ],
)
def test_every_column_of_the_table(level, name, attack, speed, factor, notes, statuses):
    hero = resting(level)["hero"]
    assert hero["modifiers"] == {"attack": attack, "defense": 0, "rolls": 0, "speed": speed, "speed_factor": factor}
    assert (hero["tracks"][0]["name"], hero["tracks"][0]["notes"], hero["statuses"]) == (name, notes, statuses)


@pytest.mark.parametrize(("age", "level"), [(None, 0), (69, 0), (70, 1), (89, 1), (90, 2), (200, 2)])
def test_age_brings_levels_that_nothing_removes(age, level):
    table = resting(age=age)
    table.set("hero", 0)
    table.strain("hero", -6)
    table.spend("hero", 24, "sleep")
    assert table.level("hero") == level


def test_the_three_kinds_add_up():
    assert resting(combat=1, lasting=2, age=70).level("hero") == 4


def test_levels_past_six_are_lost():
    table = resting(combat=9)
    table.strain("hero", -1)
    assert table.level("hero") == 5


def test_levels_that_sudden_age_pushes_past_six_are_lost():
    table = resting(combat=6)
    table.meet("hero", age=90)
    table.strain("hero", -1)
    assert table.level("hero") == 5


@pytest.mark.parametrize("relieve", [lambda t: t.strain("hero", -2, lasting=True), lambda t: t.set("hero", 1)])
def test_relief_takes_combat_levels_first(relieve):
    table = resting(combat=1, lasting=2)
    relieve(table)
    table.spend("hero", 1, "rest")
    assert table.level("hero") == 1


@pytest.mark.parametrize(("lasting", "after_a_short_rest"), [(False, 0), (True, 2)])
def test_set_adds_combat_levels_unless_lasting(lasting, after_a_short_rest):
    table = resting()
    table.set("hero", 2, lasting=lasting)
    table.spend("hero", 1, "rest")
    assert table.level("hero") == after_a_short_rest


# Judging a round.


@pytest.mark.parametrize(
    ("deeds", "reading"),
    [
        ([], "rest"),
        (["move"], "light"),
        (["action"], "light"),
        (["action", "move"], "strenuous"),
        (["attack"], "strenuous"),
        (["cast"], "strenuous"),
    ],
)
def test_deeds_make_the_round(deeds, reading):
    table = fighting(combat=1, rounds=6)
    for deed in deeds:
        table.send(deed, actor="hero", **({"level": 0} if deed == "cast" else {}))
    table.turn(1 + 6, "foe")
    expected = {"rest": ["resting"], "light": [], "strenuous": ["a_long_fight"]}[reading]
    assert [save.values["why"] for save in table.told("levels.save")] == expected


def test_effort_overrules_the_reading_of_one_round():
    table = fighting(combat=2)
    table.send("effort", actor="hero", effort="rest")
    table.attack("hero")
    table.next_round(dice=PASS)
    table.attack("hero")
    table.next_round(dice=PASS)
    assert table.level("hero") == 1


def test_deeds_from_before_the_combat_do_not_count():
    table = resting(combat=1)
    table.attack("hero")
    table.send("effort", actor="hero", effort="strenuous")
    table.fight("hero", "foe")
    table.turn(1, "foe", dice=PASS)
    assert table.level("hero") == 0


@pytest.mark.parametrize(("age", "rounds"), [(None, 7), (20, 7), (49, 7), (50, 6), (70, 4), (100, 1), (130, 1)])
def test_the_first_save_comes_sooner_with_age(age, rounds):
    assert rounds_to_first_save(fighting(age=age)) == rounds


def test_the_d20_preset_frees_three_rounds():
    table = Table("levels", preset="d20")
    table.fight("hero")
    assert rounds_to_first_save(table) == 4


@pytest.mark.parametrize(("die", "level"), [(7, 1), (8, 0)])
def test_a_save_succeeds_on_ten(die, level):
    table = fighting(rounds=6, con_save=2)
    table.attack("hero")
    table.next_round(dice=[die])
    assert table.level("hero") == level


@pytest.mark.parametrize(("fought", "rested", "left"), [(5, 2, 4), (1, 3, 7)])
def test_a_round_of_rest_takes_one_off_the_count_down_to_zero(fought, rested, left):
    table = fighting(rounds=fought)
    for _ in range(rested):
        table.next_round()
    assert rounds_to_first_save(table) == left


@pytest.mark.parametrize(
    ("combat", "lasting", "dice", "level"),
    [(3, 0, PASS, 2), (3, 0, FAIL, 3), (1, 2, PASS, 2), (0, 2, PASS, 2), (4, 0, PASS, 4)],
)
def test_a_round_of_rest_may_shake_off_a_combat_level_up_to_exhausted(combat, lasting, dice, level):
    table = fighting(combat, lasting)
    table.next_round(dice=dice)
    assert table.level("hero") == level


def test_an_actor_is_judged_once_a_round_and_later_deeds_wait():
    table = fighting(combat=2)
    table.turn(1, "foe", dice=PASS)
    table.turn(1, "hero")
    table.send("move", actor="hero")
    table.turn(1, "foe", dice=PASS)
    table.next_round()
    table.next_round(dice=PASS)
    assert table.level("hero") == 1


def test_a_skipped_turn_is_judged_if_it_was_strenuous():
    table = fighting()
    table.attack("foe")
    table.next_round()
    assert [notice.actor for notice in table.told("levels.strenuous")] == ["foe"]


def test_a_skipped_turn_is_never_a_rest():
    table = fighting()
    table.strain("foe", 1)
    table.turn(5, "hero", dice=PASS)
    assert table.level("foe") == 1


def test_the_light_deeds_of_a_skipped_turn_wait():
    table = fighting()
    table.send("move", actor="foe")
    table.turn(2, "foe")
    table.send("action", actor="foe")
    table.turn(2, "hero")
    assert table.told("levels.strenuous")


def test_judging_the_unconscious_only_discards_their_deeds():
    table = fighting(rounds=6)
    table.set("hero", 5)
    table.attack("hero")
    table.next_round(dice=FAIL)
    assert table.level("hero") == 5
    table.set("hero", 1)
    table.next_round(dice=PASS)
    assert table.level("hero") == 0


def test_more_fatigue_takes_the_useless_to_unconscious_and_then_dead():
    table = fighting(combat=4, rounds=6)
    table.attack("hero")
    table.next_round(dice=FAIL)
    assert table["hero"]["statuses"] == ["unconscious"]
    table.strain("hero", 1)
    assert table["hero"]["statuses"] == ["dead"]


def test_the_end_of_a_combat_clears_the_count_judges_nobody_and_keeps_levels():
    table = fighting(combat=1, rounds=6)
    table.attack("hero")
    table.turn(7, "hero", combatants=["foe"], dice=FAIL)
    assert table.level("hero") == 1
    table.turn(7, "hero")
    assert rounds_to_first_save(table) == 7


# Risking a move.


@pytest.mark.parametrize(("dice", "level"), [(PASS, 4), (FAIL, 5)])
def test_the_useless_may_risk_half_speed_until_judged(dice, level):
    table = fighting(combat=4)
    table.send("risk_move", actor="hero")
    assert table["hero"]["modifiers"]["speed_factor"] == 0.5
    table.turn(1, "foe", dice=dice)
    assert (table.level("hero"), table["hero"]["modifiers"]["speed_factor"]) == (level, 0)


def test_the_save_for_a_risked_move_replaces_any_other():
    table = fighting(combat=4, rounds=6)
    table.send("risk_move", actor="hero")
    table.attack("hero")
    table.next_round(dice=PASS)
    assert len(table.told("levels.save")) == 1


@pytest.mark.parametrize(("was", "now"), [(3, 3), (4, 5), (5, 5)])
def test_outside_a_combat_only_the_useless_save_and_at_once(was, now):
    table = resting(combat=was)
    table.send("risk_move", actor="hero", dice=FAIL)
    assert table.level("hero") == now


# Resting.


@pytest.mark.parametrize(
    ("activity", "level"),
    [("rest", 1), ("sleep", 1), ("restless_sleep", 1), ("meal", 1), ("meditation", 1), ("idle", 3), ("light", 3)],
)
def test_an_hour_of_resting_clears_combat_levels(activity, level):
    table = resting(combat=2, lasting=1)
    table.spend("hero", 1, activity)
    assert table.level("hero") == level


def test_a_massage_is_rest_for_the_receiver_and_breaks_the_givers_row():
    table = resting(lasting=1)
    table.strain("friend", 2)
    table.spend("hero", 3, "rest")
    table.send("massage", actor="hero", target="friend")
    table.spend("hero", 3, "rest")
    assert (table.level("friend"), table.level("hero")) == (0, 1)


def test_any_time_spent_unconscious_is_rest():
    table = resting(combat=5)
    table.spend("hero", 1, "strenuous")
    assert table.level("hero") == 0


@pytest.mark.parametrize(("combat", "lasting", "level"), [(0, 4, 3), (1, 4, 3), (1, 3, 3), (0, 5, 5)])
def test_a_short_rest_lifts_the_useless_by_a_lasting_level(combat, lasting, level):
    table = resting(combat, lasting)
    table.spend("hero", 1, "rest")
    assert table.level("hero") == level


@pytest.mark.parametrize(("lasting", "hours", "level"), [(3, 3.9, 3), (3, 4, 2), (3, 8, 1), (5, 4, 4), (5, 5, 3)])
def test_each_watch_removes_a_lasting_level_after_its_short_rest(lasting, hours, level):
    table = resting(lasting=lasting)
    table.spend("hero", hours, "sleep")
    assert table.level("hero") == level


@pytest.mark.parametrize(("between", "level"), [("idle", 0), ("light", 1), ("heavy", 1), ("strenuous", 1)])
def test_exertion_breaks_a_watch(between, level):
    table = resting(lasting=1)
    table.spend("hero", 3, "sleep")
    table.spend("hero", 0.1, between)
    table.spend("hero", 1, "rest")
    assert table.level("hero") == level


def test_a_combat_does_not_break_a_watch():
    table = resting(lasting=1)
    table.spend("hero", 3, "sleep")
    table.fight("hero")
    table.attack("hero")
    table.end_fight()
    table.spend("hero", 1, "sleep")
    assert table.level("hero") == 0


@pytest.mark.parametrize(("activity", "level"), [("rest", 1), ("sleep", 3)])
def test_a_brief_rest_gives_a_save_every_six_seconds(activity, level):
    table = resting(combat=3)
    table.spend("hero", 20 / 3600, activity, dice=[20, 1, 20, 20])
    assert table.level("hero") == level


def test_rest_does_not_help_the_dead_but_the_gm_can():
    table = resting(combat=6)
    table.spend("hero", 48, "sleep")
    assert table.level("hero") == 6
    table.set("hero", 2)
    assert table.level("hero") == 2


# Long exertion.


@pytest.mark.parametrize(
    ("activity", "hours", "level"),
    [("heavy", 3.9, 0), ("heavy", 4, 1), ("strenuous", 8, 2), ("light", 11.9, 0), ("light", 12, 1), ("light", 16, 2)],
)
def test_failed_saves_for_long_exertion_last(activity, hours, level):
    table = resting()
    table.spend("hero", hours, activity, dice=FAIL)
    table.spend("hero", 1, "rest")
    assert table.level("hero") == level


@pytest.mark.parametrize(("pause", "level"), [(3, 1), (4, 0)])
def test_heavy_and_strenuous_hours_add_up_until_a_watch(pause, level):
    table = resting()
    table.spend("hero", 2, "heavy")
    table.spend("hero", pause, "rest")
    table.spend("hero", 2, "strenuous", dice=FAIL)
    assert table.level("hero") == level


# From a sheet.


@pytest.mark.parametrize(
    ("text", "human", "age"),
    [("72", True, 72), ("about 45 winters", True, 45), ("ancient", True, None), ("120", False, None)],
)
def test_only_humans_are_aged(text, human, age):
    profile = Table("levels").read_sheet("hero", age=text, human=human, con_save=4)
    assert (profile["age"], profile["con_save"]) == (age, 4)


def test_a_passed_save_on_the_march_that_is_overruled_brings_a_lasting_level():
    table = Table("levels")
    table.spend("hero", 4, "heavy", id="march", dice=[20])
    table.overrule(table.told("levels.save")[0])
    table.spend("hero", 1, "rest")
    assert table.level("hero") == 1
    table.spend("hero", 3, "rest")
    assert table.level("hero") == 0
