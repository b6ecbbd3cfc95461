"""The stand-in is as strict as Foundry is documented to be. A probe takes the real module's place here."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.sites import STANDIN
from tests.browser.table import DND5E, GENERIC, KEY, PF2E

AC_KEY = "system.attributes.ac.bonus"
V13_EFFECT = {"name": "Slow", "changes": [{"key": AC_KEY, "mode": 2, "value": "-2"}]}
V14_EFFECT = {"name": "Slow", "system": {"changes": [{"key": AC_KEY, "type": "add", "value": -2}]}}


@pytest.fixture
def open_bare(open_table):
    return lambda *setup, **options: open_table(*setup, bridge=False, module_folder=STANDIN / "probe", **options)


def heard(client):
    """The hooks that have fired since this was last asked."""
    return client.page.evaluate("heard.splice(0)")


def create(client, who, kind, data):
    body = "await actor(who).createEmbeddedDocuments(kind, [data], {keepId: true})"
    client.run(body, who=who, kind=kind, data=data)


def test_hooks_before_a_write_fire_in_one_browser_and_those_after_it_in_all(open_bare):
    table = open_bare()
    gm, alice = table.join("gm"), table.join("alice")
    assert heard(gm) == ["init", "i18nInit", "setup", "ready", "userConnected"]
    gm.begin_combat("wizard", "goblin1")
    heard(gm), heard(alice)

    alice.next_turn()
    assert heard(alice) == ["combatTurn", "combatTurnChange", "updateCombat"]
    assert heard(gm) == ["updateCombat", "combatTurnChange"]

    gm.next_turn()
    assert heard(gm) == ["combatRound", "updateCombat", "updateWorldTime", "combatTurnChange"]

    gm.update_combatant("goblin1", initiative=30)
    assert heard(gm) == ["combatTurnChange"]

    gm.reload()
    assert heard(gm) == ["init", "i18nInit", "setup", "ready"]
    position = "const {round, turn, combatant} = game.combat; return [round, turn, combatant.name]"
    assert gm.run(position) == [2, 1, "Ilsabet Crow"]
    assert gm.run("return game.time.worldTime") == 6


def test_updates_are_asynchronous_and_merge_and_an_empty_one_is_not_sent(open_bare):
    gm = open_bare().join()
    early = gm.run("""
        const written = actor("wizard").setFlag("world", "a", {"b.c": 1, list: [1, 2]});
        const early = "world" in actor("wizard").flags;
        await written;
        return early;""")
    gm.update_actor("wizard", {"flags.world.a": {"d": 2, "list": [3]}})
    gm.update_actor("wizard", {"flags.world.a.d": 2})

    assert early is False
    assert gm.actor("wizard").flags == {"world": {"a": {"b": {"c": 1}, "d": 2, "list": [3]}}}
    assert gm.writes() == {"Actor": 2}


def test_unlinked_tokens_share_an_id_inherit_flags_and_keep_their_own_changes(open_bare):
    gm = open_bare().join()
    gm.update_actor("goblin", {"flags.world.mark": 1})
    gm.hurt("goblin1", 5)
    create(gm, "goblin1", "ActiveEffect", V14_EFFECT)
    gm.reload()

    first, second = gm.actor("goblin1"), gm.actor("goblin2")
    assert gm.run("return actor('goblin1').id === actor('goblin2').id")
    assert first.uuid != second.uuid
    assert first.flags == second.flags == {"world": {"mark": 1}}
    assert [(first.hp, first.ac), (second.hp, second.ac)] == [(7, 11), (12, 13)]
    assert gm.actor(gm.copy_token("goblin1")).hp == 7

    gm.run("await actor('goblin1').effects.contents[0].delete()")
    assert gm.actor("goblin1").ac == 13


def test_a_player_is_refused_what_is_not_theirs_and_holds_no_key(open_bare):
    table = open_bare()
    gm, alice = table.join("gm"), table.join("alice")
    gm.begin_combat("goblin1", "wizard")
    for forbidden in (
        lambda: alice.hurt("fighter", 1),
        lambda: alice.advance_time(60),
        lambda: create(alice, "goblin1", "ActiveEffect", V14_EFFECT),
        alice.next_turn,
    ):
        with pytest.raises(Error, match="lacks permission"):
            forbidden()
    assert gm.actor("fighter").hp == 49
    assert alice.run("return localStorage.length") == 0


@pytest.mark.parametrize(
    ("generation", "native", "foreign"), [(13, V13_EFFECT, V14_EFFECT), (14, V14_EFFECT, V13_EFFECT)]
)
def test_each_generation_takes_its_own_effects_only_and_no_id_twice(open_bare, generation, native, foreign):
    gm = open_bare(generation, "dnd5e-5.3").join()
    with pytest.raises(Error, match=f"v{generation}"):
        create(gm, "wizard", "ActiveEffect", foreign)
    create(gm, "wizard", "ActiveEffect", native | {"_id": "a" * 16})
    with pytest.raises(Error, match="already exists"):
        create(gm, "wizard", "ActiveEffect", native | {"_id": "a" * 16})
    assert (gm.actor("wizard").ac, gm.actor("wizard").icons) == (10, [])

    create(gm, "skeleton", "ActiveEffect", native)
    assert gm.actor("skeleton").ac == 13, "a flat AC ignores bonuses"


def test_a_world_setting_reaches_every_browser_and_a_client_setting_only_its_own(open_bare):
    table = open_bare()
    gm, other_gm = table.join("gm"), table.join("gm2")
    second_tab = gm.second_tab()
    heard(other_gm)
    gm.set_setting("client", 1)
    gm.set_setting("world", 2)

    assert heard(other_gm) == ["world 2"]
    assert [client.setting("client") for client in (second_tab, other_gm)] == [1, 0]
    assert [client.run("return game.user.isActiveGM") for client in table.clients] == [True, False, True]

    gm.close()
    second_tab.close()
    other_gm.wait_for("game.user.isActiveGM")


def test_the_page_pairs_a_gm_and_never_a_player(open_bare):
    table = open_bare()
    alice = table.join("alice", pair="on")
    # The page leaves alone a browser that has been given another bridge.
    own_bridge = alice.run("return (await (await fetch('/pairing.json')).json()).address")
    gm = table.join("gm", key=None, address=own_bridge, pair="on")
    assert gm.run("return JSON.parse(localStorage['winded.key'])") == KEY
    assert alice.run("return localStorage.length") == 0


def test_a_modules_tab_opens_first_pops_out_and_hides_when_inactive(open_bare):
    page = open_bare().join().page
    page.get_by_role("tab", name="Probe").click(button="right")
    page.locator("#probe-popout").get_by_text("0 clicks").click()
    expect(page.get_by_role("button", name="1 clicks")).to_have_count(2)

    page.get_by_role("tab", name="About this table").click()
    expect(page.locator("#probe")).to_be_hidden()


def test_what_is_not_modelled_throws(open_bare):
    gm = open_bare().join()
    for unknown in ("game.packs", "actor('wizard').sheet", "foundry.utils.timeSince", "Hooks.on('hotReload')"):
        with pytest.raises(Error, match="does not model"):
            gm.run(unknown)


def test_an_error_on_a_page_is_collected(open_bare):
    table = open_bare()
    gm = table.join()
    gm.run("Hooks.on('updateWorldTime', () => { throw new Error('Planted'); }); await game.time.advance(1)")
    assert "Planted" in table.errors.pop()


@pytest.mark.parametrize(
    ("generation", "system", "slot_level", "attack_mode"),
    [
        (13, "dnd5e-5.2", "flags.dnd5e.use.spellLevel", "flags.dnd5e.roll.attackMode"),
        (14, "dnd5e-5.3", "system.spellLevel", "flags.dnd5e.roll.attackMode"),
        (14, "dnd5e-6", "system.level", "system.mode"),
    ],
)
def test_dnd5e_cards_have_their_versions_shape(open_bare, generation, system, slot_level, attack_mode):
    gm = open_bare(generation, system).join()

    def of_last_message(path):
        return gm.run("return foundry.utils.getProperty(game.messages.contents.at(-1), path)", path=path)

    gm.do("makePact", "wizard")
    gm.cast("wizard", "Hellish Rebuke")
    assert of_last_message(slot_level) == 3

    gm.attack("wizard", "Dagger", mode="thrown", target="ogre")
    assert of_last_message(attack_mode) == "thrown"

    gm.do("scribeScroll", "wizard", "Fire Bolt")
    gm.cast("wizard", "Scroll of Fire Bolt")
    used_up = "const item = game.messages.contents.at(-1).getAssociatedItem(); return [item.name, item.type]"
    assert gm.run(used_up) == ["Scroll of Fire Bolt", "consumable"]
    assert len(gm.chat()) == 5


def test_a_dnd5e_rest_moves_the_clock_before_its_card_and_only_for_a_gm(open_bare):
    table = open_bare()
    gm, alice = table.join("gm"), table.join("alice")
    heard(gm)
    alice.rest("wizard", "long", advance_time=True)
    assert [hook for hook in heard(gm) if hook != "updateActor"] == ["createChatMessage"]
    gm.rest("wizard", "short", advance_time=True)
    assert heard(gm)[-3:] == ["updateWorldTime", "createChatMessage", "dnd5e.restCompleted"]
    assert alice.run("return game.time.worldTime") == 3600


def test_wild_shape_swaps_a_linked_actor_and_replaces_an_unlinked_token(open_bare):
    gm = open_bare().join()
    cleric, goblin = gm.actor("cleric"), gm.actor("goblin1")
    for who in ("cleric", "goblin1"):
        gm.do("wildShape", who, "wolf")
        assert gm.actor(who).speed == 40
    assert gm.uuid("cleric") != cleric.uuid
    assert gm.uuid("goblin1") == goblin.uuid

    for who in ("cleric", "goblin1"):
        gm.do("revertShape", who)
    assert gm.actor("cleric") == cleric
    reverted = gm.actor(gm.run("return canvas.scene.tokens.contents.at(-1).actor.uuid"))
    assert (reverted.speed, reverted.uuid == goblin.uuid) == (30, False)


def test_pf2e_drops_active_effects_and_stacks_modifiers_by_type(open_bare):
    gm = open_bare(14, "pf2e").join()
    rested = gm.actor("wizard").ac
    create(gm, "wizard", "ActiveEffect", V14_EFFECT)
    assert gm.actor("wizard").effects == []

    # Of the last two, which share a slug, only one counts.
    penalties = zip("abcdd", ["status"] * 2 + ["untyped"] * 3, [-1, -2, -1, -1, -1], strict=True)
    rules = [{"key": "FlatModifier", "selector": ["ac"], "slug": s, "type": t, "value": n} for s, t, n in penalties]
    create(gm, "wizard", "Item", {"type": "effect", "name": "Slow", "system": {"rules": rules}})
    assert gm.actor("wizard").ac == rested - 4


@pytest.mark.parametrize("setup", [DND5E[0], DND5E[-1], PF2E[0], GENERIC[0]], ids=str)
def test_the_pages_buttons_play_a_turn(open_bare, setup):
    gm = open_bare(*setup).join(cards="on")
    gm.page.get_by_role("button", name="Begin combat").click()
    wizard = gm.page.get_by_role("article", name="Ilsabet Crow")
    for deed in wizard.locator(".deeds button").all():
        deed.click()
    wizard.get_by_role("button", name="5 HP").first.click()
    gm.page.get_by_role("button", name="Next turn").click()

    expect(wizard).to_contain_text("27 / 32 HP")
    expect(gm.page.locator("#practice-tracker .up")).to_contain_text("Goblin 1")
    expect(gm.page.locator(".chat-message").first).to_contain_text("Ilsabet Crow")

    gm.page.get_by_role("button", name="End", exact=True).click()
    gm.page.get_by_role("button", name="Yes").click()
    gm.wait_for("game.combats.size === 0")
