import pytest

from tests.rules.table import Table


def fighting(options=None, **profile):
    table = Table("points", points=options or {})
    table.meet("hero", **profile)
    table.fight("hero", "foe")
    return table


def pool(slave_skills, kind="communion", magic=4, encumbrance=0):
    table = Table("points")
    slaves = [f"slave{n}" for n in range(len(slave_skills))]
    table.meet("master", magic=magic, encumbrance=encumbrance)
    for slave, skill in zip(slaves, slave_skills, strict=True):
        table.meet(slave, magic=skill)
    table.fight("master", "second", *slaves)
    table.send("communion", kind=kind, masters=["master", "second"], slaves=slaves)
    return table


# The track.


@pytest.mark.parametrize(
    ("points", "attack", "defense", "statuses", "speed_factor"),
    [
        (9, 0, 0, [], 1),
        (10, 0, -1, [], 1),
        (19, 0, -1, [], 1),
        (20, -1, -2, [], 1),
        (49, -2, -4, [], 1),
        (50, -2, -5, ["exposed"], 1),
        (99, -4, -9, ["exposed"], 1),
        (100, -5, -10, ["exposed", "unconscious"], 0),
        (200, -10, -20, ["exposed", "unconscious"], 0),
    ],
)
def test_penalties_follow_from_the_total(points, attack, defense, statuses, speed_factor):
    table = fighting()
    table.set("hero", points)
    expected = {"attack": attack, "defense": defense, "rolls": 0, "speed": 0, "speed_factor": speed_factor}
    assert (table["hero"]["modifiers"], table["hero"]["statuses"]) == (expected, statuses)


def test_the_unconscious_are_helpless():
    table = fighting()
    table.set("hero", 100)
    assert "helpless" in table["hero"]["tracks"][0]["notes"]


def test_the_immobile_are_never_exposed():
    table = fighting(immobile=True)
    table.set("hero", 100)
    assert table["hero"]["statuses"] == ["unconscious"]


@pytest.mark.parametrize(("points", "attack", "defense"), [(39, 0, -1), (40, -1, -2), (99, -2, -3), (200, -3, -3)])
def test_the_d20_preset_is_gentler(points, attack, defense):
    table = Table("points", preset="d20")
    table.set("hero", points)
    assert (table["hero"]["modifiers"]["attack"], table["hero"]["modifiers"]["defense"]) == (attack, defense)
    assert "exposed" not in table["hero"]["statuses"]


# When it runs.


def test_attacks_and_casts_are_free_outside_a_combat():
    table = Table("points")
    for outcome in (table.attack("hero"), table.cast("hero", 9)):
        assert [notice.text for notice in outcome.notices] == [
            "Outside a fight, the deed itself costs no fatigue points"
        ]
    assert table.points("hero") == 0


def test_the_track_empties_when_the_combat_ends_but_damage_stays():
    table = fighting()
    table.strain("hero", 300)
    table.end_fight()
    assert (table.points("hero"), table.damage("hero")) == (0, 2)


def test_carry_over_charges_every_attack_outside_a_combat_and_resets_nothing():
    table = fighting({"carry_over": True})
    table.attack("hero")
    table.end_fight()
    table.attack("hero")
    table.attack("hero")
    table.cast("hero", 0)
    assert table.points("hero") == 4 * 3


def test_strain_drain_and_set_apply_outside_a_combat():
    table = Table("points")
    table.set("hero", 30)
    table.strain("hero", 12)
    table.send("drain", actor="hero", damage=1)
    assert table.points("hero") == 40


def test_relief_stops_at_zero():
    table = fighting()
    table.strain("hero", -5)
    assert table.points("hero") == 0


def test_set_stops_at_the_top_and_never_hurts():
    table = fighting()
    table.set("hero", 999)
    assert (table.points("hero"), table.damage("hero")) == (200, 0)


# Melee.


@pytest.mark.parametrize(
    ("profile", "cost"),
    [
        ({}, 3),
        ({"armor": 5, "extra_weapons": 2}, 10),
        ({"armor": 5, "mounted": True}, 5),
        ({"encumbrance": 0, "armor": 5, "extra_weapons": 2}, 0),
    ],
)
def test_melee_cost(profile, cost):
    table = fighting(**profile)
    table.attack("hero")
    assert table.points("hero") == cost


@pytest.mark.parametrize("kind", ["ranged", "spell"])
def test_ranged_and_spell_attacks_are_free_and_do_not_use_up_the_round(kind):
    table = fighting()
    table.attack("hero", **{kind: True})
    assert table.points("hero") == 0
    table.attack("hero")
    assert table.points("hero") == 3


def test_only_the_first_melee_attack_of_a_round_is_charged():
    table = fighting()
    table.attack("hero")
    table.turn(1, "foe")
    table.attack("hero")
    assert table.points("hero") == 3
    table.next_round()
    table.attack("hero")
    assert table.points("hero") == 3 - 1 + 3


def test_the_first_round_of_the_next_combat_is_charged_again():
    table = fighting()
    table.attack("hero")
    table.end_fight()
    table.turn(1, "hero", combat="next")
    table.attack("hero")
    assert table.points("hero") == 3


# Casting.


@pytest.mark.parametrize(
    ("profile", "spell", "cost"),
    [
        ({"magic": 3}, {}, 30 + 3),
        ({"magic": 5}, {}, 10 + 3),
        ({"magic": 6}, {}, 8 + 3),
        ({"magic": 4}, {"fatigue": 5}, 3 + 3),
        ({"magic": 5}, {"fatigue": 10}, 3 + 3),
        ({"magic": 3, "armor": 3, "mounted": True}, {}, 30 + 3 + 6),
        ({"magic": 3, "encumbrance": 0}, {}, 30),
        ({"magic": 3}, {"divine": True}, 3),
        ({"magic": 3}, {"divine": True, "fatigue": 20}, 20 + 3),
        ({"magic": 3, "paths": {"fire": 5}}, {"path": "fire"}, 10 + 3),
        ({"magic": 3, "paths": {"fire": 5}}, {"path": "water"}, 30 + 3),
        ({"magic": 3}, {"gem_cost": 2}, 30 + 3),
        ({"magic": 3}, {"gem_cost": 2, "gems": 4}, 10 + 3),
    ],
)
def test_cost_of_a_third_level_spell(profile, spell, cost):
    table = fighting(**profile)
    table.cast("hero", 3, **spell)
    assert table.points("hero") == cost


def test_a_spell_above_the_casters_skill_is_charged_in_full_with_a_warning():
    table = fighting(magic=1)
    table.cast("hero", 4)
    assert table.points("hero") == 40 + 3
    assert [notice.kind for notice in table.told("points.overcast")] == ["warning"]


def test_too_few_gems_cost_no_skill_and_bring_a_warning():
    table = fighting(magic=4)
    table.cast("hero", 3, gem_cost=2, gems=0)
    assert table.points("hero") == 15 + 3
    assert table.told("points.too_few_gems")


def test_readied_gems_go_into_the_next_cast_only():
    table = fighting(magic=3)
    table.send("gems", actor="hero", gems=2)
    table.cast("hero", 3)
    table.cast("hero", 3)
    assert table.points("hero") == 13 + 33


# Past the top.


@pytest.mark.parametrize(
    ("cost", "die", "damage"),
    [(200, 1, 0), (207, 14, 1), (207, 15, 0), (250, 1, 1), (407, 14, 5), (407, 15, 4), (249, 98, 1), (249, 99, 0)],
)
def test_the_excess_becomes_damage(cost, die, damage):
    table = fighting()
    table.strain("hero", cost, dice=[die])
    assert (table.points("hero"), table.damage("hero")) == (200, damage)


# Communion and sabbath.


@pytest.mark.parametrize(("slaves", "share"), [(1, 120), (2, 40), (3, 30), (4, 16), (7, 10), (8, 7)])
def test_slaves_boost_the_master_and_share_the_cost(slaves, share):
    table = pool([4] * slaves)
    table.cast("master", 4, fatigue=240)
    assert [table.points(actor) for actor in ("master", "slave0", "second")] == [share, share, 0]


def test_a_slaves_share_goes_by_its_skill_against_the_unboosted_masters():
    table = pool([5, 4, 3, 2, 1])
    table.cast("master", 6, fatigue=60)
    assert [table.points(f"slave{n}") for n in range(5)] == [5, 10, 20, 20, 40]


def test_gems_count_towards_the_skill_that_slaves_are_measured_against():
    table = pool([4])
    table.cast("master", 5, fatigue=20, gems=1)
    assert (table.points("master"), table.points("slave0")) == (10, 20)


def test_a_slave_is_measured_in_the_path_of_the_spell():
    table = pool([0])
    table.meet("slave0", paths={"fire": 9})
    table.cast("master", 4, fatigue=20, path="fire")
    assert table.points("slave0") == 5


def test_a_sabbath_spares_the_master_and_each_share_is_rounded_once():
    table = pool([5], "sabbath")
    table.cast("master", 4, fatigue=25)
    # 12.5 / 2 = 6.25, and 12.5 x 0.5 x 1.2 = 7.5
    assert (table.points("master"), table.points("slave0")) == (6, 8)


def test_a_slave_takes_at_least_one_point_conscious_or_not():
    table = pool([4])
    table.set("slave0", 150)
    table.cast("master", 0)
    assert (table.points("master"), table.points("slave0")) == (0, 151)


@pytest.mark.parametrize(("was", "die", "damage"), [(144, 1, 0), (145, 100, 1), (194, 1, 1), (195, 2, 2), (195, 3, 1)])
def test_a_slave_loses_exactly_one_hit_point_up_to_250(was, die, damage):
    table = pool([4])
    table.set("slave0", was)
    table.cast("master", 4, fatigue=112, dice=[die])
    assert table.damage("slave0") == damage


def test_a_master_overflows_by_the_usual_formula():
    table = pool([4])
    table.set("master", 200)
    table.cast("master", 4, fatigue=10, dice=[11])
    assert table.damage("master") == 0


def test_slaves_roll_in_the_order_of_the_pool():
    table = pool([4, 4])
    table.send("communion", kind="communion", masters=["master"], slaves=["slave1", "slave0"])
    table.set("slave0", 200)
    table.set("slave1", 200)
    table.cast("master", 5, fatigue=180, dice=[1, 100])
    assert (table.damage("slave1"), table.damage("slave0")) == (2, 1)


def test_a_slave_casts_at_its_own_cost():
    table = pool([4])
    table.cast("slave0", 4)
    assert (table.points("slave0"), table.points("master")) == (43, 0)


def test_a_pool_is_replaced_by_name_and_dissolved_by_having_no_slaves():
    table = pool([4, 4])
    table.send("communion", kind="communion", name="other", masters=["second"], slaves=["slave1"])
    table.send("communion", kind="communion", masters=["master"], slaves=[])
    table.cast("master", 4)
    table.cast("second", 0, fatigue=17)
    assert [table.points(actor) for actor in ("master", "slave0", "second", "slave1")] == [40, 0, 10, 5]


def test_an_actor_leaves_its_pool_when_its_combat_ends():
    table = pool([4])
    table.turn(1, "master", combatants=["master"])
    assert [notice.actor for notice in table.told("points.left")] == ["second", "slave0"]
    table.cast("master", 4)
    assert (table.points("master"), table.points("slave0")) == (40, 0)


def test_an_exempt_slave_takes_nothing():
    table = pool([4])
    table.meet("slave0", exempt=True)
    table.cast("master", 4)
    assert (table.points("master"), table.points("slave0")) == (20, 0)


def test_nobody_is_their_own_slave():
    assert "`masters`" in pool([4]).refusal("communion", kind="sabbath", masters=["a"], slaves=["a"])


# Recovery.


@pytest.mark.parametrize(
    ("was", "reinvigoration", "now"),
    [(0, 0, 0), (99, 0, 98), (100, 0, 95), (50, 3, 46), (100, 3, 92), (2, 3, 0), (0, -3, 2), (100, -3, 98)],
)
def test_recovery_as_a_round_ends(was, reinvigoration, now):
    table = fighting(reinvigoration=reinvigoration)
    table.set("hero", was)
    table.next_round()
    assert table.points("hero") == now


def test_negative_recovery_can_overflow():
    table = fighting(reinvigoration=-55)
    table.set("hero", 200)
    table.next_round()
    assert (table.points("hero"), table.damage("hero")) == (200, 1)


def test_a_track_cut_down_by_a_new_top_recovers_at_the_waking_rate():
    table = fighting()
    table.set("hero", 150)
    # Only a recording can hold a top below "unconscious at".
    table.send("options", rules=["points"], options={"points": {"maximum": 80}}, outcome={})
    table.next_round()
    assert table.points("hero") == 79


def test_a_minute_outside_combat_is_ten_rounds_of_recovery_whatever_is_done():
    table = Table("points")
    table.set("hero", 112)
    table.spend("hero", 1 / 60, "strenuous")
    assert table.points("hero") == 112 - 3 * 5 - 7


def test_time_outside_combat_never_adds():
    table = Table("points")
    table.meet("hero", reinvigoration=-3)
    table.set("hero", 103)
    table.spend("hero", 1, "rest")
    assert table.points("hero") == 99


def test_time_spent_in_a_combat_recovers_nothing():
    table = fighting()
    table.set("hero", 40)
    table.spend("hero", 1, "rest")
    assert table.points("hero") == 40


@pytest.mark.parametrize(("damage", "partial", "now"), [(9, False, 22), (9, True, 30), (4, True, 32), (99, False, 0)])
def test_drain_refreshes_the_attacker(damage, partial, now):
    table = fighting()
    table.set("hero", 40)
    table.send("drain", actor="hero", damage=damage, partial=partial)
    assert table.points("hero") == now


# Armor-defeating hits.


@pytest.mark.parametrize(
    ("points", "dice", "defeated"),
    [(50, [1, 2], True), (50, [2, 2], False), (100, [2, 2], True), (100, [2, 3], False)],
)
def test_a_hit_on_the_exposed_may_defeat_armor(points, dice, defeated):
    table = fighting()
    table.set("foe", points)
    table.attack("hero", target="foe", hit=True, dice=dice)
    assert bool(table.told("points.armor_defeated")) == defeated


@pytest.mark.parametrize(("points", "hit"), [(49, True), (50, False), (50, None)])
def test_nothing_is_rolled_for_a_rested_target_or_a_miss(points, hit):
    table = fighting()
    table.set("foe", points)
    assert table.attack("hero", ranged=True, target="foe", hit=hit, dice=[1, 1]).notices == []


def test_an_exempt_target_is_not_exposed():
    table = fighting()
    table.set("foe", 50)
    table.meet("foe", exempt=True)
    assert table.attack("hero", ranged=True, target="foe", hit=True).notices == []


# From a sheet.


@pytest.mark.parametrize(
    ("sheet", "field", "value"),
    [
        ({"creature_type": "humanoid"}, "encumbrance", 3),
        ({"creature_type": "undead"}, "encumbrance", 0),
        ({"creature_type": "construct"}, "encumbrance", 0),
        ({"armor": "light"}, "armor", 0),
        ({"armor": "medium"}, "armor", 1),
        ({"armor": "heavy", "shield": True}, "armor", 3),
        ({}, "magic", 0),
        ({"spell_level": 0}, "magic", 2),
        ({"spell_level": 3}, "magic", 5),
    ],
)
def test_profile_from_a_sheet(sheet, field, value):
    assert Table("points").read_sheet("hero", **sheet)[field] == value
