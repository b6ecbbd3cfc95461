"""A GM makes a track of their own in its window, plays with it, and takes it to a file."""

import json

from playwright.sync_api import expect

from tests.bridge.forecast.page import by_round
from tests.browser.sidebar.tab import Tab, choose_rules, field, fill, press
from tests.browser.sidebar.test_forecast import name_of, shown
from tests.browser.sidebar.test_own_rules import import_rules
from tests.browser.winded import command, condition, expect_condition, join_gm, send, settle


def window(gm):
    return gm.page.locator(".winded-track-window")


def picker(gm, label):
    return window(gm).locator(f"label:has(> span:text-is('{label}')) .winded-picker")


def save(gm):
    window(gm).get_by_role("button", name="Save track").dblclick()
    expect(window(gm)).to_have_count(0)
    settle(gm)


def exported(gm, path):
    with gm.page.expect_download() as download:
        press(Tab(gm).go("Rules"), "Export rules")
    download.value.save_as(path)
    return json.loads(path.read_text())


def expect_same_in_replay(table, gm, who):
    settle(gm)
    assert json.loads(command(table, "replay", "--json"))["actors"][gm.uuid(who)] == condition(gm, who)


def test_a_stamina_pool_equal_to_constitution_counts_down(table, tmp_path):
    gm, alice = join_gm(table), table.join("alice")
    tab = Tab(gm)
    tab.root.get_by_role("checkbox", name="My game's own rules").uncheck()
    tab.root.get_by_role("checkbox", name="Something of my own").check()
    press(tab.root, "Next: make the track…")
    con = gm.run("return actor('wizard').system.abilities.con.value")
    expect(picker(gm, "Maximum from the sheet").locator("option:checked")).to_contain_text(f": {con})")
    press(window(gm), "Try on my party")
    # The wizard's slots of 3, 3, 2 and 2 come off her own Constitution, though the track is not saved yet.
    left = by_round(shown(gm), name_of(gm, "wizard"), "short", "Stamina", side=1)
    assert left[:4] == [str(con - spent) for spent in (3, 6, 8, 10)]
    press(gm.page, "Close forecast")
    save(gm)

    alice.cast("wizard", "Fireball")
    alice.attack("wizard")
    expect(tab.row("wizard").locator(".winded-value")).to_have_text(f"{con - 4} / {con}")
    tab.row("wizard").get_by_role("button", name="Stamina +1").click()
    expect(Tab(alice).row("wizard").get_by_role("meter")).to_have_attribute("aria-valuenow", str(con - 3))
    save_before = gm.actor("wizard").save
    tab.control("wizard", "Set Stamina", {"Value": 2})
    gm.expect("wizard", save=save_before - 1)
    alice.rest("wizard", "short")
    expect(tab.row("wizard").locator(".winded-value")).to_have_text(f"7 / {con}")
    expect_same_in_replay(table, gm, "wizard")
    assert list(exported(gm, tmp_path / "rules.json")["options"]) == ["own_stamina"]


def test_ten_stages_are_climbed_by_failed_saves_and_only_deleting_loses_them(table, gm, tab, tmp_path):
    page = tab.go("Rules")
    page.get_by_role("checkbox", name="Fatigue points").uncheck()
    press(page, "New track…")
    fill(window(gm), {"Begin from": "Ten named stages"})
    second = window(gm).locator("tbody tr").nth(1)
    second.get_by_label("All rolls").fill("1")
    press(window(gm), "Save track")
    expect(window(gm)).to_contain_text("“All rolls” takes a whole number from -100 to 0")
    second.get_by_label("All rolls").fill("")
    second.get_by_label("Conditions").select_option("poisoned")
    save(gm)

    send(gm, "actor", actor="fighter", profile={"con_save": -20})
    send(gm, "take_time", actors=["fighter"], activity="light", hours=4)
    expect(tab.go("Roster").locator("b", has_text="Puffing")).to_have_count(1)
    gm.expect("fighter", statuses=lambda statuses: "poisoned" in statuses)
    expect_same_in_replay(table, gm, "fighter")

    press(tab.go("Rules"), "Edit track: Weariness")
    field(window(gm), "Name").fill("Toil")
    window(gm).get_by_role("button", name="Remove this row").last.click()
    save(gm)
    choose_rules(page, "Tuned for d20")
    (plain := tmp_path / "plain.json").write_text('{"rules": ["points"]}')
    press(import_rules(gm, plain), "Use these rules")
    gm.expect("fighter", statuses=[])
    choose_rules(page, ticks={"Toil": True})
    expect_condition(gm, "fighter", own_weariness=2)
    file = exported(gm, tmp_path / "rules.json")
    assert (len(file["options"]["own_weariness"]["stages"]), len(file["rows"])) == (9, 4)

    press(page, "Delete track: Toil")
    press(gm.page.locator("dialog"), "Yes")
    gm.expect("fighter", statuses=[])
    file = exported(gm, tmp_path / "rules.json")
    assert (file["rules"], file["options"], file["rows"]) == (["points"], {}, [])


def test_a_track_on_swades_own_number(open_table, tmp_path):
    table = open_table(14, "swade")
    gm = join_gm(table)
    tab = Tab(gm)
    gm.update_actor("fighter", {"system.fatigue.value": 1})
    press(tab.root, "Next: make the track…")
    number = picker(gm, "Number on the sheet")
    number.locator("input").fill("system.fatigue.valeu")
    press(window(gm), "Save track")
    expect(window(gm)).to_contain_text("No actor in this world has a number at system.fatigue.valeu")
    number.locator("select").select_option("system.fatigue.value")
    save(gm)

    def expect_fatigue(level):
        gm.wait_for(lambda: gm.run("return actor('fighter').system.fatigue.value") == level)
        expect_condition(gm, "fighter", own_fatigue=level)

    expect_fatigue(1)
    march = send(gm, "take_time", actors=["fighter"], activity="light", hours=12)["id"]
    expect_fatigue(2)
    expect(tab.row("fighter")).to_contain_text("Exhausted")
    send(gm, "undo", event=march)
    expect_fatigue(1)
    # What an effect adds is read, and is not stored with Winded's own change.
    changes = [{"key": "system.fatigue.value", "type": "add", "value": "1"}]
    effect = {"name": "Hex", "system": {"changes": changes}}
    gm.run("await actor('fighter').createEmbeddedDocuments('ActiveEffect', [effect])", effect=effect)
    expect_fatigue(2)
    tab.row("fighter").locator(".winded-nudge").first.click()
    expect_fatigue(1)
    assert gm.run("return actor('fighter')._source.system.fatigue.value") == 0
    expect_same_in_replay(table, gm, "fighter")
    assert exported(gm, tmp_path / "rules.json")["options"]["own_fatigue"]["number"] == "system.fatigue.value"
