"""A GM's own track: its shape, its stages, and its life in the options."""

import pytest

from tests.rules.table import Table
from winded_rules import RefusedError, State
from winded_rules.sets.starting_points import ON_THE_SHEET, STARTING_POINTS
from winded_rules.words import to_builtins

CON = "system.abilities.con.value"
STAMINA = {
    "label": "Stamina",
    "counts": "down",
    "maximum_from": CON,
    "stages": [{"name": "Spent", "at": 0, "status": "unconscious"}, {"name": "Winded", "at": 4, "attack": -2}],
}
STRAIN = {
    "label": "Strain",
    "maximum": 3,
    "stages": [
        {"name": "Sore", "at": 1, "rolls": -1},
        {"name": "Reeling", "at": 2, "speed_factor": 0.5, "conditions": ["prone"]},
        {"name": "Gone", "at": 3, "status": "dead"},
    ],
}


@pytest.fixture
def pool():
    table = Table("own_stamina", own_stamina=STAMINA)
    table.read_sheet("ann", numbers={CON: {"value": 14}})
    return table


def meter(table, actor="ann"):
    return table[actor]["tracks"][0]


def test_a_pool_begins_full_at_the_number_on_the_sheet(pool):
    assert (meter(pool)["left"], meter(pool)["max"], meter(pool)["next"]) == (14, 14, "Winded at 4")


def test_an_actor_without_that_number_has_the_fixed_maximum(pool):
    pool.meet("bob")
    assert meter(pool, "bob")["left"] == 10


@pytest.mark.parametrize(
    ("cost", "left", "name", "attack", "statuses"),
    [(9, 5, "Fine", 0, []), (10, 4, "Winded", -2, []), (99, 0, "Spent", 0, ["unconscious"])],
)
def test_a_pool_counts_down_through_its_stages(pool, cost, left, name, attack, statuses):
    pool.strain("ann", cost)
    ann = pool["ann"]
    assert (meter(pool)["left"], meter(pool)["name"]) == (left, name)
    assert (ann["modifiers"]["attack"], ann["statuses"]) == (attack, statuses)


def test_a_pool_is_told_of_by_its_label_and_by_what_is_left(pool):
    assert pool.strain("ann", 3, id="hit").text == "ann: Stamina -3"
    assert pool.told("own.changed")[0].text == "Stamina: 14 → 11"
    assert pool.undo("hit").text == "Undo: ann: Stamina -3"
    assert pool.told("recalculated")[0].text == "Stamina: 11 → 14, after the undo"


def test_the_gm_sets_what_is_left(pool):
    pool.set("ann", 5, left=True)
    assert (meter(pool)["left"], meter(pool)["value"], pool.told("not_as_set")) == (5, 9, [])
    pool.set("ann", 20, left=True)
    assert pool.told("not_as_set")[0].values["value"] == 14


def test_a_lower_maximum_keeps_what_was_spent(pool):
    pool.strain("ann", 3)
    pool.read_sheet("ann", numbers={CON: {"value": 8}})
    assert meter(pool)["left"] == 5


def test_only_the_latest_stage_holds():
    table = Table("own_strain", own_strain=STRAIN)
    table.strain("ann", 2)
    ann = table["ann"]
    assert (ann["own_strain"], ann["conditions"]) == (2, ["prone"])
    assert (ann["modifiers"]["rolls"], ann["modifiers"]["speed_factor"]) == (0, 0.5)


def test_a_fatal_stage_waits_for_the_gm():
    table = Table("own_strain", own_strain=STRAIN)
    table.read_sheet("ann", player=True)
    table.strain("ann", 3)
    assert table["ann"]["own_strain"] == 2
    table.send("fate", actor="ann", dies=True)
    assert table["ann"]["statuses"] == ["dead"]


def test_a_track_is_added_in_play_and_keeps_its_values_while_it_is_left_out():
    table = Table("points")
    table.meet("ann")
    with_it = {"rules": ["own_strain"], "options": {"own_strain": STRAIN}}
    table.send("options", **with_it)
    table.strain("ann", 2)
    table.send("options", rules=["points"])
    assert "own_strain" not in table["ann"]
    table.restart()
    table.send("options", **with_it)
    assert table["ann"]["own_strain"] == 2


def test_two_tracks_are_stored_apart():
    table = Table("own_a", "own_b", own_a=STRAIN, own_b=STAMINA)
    table.strain("ann", 1, "own_a")
    table.strain("ann", 7, "own_b")
    again = State(table.registry, 1, table.state.rules.choice, table.state.record())
    assert [rule.value(again.actors["ann"]) for rule in again.rules.active] == [1, 7]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"label": " - "}, "need a name"),
        ({"stages": [{"name": "Far", "at": 4}]}, "“Far” must begin at 1 to 3"),
        ({"counts": "down"}, "“Gone” must begin at 0 to 2"),
        ({"stages": [{"name": "A", "at": 1}, {"name": "B", "at": 1}]}, "two stages at 1"),
        ({"number": "a", "maximum_from": "a"}, "its own maximum"),
        ({"maximum": 0}, "`own_strain.maximum` must be a whole number from 1"),
    ],
)
def test_a_track_that_makes_no_sense_is_refused(change, words):
    with pytest.raises(RefusedError, match=words):
        Table("own_strain", own_strain=STRAIN | change)


def test_a_track_needs_its_options_and_a_world_has_only_ten():
    table = Table("points")
    assert "Unknown rule set `own_strain`" in table.refusal("options", rules=["own_strain"])
    assert "10 tracks" in table.refusal("options", rules=[], options={f"own_{n}": STRAIN for n in range(11)})


@pytest.mark.parametrize("name", ["ownership.default", "system..value", "system.a.-=b", "flags.x", "a b"])
def test_a_number_must_be_a_name_or_a_path_under_system(name):
    with pytest.raises(RefusedError, match="is no number on a sheet"):
        Table("own_strain", own_strain=STRAIN | {"number": name})


@pytest.mark.parametrize("start", STARTING_POINTS, ids=lambda start: start.label)
def test_every_starting_point_is_accepted_as_it_stands_in_every_system(start):
    rows = [row | {"rule": "own_new"} for row in start.house_rules]
    for further in ({}, *start.by_system.values()):
        table = Table("own_new", own_new=start.options | further, rows=rows)
        table.strain("ann", 1)
        assert table["ann"]["own_new"] == 1


def test_the_starting_point_for_gurps_spends_fp_on_the_road_and_restores_them_overnight():
    rows = [rule | {"rule": "own_fp"} for rule in ON_THE_SHEET.house_rules]
    table = Table("own_fp", rows=rows, own_fp=to_builtins(ON_THE_SHEET.options | ON_THE_SHEET.by_system["gurps"]))
    table.read_sheet("ann", numbers={"system.FP.value": {"value": 4}, "system.FP.max": {"value": 12}})
    table.spend("ann", 12, "light")
    assert table.told("house.applies")[0].text.endswith("spend 1 FP")
    assert table["ann"]["tracks"][0]["left"] == 3
    table.spend("ann", 8, "sleep")
    assert table["ann"]["numbers"] == {"system.FP.value": {"total": 12 - 4}}
