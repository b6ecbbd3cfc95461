"""What players see, what chat says, and what macros may do."""

import json

import pytest
from playwright.sync_api import Error, expect

from tests.browser.sidebar.tab import Tab, fill
from tests.browser.winded import announcements, condition, expect_condition, send, settle, use_rules

MARKUP = "<img src=x onerror=alert(1)><b>[[1d20]] @UUID[Actor.x]"


def test_a_player_sees_their_own_characters_and_why_and_nothing_of_the_others(gm):
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "fighter", "ogre")
    alice.cast("wizard", "Fireball")
    send(gm, "strain", actor="ogre", rule="points", amount=37)
    tab = Tab(alice)
    expect(tab.root.locator(".winded-who")).to_have_text(["Ilsabet Crow", "Sister Maren"])
    expect(tab.row("wizard")).to_contain_text("Fireball: 30 / 3 + 3 encumbrance = 13")
    expect(tab.row("wizard")).to_contain_text("AC \u22121")
    expect(tab.root.locator(".winded-nudge, nav")).to_have_count(0)

    expect_condition(alice, "wizard", points=13)
    assert condition(alice, "fighter") is condition(alice, "ogre") is None
    ogre = alice.actor("ogre")
    stored = json.dumps([ogre.flags, [{**effect, "_id": "", "_stats": ""} for effect in ogre.effects]])
    assert ogre.ac == 8
    assert "37" not in stored


def test_chat_tells_of_changes_and_players_saves_and_can_say_more_or_nothing(gm, tab):
    alice = gm.table.join("alice")

    def heard(client, count):
        client.wait_for(lambda: len(announcements(client)) == count)
        return announcements(client)[-1].text

    use_rules(gm, "points", "levels", levels={"free_rounds": 0, "dc": 1})
    send(gm, "strain", actor="wizard", rule="points", amount=10)
    assert heard(alice, 1) == "Ilsabet CrowFatigue points: now Winded (was Fresh)"
    send(gm, "strain", actor="ogre", rule="points", amount=50)
    assert heard(gm, 2) == "OgreFatigue points: now Exposed (was Fresh)"

    gm.begin_combat("ogre", "rogue", "fighter")
    for who in ("ogre", "rogue"):
        gm.attack(who)
        gm.next_turn()
    assert "CON save" in heard(alice, 2)
    assert "Pip Underbough" in heard(gm, 3)

    fill(tab.go("Setup"), {"Chat": "Every reason"})
    gm.attack("fighter")
    assert "Melee: 3 encumbrance + 3 armor = 6" in heard(alice, 3)
    fill(tab.root, {"Chat": "Off"})
    send(gm, "strain", actor="wizard", rule="points", amount=100)
    assert len(announcements(gm)) == 4


def test_names_with_markup_stay_text(gm, tab):
    gm.update_actor("wizard", {"name": MARKUP})
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "ogre")
    send(gm, "cast", actor="wizard", level=3, name=MARKUP)
    expect(tab.open("wizard")).to_contain_text(f"{MARKUP}: 30 / 3")
    expect(tab.entry("casts")).to_contain_text(f"{MARKUP} casts {MARKUP}")
    expect(Tab(alice).row("wizard").locator(".winded-who")).to_have_text(MARKUP)
    (card,) = alice.wait_for(lambda: announcements(alice))
    assert card.text.replace("\u2060", "").startswith(MARKUP)
    assert not any(live in card.content for live in ("<img", "[[", "@UUID["))
    for client in (gm, alice):
        expect(client.page.locator("img[src=x]")).to_have_count(0)


def test_macros_send_events_read_conditions_and_hear_of_changes(gm):
    heard = gm.run("""
        const { send, condition } = game.modules.get("winded").api;
        const heard = [];
        Hooks.on("winded.conditionChanged", (who, now, notices) => heard.push([who.name, now.points, notices[0].text]));
        const { id } = await send({ type: "strain", actor: actor("rogue"), rule: "points", amount: 25 });
        heard.push(condition(actor("rogue").uuid).modifiers.defense);
        await send({ type: "undo", event: id });
        return heard;
    """)
    assert heard[:2] == [["Pip Underbough", 25, "Fatigue +25"], -2]
    assert heard[2][1] == 0
    with pytest.raises(Error, match="Did you mean `amount`"):
        send(gm, "strain", actor="rogue", rule="points", amuont=1)


def test_only_a_gm_can_override(gm):
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "ogre")
    with pytest.raises(Error, match="Only a GM"):
        send(alice, "set", actor="wizard", rule="points", value=0)
    with pytest.raises(Error):
        alice.set_setting("mode", "paused")
    alice.update_actor("wizard", {"flags.winded.profile": {"exempt": True}, "flags.winded.view": "{"})
    alice.cast("wizard", "Fireball")
    settle(gm)
    alice.expect("wizard", ac=11)
    expect_condition(alice, "wizard", points=13)
