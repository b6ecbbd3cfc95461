"""pf2e, before and after it began to mark real casts, and sf2e."""

import pytest
from playwright.sync_api import expect

from tests.browser.adapters.game import attack, cast
from tests.browser.adapters.setups import one_version, setups_of
from tests.browser.teaching import choose, confirm, open_dialog, teach
from tests.browser.winded import send, use_rules

SETUPS = setups_of("pf2e", "sf2e")


def test_a_strike_has_its_outcome_and_a_reroll_is_no_second_one(game):
    fighter, ogre = game.new("fighter"), game.new("ogre")
    game.player.attack(fighter, "Longsword", target=ogre, d20=2)  # 2 + 11 against AC 12
    game.player.attack(fighter, "Longsword", target=ogre, reroll=True)
    game.player.attack(ogre, "Greatclub", target=fighter, d20=2)  # 2 + 8 against AC 23
    game.player.attack(fighter, "Longbow")

    game.expect_deeds(fighter, attack(ranged=False, target=ogre, hit=True), attack(ranged=True))
    game.expect_deeds(ogre, attack(target=fighter, hit=False))
    assert game.points(fighter) == 3 + 2 + 1


def test_a_spell_sent_to_chat_is_no_cast(game):
    wizard = game.new("wizard")
    for spell in ("Fireball", "Haste"):  # Only a spell with a defense has a context.
        game.player.show(wizard, spell)
        game.player.cast(wizard, spell)
        game.player.show(wizard, spell)
        game.player.do("postByMacro", wizard, spell)

    game.expect_deeds(wizard, cast(3, name="Fireball", path="arcane", divine=False), cast(3, name="Haste"))


@one_version
def test_cantrips_and_focus_spells_do_not_count_their_heightening(game):
    wizard = game.new("wizard")
    game.player.cast(wizard, "Ignition")
    game.player.cast(wizard, "Force Bolt")

    game.expect_deeds(wizard, cast(0), attack(spell=True), cast(1))
    assert game.points(wizard) == 3 + 5  # 0 + 3, then 10 / (1 + 5 - 1) + 3


@one_version
def test_a_heightened_divine_spell(game):
    cleric = game.new("cleric")
    game.player.cast(cleric, "Heal", level=3)
    game.expect_deeds(cleric, cast(3, path="divine", divine=True))


def test_actions_count_and_reactions_saves_and_plain_checks_do_not(game):
    fighter = game.new("fighter")
    game.player.use(fighter, "Shield Block")
    game.player.do("save", fighter)
    game.player.do("skillCheck", fighter)
    game.player.use(fighter, "Raise a Shield")
    game.player.do("skillCheck", fighter, "trip")

    game.expect_deeds(fighter, {"type": "action"}, {"type": "action"})


@one_version
def test_an_action_with_a_use_button_is_only_shown_by_its_icon(game):
    fighter = game.new("fighter")
    for action in ("Point Blank Stance", "Battle Cry"):
        game.player.show(fighter, action)
        game.player.use(fighter, action)
        game.player.show(fighter, action)

    game.expect_deeds(
        fighter, {"type": "action", "item": "Point Blank Stance"}, {"type": "action", "item": "Battle Cry"}
    )


@one_version
def test_a_house_rule_charges_an_action_once_though_a_check_is_rolled_from_its_card(game):
    fighter = game.new("fighter")
    row = {"kind": "use", "item": "Battle Cry", "rule": "points", "amount": 5}
    send(game.gm, "options", rules=["points"], rows=[row])
    game.player.use(fighter, "Battle Cry")
    game.player.do("skillCheck", fighter, "battle-cry", "Battle Cry")

    assert game.points(fighter) == 5


@one_version
def test_a_basic_action_counts_unless_it_is_a_move_or_takes_no_action(game):
    fighter = game.new("fighter")
    game.player.do("basicAction", fighter, "Stride", "1", ["move"])
    game.player.do("basicAction", fighter, "Release", "F", ["manipulate"])
    game.player.do("basicAction", fighter, "Interact", "1", ["manipulate"])

    game.expect_deeds(fighter, {"type": "action"})


def test_area_fire_and_auto_fire_are_ranged_attacks(game):
    fighter = game.new("fighter")
    for kind in ("area-fire", "auto-fire"):
        game.player.do("areaAttack", fighter, "Longbow", kind)

    game.expect_deeds(fighter, attack(ranged=True), attack(ranged=True))


@one_version
def test_rests(game):
    fighter = game.new("fighter")
    game.player.rest(fighter, "short")
    game.player.rest(fighter, "long")

    breather = {"type": "take_time", "activity": "rest", "hours": pytest.approx(10 / 60)}
    game.expect_deeds(fighter, breather, {"type": "take_time", "activity": "sleep", "hours": 8})


@one_version
def test_vampiric_feast_drains_and_other_damage_does_not(game):
    wizard = game.new("wizard")
    game.set(wizard, "points", 40)
    game.player.roll_damage(wizard, "Fireball", 21)
    game.player.roll_damage(wizard, "Vampiric Feast", 11)

    assert game.points(wizard) == 40 - 2 * 11


@one_version
def test_splash_damage_counts_once(game):
    wizard = game.new("wizard")
    game.set(wizard, "points", 40)
    game.player.do("rollDamage", wizard, "Vampiric Feast", 11, 3)

    assert game.points(wizard) == 40 - 2 * 11


def test_conditions_are_pf2es_own_and_our_penalties_add_to_theirs(game):
    fighter = game.new("fighter")
    game.set(fighter, "points", 100)
    # Unconscious is -4 and off-guard -2 to AC; prone is -2 to attacks.
    game.player.expect(fighter, statuses=["blinded", "prone", "unconscious"], ac=23 - 10 - 4 - 2, attack=11 - 5 - 2)
    assert [effect["type"] for effect in game.gm.actor(fighter).effects] == ["effect"]


def test_a_familiar_has_its_own_fatigue_and_not_its_masters(game):
    wizard, wolf = game.new("wizard"), game.new("wolf")
    system = game.stored(wolf)["system"] | {"master": {"id": wizard.split(".")[-1]}}
    familiar = game.gm.add_actor({"name": "Cat", "type": "familiar", "system": system})
    use_rules(game.gm, "points", "tiredness")
    game.set(wizard, "points", 20)
    game.set(wizard, "tiredness", 5)

    # Level 5 and trained, with +2 in Dexterity and Constitution.
    game.player.expect(wizard, ac=19 - 2, save=9 - 2)
    game.player.expect(familiar, ac=19, save=9, icons=[])
    game.set(familiar, "points", 10)
    game.player.expect(familiar, ac=19 - 1, save=9)


def test_a_halved_speed_follows_other_changes_to_it(game):
    fighter = game.new("fighter")
    use_rules(game.gm, "levels")
    game.set(fighter, "levels", 3)
    game.gm.expect(fighter, speed=12)

    rule = {"key": "FlatModifier", "slug": "tailwind", "selector": "land-speed", "type": "status", "value": 15}
    game.gm.add_item(fighter, {"name": "Tailwind", "type": "effect", "system": {"rules": [rule]}})
    game.gm.expect(fighter, speed=(25 + 15) / 2)


@pytest.mark.parametrize(
    ("speed", "factor", "wanted"),
    [(0, 0.5, [20, 15, 10, 15]), (-10, 1, [30, 20, 10, 20]), (-10, 0.5, [15, 10, 5, 10])],
)
def test_each_speed_is_slowed_once_also_one_that_follows_another(game, speed, factor, wanted):
    fighter = game.new("fighter")
    modes = {
        "land": {"base": 40},
        "fly": {"base": 30},
        "climb": {"follows": "land", "share": 0.5},
        "swim": {"follows": "fly"},
    }
    game.gm.update_actor(fighter, {"system.movement.speeds": modes})
    game.slow(fighter, speed, factor)

    speeds = game.gm.run("return actor(who).system.movement.speeds", who=fighter)
    assert [speeds[mode]["value"] for mode in modes] == wanted


@one_version
def test_a_taught_check_still_matches_when_its_tags_change(game):
    fighter = game.new("fighter")
    game.player.do("skillCheck", fighter)
    teach(game.gm, "Melee attack", alike=True)
    use_rules(game.gm, "points", "tiredness", points={"carry_over": True})
    game.set(fighter, "tiredness", 5)
    game.gm.do("addCondition", fighter, "fatigued")
    game.player.do("skillCheck", fighter)
    game.player.do("skillCheck", fighter, None, None, "Medicine")

    game.expect_deeds(fighter, attack(), attack())
    game.configure(lessons=[])


@one_version
def test_a_heading_that_was_stored_with_its_tags_still_matches(game):
    fighter = game.new("fighter")
    game.configure(lessons=[{"card": "", "as": "melee", "like": [["heading", "Athletics CheckModifier"]], "after": 0}])
    game.player.do("skillCheck", fighter)
    use_rules(game.gm, "points", "tiredness", points={"carry_over": True})
    game.set(fighter, "tiredness", 5)
    game.player.do("skillCheck", fighter, None, None, "Medicine")
    game.player.do("skillCheck", fighter)
    game.expect_deeds(fighter, attack(), attack())

    dialog = open_dialog(game.gm)
    choose(dialog, For="All like it, from now on")
    expect(dialog.get_by_role("checkbox", name="Begins “Athletics Check”")).to_be_checked()
    confirm(game.gm, dialog)
    game.configure(lessons=[])


@one_version
def test_profiles_leave_out_the_level(game):
    # Everyone is trained (+2) in Fortitude, the fighter in Athletics and the cleric in Medicine.
    fighter = {"armor": 3, "magic": 0, "con_save": 5, "stamina": 8.5, "trance": 4, "massage": 3.5, "age": 41}
    game.expect_profile(game.new("fighter"), **fighter, load="light")  # 7 Bulk of 9
    game.expect_profile(game.new("cleric"), armor=0, magic=5, con_save=4, stamina=8, massage=6, age=None, load="none")
    game.expect_profile(game.new("skeleton"), encumbrance=0, con_save=2, immune=False)


@one_version
def test_a_construct_is_immune_unless_it_is_a_hero(game):
    for who, alive in (("ogre", False), ("fighter", True)):
        construct = game.new(who)
        game.gm.update_actor(construct, {"system.traits.value": ["construct"]})
        game.expect_profile(construct, immune=not alive, encumbrance=3 * alive)
