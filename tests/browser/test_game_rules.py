"""A game system's own fatigue, entered through the tab, played and exported."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.dice import own_dice, roll
from tests.browser.sidebar.tab import Tab, choose_rules, press, submit
from tests.browser.winded import command, condition, join_gm, notices, recorded, settle, use_rules

HOUR = 3600


def choose_only(tab, label):
    choose_rules(tab.go("Rules"), ticks={label: True, "Fatigue points": False})
    settle(tab.client)


def from_time_view(tab, label, values):
    page = tab.go("Time")
    press(page, label)
    submit(page, f"Apply: {label}", values)
    settle(tab.client)


def exported_rules(tab):
    with tab.client.page.expect_download() as download:
        press(tab.go("Rules"), "Export rules")
    return json.loads(download.value.path().read_bytes())["rules"]


def replayed(gm, who):
    return json.loads(command(gm.table, "replay", "--json", "--check"))["actors"][gm.uuid(who)]


def expect_exhaustion(gm, who, level):
    gm.wait_for(lambda: gm.run("return actor(who).system.attributes.exhaustion", who=who) == level)
    settle(gm)
    assert condition(gm, who)["exhaustion"] == level


@pytest.mark.parametrize("system", ["pf2e", "sf2e"])
def test_fatigued_comes_from_the_clock_and_goes_with_a_night_out_of_armor(open_table, system):
    gm = join_gm(open_table(14, system))
    tab = Tab(gm)

    def expect_fatigued(**wanted):
        script = "return actor(who).hasCondition('fatigued')"
        gm.wait_for(lambda: {who: gm.run(script, who=who) for who in wanted} == wanted)
        settle(gm)
        assert {who: bool(condition(gm, who)["fatigued"]) for who in wanted} == wanted

    choose_only(tab, "Fatigued")
    use_rules(gm, "fatigued", fatigued={"armor": True})
    for hours in (6, 6, 4):
        gm.advance_time(hours * HOUR)
    expect_fatigued(wizard=False, fighter=False)
    gm.advance_time(HOUR)
    expect_fatigued(wizard=True, fighter=True)

    for who in ("wizard", "fighter"):
        gm.rest(who, "long")
    settle(gm)
    expect_fatigued(wizard=False, fighter=True)
    gm.run("await actor('fighter').wornArmor.update({ 'system.traits.value': ['comfort'] })")
    settle(gm)
    gm.rest("fighter", "long")
    expect_fatigued(fighter=False)

    assert exported_rules(tab) == ["fatigued"]
    assert [replayed(gm, who)["fatigued"] for who in ("fighter", "rogue")] == [0, 1]


@pytest.mark.parametrize(("setup", "edition"), [((13, "dnd5e-5.3"), "legacy"), ((14, "dnd5e-6"), "modern")], ids=str)
def test_a_forced_march_writes_exhaustion_and_a_rest_removes_one_level(open_table, setup, edition):
    gm = join_gm(open_table(*setup))
    gm.set_setting("rulesVersion", edition, "dnd5e")
    tab = Tab(gm)
    choose_only(tab, "Exhaustion")
    submit(tab.unfold("fighter", "Profile"), "Save profile", {"CON save": -30})
    from_time_view(tab, "March", {"Hours": 11})
    expect_exhaustion(gm, "fighter", 3)
    tab.go("Roster")
    expect(tab.row("fighter")).to_contain_text("DC 14 after 1 h of travel")
    assert gm.run("return actor('fighter').effects.filter(({ flags }) => flags.winded).length") == 0
    sheets = [event.get("sheet") for event in recorded(gm.table, "actor") if event["actor"] == gm.uuid("fighter")]
    assert sheets[-1]["edition"] == (2014 if edition == "legacy" else 2024)
    press(tab.entry("11 h, light activity"), "Undo")
    expect_exhaustion(gm, "fighter", 0)
    gm.wait_for(lambda: gm.run("return game.time.worldTime") == 0)
    from_time_view(tab, "March", {"Hours": 10})
    expect_exhaustion(gm, "fighter", 2)

    gm.rest("fighter", "long")
    from_time_view(tab, "Sleep", {})
    expect_exhaustion(gm, "fighter", 1)
    assert exported_rules(tab) == ["exhaustion"]
    assert replayed(gm, "fighter")["exhaustion"] == 1


def test_heat_and_thirst_from_the_tab_reach_the_sheet_and_the_players_own_roll(table):
    gm, bob = join_gm(table), table.join("bob")
    tab = Tab(gm)
    use_rules(gm, "exhaustion")
    own_dice(gm)
    gm.update_actor("wizard", {"system.traits.dr.value": ["fire"]})
    from_time_view(tab, "Food and water", {"Water": "None"})
    for who in ("cleric", "rogue"):
        tab.control(who, "Food and water", {"Water": "Enough"})
    tab.go("Time").get_by_role("checkbox", name="Extreme heat").check()
    thirsty = "return ['fighter', 'rogue'].map((who) => actor(who).statuses.has('dehydration'))"
    gm.wait_for(lambda: gm.run(thirsty) == [True, False])
    assert gm.run("return game.time.worldTime") == 0

    from_time_view(tab, "March", {"Hours": 1})
    assert notices(table, "asked") == [{"text": "CON save against 5, with disadvantage (extreme heat)"}]
    roll(bob, -5)
    expect_exhaustion(gm, "fighter", 1)
    assert (
        gm.run("return game.messages.contents.findLast((card) => card.rolls.length).rolls[0].formula")[:6] == "2d20kl"
    )

    # The day ends with a level for thirst, and dnd5e's own rest removes none from the dehydrated. Winded's removes one.
    tab.go("Time").get_by_role("checkbox", name="Extreme heat").uncheck()
    gm.rest("fighter", "long")
    settle(gm)
    assert notices(table, "exhaustion.rested") == [{"was": 2, "level": 1}]
    expect_exhaustion(gm, "fighter", 1)
    assert len(recorded(table, "supplies")) == 3
