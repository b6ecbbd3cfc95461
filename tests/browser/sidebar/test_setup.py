"""The link, the modes, and the recordings."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, fill, press
from tests.browser.winded import command, expect_condition, join_gm, send, settle, wait_for_link


def test_each_state_of_the_link_says_what_to_do_next(table):
    gm = table.join("gm", key=None)
    root = Tab(gm).root
    status = root.get_by_role("status")
    expect(status).to_have_text("Not paired yet")
    fill(root, {"Pairing key": "guess"})
    press(root, "Connect")
    expect(status).to_have_text("Wrong key")
    expect(root).to_contain_text("Paste the one that its window shows")
    fill(root, {"Pairing key": f" {table.bridge.key} "})
    press(root, "Connect")
    expect(status).to_have_text("Connected")
    gm.reload()
    expect(status).to_have_text("Connected")

    second = Tab(join_gm(table, "gm2", "watching"))
    expect(second.root).to_contain_text("Another GM tab is driving")
    second.control("rogue", "Fatigue damage", {"Amount": 10})
    gm.expect("rogue", ac=14)
    second.client.close()

    table.bridge.stop()
    expect(root).to_contain_text(f"Nothing answers at {table.bridge.address}")
    Tab(gm).row("rogue").get_by_role("button", name="+5").click(click_count=2)
    expect(status).to_have_text("No bridge · 2 queued")
    table.bridge.start()
    gm.expect("rogue", ac=13)
    expect(status).to_have_text("Connected")


def test_a_module_of_another_version_is_told_so(gm, tab):
    gm.run("""
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { send.call(this, text.replace('"protocol":1', '"protocol":2')); };
    """)
    press(tab.go("Setup"), "Connect")
    wait_for_link(gm, "wrongVersion")
    expect(tab.root).to_contain_text("Update both")


def test_pausing_ignores_play_and_keeping_score_leaves_actors_alone(gm, tab):
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    gm.expect("wizard", ac=11)
    press(tab.root, "Pause")
    gm.wait_for(lambda: gm.setting("mode") == "paused")
    gm.cast("wizard", "Fireball")
    press(tab.root, "Resume")
    gm.wait_for(lambda: gm.setting("mode") == "on")
    gm.cast("wizard", "Magic Missile")
    expect_condition(gm, "wizard", points=18)

    fill(tab.go("Setup"), {"Automation": "Score only"})
    gm.expect("wizard", ac=12, effects=[])
    send(gm, "strain", actor="wizard", rule="points", amount=282)
    expect_condition(gm, "wizard", points=200, damage=0)
    gm.expect("wizard", ac=12, hp=32)
    fill(tab.root, {"Automation": "On"})
    gm.expect("wizard", speed=0, hp=32)


def test_removing_everything_asks_first(gm, tab):
    send(gm, "strain", actor="ogre", rule="points", amount=250)
    send(gm, "strain", actor="rogue", rule="points", amount=20)
    page = tab.go("Setup")
    press(page, "Remove Winded's effects and flags")
    press(gm.page.get_by_role("dialog"), "No")
    gm.expect("rogue", ac=13)
    press(page, "Remove Winded's effects and flags")
    press(gm.page.get_by_role("dialog"), "Yes")
    for who in ("ogre", "rogue"):
        gm.expect(who, effects=[], flags=lambda flags: "winded" not in flags)
    gm.expect("ogre", hp=58)


@pytest.mark.both_bridges
def test_the_report_and_the_session_file_download_and_a_new_session_begins(gm, tab):
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    settle(gm)
    report = tab.download("Download report")
    assert report.suggested_filename.endswith(".html")
    assert "Fireball: 30 / 3 + 3 encumbrance = 13" in report.path().read_text(encoding="utf-8")
    session = tab.download("Download session file").path()
    assert gm.table.bridge.key not in session.read_text(encoding="utf-8")
    replayed = json.loads(command(gm.table, "replay", session, "--json", "--check"))
    assert replayed["actors"][gm.uuid("wizard")]["points"] == 13

    press(tab.root, "Begin a new session")
    press(gm.page.get_by_role("dialog"), "No")
    expect(tab.entry("casts Fireball").get_by_role("button").first).to_be_visible()
    tab.go("Setup")
    press(tab.root, "Begin a new session")
    press(gm.page.get_by_role("dialog"), "Yes")
    expect(tab.entry("casts Fireball").get_by_role("button")).to_have_count(0)
    gm.cast("wizard", "Fireball")
    gm.expect("wizard", ac=10)
    assert command(gm.table, "export").count('"type":"cast"') == 1


def test_a_session_that_begins_in_mid_link_rests_a_monster_and_keeps_its_name(gm, tab):
    send(gm, "strain", actor="ogre", rule="points", amount=50)
    gm.expect("ogre", effects=lambda effects: len(effects) > 0)
    send(gm, "spend", actors=[gm.uuid("wizard"), gm.uuid("fighter")], activity="idle", hours=48)
    press(tab.go("Setup"), "Begin a new session")
    press(gm.page.get_by_role("dialog"), "Yes")
    expect(tab.entry("points +50").get_by_role("button")).to_have_count(0)
    send(gm, "move", actor="wizard")
    gm.expect("ogre", effects=[])
    assert send(gm, "move", actor="ogre")["text"] == "Ogre moves"
