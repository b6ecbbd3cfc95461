"""dnd5e's cards that mean something only with the cards or the choices before them."""

from playwright.sync_api import expect

from tests.browser.adapters.game import attack, cast
from tests.browser.adapters.setups import one_version, setups_of
from tests.browser.winded import settle

SETUPS = setups_of("dnd5e")

TOUCH = "Vampiric Touch"
HIT, MISS = 19, 2


def drain(damage):
    return {"type": "drain", "damage": damage}


def test_damage_on_its_own_card_drains_only_after_a_hit(game):
    wizard, ogre = game.new("wizard"), game.new("ogre")
    game.player.cast(wizard, TOUCH, target=ogre, d20=MISS)
    game.player.roll_damage(wizard, TOUCH, 5)
    game.player.do("attackAgain", wizard, TOUCH, {"d20": HIT})
    game.player.roll_damage(wizard, TOUCH, 6)
    game.player.do("attackAgain", wizard, TOUCH, {"d20": MISS})
    game.player.target()
    game.player.roll_damage(wizard, TOUCH, 7)
    game.player.do("attackAgain", wizard, TOUCH, {"d20": 1})
    game.player.roll_damage(wizard, TOUCH, 8)

    game.expect_deeds(wizard, cast(3), attack(), attack(hit=True), drain(6), attack(), attack())


def test_damage_after_several_attacks_goes_by_any_that_hit_its_target(game):
    wizard, ogre, goblin = game.new("wizard"), game.new("ogre"), game.new("goblin")
    game.player.cast(wizard, TOUCH, target=ogre, d20=HIT)
    for target in (ogre, goblin):
        game.player.target(target)
        game.player.do("attackAgain", wizard, TOUCH, {"d20": MISS})
    for target, damage in [(goblin, 5), (ogre, 6)]:
        game.player.target(target)
        game.player.roll_damage(wizard, TOUCH, damage)

    game.expect_deeds(wizard, cast(3), attack(hit=True), attack(), attack(), drain(6))


def test_damage_on_its_own_card_is_judged_by_an_attack_on_the_usage_card(game):
    wizard, ogre = game.new("wizard"), game.new("ogre")
    game.player.target(ogre)
    script = """
        const { rollOn } = await import("/standin/midi-qol.mjs");
        const { use } = await import("/dnd5e/use.mjs");
        await rollOn(await use(actor(who).items.getName(name), { roll: false }), { d20 });
    """
    for d20, damage in [(MISS, 5), (HIT, 6)]:
        game.player.run(script, who=wizard, name=TOUCH, d20=d20)
        game.player.roll_damage(wizard, TOUCH, damage)

    game.expect_deeds(wizard, cast(3), attack(), cast(3), attack(hit=True), drain(6))


@one_version
def test_under_rsreforged_6_a_miss_drains_nothing_and_deleting_a_roll_offers_its_undo(game):
    wizard, ogre = game.new("wizard"), game.new("ogre")
    game.player.target(ogre)
    script = "await (await import('/standin/ready-set-roll.mjs')).strikeUnderRSReforged6(actor(who), name, strike)"
    for d20, damage in [(MISS, 5), (HIT, 6)]:
        game.player.run(script, who=wizard, name=TOUCH, strike={"d20": d20, "damage": damage})
    game.expect_deeds(wizard, cast(3), attack(), cast(3), attack(hit=True), drain(6))

    game.player.run("await game.messages.contents.findLast(({ type }) => type === 'damage').delete()")
    game.gm.wait_for(lambda: any("was deleted" in text for text in game.gm.notifications()))


def open_dialog(game, who, spell):
    script = """
        const { ActivityUsageDialog } = await import("/dnd5e/usage-dialog.mjs");
        const { use } = await import("/dnd5e/use.mjs");
        const item = actor(who).items.getName(spell);
        globalThis.using = use(item, { dialog: new ActivityUsageDialog(item.system.activities.contents[0]) });
    """
    game.gm.run(script, who=who, spell=spell)
    return game.gm.page.locator(".activity-usage")


def close_dialog(game, dialog, button):
    dialog.get_by_role("button", name=button).click()
    game.gm.run("await using")
    settle(game.gm)


def test_beginning_to_concentrate_is_a_cast_and_the_dialog_prices_only_a_cast(game):
    wizard = game.new("wizard")
    for _ in range(2):  # Both slots of level 3, each at 30 / 3 + 3.
        game.player.cast(wizard, TOUCH)

    dialog = open_dialog(game, wizard, TOUCH)
    expect(dialog.locator(".winded-price")).to_contain_text("+13, to 39")
    close_dialog(game, dialog, "Cast Spell")
    assert game.points(wizard) == 39

    dialog = open_dialog(game, wizard, TOUCH)
    expect(dialog.locator(".winded-price")).to_contain_text("+13, to 52")
    dialog.get_by_label("Begin concentrating").uncheck()
    expect(dialog.locator(".winded-price")).to_have_count(0)
    close_dialog(game, dialog, "Cast Spell")
    assert game.points(wizard) == 39


@one_version
def test_a_cancelled_dialog_does_not_make_the_next_use_a_further_ray(game):
    wizard = game.new("wizard")
    game.gm.run("await (await import('/standin/card-life.mjs')).learnScorchingRay(actor(who))", who=wizard)
    game.gm.begin_combat(wizard)
    close_dialog(game, open_dialog(game, wizard, "Scorching Ray"), "Close")
    for _ in range(2):
        game.gm.cast(wizard, "Scorching Ray", consume=False)

    game.expect_deeds(wizard, cast(2, continuing=False), attack(), cast(2, continuing=True), attack())
