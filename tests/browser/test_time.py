"""Rests and the world clock become the party's time, each hour of it once."""

import json
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, fill, press, submit
from tests.browser.winded import (
    click,
    command,
    condition,
    cut_link,
    join_gm,
    mend_link,
    recorded,
    reopen,
    send,
    set_mode,
    settle,
    tab,
    use_rules,
    warned,
)
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.store.recordings import Recordings
from winded_rules import all_rule_sets
from winded_rules.sets.tiredness import Tiredness

HOUR = 3600
HEROES = ("wizard", "fighter", "cleric", "rogue")
QUESTION = "How did the party spend that time?"


@pytest.fixture
def gm(table):
    return hardy_party(join_gm(table))


def hardy_party(gm):
    """Nobody tires or gives up, so that the hours are spent as they were meant."""
    use_rules(gm, "tiredness", tiredness={"base_values": [100, 3, 3]})
    return gm


def hours(gm, who="fighter"):
    """The actor's hours by activity, as a rule set is told of them when the journal is replayed."""
    settle(gm)
    uuid, spent, elapse = gm.uuid(who), Counter(), Tiredness.elapse

    def noting(rule, play, actor, stretch):
        if actor.id == uuid and play.state is replay.original.final_run.state:
            spent.update({stretch.activity: stretch.seconds, stretch.was: -stretch.seconds})
        elapse(rule, play, actor, stretch)

    with Recordings.in_folder(gm.table.bridge.data_dir).one(None) as recording, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Tiredness, "elapse", noting)
        replay = Replay(SessionFile.of_recording(all_rule_sets(), recording))
        replay.run(tally=True)
    return {activity: seconds / HOUR for activity, seconds in spent.items() if activity and seconds}


def pass_hours(gm, hours, activity=None):
    if activity:
        gm.set_setting("activity", activity)
    gm.advance_time(hours * HOUR)
    settle(gm)


def from_tab(gm, label, values=None, moves_clock=True):
    page = Tab(gm).go("Time")
    press(page, label)
    page.get_by_role("checkbox", name="Move the world clock too").set_checked(moves_clock)
    goal = world_hours(gm) + (values or {}).get("Hours", 1) * moves_clock
    submit(page, f"Apply: {label}", values)
    gm.wait_for(lambda: world_hours(gm) == goal)
    settle(gm)


def world_hours(gm):
    return gm.run("return game.time.worldTime") / HOUR


def test_a_rest_swallows_no_march_however_quickly_it_follows_and_a_slip_is_taken_back(gm):
    gm.set_setting("activity", "light")
    gm.run("for (let hour = 0; hour < 7; hour++) await game.time.advance(3600)")
    gm.rest("fighter", "long")
    assert hours(gm) == {"light": 7, "sleep": 8}
    for move in (4, -4, 4):
        pass_hours(gm, move, "heavy")
    gm.rest("fighter", "short")
    pass_hours(gm, 3)
    assert hours(gm) == {"light": 7, "sleep": 8, "heavy": 4, "rest": 1, "idle": 2}


def test_a_march_is_counted_before_the_ambush_that_ends_it(gm):
    gm.create_combat("fighter", "ogre")
    gm.run("await game.time.advance(3600); await game.combats.contents[0].startCombat()")
    settle(gm)
    assert [event["type"] for event in recorded(gm.table, "clock", "turn")] == ["clock", "turn"]


@pytest.mark.parametrize("clock", ["before", "after"])
def test_rounds_that_move_the_clock_count_once(open_table, clock):
    gm = hardy_party(join_gm(open_table(clock=clock)))
    gm.begin_combat("fighter", "ogre")
    gm.run("for (let round = 0; round < 12; round++) await game.combats.contents[0].nextRound()")
    gm.end_combat()
    assert gm.run("return game.time.worldTime") == 72
    pass_hours(gm, 1)
    assert hours(gm) == {"idle": 1}
    assert len(recorded(gm.table, "clock")) == 2


def test_a_rest_that_moves_the_clock_counts_once_however_the_party_takes_it(gm):
    other_gm = gm.table.join("gm2", key=None)
    gm.set_setting("activity", "heavy")
    other_gm.do("requestRest", "wizard", "short")
    gm.rest("fighter", "short")
    assert (hours(gm), hours(gm, "rogue")) == ({"rest": 1}, {"idle": 1})

    gm.set_setting("activity", "heavy")
    gm.do("rest", "fighter", "short", {"advanceTime": True, "duration": 90})
    gm.do("groupRest", "fighter", ["wizard", "cleric", "rogue"], "long")
    for who in HEROES:
        gm.rest(who, "long", advance_time=who == "wizard")
    for kind in ("short", "long"):
        for who in HEROES:
            gm.rest(who, kind)
    pass_hours(gm, 9)
    assert hours(gm) == {"rest": 1 + 1.5 + 1, "sleep": 3 * 8}
    expect(tab(gm)).not_to_contain_text(QUESTION)
    assert not [text for text in gm.notifications() if "jumped" in text]


def test_a_rest_during_a_pause_does_not_explain_away_a_later_march(gm):
    set_mode(gm, "paused")
    gm.do("rest", "fighter", "short", {"advanceTime": True, "duration": 60})
    set_mode(gm, "on")
    pass_hours(gm, 1, "heavy")
    assert hours(gm) == {"heavy": 1}


def test_a_night_counts_once_across_a_reload_and_those_who_stay_up_are_idle(gm):
    bob = gm.table.join("bob")
    gm.set_setting("activity", "light")
    gm.close()
    bob.rest("fighter", "long")
    reopen(gm)
    pass_hours(gm, 8)
    assert (hours(gm), hours(gm, "wizard")) == ({"sleep": 8}, {"idle": 8})
    expect(tab(gm)).not_to_contain_text(QUESTION)


def test_a_long_jump_is_asked_about_until_it_is_answered_and_again_if_that_is_undone(gm):
    for move in (10, -10, 10):
        pass_hours(gm, move, "heavy")
    warned(gm, "clock jumped")
    gm.reload()
    mend_link(gm)
    expect(tab(gm)).to_contain_text(f"The clock jumped 10 h. {QUESTION}")
    assert hours(gm) == {}
    gm.run("ui.winded.activate()")
    tab(gm).get_by_role("button", name="All heavy").dblclick()
    expect(tab(gm)).not_to_contain_text(QUESTION)
    assert hours(gm) == {"heavy": 10}
    press(Tab(gm).entry("The jump of the clock"), "Undo")
    click(gm, "Travel")
    gm.wait_for(lambda: hours(gm) == {"heavy": 8, "idle": 2})


def test_a_jump_that_0_1_0_left_unanswered_is_still_asked_about(gm):
    gm.set_setting("jump", {"id": "old", "seconds": 30 * HOUR, "marching": False})
    gm.reload()
    mend_link(gm)
    expect(tab(gm)).to_contain_text("The clock jumped 30 h")


def test_the_tab_passes_time_with_the_clock_or_without_and_says_so(gm):
    from_tab(gm, "March", {"Activity": "Heavy", "Hours": 9})
    warned(gm, "The party: 9 h, heavy activity")
    gm.set_setting("activity", "heavy")
    from_tab(gm, "Meal", moves_clock=False)
    pass_hours(gm, 1)
    from_tab(gm, "Sleep", {"Hours": 8})
    gm.rest("fighter", "long")
    assert (hours(gm), world_hours(gm)) == ({"heavy": 9, "meal": 1, "sleep": 8}, 18)

    page = Tab(gm).go("Time")
    press(page, "Massage")
    expect(page).not_to_contain_text("For the whole party")
    submit(page, "Apply: Massage", {"Given by": "Ilsabet Crow", "Given to": "Pip Underbough"})
    warned(gm, "massages Pip Underbough")
    gm.set_setting("party", [[gm.uuid(who), False] for who in HEROES])
    press(page, "Rest")
    submit(page, "Apply: Rest")
    warned(gm, "Nobody is in the party")
    assert world_hours(gm) == 18


def shown_day(gm):
    return Tab(gm).go("Time").locator(".winded-legend li")


def test_the_strip_shows_the_last_day_of_the_party_or_of_one_hero(gm):
    expect(Tab(gm).go("Time")).to_contain_text("No time has passed yet")
    gm.set_setting("chat", "all")
    send(gm, "actor", actor="rogue", profile={"stamina": -100})
    from_tab(gm, "March", {"Hours": 6})
    from_tab(gm, "Sleep", {"Hours": 3})
    gm.begin_combat(*HEROES)
    gm.end_combat()
    for who in HEROES:
        gm.rest(who, "long")
    night = ["3 h sleep", "A fight", "5 h sleep, not on the clock"]
    expect(shown_day(gm)).to_have_text(["6 h light activity", *night])
    page = Tab(gm).go("Time")
    expect(page).to_contain_text("It went otherwise for Pip Underbough")
    whole, march = (page.locator(each).first.bounding_box() for each in (".winded-strip", ".winded-strip > span"))
    assert march["width"] == pytest.approx(whole["width"] * 6 / 24, abs=1)
    fill(page, {"Show": "Pip Underbough"})
    expect(shown_day(gm)).to_have_text(["6 h rest (could not keep going)", *night])
    expect(Tab(gm).entry("8 h, sleep")).to_contain_text("No change: no fatigue to recover from")
    assert not [message for message in gm.chat() if "No change" in message.content]
    gm.reload()
    mend_link(gm)
    gm.run("ui.winded.activate()")
    expect(shown_day(gm)).to_have_text(["6 h light activity", *night])


def test_undoing_passed_time_takes_the_clock_back_unless_it_has_moved_since(gm):
    def undo(title, clock):
        Tab(gm).entry(title).get_by_role("button", name="Undo", exact=True).dblclick()
        expect(Tab(gm).entry(f"Undo: The party: {title}")).to_be_visible()
        gm.wait_for(lambda: world_hours(gm) == clock)
        settle(gm)

    from_tab(gm, "March", {"Hours": 4})
    from_tab(gm, "Sleep", {"Hours": 9})
    undo("9 h, sleep", 4)
    assert hours(gm) == {"light": 4}
    press(Tab(gm).entry("Undo: The party: 9 h"), "Undo")
    gm.wait_for(lambda: world_hours(gm) == 13)
    assert hours(gm) == {"light": 4, "sleep": 9}
    expect(tab(gm)).not_to_contain_text(QUESTION)
    undo("4 h, light", 13)
    assert (hours(gm), world_hours(gm)) == ({"sleep": 9}, 13)


def test_a_calendar_in_real_time_crowds_neither_history_nor_the_queue(gm):
    ticks = "for (let tick = 0; tick < 150; tick++) await game.time.advance(48)"
    before = Tab(gm).go("History").locator(".winded-entry").count()
    gm.run(ticks)
    cut_link(gm)
    gm.run(ticks)
    assert gm.run("return (await import('/modules/winded/scripts/link/outbox.mjs')).queuedEvents().length") < 10
    mend_link(gm)
    pass_hours(gm, 1)
    assert hours(gm) == {"idle": 5}
    assert len(recorded(gm.table, "clock")) <= 5
    # The GM's own move, and the two hours that were queued as one.
    expect(Tab(gm).go("History").locator(".winded-entry")).to_have_count(before + 2)


def test_the_clock_is_caught_up_on_except_for_a_pause(gm):
    other_gm = gm.table.join("gm2", key=None)
    pass_hours(gm, 1)
    set_mode(gm, "paused")
    gm.advance_time(HOUR / 2)
    set_mode(gm, "on")
    settle(gm)
    gm.close()
    other_gm.advance_time(2 * HOUR)
    reopen(gm)
    assert hours(gm) == {"idle": 3}


def test_the_gm_ticks_heroes_out_of_the_party_and_in_a_companion_who_sleeps_when_they_do(gm):
    gm.select("ogre")
    click(gm, "Time")
    gm.page.get_by_role("checkbox", name="Ogre").check()
    gm.page.get_by_role("checkbox", name="Pip Underbough").uncheck()
    pass_hours(gm, 1, "light")
    for who in ("wizard", "fighter"):
        gm.rest(who, "long")
    assert (hours(gm, "ogre"), hours(gm, "rogue")) == ({"light": 1, "sleep": 8}, {})


def test_a_collapse_on_the_march_reaches_chat_and_the_reports_peak(table):
    gm = join_gm(table)
    hopeless = {"strenuous_difficulty": [60] * 4, "failure_step": 100, "keep_going": [-100] * 8}
    use_rules(gm, "tiredness", tiredness=hopeless)
    send(gm, "set", actor="fighter", rule="tiredness", value=7)
    from_tab(gm, "March", {"Activity": "Strenuous", "Hours": 4})
    for words in ("Collapsed after 1 h, and lay out for 3 h before coming round", "Must stop for 3 h of these 4 h"):
        gm.wait_for(lambda words=words: any(words in message.content for message in gm.chat()))
    compared = json.loads(command(table, "replay", "--json", "--set", "points.recovery=2"))["comparison"]
    assert condition(gm, "fighter")["tiredness"] == 7
    assert compared[gm.uuid("fighter")]["original"]["peak"]["tiredness"] == 8


def test_mixed_play_adds_up_to_the_clock_at_any_speed(open_table):
    def play(pause_ms):
        dice, gm = random.Random(13), hardy_party(join_gm(open_table()))
        gm.page.clock.install()

        def rest(kind):
            steps = [lambda: [gm.rest(who, kind) for who in dice.sample(HEROES, dice.choice([1, 4]))]]
            gm.set_setting("activity", "idle")
            for step in dice.sample([*steps, lambda: gm.advance_time((8 if kind == "long" else 1) * HOUR)], 2):
                step()
                pause()

        def move(hours, activity):
            gm.set_setting("activity", activity)
            gm.advance_time(hours * HOUR)

        def pause():
            """Whatever waited on a timer would run now."""
            if pause_ms:
                settle(gm)
                gm.page.clock.fast_forward(pause_ms)

        steps = [
            lambda: move(dice.choice([1, 4]), dice.choice(["light", "heavy"])),
            lambda: [move(hours, "heavy") for hours in (5, -dice.choice([2, 5]))],
            lambda: rest("short"),
            lambda: rest("long"),
            lambda: from_tab(gm, dice.choice(["Meal", "Meditation", "Rest"])),
            lambda: (gm.begin_combat("fighter", "ogre"), gm.next_turn(), gm.end_combat()),
            lambda: (gm.reload(), mend_link(gm)),
        ]
        for step in dice.sample(steps * 2, 14):
            step()
            pause()
        spent = [hours(gm, who) for who in HEROES]
        assert [sum(each.values()) for each in spent] == [world_hours(gm)] * 4
        return spent

    assert play(0) == play(10 * 60_000)


def test_a_party_goes_through_a_fight_a_march_and_a_night(table):
    gm, alice, bob = join_gm(table), table.join("alice"), table.join("bob")
    # Every roll fails by one step, and nobody gives up, so the dice do not matter.
    hopeless = {"heavy_difficulty": [60] * 4, "strenuous_difficulty": [60] * 4, "failure_step": 100}
    tiredness = {**hopeless, "keep_going": [-100] * 8}
    use_rules(gm, "levels", "tiredness", levels={"free_rounds": 1, "dc": 100}, tiredness=tiredness)

    def tracks():
        """(level, tiredness) of the wizard, the fighter, the cleric and the rogue."""
        settle(gm)
        return [(found["level"], found["tiredness"]) for found in (condition(gm, who) for who in HEROES)]

    gm.begin_combat(*HEROES)
    for round_ in (1, 2, 3):
        # Strenuous, rest, strenuous: her count never passes 1.
        if round_ == 2:
            gm.move("fighter")  # Pushed about on another's turn, which is no effort of his.
        else:
            alice.cast("wizard", "Fire Bolt")
        alice.next_turn()
        # An action with a move is strenuous, an action alone is light, an attack is strenuous: his count reaches 2.
        bob.attack("fighter") if round_ == 3 else bob.use("fighter", "Dodge")
        if round_ == 1:
            bob.move("fighter")
        bob.next_turn()
        alice.next_turn()
        bob.move("rogue")
        bob.next_turn()
        assert tracks() == [(0, 0), (int(round_ == 3), 0), (0, 0), (0, 0)]
    gm.end_combat()
    assert tracks() == [(0, 1), (1, 1), (0, 0), (0, 0)]

    pass_hours(gm, 4, "heavy")  # One save, and four hourly rolls.
    assert tracks() == [(1, 5), (2, 5), (1, 4), (1, 4)]
    alice.expect("wizard", speed=30 - 5, attack=7 - 1 - 2)

    gm.do("groupRest", "wizard", HEROES[1:], "long")
    assert tracks() == [(0, 3), (0, 3), (0, 2), (0, 2)]
    alice.expect("wizard", speed=30, attack=7 - 1)
    replayed = json.loads(command(table, "replay", "--json", "--check"))["actors"]
    assert replayed == {gm.uuid(who): condition(gm, who) for who in HEROES}
