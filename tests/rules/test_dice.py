from collections import Counter

from tests.rules.table import Table
from winded_rules.core.dice import keyed_face


def saves(table, actor="hero"):
    return [save.values["die"] for save in table.told("levels.save") if save.actor == actor]


def march(seed=1, actors=("hero",), **fields):
    table = Table("levels", seed=seed, levels={"dc": 1})
    table.send("spend", actors=actors, activity="heavy", hours=40, **fields)
    return table


def test_every_face_comes_up_about_equally_often():
    faces = Counter(keyed_face(20, n) for n in range(20_000))
    assert sorted(faces) == list(range(1, 21))
    assert all(880 < count < 1_120 for count in faces.values())


def test_rolls_depend_on_the_seed_and_the_actor_but_not_on_who_else_rolls():
    party = march(actors=("friend", "hero"))
    assert saves(party) == saves(march())
    assert saves(party) != saves(party, "friend")
    assert saves(party) != saves(march(seed=2))


def test_given_dice_come_first_and_those_that_do_not_fit_are_skipped():
    assert saves(march(dice=[21, 7, 0, 20])) == [7, 20, *saves(march())[2:]]


def test_each_event_and_each_die_of_a_roll_has_a_key_of_its_own():
    table = Table("points")
    table.set("foe", 50)
    rolls = {table.attack("hero", target="foe", hit=True).notices[-1].values["roll"] for _ in range(300)}
    assert rolls == set(range(2, 13))
