"""A packaged module: starting with no pairing, changing between the two bridges, backups, and two GMs.

The fighter's first attack in a round costs 6 points, and a round gives 1 back.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, press, submit
from tests.browser.table import KEY
from tests.browser.winded import click, join_gm, points, post, saved, settle, strain, tab, wait_for_link, warned

NO_HISTORY = "This browser has no History, undo or reports of the earlier play"
IS_THE_ONLY_GM = "!game.users.find((user) => user.isGM && user !== game.user).active"


@pytest.fixture
def table(open_table, packaged_module):
    """A packaged module, and a separate bridge that is not running."""
    return open_table(bridge=False, module_folder=packaged_module)


def setup(gm):
    gm.run("ui.winded.activate()")
    return Tab(gm).go("Setup")


def wait_for_bridge(gm, built_in):
    expect(tab(gm).locator(".winded-status [role=status]")).to_have_text("Running" if built_in else "Connected")
    settle(gm)


def confirm(gm):
    press(gm.page.locator("dialog"), "Yes")


def restore(gm, within, file):
    with gm.page.expect_file_chooser() as chooser:
        press(within, "Restore backup")
    chooser.value.set_files(file)
    confirm(gm)


def requests_of(client):
    """The addresses that this browser asks for, in its workers too, from a reload on."""
    asked = []
    client.page.context.on("request", lambda request: asked.append(request.url))
    client.reload()
    return asked


def test_an_unpaired_gm_goes_straight_to_the_rules_and_a_player_downloads_none_of_it(table):
    gm, alice = join_gm(table, key=None), table.join("alice")
    by_gm, by_alice = requests_of(gm), requests_of(alice)
    gm.run("ui.winded.activate()")
    tab(gm).get_by_role("checkbox", name="Tiring fights").check()
    click(gm, "Play with these")
    gm.begin_combat("wizard", "goblin1")
    # Each costs 13, and the preset for d20 takes 1 AC for every 20.
    for _ in range(2):
        alice.cast("wizard", "Fireball")
    alice.expect("wizard", ac=11)

    assert any("/runtime/" in address for address in by_gm)
    assert all(table.url.rstrip("/") in address for address in by_gm)
    assert any("/winded.mjs" in address for address in by_alice)
    assert not [address for address in by_alice if re.search("/runtime/|/built-in/", address)]


def test_a_campaign_goes_to_a_separate_bridge_and_back_and_plays_on_when_that_is_away(table):
    table.bridge.start()
    gm = join_gm(table, key=None)
    gm.begin_combat("fighter", "ogre")
    gm.attack("fighter")
    strain(gm, "rogue", 300)
    hurt = gm.actor("rogue").hp
    assert hurt == gm.actor("rogue").max_hp - 2  # Each 50 points past 200 cost a hit point.

    setup(gm).get_by_text("Use a separate bridge").click()
    submit(tab(gm), "Connect", {"Pairing key": KEY})
    wait_for_bridge(gm, built_in=False)
    gm.attack("fighter")
    strain(gm, "wizard", 10)
    press(setup(gm), "Use the built-in bridge")
    wait_for_bridge(gm, built_in=True)
    assert points(gm, "fighter", "wizard") == [6, 10]

    section = setup(gm).locator(".winded-bridge")
    section.get_by_text("Use a separate bridge").click()
    submit(section, "Connect")
    wait_for_bridge(gm, built_in=False)
    strain(gm, "wizard", 20)
    table.bridge.kill()  # The world's save does not have those 20 points yet.
    wait_for_link(gm, "offline")
    post(gm, "strain", "wizard", rule="points", amount=40)
    gm.attack("ogre")
    click(gm, "Play on without it")
    wait_for_bridge(gm, built_in=True)
    assert points(gm, "fighter", "wizard", "ogre") == [6, 70, 3]

    gm.reload()
    wait_for_bridge(gm, built_in=True)
    expect(tab(gm).locator(".winded-status")).to_contain_text("Built-in bridge")
    assert (points(gm, "wizard"), gm.actor("rogue").hp) == ([70], hurt)


def test_two_tabs_share_the_built_in_bridge_and_change_bridges_together(table):
    table.bridge.start()
    first = join_gm(table)
    second = first.second_tab()
    wait_for_link(second, "watching")
    first.begin_combat("fighter", "ogre")

    press(setup(second), "Use the built-in bridge")
    for gm in (first, second):
        expect(tab(gm).locator(".winded-status")).to_contain_text("Built-in bridge")
        expect(tab(gm).locator(".winded-status")).to_have_attribute("data-state", re.compile("driving|watching"))
    first.attack("fighter")
    strain(second, "fighter", 10)
    first.wait_for(lambda: points(first, "fighter") == points(second, "fighter") == [16])

    first.close()
    wait_for_bridge(second, built_in=True)
    second.attack("ogre")
    assert points(second, "fighter", "ogre") == [16, 3]


def test_a_second_gm_waits_through_a_reload_and_takes_over_by_a_click_or_after_a_minute(table):
    gm = join_gm(table, key=None)
    other = table.join("gm2", key=None)
    wait_for_link(other, "waiting")
    other.begin_combat("fighter", "ogre")
    other.attack("fighter")
    assert points(gm, "fighter") == [6]

    gm.close()
    other.wait_for(IS_THE_ONLY_GM)
    other.attack("ogre")
    gm.open()
    wait_for_bridge(gm, built_in=True)
    assert points(gm, "fighter", "ogre") == [6, 3]
    assert not other.page.workers
    assert not other.notifications()

    saved(gm)
    click(other, "Run Winded here")
    wait_for_link(gm, "waiting")
    wait_for_bridge(other, built_in=True)
    expect(tab(other)).to_contain_text(NO_HISTORY)
    gm.attack("rogue")
    assert points(other, "fighter", "ogre", "rogue") == [6, 3, 3]

    saved(other)
    gm.page.clock.install()
    other.close()
    gm.wait_for(IS_THE_ONLY_GM)
    gm.page.clock.fast_forward("01:00")
    wait_for_bridge(gm, built_in=True)
    assert points(gm, "fighter", "ogre", "rogue") == [6, 3, 3]


def test_a_backup_brings_the_history_and_undo_to_a_browser_that_says_it_has_none(table, tmp_path):
    desktop = join_gm(table, key=None)
    desktop.begin_combat("wizard", "ogre")
    desktop.cast("wizard", "Fireball")
    assert points(desktop, "wizard") == [13]
    with desktop.page.expect_download() as download:
        press(setup(desktop), "Download backup")
    assert re.fullmatch(r"winded-practice-\d{4}-\d\d-\d\d\.sqlite3", download.value.suggested_filename)
    download.value.save_as(backup := tmp_path / "backup.sqlite3")

    laptop = join_gm(table, key=None)
    wait_for_link(desktop, "waiting")
    assert points(laptop, "wizard") == [13]
    saved(laptop)
    restore(laptop, tab(laptop).locator(".winded-card", has_text=NO_HISTORY), backup)
    warned(laptop, "The backup has been restored")
    press(Tab(laptop).entry("Fireball"), "Undo")
    assert points(laptop, "wizard") == [0]


def test_a_built_in_bridge_that_cannot_start_says_why_and_loses_no_play(table):
    gm = table.join("gm")
    gm.wire(down=True)
    click(gm, "Play on without it")
    wait_for_link(gm, "cannotStart")
    expect(tab(gm)).to_contain_text("security policy")
    expect(tab(gm)).to_contain_text("Use a separate bridge")
    gm.begin_combat("fighter", "ogre")
    gm.attack("fighter")
    post(gm, "strain", "fighter", rule="points", amount=10)

    gm.wire(down=False)
    click(gm, "Try again")
    wait_for_bridge(gm, built_in=True)
    assert points(gm, "fighter") == [16]


def test_a_start_that_stalls_is_explained_and_loses_no_play(table):
    gm = table.join("gm")
    # A tab that is asleep keeps the lock, and answers nobody.
    gm.run("""const { takeLock } = await import("/modules/winded/scripts/built-in/database.mjs");
        globalThis.lock = await takeLock((await import("/modules/winded/scripts/settings.mjs")).worldId());""")
    gm.page.clock.install()
    click(gm, "Play on without it")
    expect(tab(gm)).to_contain_text("Starting")
    gm.begin_combat("fighter", "ogre")
    gm.attack("fighter")
    gm.page.clock.fast_forward("08")
    expect(tab(gm).locator(".winded-card", has_text="another tab that is asleep")).to_contain_text("separate bridge")

    gm.run("lock.close()")
    wait_for_bridge(gm, built_in=True)
    assert points(gm, "fighter") == [6]


def test_a_full_or_cleared_storage_loses_no_fatigue_and_the_tab_says_what_is_lost(table):
    gm = table.join("gm")
    devtools, origin = gm.page.context.new_cdp_session(gm.page), table.url.rstrip("/")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 500_000})
    click(gm, "Play on without it")
    wait_for_bridge(gm, built_in=True)
    # Each event adds a point, and has a long reason that fills the storage.
    sent = gm.run("""
        const { link } = await import("/modules/winded/scripts/link/link.mjs");
        const { linkChanged } = await import("/modules/winded/scripts/signals.mjs");
        const { saveBeforeLeaving } = await import("/modules/winded/scripts/link/world-save.mjs");
        const stopped = new Promise((resolve) => linkChanged.on(resolve));
        const event = { type: "strain", actor: actor("fighter").uuid, rule: "points", amount: 1 };
        let sent = 0;
        for (; sent < 200 && link.state === "driving"; sent++) {
            const reason = foundry.utils.randomID(2000);
            await Promise.race([game.modules.get("winded").api.send({ ...event, reason }), stopped]);
            await saveBeforeLeaving();
        }
        return sent;
    """)
    full = tab(gm).locator(".winded-card", has_text="no room left")

    press(full, "Erase history")
    confirm(gm)
    wait_for_bridge(gm, built_in=True)
    assert points(gm, "fighter") == [sent]

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    saved(gm)
    press(tab(gm).locator(".winded-card", has_text=NO_HISTORY), "OK")
    expect(tab(gm)).not_to_contain_text(NO_HISTORY)
    devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    expect(tab(gm)).to_contain_text(NO_HISTORY)
    assert points(gm, "fighter") == [sent]
