"""What Winded writes to Foundry, and what it leaves alone."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.table import DND5E, GENERIC, PF2E
from tests.browser.winded import (
    announcements,
    condition,
    cut_link,
    join_gm,
    mend_link,
    points,
    recorded,
    saved,
    send,
    set_mode,
    settle,
    strain,
    tab,
    wait_for_link,
)

HEROES = ("wizard", "fighter", "cleric", "rogue")


def writes_during(gm, act):
    """The requests that Winded makes for it. The world's save is a setting that is written in its own time."""
    settle(gm)
    before = gm.writes()
    act()
    settle(gm)
    return Counter({kind: count for kind, count in (gm.writes() - before).items() if kind not in ("Setting", "Combat")})


def remove_traces(gm):
    set_mode(gm, "paused")
    gm.run("await (await import('/modules/winded/scripts/write/writer.mjs')).removeTraces()")


def test_goblins_are_kept_apart_in_any_scene_and_the_deleted_are_forgotten(table):
    gm = join_gm(table)
    goblins = gm.add_tokens("goblin", 5)
    gm.view_scene("The Cave")
    for number, goblin in enumerate(goblins):
        strain(gm, goblin, 10 * number)
    assert [gm.actor(who).ac for who in (*goblins, "goblin")] == [13, 12, 11, 10, 9, 13]

    gm.delete_token(goblins[1])
    set_mode(gm, "paused")
    gm.delete_token(goblins[2])
    set_mode(gm, "on")
    settle(gm)
    assert [event["actor"] for event in recorded(table, "forget")] == goblins[1:3]


def test_a_token_that_is_linked_or_given_another_actor_is_forgotten_and_nobody_else_is_affected(table):
    gm = join_gm(table)
    old = [gm.uuid(who) for who in ("goblin1", "goblin2", "ogre")]
    gm.begin_combat("fighter", *old)
    for who in ("fighter", *old):
        strain(gm, who, 20)
    gm.update_token("goblin1", actorLink=True)
    gm.update_token("goblin2", actorId=gm.run("return actor('wolf').id"))
    settle(gm)
    assert [event["actor"] for event in recorded(table, "forget")] == old[:2]
    gm.expect("goblin2", effects=[])

    set_mode(gm, "paused")
    gm.update_token("ogre", actorLink=True)
    set_mode(gm, "score")
    gm.expect("fighter", effects=[])
    settle(gm)
    assert [event["actor"] for event in recorded(table, "forget")] == old

    gm.update_token("goblin1", actorLink=False)
    gm.expect("goblin1", effects=[])


def test_forty_combatants_recover_a_point_with_no_post_and_one_write(table):
    gm = join_gm(table)
    crowd = [*HEROES, *gm.add_tokens("goblin", 36)]
    gm.begin_combat(*crowd)
    gm.run(
        """
        const { send } = game.modules.get("winded").api;
        await Promise.all(crowd.map((who) => send({ type: "strain", actor: actor(who), rule: "points", amount: 15 })));
        """,
        crowd=crowd,
    )
    assert writes_during(gm, gm.next_turn) == {}
    assert writes_during(gm, gm.next_round) == {"Actor": 1}  # What the heroes' players see of them.
    assert points(gm, crowd[0], crowd[-1]) == [14, 14]

    gm.reload()
    mend_link(gm)
    assert set(gm.writes()) <= {"Setting", "User"}


@pytest.mark.parametrize(("setup", "effect"), [(DND5E[-1], "ActiveEffect"), (PF2E[0], "Item")], ids=str)
def test_the_penalty_is_the_first_request_after_an_attack(open_table, setup, effect):
    table = open_table(*setup)
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("fighter", "ogre")
    for value, action in ((9, "create"), (49, "update")):
        gm.next_round()
        send(gm, "set", actor="fighter", rule="points", value=value)
        saved(gm)
        expect(tab(bob)).to_contain_text(f"to {value + 6}")  # His prices are about to go out of date.
        gm.run("""
            const { relay } = await import("/foundry/relay.mjs");
            relay.writes = relay.emitted = [];
        """)
        bob.attack("fighter")
        settle(gm)
        first, *others = [(sent.get("action"), sent.get("type")) for sent in gm.call("writes")]
        assert first == (action, effect)
        assert sorted(write for write in others if write[1] not in ("Setting", None)) == [
            ("create", "ChatMessage"),
            ("update", "Actor"),
        ]


def test_a_reply_redraws_the_tab_once_at_most_and_only_while_it_is_in_sight(table):
    gm = join_gm(table)
    gm.run("ui.winded.activate()")
    gm.begin_combat(*HEROES)
    strain(gm, "wizard", 17)
    expect(tab(gm)).to_contain_text("17")
    gm.run("""
        const draw = ui.winded._renderHTML;
        globalThis.redraws = 0;
        ui.winded._renderHTML = function (...args) { redraws += 1; return draw.apply(this, args); };
    """)
    for replies, (amount, shown) in enumerate(((40, "57"), (243, "200")), 1):
        strain(gm, "wizard", amount)
        expect(tab(gm)).to_contain_text(shown)
        gm.wait_for(f"redraws >= {replies}")
    gm.expect("wizard", hp=30)
    # A timer set now runs after any redraw that is already on its way.
    assert gm.run("await new Promise((done) => setTimeout(done, 200)); return redraws") == 2

    gm.run("ui.settings.activate()")
    send(gm, "set", actor="wizard", rule="points", value=33)
    assert gm.run("await new Promise((done) => setTimeout(done, 200)); return redraws") == 2
    gm.run("ui.winded.activate()")
    expect(tab(gm)).to_contain_text("33")


def test_a_redraw_builds_only_the_rows_that_have_changed(table):
    gm = join_gm(table)
    gm.begin_combat(*HEROES)
    strain(gm, "wizard", 17)
    expect(tab(gm)).to_contain_text("17")
    gm.run("""
        const { createElement } = Document.prototype;
        globalThis.portraits = 0;
        document.createElement = (tag) => ((portraits += tag === "img"), createElement.call(document, tag));
    """)
    gm.set_setting("chat", "off")
    strain(gm, "wizard", 1)
    expect(tab(gm)).to_contain_text("18")
    assert gm.run("return portraits") == 1
    gm.update_actor("rogue", {"name": "Merry"})
    expect(tab(gm).get_by_role("checkbox", name="Merry")).to_be_visible()


def test_an_event_posts_one_message_for_each_audience_and_players_see_nothing_of_an_npc(table):
    gm, bob = join_gm(table), table.join("bob")
    gm.update_token("ogre", hidden=True)
    gm.begin_combat("fighter", "ogre")
    strain(gm, "ogre", 100)
    assert (len(announcements(gm)), announcements(bob)) == (1, [])
    assert condition(bob, "ogre") is None
    ogre = bob.actor("ogre")
    assert "100" not in json.dumps([ogre.flags, *(effect["description"] for effect in ogre.effects)])

    strain(gm, "fighter", 100)
    assert writes_during(gm, gm.next_round)["ChatMessage"] == 2  # Both wake.
    assert sorted("Ogre" in message.text for message in announcements(gm)[-2:]) == [False, True]
    assert "Torvald" in announcements(bob)[-1].text
    assert not any("Ogre" in json.dumps(vars(message)) for message in announcements(bob))

    gm.set_setting("chat", "off")
    assert "ChatMessage" not in writes_during(gm, lambda: strain(gm, "fighter", 200))


def test_a_gms_second_tab_leaves_nobody_prone_after_waking(table):
    gm = join_gm(table)
    wait_for_link(gm.second_tab(), "watching")
    strain(gm, "fighter", 100)
    gm.expect("fighter", statuses=lambda statuses: "prone" in statuses)
    strain(gm, "fighter", -100)
    table.sync()
    gm.expect("fighter", statuses=[], effects=[])


def test_an_effect_deleted_or_disabled_leaves_no_stray_penalty_and_only_ours_are_removed(table):
    gm = join_gm(table)
    strain(gm, "ogre", 20)
    for meddle in ("delete()", "update({ disabled: true })"):
        gm.run(f"await actor('ogre').effects.contents[0].{meddle}")
        gm.expect("ogre", ac=9, effects=lambda effects: len(effects) == 1)

    gm.toggle_status("fighter", "unconscious", True)
    before = gm.actor("fighter")
    strain(gm, "fighter", 100)
    strain(gm, "fighter", -100)
    assert gm.actor("fighter").effects == before.effects
    assert "unconscious" in gm.actor("fighter").statuses


def test_paused_winded_changes_nothing_and_does_not_catch_up_on_the_pause(table):
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("fighter", "ogre")
    strain(gm, "fighter", 20)
    set_mode(gm, "paused")
    before, events = gm.actor("fighter"), len(recorded(table))
    bob.attack("fighter")
    gm.advance_time(3600)
    gm.reload()
    mend_link(gm)
    bob.next_turn()
    assert (gm.actor("fighter"), len(recorded(table))) == (before, events)
    assert not any("winded" in message.flags for message in gm.chat() if message.alias != "Winded")

    set_mode(gm, "on")
    gm.reload()
    mend_link(gm)
    gm.attack("ogre")
    assert points(gm, "fighter", "ogre") == [20, 3]


def test_score_only_keeps_penalties_and_damage_off_the_actors_for_good(table):
    gm = join_gm(table)
    strain(gm, "fighter", 250)
    set_mode(gm, "score")
    for who, amount in (("fighter", 100), ("ogre", 300)):
        strain(gm, who, amount)
    gm.expect("fighter", hp=48, effects=[])
    gm.expect("ogre", hp=59, effects=[])

    cut_link(gm)
    set_mode(gm, "on")
    for _ in range(2):
        gm.reload()
        mend_link(gm)
        gm.expect("fighter", hp=48, speed=0)
        gm.expect("ogre", hp=59, speed=0)
    strain(gm, "ogre", 50)
    gm.expect("ogre", hp=58)


@pytest.mark.parametrize("setup", [DND5E[0], *DND5E[2:]], ids=str)
def test_effects_have_each_versions_shape_and_all_traces_can_be_removed(open_table, setup):
    gm = join_gm(open_table(*setup))
    everyone = ("fighter", "goblin", "goblin1", "goblin2", "wolf")
    before = [gm.actor(who) for who in everyone]
    for who in ("fighter", "goblin1", "wolf", "goblin"):
        strain(gm, who, 250)
    (effect,) = (effect for effect in gm.actor("fighter").effects if effect["flags"]["winded"]["key"] == "fatigue")
    changes = effect["system"]["changes"] if setup[0] >= 14 else effect["changes"]
    assert all(("type" if setup[0] >= 14 else "mode") in change for change in changes)
    assert any("rolls.attack" in change["key"] for change in changes) == (setup[1] == "dnd5e-6")

    remove_traces(gm)
    for who, was in zip(everyone, before, strict=True):
        gm.expect(who, effects=[], ac=was.ac, speed=was.speed, hp=was.hp - 1)
        assert "winded" not in gm.actor(who).flags
    assert gm.setting("records") == []

    set_mode(gm, "on")
    gm.expect("fighter", hp=48, speed=0)
    send(gm, "set", actor="fighter", rule="points", value=0)
    gm.expect("fighter", hp=48, effects=[])


@pytest.mark.parametrize("setup", [PF2E[0], GENERIC[0]], ids=str)
def test_traces_can_be_removed_in_other_systems_too(open_table, setup):
    gm = join_gm(open_table(*setup))
    for who in ("fighter", "goblin1"):
        strain(gm, who, 250)
        gm.expect(who, effects=bool)
    remove_traces(gm)
    for who in ("fighter", "goblin1"):
        gm.expect(who, effects=[], flags=lambda flags: "winded" not in flags)


def test_two_quick_changes_to_a_setting_that_was_never_stored_both_last(table):
    gm = join_gm(table)
    gm.run("""
        const { setPair } = await import("/modules/winded/scripts/settings.mjs");
        await Promise.all(["ogre", "wolf"].map((who) => setPair("party", actor(who).uuid, true)));
    """)
    assert gm.setting("party") == [[gm.uuid(who), True] for who in ("ogre", "wolf")]
