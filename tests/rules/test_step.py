"""What holds for all rule sets: actors, exemption, being down, and running together."""

import pytest

from tests.rules.table import ALL, Table


def test_an_actor_first_met_in_any_event_has_the_default_profile():
    table = Table(*ALL)
    table.attack("hero", target="foe")
    assert table["foe"] == table["hero"]
    assert table.state.rules.derived(table.state.actors["foe"].sheet) == {
        "encumbrance": 3, "armor": 0, "extra_weapons": 0, "mounted": False, "reinvigoration": 0, "immobile": False,
        "magic": 0, "paths": {}, "con_save": 0, "age": None, "stamina": 5, "trance": 3, "massage": 3, "load": "none",
        "resists_heat": False, "resists_cold": False, "fasting_days": 3, "sleeps_in_armor": False,
        "exempt": False, "down": False, "immune": False,
    }  # fmt: skip


def test_redescribing_keeps_fatigue_and_whatever_is_left_out():
    table = Table("points")
    table.send("actor", actor="hero", name="Ada", sheet={"armor": "heavy"}, profile={"encumbrance": 5})
    table.fight("hero")
    table.set("hero", 10)
    table.send("actor", actor="hero")
    assert table.attack("hero").text == "Ada attacks"
    assert table.points("hero") == 10 + 5 + 2


def test_overrides_beat_the_sheet_and_are_replaced_whole():
    table = Table("points")
    table.read_sheet("hero", armor="heavy")
    table.meet("hero", encumbrance=9, armor=9)
    table.meet("hero", encumbrance=1)
    table.fight("hero")
    table.attack("hero")
    assert table.points("hero") == 1 + 2


def test_a_forgotten_actor_is_gone_and_comes_back_fresh():
    table = Table("points")
    table.fight("hero", "foe")
    table.strain("foe", 300)
    assert table.send("forget", actor="foe").gone == ["foe"]
    assert "foe" not in table.state.actors
    table.next_round()
    assert (table.points("foe"), table.damage("foe")) == (0, 0)


def test_an_unconscious_actors_attack_is_charged_with_a_warning():
    table = Table("points")
    table.fight("hero")
    table.set("hero", 100)
    table.attack("hero")
    assert table.points("hero") == 103
    assert [notice.kind for notice in table.told("acted_while_out")] == ["warning"]


@pytest.mark.parametrize(("points", "fields", "warnings"), [(100, {}, 1), (99, {}, 0), (100, {"continuing": True}, 0)])
def test_only_a_new_cast_by_one_who_was_out_already_brings_that_warning(points, fields, warnings):
    table = Table("points")
    table.fight("hero")
    table.set("hero", points)
    table.play({"type": "cast", "actor": "hero", "level": 1, **fields})
    assert len(table.told("acted_while_out")) == warnings


@pytest.mark.parametrize(
    ("kind", "exempt"), [("creature", False), ("vehicle", True), ("group", True), ("hazard", True)]
)
def test_only_creatures_tire(kind, exempt):
    assert Table().read_sheet("thing", kind=kind)["exempt"] == exempt


def test_the_exempt_gain_nothing_and_roll_nothing():
    table = Table(*ALL, levels={"free_rounds": 0})
    table.meet("cart", exempt=True, reinvigoration=-9)
    table.fight("cart")
    table.strain("cart", 50)
    outcomes = [table.attack("cart"), table.next_round(), table.end_fight(), table.spend("cart", 24, "strenuous")]
    assert [[notice.key for notice in outcome.notices] for outcome in outcomes] == [[], [], [], ["time.exempt"]]
    assert [table["cart"][key] for key in ("points", "level", "tiredness")] == [0, 0, 0]


@pytest.mark.parametrize(
    "freeze", [lambda table: table.meet("hero", exempt=True), lambda table: table.send("options", rules=[])]
)
def test_frozen_tracks_have_no_effect_but_the_end_of_a_combat_still_resets(freeze):
    table = Table(*ALL)
    table.fight("hero")
    table.set("hero", 120, "points")
    table.set("hero", 3, "levels")
    freeze(table)
    table.next_round()
    table.set("hero", 0, "levels")
    hero = table["hero"]
    assert (hero["points"], hero["statuses"], hero["tracks"], hero["modifiers"]["attack"]) == (120, [], [], 0)
    table.end_fight()
    table.spend("hero", 8, "sleep")
    assert (table.points("hero"), table.level("hero")) == (0, 3)


@pytest.mark.parametrize(
    "event",
    [
        {"type": "drain", "actor": "hero", "damage": 3},
        {"type": "risk_move", "actor": "hero"},
        {"type": "strain", "actor": "hero", "rule": "levels", "amount": 1},
    ],
)
def test_an_event_for_a_rule_set_that_is_off_is_no_error(event):
    table = Table("tiredness")
    table.meet("hero")
    assert table.play(event).actors == {}


def test_the_downed_make_no_saves_or_rolls():
    table = Table("levels", "tiredness", levels={"free_rounds": 0})
    table.fight("hero")
    table.attack("hero")
    table.read_sheet("hero", down=True)
    table.next_round(dice=[1])
    table.end_fight(dice=[1, 1])
    assert (table.level("hero"), table.tiredness("hero")) == (0, 0)


def test_modifiers_add_and_the_lowest_speed_factor_wins():
    table = Table(*ALL, levels={"speed_factor": [1, 1, 0.75, 0.5, 0, 0, 0]})
    table.set("hero", 40, "points")
    table.set("hero", 2, "levels")
    table.set("hero", 4, "tiredness")
    expected = {"attack": -4, "defense": -4, "rolls": -1.5, "speed": -10, "speed_factor": 0.75}
    assert table["hero"]["modifiers"] == expected
    table.set("hero", 100, "points")
    table.set("hero", 8, "tiredness")
    assert (table["hero"]["modifiers"]["speed_factor"], table["hero"]["statuses"]) == (0, ["exposed", "unconscious"])


@pytest.mark.parametrize(("die", "level"), [(10, 1), (11, 0)])
def test_tiredness_weighs_on_con_saves_with_its_halves(die, level):
    table = Table("levels", "tiredness", levels={"free_rounds": 0})
    table.set("hero", 2, "tiredness")
    table.fight("hero")
    table.attack("hero")
    table.next_round(dice=[die])
    assert table.level("hero") == level


def test_one_knocked_out_by_points_wakes_as_the_fight_ends_and_so_rolls_for_it():
    table = Table("points", "tiredness")
    table.fight("hero")
    table.cast("hero", 10)
    table.end_fight(dice=[3, 4])
    assert table.tiredness("hero") == 1


def test_options_replace_all_earlier_ones_and_go_on_top_of_the_preset():
    table = Table("points", points={"attack_step": 1})
    table.set("hero", 40)
    table.send("options", rules=["points"], preset="d20", options={"points": {"defense_step": 15}})
    assert (table["hero"]["modifiers"]["attack"], table["hero"]["modifiers"]["defense"]) == (-1, -2)


def test_new_options_reach_profiles_at_once():
    table = Table("points")
    table.fight("hero")
    table.send("options", rules=["points"], options={"points": {"encumbrance": 7}})
    table.attack("hero")
    assert table.points("hero") == 7
