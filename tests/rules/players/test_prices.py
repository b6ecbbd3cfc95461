"""The lines of a price list, and the buttons that a player is offered."""

import pytest

from tests.rules.table import ALL, Table
from winded_rules.players.offers import offers
from winded_rules.players.preview import dry_run
from winded_rules.players.prices import Listing, price_list, warning_of


def lines(table, *events, known=None):
    uses = [Listing(event["type"], event.get("name", "Sword"), event) for event in events]
    prices = price_list(table.engine.outcomes, "ann", uses, known)
    return [f"{price.text} {price.warning}".strip().replace("\N{MINUS SIGN}", "-") for price in prices]


def fireball(level=3, **fields):
    return {"type": "cast", "level": level, "name": "Fireball", **fields}


@pytest.fixture
def table():
    table = Table("points")
    table.meet("ann", magic=5)
    table.fight("ann", "bob", "imp")
    return table


def test_a_line_gives_the_cost_the_total_and_the_penalties_that_change(table):
    table.set("ann", 30)
    assert lines(table, fireball(), fireball(4), {"type": "attack"}, {"type": "action"}) == [
        "Fireball: +13, to 43: AC -4, Attack -2",
        "Fireball at level 4: +23, to 53: AC -5, Attack -2, Exposed",
        "Sword: +3, to 33: Attack -1",
    ]
    assert lines(table, {"type": "attack", "ranged": True}) == ["Sword: no cost; Attack -1"]
    table.end_fight()
    assert lines(table, fireball()) == ["Fireball: no cost outside a fight"]


@pytest.mark.parametrize(
    ("points", "spell", "warning"),
    [
        (90, fireball(), "ann will fall unconscious."),
        (195, fireball(), "ann may take 1 damage."),
        (99, fireball(fatigue=519), "ann will fall unconscious and take 1 damage, and may take 1 more damage."),
    ],
)
def test_it_warns_of_a_fall_and_of_harm(table, points, spell, warning):
    table.set("ann", points)
    assert lines(table, spell)[0].endswith(f" {warning}")


def test_it_warns_of_slaves_but_tells_a_player_nothing_of_strangers(table):
    table.send("communion", kind="communion", masters=["ann"], slaves=["bob", "imp"])
    table.set("bob", 99)
    table.set("imp", 200)
    assert lines(table, fireball())[0].endswith("bob will fall unconscious. imp will take 1 damage.")
    assert lines(table, fireball(), known=["ann", "bob"]) == ["Fireball: +4, to 4 bob will fall unconscious."]


def test_a_deed_that_costs_later_says_so():
    table = Table("levels", levels={"free_rounds": 1})
    table.fight("ann")
    assert lines(table, {"type": "attack"}) == ["Sword: strenuous"]
    table.attack("ann")
    table.next_round()
    assert lines(table, {"type": "attack"}) == ["Sword: strenuous, with a save"]
    table.attack("ann")
    table.next_round()
    assert table.told("levels.save")


def test_only_what_would_do_something_is_offered():
    table = Table(*ALL)

    def offered():
        return {offer.control["key"]: offer.text for offer in offers(table.engine.outcomes, "ann", ["ann"])}

    table.fight("ann")
    assert set(offered()) == {"gems", "join", "strain.levels"}
    assert "+1, to 1" in offered()["strain.levels"]
    table.send("join", actor="ann", kind="communion", role="slave")
    table.set("ann", 4, "levels")
    assert set(offered()) == {"gems", "join", "leave", "strain.levels", "risk_move"}
    table.set("ann", 100, "points")
    assert offered() == {}


def test_it_warns_of_a_death_that_would_wait_for_the_gm():
    table = Table("levels")
    table.read_sheet("ann", player=True)
    strain = table.registry.decode('{"type": "strain", "actor": "ann", "rule": "levels", "amount": 9}')
    run = dry_run(table.engine.outcomes, strain)
    warning = warning_of(table.engine.outcomes, run, ["ann"])
    assert warning == "ann will fall unconscious and die unless the GM spares them."


def test_half_speed_takes_the_place_of_the_feet_lost():
    table = Table("levels")
    table.fight("ann")
    table.set("ann", 2)
    (recover,) = offers(table.engine.outcomes, "ann", ["ann"])
    assert recover.text == "+1, to 3: Attack \N{MINUS SIGN}3, Speed \N{MULTIPLICATION SIGN} 0.5"
    assert table.play(recover.control["event"] | {"actor": "ann"}).text == "ann: Fatigue level +1 (recover action)"


def test_a_line_names_the_condition_that_a_house_rule_would_bring():
    table = Table("points", rows=[{"kind": "stage", "rule": "points", "at": 3, "condition": "fatigued"}])
    table.fight("ann")
    assert lines(table, {"type": "attack"}) == ["Sword: +3, to 3: Fatigued"]


def test_a_deed_at_the_top_of_the_track_is_not_called_free(table):
    table.set("ann", 200)
    assert lines(table, fireball()) == ["Fireball: past the top of the track: Attack -10 ann may take 1 damage."]
