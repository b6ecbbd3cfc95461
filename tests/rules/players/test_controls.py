"""A player gets the event that an open control describes, for their own character, and nothing else."""

import msgspec
import pytest

from tests.rules.table import ALL, Table
from winded_rules import RefusedError
from winded_rules.players.controls import deed_of, event_of


def use(table, key, actor="ann", **values):
    return table.play(msgspec.to_builtins(event_of(table.state, actor, key, values, ("ann", "bob"))))


@pytest.mark.parametrize(
    ("key", "values", "cause"),
    [
        ("set.points", {"value": 0}, "set.points"),
        ("drain", {"damage": 50}, "drain"),
        ("strain.levels", {"amount": -5}, "does not ask for `amount`"),
        ("take_time.meditation", {"hours": 700}, "does not ask for `hours`"),
        ("gems", {"gems": -1}, "`gems`"),
        ("gems", {}, "`gems`"),
        ("join", {"role": "king"}, "`role`"),
        *(
            ("gems", {"gems": 1, name: value}, f"does not ask for `{name}`")
            for name, value in {"actor": "bob", "id": "x", "dice": [20], "overrules": "x", "type": "set"}.items()
        ),
    ],
)
def test_anything_else_is_refused(key, values, cause):
    with pytest.raises(RefusedError, match=cause):
        event_of(Table(*ALL).state, "ann", key, values, ())


def test_a_control_needs_its_rule_set_and_a_character_who_can_act():
    table = Table("points")
    with pytest.raises(RefusedError, match="risk_move"):
        use(table, "risk_move")
    table.set("ann", 100)
    with pytest.raises(RefusedError, match="no state to act"):
        use(table, "leave")


def test_players_form_a_communion_of_their_own_and_never_join_the_enemys():
    table = Table("points")
    table.fight("ann", "bob", "lich", "imp")
    table.send("communion", kind="communion", masters=["lich"], slaves=["imp"])
    assert set(use(table, "join", role="master").actors) == {"ann"}
    assert set(use(table, "join", "bob").actors) == {"bob"}
    # A cantrip costs the encumbrance of 3: half each, rounded up.
    table.cast("ann", 0)
    assert [table.points(each) for each in table.combatants] == [2, 2, 0, 0]
    use(table, "leave", "bob")
    table.cast("ann", 0)
    assert [table.points(each) for each in table.combatants] == [5, 2, 0, 0]


def test_a_player_finds_the_communion_that_the_gm_formed_for_the_party():
    table = Table("points")
    table.fight("ann", "bob", "imp")
    table.send("communion", kind="communion", masters=["bob"], slaves=["imp"], name="ours")
    use(table, "join")
    assert set(table.cast("bob", 0).actors) == {"ann", "bob", "imp"}


def test_meditation_takes_an_hour_that_the_clock_must_show_before_the_next():
    table = Table("tiredness")
    table.send("clock", now=0, actors=["ann"])
    assert use(table, "take_time.meditation").text == "ann: 1 h, meditation"
    with pytest.raises(RefusedError, match="clock"):
        use(table, "take_time.meditation")
    table.send("clock", was=0, now=3600, actors=["ann"])
    use(table, "take_time.meditation")
    table.fight("bob")
    with pytest.raises(RefusedError, match="in a fight"):
        use(table, "take_time.meditation", "bob")


def test_a_previewed_deed_is_the_askers_own_and_has_no_target():
    deed = deed_of("ann", {"type": "attack", "actor": "ogre", "target": "ogre", "hit": True, "dice": [1]})
    assert msgspec.to_builtins(deed) == {"type": "attack", "actor": "ann"}
    with pytest.raises(RefusedError, match="may preview only"):
        deed_of("ann", {"type": "combat_end", "combat": "fight"})
