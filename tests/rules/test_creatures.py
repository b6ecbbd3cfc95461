"""What a real creature's sheet does to the rules: immunity, the dice of its saves, and being down."""

import msgspec
import pytest

from tests.rules.house.test_house_rules import texts, when
from tests.rules.table import ALL, Table
from tests.rules.test_waiting import Evening

# Low enough to fail every save and every roll of a march.
FEEBLE = {"con_save": -50, "athletics": -50}


@pytest.mark.parametrize("rule", ["levels", "tiredness"])
def test_the_immune_gain_nothing_from_marches_fights_or_house_rules(rule):
    table = Table(rule, rows=[when("is_hit", 1, rule)], levels={"free_rounds": 0})
    table.read_sheet("ghoul", immune=True, human=True, age="95", **FEEBLE)
    table.read_sheet("man", **FEEBLE)
    assert table.spend("ghoul", 24, "strenuous").actors == {}
    assert not [notice for notice in table.outcome.notices if notice.kind in ("roll", "change", "warning")]
    table.fight("ghoul", "man")
    table.attack("ghoul", target="man", hit=True)
    table.attack("man", target="ghoul", hit=True)
    assert table.told("is_immune")
    table.turn(1, "man")
    table.next_round()
    table.end_fight()
    (meter,) = table["ghoul"]["tracks"]
    assert (meter["value"], meter["next"]) == (0, "immune")
    assert table["man"]["tracks"][0]["value"] > 1


@pytest.mark.parametrize("rule", ["levels", "tiredness"])
def test_the_immune_keep_what_the_gm_sets_and_recover_from_it(rule):
    table = Table(rule)
    table.read_sheet("ghoul", immune=True)
    table.set("ghoul", 2)
    table.strain("ghoul", -1)
    assert table["ghoul"]["tracks"][0]["value"] == 1
    table.spend("ghoul", 8, "sleep")
    assert table["ghoul"]["tracks"][0]["value"] == 0


def test_the_immune_have_no_encumbrance_but_pay_for_spells():
    table = Table("points")
    table.read_sheet("solar", immune=True, creature_type="celestial", spell_level=3)
    table.fight("solar")
    table.attack("solar")
    assert table.points("solar") == 0
    table.cast("solar", 3)
    assert table.points("solar") == 30 // 3


@pytest.mark.parametrize("by_sheet", [True, False])
def test_the_gm_can_change_immunity_either_way(by_sheet):
    table = Table(*ALL)
    table.read_sheet("it", immune=by_sheet, con_save=-50, athletics=100)
    table.meet("it", immune=not by_sheet)
    assert ("Encumbrance 0 → 3" if by_sheet else "Encumbrance 3 → 0") in texts(table)[0]
    table.spend("it", 4, "heavy")
    table.fight("it")
    table.attack("it")
    assert (table.level("it"), table.points("it")) == ((1, 3) if by_sheet else (0, 0))


def test_a_conjured_object_starts_exempt():
    assert Table("points").read_sheet("spiritual weapon", kind="object")["exempt"]


@pytest.mark.parametrize(
    ("dice", "faces", "said", "level"),
    [
        ({"mode": "disadvantage"}, [15, 7], "7 (the other d20 was 15) + 2", 1),
        ({"mode": "advantage"}, [7, 15], "15 (the other d20 was 7) + 2", 0),
        ({"extra": [4]}, [5, 3], "5 + 3 on a d4 + 2", 0),
        ({"extra": [-4]}, [10, 3], "10 - 3 on a d4 + 2", 1),
        ({"lucky": True}, [1, 12], "12 (after rerolling a 1) + 2", 0),
        ({"lucky": True, "mode": "disadvantage"}, [1, 1, 12], "1 (after rerolling a 1; the other d20 was 12) + 2", 1),
    ],
)
@pytest.mark.parametrize("waits", [False, True])
def test_a_save_is_rolled_with_the_sheets_dice(dice, faces, said, level, waits):
    table = Evening(own_dice=waits, con_save=2, con_save_dice=dice)
    table.spend("ann", 4, "heavy", dice=faces)
    if waits:
        assert msgspec.to_builtins(table.questions[0].roll) == {"formula": "1d20 + 2", "host": "con_save"}
        table.reopen()
        table.roll()
    assert table.told("levels.save")[0].text.startswith(f"CON save {said} against 10")
    assert table.level("ann") == level


def test_a_save_that_the_gm_typed_in_is_a_plain_d20():
    table = Evening(own_dice=False, con_save_dice={"mode": "disadvantage"})
    table.meet("ann", con_save=1)
    table.spend("ann", 4, "heavy", dice=[9, 1])
    assert texts(table) == ["CON save 9 + 1 against 10, passed (long exertion)"]


def communion(table, slaves):
    for actor in ("master", *slaves):
        table.meet(actor, magic=3, encumbrance=0)
    table.fight("master", *slaves)
    table.send("communion", kind="communion", masters=["master"], slaves=slaves)


def test_slaves_who_are_down_neither_pay_nor_count_until_they_are_raised():
    table, slaves = Table("points"), [f"slave {n}" for n in range(8)]
    communion(table, slaves)
    for slave in slaves[1:]:
        table.read_sheet(slave, down=True)
    table.cast("master", 3, fatigue=60)
    # One slave gives no skill, so the 60 are halved.
    assert [table.points(actor) for actor in ("master", *slaves)] == [30, 30] + [0] * 7
    table.read_sheet(slaves[1])
    table.cast("master", 3, fatigue=60)
    # Two give 1, and 60 / 2 is cut in three.
    assert [table.points(actor) for actor in ("master", *slaves)] == [40, 40, 10] + [0] * 6


def test_a_slave_whom_fatigue_knocked_out_pays_and_one_whom_it_killed_does_not():
    table = Table("points", "levels")
    communion(table, ["fainted", "dead"])
    table.set("fainted", 100)
    table.set("dead", 6, "levels")
    table.cast("master", 3, fatigue=60)
    assert [table.points(actor) for actor in ("master", "fainted", "dead")] == [30, 130, 0]
