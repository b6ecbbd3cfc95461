"""dnd5e, in each of the three shapes of its chat cards."""

import json
from pathlib import Path

import pytest

from tests.browser.adapters.game import attack, cast
from tests.browser.adapters.setups import one_version, setups_of
from tests.browser.winded import (
    cut_link,
    mend_link,
    never_save,
    post,
    recorded,
    saved,
    send,
    set_mode,
    settle,
    use_rules,
    wait_for_link,
)

SETUPS = setups_of("dnd5e")

SRD = Path(__file__).parents[4] / "shared" / "dnd5e-data"
needs_srd = pytest.mark.skipif(not SRD.is_dir(), reason="dnd5e's own actors are not beside the checkout")


def srd(name):
    return json.loads((SRD / f"{name}.json").read_text(encoding="utf-8"))


def last_roll(game):
    return game.gm.run("return game.messages.contents.findLast(({ rolls }) => rolls.length).rolls[0].total")


def test_a_cast_has_the_level_at_which_it_was_cast(game):
    wizard = game.new("wizard")
    game.gm.do("makePact", wizard)
    game.gm.do("scribeScroll", wizard, "Fireball", 5)

    game.player.cast(wizard, "Magic Missile")
    game.player.cast(wizard, "Magic Missile", level=3)
    game.player.cast(wizard, "Hellish Rebuke")
    game.player.cast(wizard, "Scroll of Fireball")

    game.expect_deeds(wizard, cast(1, name="Magic Missile", path="evo"), cast(3), cast(3), cast(5))


def test_a_spell_attack_is_charged_as_a_cast_alone(game):
    wizard = game.new("wizard")
    game.gm.do("scribeScroll", wizard, "Vampiric Touch")

    game.player.cast(wizard, "Fire Bolt")
    game.player.cast(wizard, "Vampiric Touch")
    game.player.cast(wizard, "Scroll of Vampiric Touch")

    melee = attack(spell=True, ranged=False)
    game.expect_deeds(wizard, cast(0), attack(spell=True, ranged=True), cast(3), melee, cast(3), melee)
    assert game.points(wizard) == 3 + 13 + 13  # 0 + 3, then 30 / (1 + 5 - 3) + 3 twice


def test_a_follow_up_is_an_action_and_a_free_cast_is_a_cast(game):
    wizard = game.new("wizard")
    game.gm.do("learnFlamingSphere", wizard)
    game.player.cast(wizard, "Flaming Sphere")
    game.player.cast(wizard, "Flaming Sphere", activity=1)
    game.player.cast(wizard, "Fireball", consume=False)

    game.expect_deeds(wizard, cast(2), {"type": "action"}, cast(3))


def test_showing_an_item_or_not_rolling_its_attack_is_nothing(game):
    wizard = game.new("wizard")
    game.player.show(wizard, "Fireball")
    game.player.show(wizard, "Dagger")
    game.player.attack(wizard, "Dagger", roll=False)
    game.player.roll_damage(wizard, "Dagger", 4)
    game.player.attack(wizard, "Dagger")

    game.expect_deeds(wizard, attack())


def test_an_attack_says_whether_it_was_thrown_and_whether_it_hit(game):
    wizard, ogre = game.new("wizard"), game.new("ogre")
    game.player.attack(wizard, "Dagger", target=ogre, d20=6)  # 6 + 5 against AC 11
    game.player.attack(wizard, "Dagger", target=ogre, d20=5, mode="thrown")
    game.gm.update_actor(ogre, {"system.attributes.ac.flat": 30})
    game.player.attack(wizard, "Dagger", target=ogre, d20=20, mode="thrown")

    game.expect_deeds(
        wizard,
        attack(ranged=False, target=ogre, hit=True),
        attack(ranged=True, target=ogre, hit=False),
        attack(ranged=True, hit=True),
    )
    assert game.points(wizard) == 3


def test_a_clerics_spells_are_divine_even_if_they_name_no_class(game):
    cleric = game.new("cleric")
    game.gm.do("learn", cleric, "Bless", "")
    game.gm.do("learn", cleric, "Sleep", "wizard")
    for spell in ("Spirit Guardians", "Bless"):
        game.player.cast(cleric, spell)
    assert game.points(cleric) == 2 * (3 + 2 * 2)  # No listed cost; medium armor and a shield

    game.gm.do("addClass", cleric, "Wizard")
    game.player.cast(cleric, "Sleep")
    game.expect_deeds(cleric, cast(3, divine=True), cast(1, divine=True), cast(1, divine=False))


def test_vampiric_touch_drains_and_other_damage_does_not(game):
    wizard = game.new("wizard")
    game.set(wizard, "points", 40)
    game.player.roll_damage(wizard, "Fireball", 28)
    game.player.roll_damage(wizard, "Vampiric Touch", 11)

    assert game.points(wizard) == 40 - 2 * 11


@pytest.mark.parametrize(
    ("traits", "dealt"),
    [
        ({"dr": {"value": ["necrotic"]}}, 5),
        ({"di": {"value": ["necrotic"]}}, 0),
        ({"dv": {"value": ["necrotic"]}}, 22),
        ({"dr": {"value": ["fire"]}}, 11),
    ],
    ids=["resistant", "immune", "vulnerable", "resistant-to-fire"],
)
@one_version
def test_drain_goes_by_the_damage_that_the_target_takes(game, traits, dealt):
    wizard, ogre = game.new("wizard"), game.new("ogre")
    game.gm.update_actor(ogre, {"system.traits": traits})
    game.set(wizard, "points", 50)
    game.player.run("(await import('/standin/driver.mjs')).target([ogre])", ogre=ogre)
    game.player.roll_damage(wizard, "Vampiric Touch", 11)
    game.player.run("(await import('/standin/driver.mjs')).target([])")

    assert game.points(wizard) == 50 - 2 * dealt


@one_version
def test_drain_passes_a_resistance_that_the_card_ignores(game):
    wizard, ogre = game.new("wizard"), game.new("ogre")
    game.gm.update_actor(ogre, {"system.traits.dr.value": ["necrotic"]})
    game.set(wizard, "points", 50)
    game.player.run(
        """
        (await import('/standin/driver.mjs')).target([ogre]);
        Hooks.once("preCreateChatMessage", (card) => void card.updateSource({ system: { applicationOptions } }));
        """,
        ogre=ogre,
        applicationOptions={"ignore": {"resistance": ["necrotic"]}},
    )
    game.player.roll_damage(wizard, "Vampiric Touch", 11)
    game.player.run("(await import('/standin/driver.mjs')).target([])")

    assert game.points(wizard) == 50 - 2 * 11


def test_a_rest_counts_once_with_a_card_or_without(game):
    fighter = game.new("fighter")
    game.player.do("rest", fighter, "short", {"chat": False, "duration": 120})
    game.player.do("rest", fighter, "short")
    game.gm.do("rest", fighter, "long", {"chat": False})

    rests = [("rest", 2), ("rest", 1), ("sleep", 8)]
    game.expect_deeds(fighter, *[{"type": "take_time", "activity": kind, "hours": hours} for kind, hours in rests])


def test_actions_and_rests_of_the_worlds_length(game):
    fighter = game.new("fighter")
    game.player.use(fighter, "Dodge")
    game.player.rest(fighter, "short")
    game.player.rest(fighter, "long")
    game.gm.set_setting("restVariant", "gritty", "dnd5e")
    game.player.rest(fighter, "short")
    game.gm.set_setting("restVariant", "normal", "dnd5e")

    rests = [("rest", 1), ("sleep", 8), ("rest", 8)]
    spends = [{"type": "take_time", "activity": activity, "hours": hours} for activity, hours in rests]
    game.expect_deeds(fighter, {"type": "action"}, *spends)


def test_a_flat_armor_class_takes_the_penalty(game):
    skeleton = game.new("skeleton")
    for points, ac in [(30, 10), (40, 9), (0, 13)]:
        game.set(skeleton, "points", points)
        assert game.gm.actor(skeleton).ac == ac


def test_no_armor_class_goes_below_zero(game):
    flat, natural = game.new("skeleton"), game.new("ogre")
    game.gm.update_actor(natural, {"system.attributes.ac.flat": 2})
    game.add_effect(flat, "system.attributes.ac.calc", "override", "flat")
    game.add_effect(flat, "system.attributes.ac.flat", "override", 2)
    for points, ac in [(10, 1), (40, 0), (0, 2)]:
        for who in (flat, natural):
            game.set(who, "points", points)
            assert game.gm.actor(who).ac == ac


def test_the_penalty_follows_an_armor_class_that_is_fixed_for_a_while(game, setup):
    fighter = game.new("fighter")
    game.set(fighter, "points", 30)
    six = setup.system == "dnd5e-6"
    fixed = {"override": 15} if six else {"calc": "flat", "flat": 15}
    free = {"override": None} if six else {"calc": "default"}

    game.gm.update_actor(fighter, {"system.attributes.ac": fixed})
    game.gm.expect(fighter, ac=15 - 3)
    game.gm.update_actor(fighter, {"system.attributes.ac": free})
    game.gm.expect(fighter, ac=18 - 3)

    spell = [game.add_effect(fighter, f"system.attributes.ac.{key}", "override", fixed[key]) for key in fixed]
    game.gm.expect(fighter, ac=15 - 3)
    game.gm.run("for (const uuid of spell) await fromUuidSync(uuid).delete()", spell=spell)
    game.gm.expect(fighter, ac=18 - 3)


def test_a_flat_attack_bonus_takes_the_penalty_once(game):
    wizard = game.new("wizard")
    game.gm.do("scribeScroll", wizard, "Fire Bolt")
    game.set(wizard, "points", 40)

    for spell in ("Scroll of Fire Bolt", "Fire Bolt"):
        game.player.cast(wizard, spell, d20=10)
        assert last_roll(game) == 10 + 7 - 2


def test_a_speed_factor_also_applies_to_other_bonuses(game):
    fighter = game.new("fighter")
    game.add_effect(fighter, "system.attributes.movement.bonus", "add", 10)
    use_rules(game.gm, "levels")
    game.set(fighter, "levels", 3)
    assert game.gm.actor(fighter).speed == (30 + 10) / 2


def test_a_speed_that_follows_walking_speed_is_slowed_once(game, setup):
    fighter = game.new("fighter")
    movement = "system.attributes.movement" + ".speeds" * (setup.system == "dnd5e-6")
    walk = "@attributes.movement.speed"
    game.gm.update_actor(fighter, {movement: {"climb": walk, "swim": "40", "burrow": walk}})
    game.add_effect(fighter, f"{movement}.fly", "upgrade", "@" + movement.removeprefix("system.") + ".walk")
    game.add_effect(fighter, f"{movement}.swim", "upgrade", walk)
    game.add_effect(fighter, f"{movement}.burrow", "override", 0)
    use_rules(game.gm, "levels")

    for level, factor in [(0, 1), (3, 0.5), (4, 0)]:
        game.set(fighter, "levels", level)
        speeds = game.gm.run(f"return actor(who).{movement}", who=fighter)
        rested = {"walk": 30, "climb": 30, "fly": 30, "swim": 40, "burrow": 0}
        assert {mode: speeds[mode] for mode in rested} == {mode: feet * factor for mode, feet in rested.items()}


def test_a_speed_factor_applies_after_formulas_caps_and_exhaustion(game, setup):
    fighter = game.new("fighter")
    movement = "system.attributes.movement" + ".speeds" * (setup.system == "dnd5e-6")
    walk = "@attributes.movement.speed"
    game.gm.update_actor(fighter, {movement: {"climb": f"{walk} + 10", "swim": walk}})
    game.gm.update_actor(fighter, {"system.attributes.exhaustion": 2})
    game.add_effect(fighter, f"{movement}.swim", "downgrade", 20)
    use_rules(game.gm, "levels")

    for level, factor in [(0, 1), (3, 0.5)]:
        game.set(fighter, "levels", level)
        prepared = game.gm.run("return actor(who).system.attributes.movement", who=fighter)
        speeds = prepared | prepared.get("speeds", {})
        rested = {"walk": 30 - 10, "speed": 30 - 10, "climb": 40 - 10, "max": 40 - 10, "swim": 20 - 10}
        assert {mode: speeds[mode] for mode in rested} == {mode: feet * factor for mode, feet in rested.items()}
        strength = game.gm.run("return actor(who).system.abilities.str.value", who=fighter)
        assert speeds.get("jump") == (None if setup.system == "dnd5e-5.2" else strength / 2)


class Spell:
    """A cleric's, with an effect on an ally and a summoned token."""

    def __init__(self, game):
        self.gm, self.cleric, ally, summoned = game.gm, game.new("cleric"), game.new("goblin"), game.new("wolf")
        game.player.cast(self.cleric, "Spirit Guardians")
        script = """
            const [effect] = actor(cleric).concentration.effects;
            const flags = { dnd5e: { dependentOn: effect.uuid } };
            const [blessed] = await actor(ally).createEmbeddedDocuments("ActiveEffect", [{ name: "Blessed", flags }]);
            const token = await actor(summoned).getDependentTokens()[0].update({ flags });
            return [effect.uuid, blessed.uuid, token.uuid];
        """
        self.uuids = self.gm.run(script, cleric=self.cleric, ally=ally, summoned=summoned)

    def parts_left(self):
        settle(self.gm)
        return self.gm.run("return uuids.filter((uuid) => fromUuidSync(uuid)).length", uuids=self.uuids)

    def strain(self, amount):
        return send(self.gm, "strain", actor=self.cleric, rule="points", amount=amount)["id"]


@pytest.mark.parametrize("undone", [0, 1], ids=["an-earlier-strain", "the-last-straw"])
def test_undoing_a_faint_brings_the_spell_back_and_redoing_ends_it(game, undone):
    spell = Spell(game)
    strains = [spell.strain(50), spell.strain(50)]
    assert spell.parts_left() == 0
    game.gm.reload()
    wait_for_link(game.gm, "driving")

    undo = send(game.gm, "undo", event=strains[undone])
    assert spell.parts_left() == 3
    assert "concentrating" in game.gm.actor(spell.cleric).statuses
    assert [text for text in game.gm.notifications() if "Spirit Guardians, Blessed" in text]
    redo = send(game.gm, "undo", event=undo["id"])
    assert spell.parts_left() == 0
    send(game.gm, "undo", event=redo["id"])
    assert spell.parts_left() == 3


@one_version
def test_a_faint_that_is_undone_in_a_pause_gives_the_spell_back_when_play_resumes(game):
    spell = Spell(game)
    faint = spell.strain(100)
    set_mode(game.gm, "paused")
    send(game.gm, "undo", event=faint)
    game.gm.reload()
    wait_for_link(game.gm, "driving")
    assert spell.parts_left() == 0

    set_mode(game.gm, "on")
    assert spell.parts_left() == 3


@one_version
def test_a_faint_that_is_undone_before_it_is_written_costs_no_spell(game):
    spell = Spell(game)
    cut_link(game.gm)
    post(game.gm, "strain", spell.cleric, rule="points", amount=100, id="faint")
    game.gm.run("game.modules.get('winded').api.send({ type: 'undo', event: 'faint' })")
    post(game.gm, "strain", spell.cleric, rule="points", amount=1)
    mend_link(game.gm)
    assert spell.parts_left() == 3


@one_version
def test_an_undo_whose_reply_is_lost_in_a_reload_gives_the_spell_back(game):
    spell = Spell(game)
    faint = spell.strain(100)
    saved(game.gm)
    game.gm.wire(deaf=True)
    game.gm.run("game.modules.get('winded').api.send({ type: 'undo', event })", event=faint)
    game.gm.wait_for(lambda: faint in [undo["event"] for undo in recorded(game.table, "undo")])
    cut_link(game.gm)
    game.gm.reload()
    mend_link(game.gm)
    assert spell.parts_left() == 3


@one_version
def test_a_second_faint_whose_reply_is_lost_can_be_undone_too(game):
    spell = Spell(game)
    send(game.gm, "undo", event=spell.strain(100))
    assert spell.parts_left() == 3
    game.gm.wire(deaf=True)
    faint = {"type": "strain", "actor": spell.cleric, "rule": "points", "amount": 101}
    game.gm.run("game.modules.get('winded').api.send(faint)", faint=faint)
    lost = game.gm.wait_for(lambda: [each for each in recorded(game.table, "strain") if each["amount"] == 101])
    cut_link(game.gm)
    mend_link(game.gm)
    assert spell.parts_left() == 0

    send(game.gm, "undo", event=lost[0]["id"])
    assert spell.parts_left() == 3


@one_version
def test_an_undo_that_is_heard_of_again_after_a_reload_gives_no_spell_back(game):
    spell = Spell(game)
    faint = spell.strain(100)
    saved(game.gm)
    never_save(game.gm)
    undo = send(game.gm, "undo", event=faint)
    send(game.gm, "undo", event=undo["id"])
    game.set(spell.cleric, "points", 0)
    game.gm.reload()
    mend_link(game.gm)
    assert spell.parts_left() == 0


@one_version
def test_overruling_a_faint_brings_the_spell_back(game):
    spell = Spell(game)
    game.set(spell.cleric, "points", 99)
    result = send(game.gm, "cast", actor=spell.cleric, level=3, continuing=True)
    ruling = {"actor": spell.cleric, "overrules": result["id"], "ruling": "continuing"}
    for continues, left in [(False, 0), (True, 3)]:
        send(game.gm, "overrule", **ruling, result=continues)
        assert spell.parts_left() == left


@pytest.mark.parametrize("undone", [0, 1], ids=["an-earlier-strain", "the-last-straw"])
@one_version
def test_an_undo_that_leaves_the_caster_helpless_in_another_way_brings_no_spell_back(game, undone):
    use_rules(game.gm, "levels")
    spell = Spell(game)
    # Level 5 is unconscious, and 4 incapacitated.
    strains = [send(game.gm, "strain", actor=spell.cleric, rule="levels", amount=n)["id"] for n in (1, 4)]
    if undone:
        strains.append(send(game.gm, "set", actor=spell.cleric, rule="levels", value=4)["id"])
    game.set(spell.cleric, "levels", 0)
    send(game.gm, "undo", event=strains[undone])
    assert spell.parts_left() == 0

    send(game.gm, "undo", event=strains[-1])
    assert spell.parts_left() == 3


@one_version
def test_an_undo_that_shortens_a_faint_which_was_written_late_brings_no_spell_back(game):
    spell = Spell(game)
    set_mode(game.gm, "paused")
    slight, faint, *_ = (spell.strain(amount) for amount in (10, 100, -5, -1))
    set_mode(game.gm, "on")
    assert spell.parts_left() == 0
    send(game.gm, "undo", event=slight)
    assert spell.parts_left() == 0

    send(game.gm, "undo", event=faint)
    assert spell.parts_left() == 3


@one_version
def test_a_spell_does_not_come_back_beside_a_later_one(game):
    spell = Spell(game)
    faint = spell.strain(100)
    game.set(spell.cleric, "points", 0)
    game.player.cast(spell.cleric, "Spirit Guardians")
    send(game.gm, "undo", event=faint)
    assert spell.parts_left() == 0


def test_concentration_ends_for_one_who_faints_or_is_incapacitated(game):
    cleric = game.new("cleric")
    use_rules(game.gm, "points", "levels")
    for rule, still_up, down in [("points", 50, 100), ("levels", 3, 4)]:
        game.player.cast(cleric, "Spirit Guardians")
        game.set(cleric, rule, still_up)
        assert "concentrating" in game.gm.actor(cleric).statuses
        game.set(cleric, rule, down)
        assert "concentrating" not in game.gm.actor(cleric).statuses
        game.set(cleric, rule, 0)
    assert not [message for message in game.gm.chat() if message.text == "End concentration?"]


@one_version
def test_the_gms_prone_is_never_refused_even_if_dnd5e_added_none_for_fainting(game):
    fighter = game.new("fighter")
    game.gm.run("CONFIG.ActiveEffect.documentClass.prototype.createRiderConditions = () => {}")
    game.set(fighter, "points", 100)
    game.set(fighter, "points", 0)
    game.gm.toggle_status(fighter, "prone", True)
    statuses = game.gm.actor(fighter).statuses
    game.gm.reload()
    wait_for_link(game.gm, "driving")
    assert statuses == ["prone"]


def test_speed_is_taken_off_in_the_actors_units(game):
    ogre = game.new("ogre")
    game.gm.update_actor(ogre, {"system.attributes.movement.units": "m"})
    game.slow(ogre, -10, 1)
    assert game.gm.actor(ogre).speed == 40 - 3


@one_version
def test_temporary_hit_points_go_first(game):
    fighter = game.new("fighter")
    game.gm.update_actor(fighter, {"system.attributes.hp.temp": 2})
    send(game.gm, "strain", actor=fighter, rule="points", amount=350)  # 3 damage
    game.gm.expect(fighter, temp_hp=0, hp=48)


def test_exhaustion_is_left_alone(game):
    fighter = game.new("fighter")
    game.gm.update_actor(fighter, {"system.attributes.exhaustion": 2})
    game.gm.toggle_status(fighter, "exhaustion", True)
    stored = game.stored(fighter)
    use_rules(game.gm, "points", "levels", "tiredness")

    for rule, value in [("levels", 3), ("tiredness", 6), ("levels", 0), ("tiredness", 0)]:
        game.set(fighter, rule, value)
        assert game.stored(fighter)["system"] == stored["system"]
    assert game.stored(fighter) == stored


def test_waking_ends_only_the_prone_that_came_with_fainting(game):
    standing, lying = game.new("fighter"), game.new("goblin")
    game.gm.toggle_status(lying, "prone", True)
    for uuid in (standing, lying):
        game.set(uuid, "points", 100)
        assert {"unconscious", "incapacitated", "prone"} <= set(game.gm.actor(uuid).statuses)
        game.set(uuid, "points", 0)
    assert [game.gm.actor(uuid).statuses for uuid in (standing, lying)] == [[], ["prone"]]

    game.gm.toggle_status(standing, "prone", True)
    assert game.gm.actor(standing).statuses == ["prone"]


def test_the_save_is_read_as_the_sheet_would_roll_it_but_for_our_penalty(game, setup):
    fighter = game.new("fighter")
    athletics = game.sheet(fighter)["athletics"]
    key = "rolls.ability.save.bonus" if setup.system == "dnd5e-6" else "bonuses.abilities.save"
    game.add_effect(fighter, f"system.{key}", "add", "1d4 + 1")
    use_rules(game.gm, "tiredness")
    game.set(fighter, "tiredness", 6)
    sheet = game.sheet(fighter)
    assert (sheet["con_save"], sheet["con_save_dice"]) == (3 + 3 + 1, {"extra": [4]})

    game.gm.update_actor(fighter, {"system.attributes.exhaustion": 3})
    game.gm.wait_for(lambda: game.sheet(fighter)["con_save"] == 7 - 6)
    assert game.sheet(fighter)["athletics"] == athletics - 6

    game.gm.run("await game.settings.set('dnd5e', 'rulesVersion', 'legacy')")
    game.gm.update_actor(fighter, {"flags.dnd5e.halflingLucky": True})
    sheet = game.sheet(fighter)
    game.gm.run("await game.settings.set('dnd5e', 'rulesVersion', 'modern')")
    assert (sheet["con_save"], sheet["con_save_dice"]) == (7, {"extra": [4], "mode": "disadvantage", "lucky": True})


@one_version
def test_the_save_has_the_bonuses_and_the_advantage_that_rules_give_it(game):
    fighter = game.new("fighter")
    only = {ability: f'{{"k": "roll.ability", "v": "{ability}"}}' for ability in ("con", "dex")}
    changes = [
        {"key": "d20", "type": "dnd5e.bonus", "value": "1d4 + 1"},
        {"key": "save", "type": "dnd5e.advantage", "value": "1", "conditions": only["con"]},
        {"key": "save", "type": "dnd5e.advantage", "value": "-1", "conditions": only["dex"]},
    ]
    effect = {"name": "Blessed", "system": {"changes": changes}}
    game.gm.run("await actor(who).createEmbeddedDocuments('ActiveEffect', [effect])", who=fighter, effect=effect)
    sheet = game.sheet(fighter)
    assert (sheet["con_save"], sheet["con_save_dice"]) == (3 + 3 + 1, {"extra": [4], "mode": "advantage"})


def test_the_facts_that_exhaustion_needs(game):
    fighter, facts = game.new("fighter"), ("con_mod", "resists", "edition", "slow_rests", "con_save_dice")
    assert [game.sheet(fighter).get(fact) for fact in facts] == [3, None, 2024, None, None]
    changes = {"traits.di.value": ["cold", "poison"], "abilities.con.save.roll.mode": 1, "attributes.exhaustion": 3}
    game.gm.update_actor(fighter, {f"system.{path}": value for path, value in changes.items()})
    game.gm.wait_for(lambda: game.sheet(fighter)["con_save"] == 0)
    for key, value in [("rulesVersion", "legacy"), ("restVariant", "gritty")]:
        game.gm.set_setting(key, value, "dnd5e")
    game.gm.update_actor(fighter, {"system.traits.dr.value": ["fire"]})
    sheet = game.sheet(fighter)
    for key, value in [("rulesVersion", "modern"), ("restVariant", "normal")]:
        game.gm.set_setting(key, value, "dnd5e")
    assert [sheet.get(fact) for fact in facts] == [3, ["cold", "fire"], 2014, True, {"mode": "both"}]


def test_immunity_conjurations_and_the_spells_of_a_stat_block(game):
    ogre = game.new("ogre")
    add_casting = """
        const { activity, spell } = await import("/dnd5e/party.mjs");
        const activities = activity("cast", undefined, { spell: { level } });
        const [item] = await actor(who).createEmbeddedDocuments("Item", [{ name: type, type, system: { activities } }]);
        const flags = { dnd5e: { cachedFor: `.Item.${item.id}.Activity.${Object.keys(activities)[0]}` } };
        await actor(who).createEmbeddedDocuments("Item", [{ ...spell("Fireball", 3, "evo", activity("save")), flags }]);
    """
    game.gm.run(add_casting, who=ogre, type="equipment", level=7)
    game.expect_profile(ogre, magic=0, immune=False, encumbrance=3)
    game.gm.run(add_casting, who=ogre, type="feat", level=4)
    game.add_effect(ogre, "system.traits.ci.value", "add", "exhaustion")
    game.expect_profile(ogre, magic=4 + 2, immune=True, encumbrance=0)
    game.gm.update_actor(ogre, {"system.abilities.con.value": 0})
    game.expect_profile(ogre, exempt=True)


@one_version
def test_undead_have_no_encumbrance_and_groups_are_exempt(game):
    game.expect_profile(game.new("skeleton"), encumbrance=0, immune=True, exempt=False)
    for kind in ("group", "faction"):
        group = game.gm.run("return (await Actor.create({ name: 'Party', type })).uuid", type=kind)
        assert game.sheet(group) == {"kind": "group"}


@one_version
def test_age_counts_for_humans_alone(game):
    game.expect_profile(game.new("fighter"), age=41)
    game.expect_profile(game.new("cleric"), age=None)


@needs_srd
@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        # Chain mail and a shield. CON +2, proficient; WIS +1, DEX +2, Athletics +5, Medicine +1. 140.7 of 240 lb.
        ("hero-fighter-randal", {"armor": 3, "magic": 0, "con_save": 4, "stamina": 8, "trance": 4, "massage": 4.5}),
        # Spells of level 1. CON +2, WIS +1, DEX +1, Athletics -1, Medicine +3. 78.8 of 120 lb.
        ("hero-wizard-zanna", {"armor": 0, "magic": 3, "con_save": 2, "stamina": 5, "trance": 4, "massage": 5}),
        # Leather and a shield. WIS -1, DEX +2, Athletics -1, Medicine -1.
        ("monster-goblin", {"armor": 1, "magic": 0, "con_save": 0, "stamina": 4, "trance": 2, "massage": 3.5}),
        # Spells of level 5. WIS +1, DEX +2, Athletics -1, Medicine +1.
        ("monster-mage", {"armor": 0, "magic": 7, "con_save": 0, "stamina": 5, "trance": 4, "massage": 4.5}),
    ],
    ids=["Randal", "Zanna", "Goblin", "Mage"],
)
@one_version
def test_the_profiles_of_dnd5es_own_actors(game, name, wanted):
    uuid = game.gm.add_actor(srd(name))
    game.expect_profile(uuid, **wanted, encumbrance=3, age=None, load="none", exempt=False, down=False)


@needs_srd
def test_dnd5es_own_items(game):
    zanna = game.gm.add_actor(srd("hero-wizard-zanna"), owner="alice")
    for name in ("spell-fireball", "spell-vampiric-touch", "weapon-longsword"):
        game.gm.add_item(zanna, srd(name))
    for spell in ("Fire Bolt", "Fireball", "Vampiric Touch"):
        game.player.cast(zanna, spell)
    game.player.roll_damage(zanna, "Vampiric Touch", 9)
    game.player.attack(zanna, "Longsword")

    game.expect_deeds(
        zanna,
        *[cast(0), attack(spell=True, ranged=True), cast(3, path="evo"), cast(3, path="nec"), attack(spell=True)],
        *[{"type": "drain", "damage": 9}, attack(spell=False, ranged=False)],
    )
