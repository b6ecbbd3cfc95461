"""What every adapter does, whatever its game system."""

import pytest

from tests.browser.adapters import setups
from tests.browser.adapters.game import attack
from tests.browser.adapters.setups import one_version
from tests.browser.winded import recorded, send, settle, use_rules, wait_for_link

SETUPS = setups.SETUPS


def numbers(actor):
    return {key: getattr(actor, key) for key in ("ac", "attack", "save", "speed", "hp")}


def test_the_bridge_takes_the_sheet_and_our_penalties_do_not_change_it(game):
    hero = game.new("fighter")
    rested = game.sheet(hero)
    use_rules(game.gm, "points", "levels", "tiredness")

    for rule, value in [("points", 45), ("levels", 2), ("tiredness", 6), ("levels", 6)]:
        game.set(hero, rule, value)
        assert game.sheet(hero) == rested

    reports = [event["sheet"] for event in recorded(game.table, "actor") if event["actor"] == hero]
    assert len(reports) == 1
    # The module adds who plays the actor, what it has on, and the numbers on its sheet.
    assert reports[0].pop("player")
    reports[0].pop("equipped", None)
    assert not any(number["value"] for number in reports[0].pop("numbers", {}).values())
    assert {key: value for key, value in rested.items() if key in reports[0]} == pytest.approx(reports[0], abs=0.01)


@one_version
def test_the_adapter_says_when_the_actor_is_down(game):
    monster = game.new("goblin")
    assert not game.is_down(monster)
    game.gm.hurt(monster, 12)
    assert game.is_down(monster)


def test_a_players_attack_is_one_event(game):
    hero, monster = game.new("fighter"), game.new("goblin")
    game.gm.begin_combat(hero, monster)
    game.player.attack(hero, target=monster)
    game.expect_deeds(hero, attack(ranged=False, spell=False))


@pytest.mark.parametrize("who", ["fighter", "ogre"])
def test_each_modifier_comes_with_an_icon_and_leaves_no_trace(game, who):
    uuid = game.new(who)
    use_rules(game.gm, "points", "levels", "tiredness")
    rested, stored = game.gm.actor(uuid), game.stored(uuid)

    for rule, value, changes in [
        ("points", 45, {"ac": -4, "attack": -2}),
        ("points", 10, {"ac": -1}),
        ("points", 0, {}),
        ("levels", 2, {"attack": -2, "speed": -10}),
        ("levels", 0, {}),
        ("tiredness", 4, {"attack": -1, "save": -1}),  # -1.5, rounded toward zero
        ("points", 20, {"ac": -2, "attack": -2, "save": -1}),
        ("points", 0, {"attack": -1, "save": -1}),
        ("tiredness", 0, {}),
    ]:
        game.set(uuid, rule, value)
        seen = game.player.actor(uuid)
        assert numbers(seen) == {key: base + changes.get(key, 0) for key, base in numbers(rested).items()}
        assert len(seen.icons) == bool(changes)

    assert game.stored(uuid) == stored


def test_a_speed_factor_applies_after_a_speed_penalty(game):
    hero = game.new("fighter")
    rested = game.gm.actor(hero).speed
    game.slow(hero, -5, 0.5)
    assert game.gm.actor(hero).speed == (rested - 5) / 2


def test_no_speed_falls_below_the_systems_least(game, setup):
    hero = game.new("fighter")
    game.slow(hero, -100, 1)
    assert game.gm.actor(hero).speed == setup.slowest


def test_each_status_comes_and_leaves_no_trace(game, setup):
    hero = game.new("fighter")
    use_rules(game.gm, "points", "levels")
    rested, stored = game.gm.actor(hero), game.stored(hero)

    game.set(hero, "points", 50)
    assert game.player.actor(hero).icons == ["Exposed"]
    game.set(hero, "points", 0)
    for level, status in [(4, setup.incapacitated), (5, "unconscious"), (6, "dead")]:
        game.set(hero, "levels", level)
        seen = game.player.actor(hero)
        assert seen.speed == setup.slowest
        assert seen.icons
        assert status in seen.statuses
        assert ("dead" in seen.statuses) == (level == 6)

    game.set(hero, "levels", 0)
    game.player.expect(hero, statuses=[], icons=[], **numbers(rested))
    assert game.stored(hero) == stored


@pytest.mark.parametrize("ours_first", [False, True], ids=["theirs first", "ours first"])
@one_version
def test_a_status_with_another_cause_stays(game, ours_first):
    hero = game.new("fighter")
    game.set(hero, "points", 100 if ours_first else 0)
    game.gm.do("addCondition", hero, "unconscious")
    game.set(hero, "points", 100)
    game.set(hero, "points", 0)

    seen = game.player.actor(hero)
    assert "unconscious" in seen.statuses
    assert not [effect for effect in seen.effects if "winded" in effect["flags"]]


@one_version
def test_damage_is_taken_once(game):
    hero, monster = game.new("fighter"), game.new("goblin")
    for uuid in (hero, monster):
        send(game.gm, "strain", actor=uuid, rule="points", amount=350)  # 150 past 200: 3 damage
    game.gm.hurt(hero, -1)
    game.gm.reload()
    wait_for_link(game.gm, "driving")
    settle(game.gm)
    game.set(hero, "points", 0)

    assert [game.player.actor(uuid).hp for uuid in (hero, monster)] == [49 - 3 + 1, 12 - 3]


@one_version
def test_a_tired_hero_is_the_same_after_a_reload(game):
    hero = game.new("fighter")
    rested = game.player.actor(hero)
    use_rules(game.gm, "levels")
    game.set(hero, "levels", 3)
    tired = game.player.actor(hero)
    assert tired.speed <= rested.speed / 2

    game.player.reload()
    assert game.player.actor(hero) == tired


@pytest.mark.parametrize("who", ["fighter", "ogre"])
@one_version
def test_an_effect_that_is_deleted_comes_back_at_once(game, who):
    who = game.new(who)
    game.set(who, "points", 100)
    fainted = game.player.actor(who)
    script = (
        "for (const each of [...actor(who).effects, ...actor(who).items]) if (each.flags.winded) await each.delete()"
    )
    game.player.run(script, who=who)
    settle(game.gm)
    game.player.expect(who, statuses=fainted.statuses, **numbers(fainted))
