"""The campaign travels with the world. Each full 50 points past 200 cost a hit point; the fighter has 49."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.winded import (
    click,
    command,
    condition,
    cut_link,
    join_gm,
    mend_link,
    never_save,
    points,
    post,
    recorded,
    reopen,
    saved,
    send,
    settle,
    strain,
    tab,
    use_rules,
    wait_for_link,
)

OLD_WORLD = Path(__file__).parents[1] / "fixtures" / "world-1"


def notice(gm):
    gm.run("ui.winded.activate()")
    return tab(gm).locator("[data-key^=Save]")


def profile(gm, who):
    script = "return (await import('/modules/winded/scripts/link/link.mjs')).ask('profile', {about})"
    return gm.run(script, about=gm.uuid(who))["overrides"]


def test_a_laptop_finds_all_as_it_was_left_and_the_desktop_finds_what_was_played_there(table):
    desktop = join_gm(table)
    use_rules(desktop, "points", "levels", points={"defense_step": 20})
    send(desktop, "actor", actor="wizard", profile={"age": 30})
    send(desktop, "set", actor="wizard", rule="levels", value=1)
    strain(desktop, "fighter", 300)
    left = [(condition(desktop, who), vars(desktop.actor(who))) for who in ("wizard", "fighter")]
    saved(desktop)
    desktop.close()

    laptop = join_gm(table, address=table.another_bridge().address)
    assert [(condition(laptop, who), vars(laptop.actor(who))) for who in ("wizard", "fighter")] == left
    assert profile(laptop, "wizard") == {"age": 30}
    assert not laptop.writes().keys() & {"Actor", "ActiveEffect"}
    expect(notice(laptop).get_by_role("button")).to_have_text(["OK"])
    send(laptop, "set", actor="fighter", rule="points", value=0)
    saved(laptop)
    laptop.close()

    reopen(desktop)
    desktop.expect("fighter", hp=47, effects=[])
    click(desktop, "OK")
    desktop.reload()
    mend_link(desktop)
    expect(notice(desktop)).to_have_count(0)


def test_what_the_gm_does_by_hand_is_saved_at_once_and_an_attack_waits_for_more_play(table):
    gm = join_gm(table)
    other = join_gm(table, "gm2", "watching")
    gm.begin_combat("fighter", "ogre")
    serial = saved(gm)["serial"]
    # The wait for a pause in play never ends.
    gm.run("const wait = setTimeout; globalThis.setTimeout = (act, ms) => wait(act, ms > 500 ? 1e6 : ms)")
    gm.attack("fighter")
    settle(gm)
    gm.page.wait_for_timeout(300)
    assert gm.setting("cursor")["serial"] == serial
    for by in (gm, other):
        stamp = strain(by, "rogue", 10)["stamp"]
        gm.wait_for(lambda stamp=stamp: gm.setting("cursor")["stamp"] == stamp)


def test_a_restored_world_is_as_in_the_backup_and_the_bridges_side_costs_no_hit_points(table):
    gm = join_gm(table)
    use_rules(gm, "points", "levels")
    strain(gm, "fighter", 30)
    saved(gm)
    backup = table.backup()
    strain(gm, "fighter", 370)
    send(gm, "set", actor="wizard", rule="levels", value=3)
    saved(gm)
    cut_link(gm)
    post(gm, "strain", "rogue", rule="points", amount=300)
    gm.close()

    table.restore(backup)
    reopen(gm)
    gm.reload()
    mend_link(gm)
    assert points(gm, "fighter", "rogue") == [30, 0]
    assert (gm.actor("fighter").hp, gm.actor("wizard").effects) == (49, [])
    expect(notice(gm)).to_contain_text("This world was restored")
    strain(gm, "rogue", 1)
    assert recorded(table)[0]["cause"] == "restored"
    assert "every outcome matches" in command(table, "replay", "--check")

    click(gm, "Use the bridge's instead")
    expect(notice(gm)).to_contain_text("set aside")
    assert (points(gm, "fighter"), condition(gm, "wizard")["level"], gm.actor("fighter").hp) == ([200], 3, 49)
    strain(gm, "fighter", 50)
    click(gm, "Change back")
    gm.wait_for(lambda: points(gm, "fighter") == [30])
    assert gm.actor("fighter").hp == 48


@pytest.mark.parametrize("shut_down_first", [True, False])
def test_a_world_restored_before_its_next_save_goes_back_too(table, shut_down_first):
    gm = join_gm(table)
    saved(gm)
    backup = table.backup()
    if shut_down_first:
        gm.close()
        reopen(gm)
    never_save(gm)
    strain(gm, "fighter", 300)
    gm.close()
    table.restore(backup)
    reopen(gm)
    assert (points(gm, "fighter"), gm.actor("fighter").hp) == ([0], 49)


@pytest.mark.parametrize("link", ["up", "down"])
def test_play_from_after_a_backup_is_dropped_though_another_computer_has_opened_the_restored_world(table, link):
    desktop = join_gm(table)
    strain(desktop, "fighter", 30)
    saved(desktop)
    backup = table.backup()
    if link == "up":
        desktop.reload()
        mend_link(desktop)
        never_save(desktop)
        # A profile changes nothing on the actor.
        send(desktop, "actor", actor="fighter", profile={"age": 30})
    else:
        cut_link(desktop)
        post(desktop, "actor", "fighter", profile={"age": 30})
        desktop.wait_for(lambda: desktop.writes()["User"] > 1)
        desktop.wait_for("JSON.stringify(localStorage).includes(Object.values(game.user.flags.winded.visits)[0])")
    desktop.close()

    table.restore(backup)
    laptop = table.join("gm", key=None)
    laptop.wait_for("Object.keys(game.user.flags.winded.visits).length === 2")
    laptop.close()
    reopen(desktop)
    assert (points(desktop, "fighter"), profile(desktop, "fighter")) == ([30], {})


@pytest.mark.both_bridges
def test_a_duplicate_has_the_campaign_and_goes_its_own_way(table):
    gm = join_gm(table)
    strain(gm, "fighter", 30)
    saved(gm)
    gm.close()
    table.restore(table.backup(), "copy")
    copy = join_gm(table, world="copy")
    expect(notice(copy)).to_contain_text("is a copy")
    strain(copy, "fighter", 5)
    assert points(copy, "fighter") == [35]
    saved(copy)
    copy.close()
    reopen(gm)
    assert points(gm, "fighter") == [30]
    expect(notice(gm)).to_have_count(0)


def test_hit_points_written_before_the_save_are_neither_lost_again_nor_given_back(table):
    desktop = join_gm(table)
    use_rules(desktop, "points", points={"points_per_damage": 5})
    desktop.begin_combat("wizard", "ogre")
    strain(desktop, "wizard", 200)
    whole = desktop.actor("wizard").hp
    saved(desktop)
    never_save(desktop)
    for _ in range(2):
        desktop.cast("wizard", "Fireball")
    strain(desktop, "fighter", 210)
    hurt, total = desktop.actor("wizard").hp, condition(desktop, "wizard")["damage"]
    assert hurt < whole
    desktop.close()

    laptop = join_gm(table, address=table.another_bridge().address)
    assert (laptop.actor("wizard").hp, condition(laptop, "wizard")["damage"]) == (hurt, total)
    laptop.expect("fighter", hp=47, flags=lambda flags: flags["winded"]["damage"]["total"] == 0)
    strain(laptop, "fighter", 205)
    assert laptop.actor("fighter").hp == 46


def test_a_journal_lost_between_a_reply_and_its_save_loses_nothing(table, tmp_path):
    gm = join_gm(table)
    saved(gm)
    never_save(gm)
    gm.begin_combat("fighter", "ogre")
    gm.attack("fighter")
    strain(gm, "ogre", 300)
    cut_link(gm)
    gm.attack("fighter")
    table.bridge.kill()
    table.bridge.data_dir = tmp_path
    table.bridge.start()
    mend_link(gm)
    assert (points(gm, "fighter", "ogre"), gm.actor("ogre").hp) == ([6, 200], 57)
    assert len(recorded(table, "attack")) == 2


def test_a_tab_that_gave_way_to_a_claim_runs_the_world_if_its_own_claim_then_arrives(table):
    gm = join_gm(table)
    table.join("gm2", key=None)
    gm.begin_combat("fighter", "ogre")
    claim = gm.run("return game.settings.get('winded', 'captor')")
    # Two GMs' bridges have started at the same moment, and the server has had the other's claim first.
    rival = gm.run("return game.users.find((user) => user.isGM && user !== game.user).id")
    store = "await game.settings.set('winded', 'captor', claim)"
    gm.run(store, claim=claim | {"tab": "other", "line": "other", "user": rival})
    wait_for_link(gm, "waiting")
    gm.run(store, claim=claim)
    wait_for_link(gm, "driving")
    gm.attack("fighter")
    assert points(gm, "fighter") == [6]


def test_two_gms_take_turns_with_a_bridge_each(table):
    gm = join_gm(table)
    saved(gm)
    other = table.join("gm2", address=table.another_bridge().address)
    wait_for_link(other, "waiting")
    other.begin_combat("fighter", "ogre")
    other.attack("fighter")
    post(other, "strain", "rogue", rule="points", amount=7)
    assert points(gm, "fighter", "rogue") == [6, 0]
    saved(gm)
    assert not recorded(table, "adopt")

    cut_link(gm)
    other.next_turn()
    other.attack("ogre")
    gm.close()
    mend_link(other)
    assert points(other, "fighter", "ogre", "rogue") == [6, 3, 0]
    click(other, "Apply it now")
    assert points(other, "rogue") == [7]
    # More than the save carries the ids of.
    other.run("for (let n = 0; n < 120; n++) game.modules.get('winded').api.send({type: 'action', actor: 'nobody'})")
    other.attack("rogue")
    saved(other)
    other.close()
    reopen(gm)
    assert points(gm, "fighter", "ogre") == [6, 3]
    strain(gm, "rogue", 1)
    assert not recorded(table, "attack")


@pytest.mark.parametrize(("spoil", "state"), [("s => s.slice(0, -9)", "damaged"), ("s => 'winded-save-99:'", "newer")])
def test_a_damaged_or_newer_save_is_refused_by_name_and_nothing_is_written(table, spoil, state):
    gm = join_gm(table)
    strain(gm, "fighter", 300)
    cursor = saved(gm)
    gm.set_setting("cursor", cursor | {"save": gm.run(f"return ({spoil})(save)", save=cursor["save"])})
    before = recorded(table)
    gm.reload()
    wait_for_link(gm, state)
    expect(notice(gm)).to_contain_text(state)
    assert recorded(table) == before
    assert set(gm.writes()) == {"Setting", "User"}
    if state == "damaged":
        click(gm, "Use the bridge's")
        mend_link(gm)
        assert saved(gm)["save"]
        assert (points(gm, "fighter"), gm.actor("fighter").hp) == ([200], 47)


def test_newer_flags_and_settings_are_refused_by_name(table):
    gm = join_gm(table)
    strain(gm, "fighter", 300)
    gm.update_actor("fighter", {"flags.winded.damage.version": 3})
    strain(gm, "fighter", 100)
    assert any("newer Winded (version 3)" in text for text in gm.notifications())
    table.errors[:] = [text for text in table.errors if "newer Winded" not in text]
    assert gm.actor("fighter").hp == 47
    gm.set_setting("format", 3)
    gm.reload()
    expect(notice(gm)).to_contain_text("newer Winded (format 3)")
    assert not gm.writes()


def test_a_world_and_journal_of_the_first_release_open_whole_and_get_a_save(open_table):
    table = open_table(bridge=False)
    old = [json.loads(line) for line in (OLD_WORLD / "writes.jsonl").read_text(encoding="utf-8").splitlines()]
    table.bridge.data_dir.mkdir()
    shutil.copy(OLD_WORLD / "journal.sqlite3", table.bridge.data_dir)
    table.bridge.start()

    def open_whole(**options):
        gm = join_gm(table, **options)
        assert (points(gm, "fighter", "ogre"), condition(gm, "wizard")["level"]) == ([200, 200], 1)
        assert (gm.actor("fighter").hp, gm.actor("ogre").hp, profile(gm, "wizard")) == (47, 57, {"age": 30})
        return gm

    for _ in ("upgraded", "restored to before the upgrade"):
        table.restore(old)
        gm = open_whole()
        saved(gm)
        strain(gm, "fighter", 100)
        assert gm.actor("fighter").hp == 45
        assert (gm.setting("format"), gm.actor("fighter").flags["winded"]["damage"]["version"]) == (2, 2)
        saved(gm)
        gm.close()


def test_steady_ticks_cause_no_write_and_do_not_hold_the_save_up(table):
    gm = join_gm(table)
    gm.advance_time(1)
    serial = saved(gm)["serial"]
    for _ in range(5):
        gm.advance_time(1)
        assert saved(gm)["serial"] == serial
    gm.run("setInterval(() => game.time.advance(1), 200)")
    strain(gm, "fighter", 5)
    gm.wait_for(lambda: gm.setting("cursor")["serial"] > serial)
    settle(gm)
