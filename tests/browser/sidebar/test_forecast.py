import json
import re

import pytest
from playwright.sync_api import expect

from tests.bridge.forecast.page import at_worst, by_round
from tests.browser.sidebar.tab import Tab, choose_rules, field, fill, press
from tests.browser.sidebar.test_own_rules import USE, add_rule
from tests.browser.winded import join_gm, recorded, settle, strain, warned
from winded_bridge.live.asks.sessions import PAGE_SESSIONS

TRY = "Try on my party"


def window(gm):
    return gm.page.locator(".winded-forecast")


def shown(gm):
    expect(window(gm).locator("iframe")).to_be_visible()
    expect(window(gm)).not_to_have_attribute("aria-busy", "true")
    return window(gm).locator("iframe").get_attribute("srcdoc")


def written(gm):
    """Not the world's settings, to which the bridge's save of the first sheets may come at any moment."""
    return {kind: count for kind, count in gm.writes().items() if kind != "Setting"}, recorded(gm.table)


def name_of(gm, who):
    return gm.run("return actor(who).name", who=who)


@pytest.mark.both_bridges
def test_the_first_run_card_tries_a_preset_on_the_party_and_writes_nothing(table):
    gm = join_gm(table)
    card = Tab(gm).go("Roster").locator(".winded-first-run")
    wizard, fighter = name_of(gm, "wizard"), name_of(gm, "fighter")
    settle(gm)
    before = written(gm)
    card.get_by_role("checkbox", name="My game's own rules").uncheck()
    card.get_by_role("checkbox", name="Tiring fights").check()
    card.get_by_role("button", name=TRY).dblclick()
    page = shown(gm)
    # Slots of 3, 3, 2, 2 at a skill of 5 list 10, 10, 5, 5. Each cast adds 3, and each round's end takes 1.
    assert by_round(page, wizard, "short", "Fatigue points") == ["13", "25", "32", "39", "0"]
    assert at_worst(page, wizard, "short") == ["AC -3 Attack -1", "AC -1"]
    assert at_worst(page, fighter, "short") == ["AC -2 Attack -1", "AC -1"]

    frame = window(gm).frame_locator("iframe")
    frame.locator("nav").get_by_text("Day's march").click()
    expect(frame.locator(".march").get_by_text("Untouched").first).to_be_visible()
    window(gm).get_by_text("How each hero fights").click()
    fill(window(gm), {fighter: "Longbow"})
    expect(frame.locator(".glance")).to_contain_text("Longbow")
    assert at_worst(shown(gm), fighter, "long") == ["no penalty"] * 2

    assert written(gm) == before
    press(gm.page.locator("dialog"), "Close forecast")
    expect(window(gm)).to_have_count(0)


def test_a_number_that_is_typed_and_not_saved_is_tried_in_the_open_window(gm, tab):
    rules, fighter = tab.go("Rules"), name_of(gm, "fighter")
    press(rules, TRY)
    assert at_worst(shown(gm), fighter, "short") == ["AC -2 Attack -1"]
    rules.locator(".winded-rule summary").first.click()
    fill(rules, {"Defense step": 5})
    press(rules, TRY)
    expect(window(gm).frame_locator("iframe").get_by_text("Being edited")).to_be_visible()
    assert at_worst(shown(gm), fighter, "short") == ["AC -2 Attack -1", "AC -4 Attack -1"]
    assert len(recorded(gm.table, "options")) == 1


def test_a_preset_and_a_rule_set_are_tried_before_they_are_in_force(gm, tab):
    rules, fighter = tab.go("Rules"), name_of(gm, "fighter")
    fill(rules, {"Preset": "Tuned for d20"})
    rules.get_by_role("checkbox", name="Tiredness").check()
    press(rules, TRY)
    assert "Tiredness" in shown(gm)
    assert at_worst(shown(gm), fighter, "short") == ["AC -2 Attack -1", "AC -1"]
    press(gm.page.locator("dialog"), "Close forecast")
    press(tab.go("Roster"), "Discard")
    expect(field(tab.go("Rules"), "Preset")).to_have_value("published")
    assert len(recorded(gm.table, "options")) == 1


def test_what_the_gm_sees_under_rules_is_what_is_tried_and_exported(gm, tab):
    def exported():
        with gm.page.expect_download() as started:
            press(rules, "Export rules")
        return [(rule["item"], rule["amount"]) for rule in json.loads(started.value.path().read_bytes())["rows"]]

    rules = tab.go("Rules")
    add_rule(rules, USE, {"Item, feat or spell": "Dodge", "Amount": 5})
    expect(rules.locator(".winded-own-rules li")).to_have_count(1)
    fill(rules, {"Add a rule": USE})
    rules.get_by_role("button", name="Remove: Using Dodge").click()
    assert exported() == []

    rules.get_by_placeholder("Item, feat or spell").fill("Dodgee")
    rules.get_by_label("Amount", exact=True).fill("4")
    press(rules, TRY)
    expect(window(gm).get_by_role("alert")).to_contain_text("Dodgee")
    press(gm.page.locator("dialog"), "Close forecast")
    press(rules, "Export rules")
    warned(gm, "Dodgee")
    rules.get_by_placeholder("Item, feat or spell").fill("dodge")
    assert exported() == [("Dodge", 4)]


def test_pf2e_tells_its_slots_and_weapons(open_table):
    gm = join_gm(open_table(14, "pf2e"))
    press(Tab(gm).go("Rules"), TRY)
    page = shown(gm)
    assert "8 spells, of level 3, 3, 2, 2, 2, 1, 1, 1; then cantrips" in page
    assert "One melee attack a round, with Longsword" in page


def download(tab, button):
    return tab.download(button).path().read_text(encoding="utf-8")


def test_older_sessions_are_listed_when_asked_for(gm, tab):
    for _ in range(PAGE_SESSIONS + 1):
        strain(gm, "rogue", 1)
        gm.run("await (await import('/modules/winded/scripts/link/link.mjs')).ask('new_session')")
    page = tab.go("Setup")
    expect(field(page, "Session").locator("option")).to_have_count(PAGE_SESSIONS)
    press(page, "List older sessions")
    expect(field(page, "Session").locator("option")).to_have_count(PAGE_SESSIONS + 1)
    expect(page.get_by_role("button", name="List older sessions")).to_have_count(0)


def test_an_earlier_evening_gives_a_what_if_and_a_report_for_the_players(gm, tab):
    wizard, ogre = name_of(gm, "wizard"), name_of(gm, "ogre")
    gm.begin_combat("wizard", "ogre")
    gm.cast("wizard", "Fireball")
    gm.attack("ogre", target="wizard")
    gm.end_combat()
    settle(gm)
    press(tab.go("Setup"), "Begin a new session")
    press(gm.page.locator("dialog"), "Yes")
    gm.wait_for(lambda: any("new session" in text for text in gm.notifications()))
    choose_rules(tab.go("Rules"), "Tuned for d20")
    gm.rest("wizard", "short")
    settle(gm)
    sessions = field(tab.go("Setup"), "Session")
    expect(sessions.locator("option")).to_have_text([re.compile("fights: 0"), re.compile("fights: 1")])
    assert "Fireball" not in download(tab, "Download report")
    sessions.select_option(index=1)
    what_if = download(tab, "Download what-if")
    assert all(words in what_if for words in ("<b>What if</b> Preset: As published → Tuned for d20", "Fireball", ogre))
    shared = download(tab, "Download players' report")
    assert wizard in shared
    assert not any(secret in shared for secret in (ogre, gm.uuid("ogre"), "Fireball"))
    assert not recorded(gm.table, "cast")
