"""Three house rules that GMs ask other modules for: entered in the tab, played, exported and replayed."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.dice import own_dice, prompts, roll
from tests.browser.sidebar.tab import press
from tests.browser.sidebar.test_own_rules import CIRCUMSTANCE, USE, WHEN, add_rule, expect_exhaustion
from tests.browser.winded import click, command, settle, use_rules


@pytest.fixture
def page(gm, tab):
    use_rules(gm, "exhaustion")
    return tab.go("Rules")


def expect_rules(page, *sentences):
    expect(page.locator(".winded-own-rules li > span")).to_have_text(list(sentences))


def replayed_with_export(gm, tab, folder, *whom):
    """Their exhaustion in a replay under the exported rules."""
    settle(gm)
    with gm.page.expect_download() as download:
        press(tab.go("Rules"), "Export rules")
    download.value.save_as(file := folder / "rules.json")
    actors = json.loads(command(gm.table, "replay", "--json", "--rules-file", file))["actors"]
    return [actors[gm.uuid(who)]["exhaustion"] for who in whom]


def test_a_save_on_dropping_that_the_player_rolls_when_the_fight_ends(table, gm, tab, page, tmp_path):
    blanks = {"What happens": "drops to 0 HP", "Amount": 1, "DC": 10, "Rise with the fatigue": 5}
    add_rule(page, WHEN, blanks, "Not until the fight ends", "With a save", "The DC rises with the fatigue")
    expect_rules(
        page,
        "When an actor drops to 0 HP, add 1 exhaustion once the fight ends,"
        " unless it passes a CON save at DC 10 plus 5 times its exhaustion",
    )
    bob = table.join("bob")
    own_dice(gm)
    gm.update_actor("fighter", {"system.attributes.exhaustion": 1})
    gm.begin_combat("fighter", "ogre")
    gm.hurt("fighter", 1000)
    settle(gm)
    expect(prompts(bob)).to_have_count(0)
    gm.end_combat()
    expect(tab.root).to_contain_text("CON save against 15")
    roll(bob, 2)
    expect_exhaustion(gm, "fighter", 2)
    assert replayed_with_export(gm, tab, tmp_path, "fighter") == [2]


def test_a_rest_removes_exhaustion_only_in_a_safe_haven(gm, tab, page, tmp_path):
    blanks = {"Circumstance": "Safe haven", "On or off": "off", "What follows": "recovery is blocked"}
    add_rule(page, CIRCUMSTANCE, blanks, "Only for one rule set")
    expect_rules(page, "While Safe haven is switched off, recovery is blocked for exhaustion")
    gm.update_actor("fighter", {"system.attributes.exhaustion": 2})
    gm.rest("fighter", "long")
    settle(gm)
    expect_exhaustion(gm, "fighter", 2)
    tab.go("Roster").get_by_role("checkbox", name="Safe haven").check()
    gm.rest("fighter", "long")
    settle(gm)
    expect_exhaustion(gm, "fighter", 1)
    assert replayed_with_export(gm, tab, tmp_path, "fighter") == [1]


def test_one_heros_short_rest_removes_a_level(gm, tab, page, tmp_path):
    name = gm.actor("rogue").name
    blanks = {"What happens": "finishes a short rest", "Add or remove": "remove", "Amount": 1}
    add_rule(page, WHEN, blanks, "Only for chosen actors")
    expect(page.get_by_role("alert")).to_contain_text("Tick at least one actor")
    page.get_by_role("checkbox", name=name).check()
    press(page, "Add this rule")
    expect_rules(page, f"When an actor finishes a short rest, remove 1 exhaustion, only for {name}")
    gm.update_actor("rogue", {"name": "Alias"})
    for who in ("rogue", "fighter"):
        gm.update_actor(who, {"system.attributes.exhaustion": 2})
        gm.rest(who, "short")
    expect_exhaustion(gm, "rogue", 1)
    assert replayed_with_export(gm, tab, tmp_path, "rogue", "fighter") == [1, 2]


def test_the_gm_calls_the_roll_for_an_item_that_has_been_renamed(gm, page):
    gm.run("await actor('fighter').items.getName('Dodge').update({ name: 'Ausweichen', 'system.identifier': 'dodge' })")
    blanks = {"Item, feat or spell": "Ausweichen", "Amount": 1, "Save": "a roll that the GM calls"}
    add_rule(page, USE, blanks, "With a save")
    expect_rules(page, "Using Ausweichen costs 1 exhaustion, unless it passes a roll that the GM calls")
    gm.run("await actor('fighter').items.getName('Ausweichen').update({ name: 'Duck!' })")
    gm.use("fighter", "Duck!")
    settle(gm)
    gm.reload()
    click(gm, "Failed")
    expect_exhaustion(gm, "fighter", 1)
