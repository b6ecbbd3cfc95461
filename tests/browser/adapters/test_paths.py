"""A typed data path is judged by trying it."""

from tests.browser.adapters.setups import DATA_PATHS, Setup
from tests.browser.adapters.test_check import check, failures
from tests.browser.winded import settle, wait_for_link

ATTACK = "system.roll.attack.bonus.all"
SETUPS = [Setup(generation, "quirky", settings=DATA_PATHS | {"attackPath": ATTACK}) for generation in (13, 14)]


def warnings_on_loading(game):
    game.gm.reload()
    wait_for_link(game.gm, "driving")
    settle(game.gm)
    return [text for text in game.gm.notifications() if "Check the setting" in text]


def test_a_key_that_only_effects_have_takes_the_penalty_and_a_recomputed_number_is_named(game):
    fighter = game.new("fighter")
    for points, attack in [(20, -1), (45, -2), (0, 0)]:
        game.set(fighter, "points", points)
        game.player.expect(fighter, attack=attack)
    # Nothing yet tells it from a slip of the pen.
    assert [ATTACK in text for text in warnings_on_loading(game)] == [True]

    game.add_effect(game.new("rogue"), ATTACK, "add", 1)
    assert warnings_on_loading(game) == []
    assert failures(check(game)) == set()

    game.configure(defensePath="currentdodge")
    [warning] = warnings_on_loading(game)
    assert "works out system.currentdodge anew" in warning
    assert failures(check(game)) == {"Defense penalty: system.currentdodge stayed at 9"}
