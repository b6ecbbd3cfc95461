"""A week in the desert, played through the tab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.dice import own_dice, prompts, roll
from tests.browser.sidebar.tab import Tab, field, fill, press
from tests.browser.winded import (
    announcements,
    command,
    condition,
    cut_link,
    join_gm,
    mend_link,
    recorded,
    send,
    settle,
    use_rules,
    warned,
)

HOUR, DAY = 3600, 86400
HEROES = {"wizard": "Ilsabet Crow", "fighter": "Torvald Stane", "cleric": "Sister Maren", "rogue": "Pip Underbough"}
# The rule set tiredness knows no heat and no thirst, so the GM has added these.
DESERT_RULES = [
    {"kind": "circumstance", "circumstance": "Extreme heat", "then": "costs_double"},
    {"kind": "status", "status": "dehydration", "then": "no_recovery"},
]


@pytest.fixture
def desert(open_table):
    """Nobody fails a roll by chance."""
    gm = join_gm(open_table(world="desert"))
    use_rules(gm, "exhaustion")
    for who in (*HEROES, "camel"):
        send(gm, "actor", actor=who, profile={"con_save": 50, "stamina": 50})
    return gm


def travel_form(gm):
    return Tab(gm).go("Time").get_by_role("form", name="Travel", exact=True)


def unfold(form, *titles):
    for title in titles:
        if not form.locator(f"details[open][data-key='{title}']").count():
            form.get_by_text(title, exact=True).click()


def halt(gm):
    return Tab(gm).root.locator(".winded-card.winded-travel")


def cards(client):
    return client.page.locator("#chat-log .winded-road")


def expect_clock(gm, seconds):
    gm.table.wait_for(
        lambda: gm.run("return game.time.worldTime") == seconds, lambda: gm.run("return game.time.worldTime")
    )
    settle(gm)


@pytest.mark.parametrize("rule", ["exhaustion", "tiredness"])
def test_a_week_in_the_desert(desert, rule):
    gm, alice, tab = desert, desert.table.join("alice"), Tab(desert)
    send(gm, "options", rules=[rule], rows=DESERT_RULES if rule == "tiredness" else [])

    form = travel_form(gm)
    unfold(form, "Who goes, and how", "Watches", "On the way")
    fill(
        form,
        {"Ilsabet Crow": "Rides Camel", "Who keeps watch": list(HEROES.values()), "Circumstances": ["Extreme heat"]},
    )
    press(form, "Travel")
    expect_clock(gm, DAY)
    expect(cards(alice)).to_contain_text(["8 h at a normal pace: 24 mi."])
    expect(cards(alice).get_by_text("· rode")).to_contain_text("Ilsabet Crow")
    expect(cards(gm)).to_contain_text(["Camel"])
    expect(cards(alice)).not_to_contain_text(["Camel"])

    # The form remembers yesterday, so a day with no halt takes two clicks from anywhere in the tab.
    tab.go("Roster")
    press(tab.go("Time"), "Travel")
    expect_clock(gm, 2 * DAY)

    # A night ambush, with a reload in the middle of it.
    unfold(form, "On the way")
    fill(form, {"Encounter after hours": 3, "Counted from": "Lying down"})
    press(form, "Travel")
    expect(halt(gm)).to_contain_text(
        "Halted 3 h into the night. " + {"exhaustion": "Torvald", "tiredness": "Sister"}[rule]
    )
    # Four watchers need a night of 8 hours under 5e's rules, and else one of 10 h 40 min.
    expect_clock(gm, 3 * DAY - {"exhaustion": 5 * HOUR, "tiredness": 7 * HOUR + 2400}[rule])
    gm.begin_combat("fighter", "goblin1")
    gm.attack("fighter", target="goblin1")
    gm.next_round()
    gm.end_combat()
    settle(gm)
    gm.reload()
    press(halt(gm), "Go on")
    # Under the 2024 rules the fight makes the rest an hour longer.
    morning = 3 * DAY + HOUR * (rule == "exhaustion")
    expect_clock(gm, morning)
    expect(field(travel_form(gm), "Encounter after hours")).to_have_value("")

    # Pip runs out of water, and fails his rolls.
    if rule == "exhaustion":
        tab.control("rogue", "Food and water", {"Water": "None"})
        send(gm, "actor", actor="rogue", profile={"con_save": -50})
    else:
        gm.toggle_status("rogue", "dehydration", True)
        send(gm, "options", rules=[rule], options={rule: {"keep_going": [-100] * 8, "failure_step": 100}})
        send(gm, "actor", actor="rogue", profile={"stamina": -50})
    press(travel_form(gm), "Travel")
    # Heat costs a level in the first hour. Two levels of tiredness an hour bring a penalty in the second.
    hours, level = {"exhaustion": (1, 1), "tiredness": (2, 4)}[rule]
    expect(halt(gm)).to_contain_text(f"Halted after {hours} h of 8 h on the road. Pip Underbough is now")
    expect(halt(gm)).to_contain_text("1 h more: >95% that someone gets worse")
    expect_clock(gm, morning + hours * HOUR)
    assert condition(gm, "rogue")[rule] == level
    halt(gm).get_by_role("button", name="Push on an hour").dblclick()
    expect_clock(gm, morning + (hours + 1) * HOUR)
    expect(cards(alice).nth(3)).to_contain_text(f"Halted after {hours + 1} h of 8 h")

    press(tab.entry("8 h of travel"), "Undo")
    expect_clock(gm, morning)
    assert condition(gm, "rogue")[rule] == 0
    expect(halt(gm)).to_have_count(0)
    expect(tab.root.locator(".winded-title", has_text=re.compile("^The travelers"))).to_have_count(0)
    expect(cards(alice)).to_have_count(3)

    # This time they share their water at the halt.
    press(travel_form(gm), "Travel")
    expect_clock(gm, morning + hours * HOUR)
    if rule == "exhaustion":
        tab.control("rogue", "Food and water", {"Water": "Enough"})
    else:
        gm.toggle_status("rogue", "dehydration", False)
    send(gm, "actor", actor="rogue", profile={"con_save": 50, "stamina": 50})
    press(halt(gm), "Push on to the end")
    for day in range(1, 4):
        expect_clock(gm, morning + day * DAY)
        press(travel_form(gm), "Travel")
    expect_clock(gm, morning + 4 * DAY)
    assert condition(gm, "rogue")[rule] == 0
    expect(cards(alice)).to_have_count(7)
    assert sum("winded-road" in message.content for message in announcements(gm)) == 7
    moves = [event["now"] - event.get("was", event["now"]) for event in recorded(gm.table, "clock")]
    assert [move for move in moves if abs(move) >= HOUR] == [-(hours + 1) * HOUR]
    command(gm.table, "replay", "--check")


def test_players_roll_on_the_road_and_a_private_roll_stays_off_the_card(desert):
    gm, bob = desert, desert.table.join("bob")
    own_dice(gm)
    form = travel_form(gm)
    unfold(form, "Who goes, and how")
    fill(form, {"Hours on the road": 10, "Ilsabet Crow": "Stays behind", "Sister Maren": "Stays behind"})
    press(form, "Travel")
    expect(prompts(bob)).to_have_count(2)
    roll(bob, 17)
    expect(prompts(bob)).to_have_count(1)
    bob.page.get_by_label("Who sees your rolls").select_option("blind")
    roll(bob, 13)
    expect_clock(gm, 10 * HOUR)
    press(halt(gm), "Roll for the rest")
    expect_clock(gm, DAY)
    expect(cards(bob)).to_contain_text(["A night of 8 h in camp."])
    expect(cards(bob).locator("li", has_text="rolled at the table")).to_have_count(1)
    expect(cards(bob).locator("li", has_text="against 12")).to_have_count(2)


def test_a_journey_is_planned_from_the_same_form_and_changes_nothing(desert):
    gm = desert
    send(gm, "actor", actor="rogue", profile={"con_save": -50})
    form = travel_form(gm)
    unfold(form, "On the way")
    fill(form, {"Hours on the road": 11, "Days to plan": 3})
    settle(gm)
    before = recorded(gm.table)
    press(form, "Try on my party")
    page = gm.page.locator(".winded-forecast").frame_locator("iframe")
    expect(page.locator("tbody", has_text="Pip").locator(".evening td")).to_have_text(
        ["Exhaustion 3", "Exhaustion 5", "Dead"]
    )
    assert recorded(gm.table) == before


def test_a_day_that_waits_for_the_bridge_is_traveled_once_and_shown_once_in_two_tabs(desert):
    gm = desert
    gm.run("await canvas.scene.update({'grid.units': 'm'})")
    form = travel_form(gm)
    cut_link(gm)
    press(form, "Travel")
    press(form, "Travel")
    expect(form).to_contain_text("already waiting for the bridge")
    mend_link(gm)
    expect_clock(gm, DAY)
    other = join_gm(gm.table, "gm2", state="watching")
    press(travel_form(other), "Travel")
    expect_clock(gm, 2 * DAY)
    expect(cards(other)).to_contain_text(["39 km", "39 km"])
    gm.reload()
    expect_clock(gm, 2 * DAY)
    expect(cards(gm)).to_have_count(2)
    assert len(recorded(gm.table, "travel")) == 2


def test_a_halt_comes_into_sight_and_no_slip_or_pause_loses_a_level(desert):
    gm = desert
    gm.page.set_viewport_size({"width": 1366, "height": 500})
    send(gm, "actor", actor="rogue", profile={"con_save": -50})
    form = travel_form(gm)
    unfold(form, "Who goes, and how", "Watches", "On the way")
    press(Tab(gm).root, "Pause")
    press(form, "Travel")
    expect(form).to_contain_text("Resume it first")
    press(Tab(gm).root, "Resume")
    fill(form, {"Hours on the road": 12})
    press(form, "Travel")
    expect(halt(gm)).to_be_in_viewport()
    expect(cards(gm)).to_contain_text(["Halted after 9 h"])
    press(form, "Travel")
    expect(form).to_contain_text("Answer the halt")

    press(Tab(gm).root, "Pause")
    press(halt(gm), "Camp here")
    warned(gm, "Resume it first")
    # A macro is not stopped, and the card catches up afterwards.
    send(gm, "go_on", choice="camp")
    expect_clock(gm, DAY)
    press(Tab(gm).root, "Resume")
    expect(cards(gm)).to_contain_text(["A night of 8 h in camp."])
    expect(Tab(gm).entry("12 h of travel")).to_contain_text("The travelers camp here")
