"""A house rule gives a level of dnd5e's exhaustion, and takes it back."""

import pytest

from tests.browser.adapters.setups import setups_of
from tests.browser.winded import send, settle

SETUPS = setups_of("dnd5e-5.3", "dnd5e-6")

FROM_LEVEL_1 = {"kind": "stage", "rule": "levels", "at": 1, "condition": "exhaustion"}


@pytest.fixture
def game(game):
    send(game.gm, "options", rules=["levels"], rows=[FROM_LEVEL_1])
    return game


def expect_exhaustion(game, who, level):
    game.gm.wait_for(lambda: game.gm.run("return actor(who).system.attributes.exhaustion", who=who) == level)
    settle(game.gm)


@pytest.mark.parametrize("who", ["fighter", "ogre"])
def test_a_level_is_given_and_taken_back_whatever_number_is_stored(game, setup, who):
    """In dnd5e 6 the token HUD moves the effect's level, and leaves the stored number behind."""
    who = game.new(who)

    def click(levels, to):
        if setup.system == "dnd5e-6":
            game.gm.do("clickStatus", who, "exhaustion", levels)
        else:
            game.gm.update_actor(who, {"system.attributes.exhaustion": to})
        expect_exhaustion(game, who, to)

    game.gm.update_actor(who, {"system.attributes.exhaustion": 2})
    expect_exhaustion(game, who, 2)
    click(-1, to=1)
    game.set(who, "levels", 1)
    expect_exhaustion(game, who, 2)

    click(+1, to=3)
    game.set(who, "levels", 0)
    expect_exhaustion(game, who, 2)


def test_a_level_is_taken_back_even_if_the_system_had_yet_to_show_it(game):
    fighter = game.new("fighter")
    game.gm.run("""
        const { prototype } = CONFIG.ActiveEffect.documentClass;
        const { _preCreate } = prototype;
        const { promise, resolve } = Promise.withResolvers();
        prototype._preCreate = async function () {
            if (this.statuses.has("exhaustion")) await promise;
            return _preCreate.call(this);
        };
        globalThis.release = () => new Promise((shown) => {
            Hooks.once("createActiveEffect", () => shown());
            prototype._preCreate = _preCreate;
            resolve();
        });
    """)
    game.set(fighter, "levels", 1)
    game.set(fighter, "levels", 0)
    game.gm.run("await release()")
    expect_exhaustion(game, fighter, 0)
