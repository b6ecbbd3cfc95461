"""The link to the bridge fails in every way that it can, and says so. No event is lost, doubled or stuck."""

import json
import os
import signal

import pytest
from playwright.sync_api import expect

from tests.bridge.process import sql
from tests.browser.winded import (
    announcements,
    click,
    cut_link,
    join_gm,
    mend_link,
    points,
    post,
    recorded,
    send,
    set_mode,
    settle,
    strain,
    tab,
    wait_for_link,
    warned,
)


def post_strain(gm, amount, **fields):
    post(gm, "strain", "ogre", rule="points", amount=amount, **fields)


def test_lost_frames_lost_replies_and_repeated_frames_count_once(table):
    gm = join_gm(table)
    for amount, fault in ((1, "mute"), (2, "deaf"), (4, "echo")):
        gm.wire(**{fault: True})
        post_strain(gm, amount)
        cut_link(gm)
        mend_link(gm)
    assert points(gm, "ogre") == [7]
    assert [event["amount"] for event in recorded(table, "strain")] == [1, 2, 4]


def test_a_refused_or_oversize_event_does_not_block_the_queue(table):
    gm = join_gm(table)
    cut_link(gm)
    post_strain(gm, 1)
    post_strain(gm, "much")
    post_strain(gm, 8, rule_book="x" * 2**20)
    post(gm, "cast", "ogre", level=1, name="\ud83d")
    post_strain(gm, 2)
    gm.reload()
    mend_link(gm)
    assert points(gm, "ogre") == [3]
    assert warned(gm, "“Amount” must be") == warned(gm, "too large") == 1
    assert len(recorded(table, "cast")) == 1


def test_what_the_bridge_could_not_store_is_sent_again(table):
    gm = join_gm(table)
    failure = "SELECT RAISE(ABORT, 'the disk is full')"
    sql(table.bridge.data_dir, f"CREATE TRIGGER full BEFORE INSERT ON events BEGIN {failure}; END")
    post_strain(gm, 5)
    wait_for_link(gm, "refused")
    expect(tab(gm)).to_contain_text("the disk is full")

    sql(table.bridge.data_dir, "DROP TRIGGER full")
    mend_link(gm)
    assert points(gm, "ogre") == [5]


def test_a_browser_whose_storage_is_full_says_so_and_plays_on(table):
    gm = join_gm(table)
    cut_link(gm)
    gm.run("Storage.prototype.setItem = () => { throw new DOMException('Full'); }")
    gm.begin_combat("ogre", "fighter")
    gm.attack("ogre")
    assert warned(gm, "storage is full") == 1
    gm.page.evaluate("sessionStorage.clear()")
    wait_for_link(gm, "driving")
    assert points(gm, "ogre") == [3]


def test_a_hidden_tab_needs_no_timers_to_play_or_to_reconnect(table):
    gm = join_gm(table)
    gm.run("globalThis.setTimeout = globalThis.setInterval = globalThis.requestAnimationFrame = () => 0")
    gm.begin_combat("ogre", "fighter")
    post_strain(gm, 10)
    gm.expect("ogre", ac=10)

    table.bridge.restart()
    post_strain(gm, 10)
    gm.expect("ogre", ac=9)


def test_the_address_is_used_as_typed_and_a_blocked_one_says_what_to_check(table):
    gm = join_gm(table)
    gm.run("""
        globalThis.WebSocket = function (address) {
          globalThis.tried = address;
          throw new DOMException("An insecure WebSocket may not be opened from a secure page.", "SecurityError");
        };
    """)
    typed = f"{table.bridge.address}/as/typed"
    gm.set_setting("address", typed)
    wait_for_link(gm, "offline")
    assert gm.run("return tried") == typed
    for words in (typed, "insecure WebSocket", "Apps on device"):
        expect(tab(gm)).to_contain_text(words)


def test_each_retry_has_a_path_of_its_own_unless_one_was_typed(table):
    gm = join_gm(table)
    tried = []
    gm.page.on("websocket", lambda socket: tried.append(socket.url))
    table.bridge.kill()
    gm.wait_for(lambda: len(tried) >= 2)
    assert tried[0] != tried[1]
    table.bridge.start()
    mend_link(gm)

    table.bridge.kill()
    typed = f"{table.bridge.address}/as/typed"
    gm.set_setting("address", typed)
    gm.wait_for(lambda: tried.count(typed) >= 2)


def test_a_wrong_key_and_a_wrong_version_are_each_called_that(table):
    gm = table.join("gm", key="not-the-key")
    status = tab(gm).get_by_role("status", include_hidden=True)
    expect(status).to_have_text("Wrong key")

    gm.run("""
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (frame) { send.call(this, frame.replace('"protocol":1', '"protocol":2')); };
    """)
    gm.set_setting("key", table.bridge.key)
    expect(status).to_have_text("Wrong version")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGSTOP.")
def test_a_suspended_bridge_is_called_not_answering_with_the_count_queued(table):
    gm = join_gm(table)
    status = tab(gm).get_by_role("status", include_hidden=True)
    table.bridge.process.send_signal(signal.SIGSTOP)
    post_strain(gm, 1)
    expect(status).to_have_text("Not answering · 1 queued")
    post_strain(gm, 2)
    expect(status).to_have_text("Not answering · 2 queued")
    gm.reload()
    expect(status).to_have_text("Not answering · 2 queued")

    table.bridge.process.send_signal(signal.SIGCONT)
    expect(status).to_have_text("Connected")
    assert points(gm, "ogre") == [3]


def test_with_no_bridge_an_undo_shows_as_queued_and_a_reload_shows_the_last_known_figures(table):
    gm = join_gm(table)
    strain(gm, "fighter", 37)
    cut_link(gm)
    click(gm, "History")
    click(gm, "Undo")
    expect(tab(gm).get_by_role("button", name="Undo queued")).to_be_disabled()

    gm.reload()
    click(gm, "Roster")
    expect(tab(gm)).to_contain_text("Last known figures")
    expect(tab(gm).get_by_role("listitem").filter(has_text="Torvald")).to_contain_text("37")
    for name in ("Torvald Stane", "Time", "Rules", "Setup", "History"):
        click(gm, name)
    expect(tab(gm)).to_contain_text("That needs the bridge")
    click(gm, "Roster")
    mend_link(gm)
    expect(tab(gm)).not_to_contain_text("Last known figures")
    assert (points(gm, "fighter"), len(recorded(table, "undo"))) == ([0], 1)


@pytest.mark.parametrize("crashes", [False, True])
def test_with_no_bridge_a_gms_other_tab_takes_over_from_one_that_goes(table, crashes):
    gm = join_gm(table)
    twin = gm.second_tab()
    wait_for_link(twin, "watching")
    gm.begin_combat("fighter", "ogre")
    table.bridge.kill()
    wait_for_link(twin, "offline")
    gm.attack("fighter")
    first = gm.setting("captor")["tab"]
    if crashes:
        gm.run("Storage.prototype.setItem = () => {}")
    gm.close()
    if crashes:
        twin.run("dispatchEvent(new Event('focus'))")
    twin.wait_for(lambda: twin.setting("captor")["tab"] != first)
    twin.next_turn()
    twin.move("ogre")

    table.bridge.start()
    mend_link(twin)
    assert [event["type"] for event in recorded(table, "turn", "attack", "move")] == ["turn", "attack", "turn", "move"]


def test_score_only_outlasts_a_pause_and_a_reload(table):
    gm = join_gm(table)
    set_mode(gm, "score")
    click(gm, "Pause")
    gm.wait_for(lambda: gm.setting("mode") == "paused")
    gm.reload()
    click(gm, "Resume")
    gm.wait_for(lambda: gm.setting("mode") != "paused")
    assert gm.setting("mode") == "score"


LOSES = {
    "the reply": "setWire({ deaf: true })",
    "the announcement": "ChatMessage.create = () => {}",
    "the reason": "Actor.updateDocuments = async () => {}",
    "nothing": "",
}


@pytest.mark.parametrize(("lost", "heir"), [*((lost, "gm2") for lost in LOSES), ("the reply", None)])
def test_the_table_is_told_once_when_the_driver_closes_during_a_cast(table, lost, heir):
    gm, alice = join_gm(table), table.join("alice")
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    saved = send(gm, "set", actor="wizard", rule="points", value=45)
    gm.wait_for(lambda: gm.setting("cursor").get("stamp") == saved["stamp"])
    other = heir and join_gm(table, heir, "watching")
    earlier = len(announcements(alice))
    # With no timers the world is not saved again, as in the driver's last moments.
    gm.run(f"globalThis.setTimeout = () => 0; {LOSES[lost]}")
    alice.cast("wizard", "Fireball", level=4)
    gm.wait_for(lambda: len(recorded(table, "cast")) == 2)
    gm.close()
    if not other:
        gm.open()
    mend_link(other or gm)

    alice.wait_for(lambda: len(announcements(alice)) > earlier)
    for _ in range(2):
        settle(other or gm)
        (news,) = announcements(alice)[earlier:]
        assert "Exposed" in news.text
        reasons = json.loads(alice.actor("wizard").flags["winded"]["view"])["reasons"]
        assert sum("Exposed" in reason["text"] for reason in reasons) == 1
        (other or gm).reload()
        mend_link(other or gm)
