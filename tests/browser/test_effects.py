"""Each penalty and status arrives, lasts and goes, whatever the game system does with effects."""

import json

import pytest

from tests.browser.winded import cut_link, join_gm, mend_link, post, recorded, send, set_mode, settle, strain, use_rules


def troubles(gm):
    script = "return [...(await import('/modules/winded/scripts/trouble.mjs')).troubles]"
    return dict(gm.run(f"{script}.map(([where, text]) => [where.name ?? where, text])"))


def test_penalties_last_where_effects_made_in_combat_are_given_an_expiry(open_table):
    gm = join_gm(open_table(14, "dnd5e-6.0"))
    gm.begin_combat("fighter", "ogre")
    use_rules(gm, "levels")
    send(gm, "set", actor="ogre", rule="levels", value=5)
    out = gm.actor("ogre")
    assert "unconscious" in out.statuses
    assert not any(effect["duration"].get("expiry") for effect in out.effects)
    gm.next_turn()
    settle(gm)
    assert gm.actor("ogre") == out

    gm.run("for (const each of actor('ogre').effects.contents) await each.update({ 'duration.expired': true })")
    gm.expect("ogre", statuses=out.statuses, attack=out.attack)


def test_the_prone_that_a_system_adds_to_unconscious_goes_with_it(open_table):
    gm = join_gm(open_table(13, "wfrp-conditions"))
    gm.do("addCondition", "wizard", "prone")
    gm.do("addCondition", "cleric", "unconscious")
    everyone = ("fighter", "ogre", "wizard", "cleric")
    before = [gm.actor(who).effects for who in everyone]

    for who in everyone:
        send(gm, "strain", id=who, actor=who, rule="points", amount=100)
        strain(gm, who, 1)
        assert {"unconscious", "prone"} <= set(gm.actor(who).statuses)
    gm.run("await game.modules.get('winded').api.send({ type: 'undo', event: 'fighter' })")
    settle(gm)
    assert gm.actor("fighter").statuses == []

    set_mode(gm, "paused")
    gm.run("await (await import('/modules/winded/scripts/write/writer.mjs')).removeTraces()")
    assert [gm.actor(who).effects for who in everyone] == before
    assert troubles(gm) == {}


def test_an_effect_is_named_for_its_cause_and_an_npcs_tells_nothing(table):
    gm, bob = join_gm(table), table.join("bob")
    use_rules(gm, "points", "tiredness")
    strain(gm, "fighter", 12)
    for level in (1, 2):  # No penalty, and then half a point, which no system applies.
        send(gm, "set", actor="fighter", rule="tiredness", value=level)
        assert bob.actor("fighter").icons == ["Winded"]

    for amount in (12, 38):
        strain(gm, "ogre", amount)
        (effect,) = bob.actor("ogre").effects
        assert (bob.actor("ogre").icons, effect["description"]) == (["Fatigue"], "")
    assert not any(word in json.dumps(effect).lower() for word in ("exposed", "armor"))

    gm.run("await game.actors.get(actor('ogre').id).update({ 'ownership.default': 3 })")
    strain(gm, "ogre", 1)
    assert bob.actor("ogre").icons == ["Exposed"]


@pytest.mark.parametrize("shape", ["own", "wild"])
def test_actors_hurt_at_once_are_each_seen_to_take_their_own_damage(open_table, shape):
    gm = join_gm(open_table(13, "dnd5e-5.3"))
    heroes = ("wizard", "cleric", "fighter", "rogue")
    keys = [gm.uuid(who) for who in heroes]
    for key in keys:
        strain(gm, key, 200)
    if shape == "wild":
        gm.do("wildShape", "cleric", "wolf")
    gm.run("""
        globalThis.seen = [];
        for (const kind of ["damage", "heal"]) Hooks.on(`dnd5e.${kind}Actor`, (_, { total }) => seen.push(total));
    """)
    gm.wire(deaf=True)  # So that the tab hears of all four at once.
    for key in keys:
        post(gm, "strain", key, rule="points", amount=50)
    gm.wait_for(lambda: len(recorded(gm.table, "strain")) == 8)
    cut_link(gm)
    mend_link(gm)
    assert gm.run("return seen") == [-1] * 4


def test_an_actor_that_cannot_be_written_stops_no_other_and_is_shown(table):
    gm = join_gm(table)
    heroes = ("wizard", "cleric", "fighter", "rogue")
    gm.begin_combat(*heroes)
    for who in heroes:
        strain(gm, who, 20)
    before = [gm.actor(who) for who in heroes]
    gm.run("""
        actor("cleric")._preUpdate = () => { throw new Error("Locked"); };
        actor("fighter").updateEmbeddedDocuments = () => { throw new Error("Broken"); };
    """)
    gm.next_round()  # Each recovers a point, and with it 1 AC.
    settle(gm)
    after = [gm.actor(who) for who in heroes]
    assert [now.flags != was.flags for was, now in zip(before, after, strict=True)] == [True, False, True, True]
    assert [now.ac - was.ac for was, now in zip(before, after, strict=True)] == [1, 1, 0, 1]

    gm.run("Hooks.on('preCreateActiveEffect', () => false)")
    strain(gm, "ogre", 20)
    assert troubles(gm) == {
        before[1].name: "Locked",
        before[2].name: "Broken",
        "Ogre": "The game system or a module refused the effect “Fatigue”.",
    }
    table.errors[:] = [text for text in table.errors if "trouble.mjs" not in text]


def test_a_click_on_prone_does_not_wake_a_fainted_hero(table):
    gm, bob = join_gm(table), table.join("bob")
    strain(gm, "fighter", 100)
    fainted = gm.actor("fighter")
    assert {"unconscious", "prone"} <= set(fainted.statuses)
    bob.do("clickStatus", "fighter", "prone")
    bob.expect("fighter", statuses=fainted.statuses, effects=lambda effects: effects != fainted.effects)


def test_a_module_that_removes_each_effect_is_not_fought_for_ever(table):
    gm = join_gm(table)
    gm.run("globalThis.remover = Hooks.on('createActiveEffect', (effect) => void effect.delete())")
    with gm.page.expect_console_message(lambda message: "keeps removing" in message.text):
        post(gm, "strain", "ogre", rule="points", amount=20)
    table.errors[:] = [text for text in table.errors if "keeps removing" not in text]
    settle(gm)
    assert "keeps removing" in troubles(gm)["Ogre"]
    assert gm.actor("ogre").ac == 11

    gm.run("Hooks.off('createActiveEffect', remover)")
    strain(gm, "ogre", 10)
    gm.run("await actor('ogre').effects.contents[0].delete()")
    gm.expect("ogre", ac=11 - 3)
