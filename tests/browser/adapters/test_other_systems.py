"""Systems whose sheets and statuses are unlike the d20 games'."""

from tests.browser.adapters.setups import Setup
from tests.browser.adapters.test_check import check, failures
from tests.browser.adapters.test_paths import warnings_on_loading
from tests.browser.winded import expect_condition, join_gm, send, use_rules

ATTACK = "system.stats.globalMods.attack"
PATHS = {"hpPath": "wounds.value", "attackPath": ATTACK, "rollsPath": "stats.globalMods.vigor"}
SETUPS = [Setup(13, "swade", settings=PATHS)]


def test_damage_adds_to_wounds_and_an_undo_takes_them_off(game):
    fighter = game.new("fighter")
    game.gm.update_actor(fighter, {"system.wounds.value": 1})
    assert not game.is_down(fighter)

    send(game.gm, "strain", id="first", actor=fighter, rule="points", amount=300)  # 2 damage
    assert (game.gm.actor(fighter).hp, game.is_down(fighter)) == (3, False)
    send(game.gm, "strain", id="second", actor=fighter, rule="points", amount=300)  # Only a fourth wound is left.
    assert (game.gm.actor(fighter).hp, game.is_down(fighter)) == (4, True)

    for event, wounds in [("second", 3), ("first", 1)]:
        send(game.gm, "undo", event=event)
        assert game.gm.actor(fighter).hp == wounds


def test_an_unhurt_extra_is_not_down(game):
    assert not game.is_down(game.new("goblin"))


def test_a_list_of_modifiers_takes_the_penalty(game):
    fighter = game.new("fighter")
    game.add_effect(fighter, ATTACK, "add", "1d4")
    game.add_effect(fighter, ATTACK, "add", 1)
    use_rules(game.gm, "tiredness")
    for tiredness, penalty in [(5, -2), (0, 0)]:
        game.set(fighter, "tiredness", tiredness)
        game.player.expect(fighter, attack=1 + penalty, save=penalty)

    assert warnings_on_loading(game) == []
    assert failures(check(game)) == set()


def test_the_gm_is_warned_of_wounds_that_are_read_as_hit_points(game):
    game.configure(hpCounts="down")
    warnings = warnings_on_loading(game)
    game.configure(hpCounts="up")
    assert ["seems to count up" in text for text in warnings] == [True]


def test_a_faint_shows_as_the_nearest_status(game, open_table):
    gurps = join_gm(open_table(13, "gurps"))
    for gm, hero, nearest in [(game.gm, game.new("fighter"), "incapacitated"), (gurps, "fighter", "disabled")]:
        use_rules(gm, "levels")
        for level, statuses in [(4, [nearest, "winded"]), (5, [nearest, "winded"]), (0, [])]:
            send(gm, "set", actor=hero, rule="levels", value=level)
            assert gm.actor(hero).statuses == statuses
            assert gm.actor(hero).icons.count(nearest) == bool(level)


def test_a_track_can_be_wfrps_stacking_fatigued(open_table):
    gm = join_gm(open_table(13, "wfrp-conditions"))
    use_rules(gm, "own_fatigue", own_fatigue={"label": "Fatigue", "number": "fatigued"})
    gm.do("addCondition", "fighter", "fatigued")
    expect_condition(gm, "fighter", own_fatigue=1)
    for amount, stacks in ((2, [3]), (-1, [2]), (-5, [])):
        send(gm, "strain", actor="fighter", rule="own_fatigue", amount=amount)
        assert gm.run("return actor('fighter').effects.map((effect) => effect.conditionValue)") == stacks
        expect_condition(gm, "fighter", own_fatigue=sum(stacks))
