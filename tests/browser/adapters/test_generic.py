"""Systems with no adapter of their own."""

from tests.browser.adapters.game import attack
from tests.browser.adapters.setups import setups_of
from tests.browser.teaching import D20_IS_MELEE, teach
from tests.browser.winded import send, settle, use_rules, wait_for_link

SETUPS = setups_of("homemade")


def test_no_roll_is_an_attack_until_it_is_taught_and_initiative_never_is(game):
    fighter = game.new("fighter")
    game.configure(lessons=[])
    game.gm.begin_combat(fighter)
    game.player.attack(fighter)
    game.expect_deeds(fighter)

    game.configure(lessons=D20_IS_MELEE)
    game.player.do("rollInitiative", fighter)
    game.player.do("say", fighter, "Have at you!")
    game.player.roll_damage(fighter, None, None)
    game.player.attack(fighter)
    game.expect_deeds(fighter, attack())


def test_a_house_rule_replaces_what_the_click_on_a_taught_rest_has_restored(game):
    fighter, path = game.new("fighter"), "system.attributes.fatigue.value"
    game.gm.update_actor(fighter, {path: 6})
    track = {"label": "Fatigue", "maximum": 6, "number": path}
    relief = {"kind": "when", "happens": "long_rest", "rule": "own_fatigue", "amount": -2}
    send(game.gm, "options", rules=["own_fatigue"], options={"own_fatigue": track}, rows=[relief])
    game.player.update_actor(fighter, {path: 5})
    game.player.run("document.body.click()")
    game.player.update_actor(fighter, {path: 4})
    game.player.do("say", fighter, "Sleeps until dawn.")
    teach(game.gm, "Long rest (8 hours)")

    game.gm.wait_for(lambda: game.gm.run(f"return actor(who).{path}", who=fighter) == 5 - 2)
    send(game.gm, "options", rules=["points"], rows=[])


def test_paths_may_be_several_and_short_and_are_never_penalized_twice(game):
    fighter = game.new("fighter")
    game.configure(
        attackPath="attributes.attack.value, system.attributes.attack.value",
        rollsPath="attributes.save.value,attributes.attack.value",
    )
    use_rules(game.gm, "tiredness")
    game.set(fighter, "tiredness", 5)
    game.gm.expect(fighter, attack=4 - 2, save=2 - 2)


def test_a_path_that_holds_text_is_left_alone(game):
    fighter = game.new("fighter")
    game.gm.update_actor(fighter, {"system.attributes.attack.value": "2d6"})
    game.set(fighter, "points", 20)
    game.gm.expect(fighter, attack="2d6", ac=12 - 2)


def test_speed_is_taken_off_in_the_worlds_unit(game):
    for unit, speed in [("meters", 27), ("squares", 28), ("feet", 20)]:
        fighter = game.new("fighter")
        game.configure(speedUnit=unit)
        game.slow(fighter, -10, 1)
        assert game.gm.actor(fighter).speed == speed


def test_damage_with_no_hit_point_path_is_told_to_the_gm_once(game):
    ogre = game.new("ogre")
    game.configure(hpPath="")
    send(game.gm, "strain", actor=ogre, rule="points", amount=350)
    game.set(ogre, "points", 0)

    assert sum("Ogre takes 3 damage" in text for text in game.gm.notifications()) == 1
    assert game.gm.actor(ogre).hp == 59


def test_the_gm_is_warned_of_a_mistyped_path(game):
    game.configure(defensePath="system.attributes.defence.value")
    game.gm.reload()
    wait_for_link(game.gm, "driving")
    settle(game.gm)

    assert [text for text in game.gm.notifications() if "no actor has a number" in text] == [
        "Winded: no actor has a number at system.attributes.defence.value, and no effect uses it. "
        'Check the setting "Defense: data paths".'
    ]
