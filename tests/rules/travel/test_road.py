"""A day of travel: its halts, its camp, the world clock, and undo."""

import random

import msgspec
import pytest

from tests.rules.table import Table
from winded_rules import StateRecord, open_questions
from winded_rules.core.state import State
from winded_rules.engine.days import tell_day
from winded_rules.engine.engine import Engine
from winded_rules.history.timeline import Timeline
from winded_rules.travel.odds import odds_in_words, risks_of_pushing_on
from winded_rules.travel.summary import summary

HOUR, DAY = 3600, 86400
PARTY = ["ann", "bob"]


def party(*rules, ann=None, bob=None, **options):
    """Nobody fails a roll, unless given other numbers."""
    table = Table(*rules, **options)
    table.meet("ann", **{"con_save": 50, "stamina": 50} | (ann or {}))
    table.meet("bob", **{"con_save": 50, "stamina": 50} | (bob or {}))
    return table


def doomed(**options):
    """Bob fails each save: the first comes with the ninth hour."""
    return party("exhaustion", bob={"con_save": -50}, **options)


def travel(table, hours, **fields):
    return table.send("travel", **{"id": "day", "actors": PARTY, "hours": hours, "now": 0} | fields)


def halt(table):
    return next((each for each in open_questions(table.state) if each.kind == "travel"), None)


def answer(table, label, **fields):
    (choice,) = (each for each in halt(table).choices if each.label == label)
    return table.play(msgspec.to_builtins(choice.event) | fields)


def told(table):
    return summary(table.state, table.state.clock.day)


def hours_of(table, actor):
    spans = table.state.actors[actor].account.spans
    return [(span.activity, span.seconds / HOUR) for span in spans if span.seconds]


def level(table, actor):
    return table[actor]["exhaustion"]


def test_only_actors_and_hours_are_needed():
    table = party("exhaustion")
    outcome = table.send("travel", actors=["ann"], hours=12)
    assert [notice.values["dc"] for notice in table.told("exhaustion.save")] == [11, 12, 13, 14]
    assert (outcome.set_clock, halt(table), table.state.clock.reading) == (None, None, None)
    assert told(table).facts == ["12 h at a normal pace: 36 mi."]


def test_the_day_halts_with_the_clock_at_the_first_penalty():
    table = doomed()
    assert travel(table, 12).set_clock == (0, 9 * HOUR)
    assert halt(table).text == "Halted after 9 h of 12 h on the road. bob is now Exhaustion 1."
    assert [choice.label for choice in halt(table).choices] == [
        "Camp here", "Wait", "Leave them behind", "Push on an hour", "Push on to the end", "End the day",
    ]  # fmt: skip
    assert answer(table, "Push on an hour").set_clock == (9 * HOUR, 10 * HOUR)
    assert level(table, "bob") == 2
    assert answer(table, "Push on to the end").set_clock == (10 * HOUR, 12 * HOUR)
    assert (level(table, "bob"), halt(table)) == (4, None)


def test_camping_here_ends_the_march_and_the_next_day_begins_at_the_same_hour():
    table = doomed()
    travel(table, 12)
    assert answer(table, "Camp here").set_clock == (9 * HOUR, DAY)
    assert hours_of(table, "ann") == [("light", 9), ("idle", 7), ("sleep", 8)]
    assert level(table, "bob") == 0
    assert told(table).facts == ["9 h at a normal pace: 27 mi.", "A night of 8 h in camp."]


def test_one_who_is_left_behind_rests_while_the_others_arrive():
    table = doomed()
    travel(table, 12, unit="km")
    answer(table, "Leave them behind")
    assert (hours_of(table, "ann"), hours_of(table, "bob")) == ([("light", 12)], [("light", 9), ("rest", 3)])
    assert told(table).facts == ["12 h at a normal pace: 58 km."]
    assert told(table).lines[1].notes == ["left behind"]


def test_waiting_lasts_until_the_fallen_can_walk_and_takes_nothing_off_the_march():
    table = party("tiredness", bob={"stamina": -50}, tiredness={"keep_going": [-100] * 8})
    travel(table, 2)
    assert halt(table).text.endswith("bob cannot go on.")
    answer(table, "Wait")
    # Three hours of sleep bring him round.
    assert hours_of(table, "ann") == [("light", 1), ("rest", 3), ("light", 1)]


def test_an_hour_in_which_someone_has_to_rest_gains_no_ground():
    table = party("tiredness", bob={"stamina": -50})
    travel(table, 3)
    answer(table, "Push on to the end")
    assert told(table).facts == ["3 h at a normal pace: 0 mi."]
    assert told(table).lines[1].notes == ["had to stop for 3 h"]


def test_a_speed_of_nothing_halts_the_day():
    table = doomed(exhaustion={"edition": 2014})
    table.set("bob", 4)
    travel(table, 12)
    assert halt(table).text.endswith("bob cannot go on.")


def test_a_hero_who_would_die_halts_even_a_day_that_is_pushed_to_its_end():
    table = doomed()
    table.read_sheet("bob", player=True)
    travel(table, 20, halts=False)
    assert [question.kind for question in open_questions(table.state)] == ["death", "travel"]
    assert (level(table, "bob"), table.state.clock.reading) == (5, 14 * HOUR)
    legs = tell_day(table.engine, "day").legs
    saves = [notice for notice in legs[0].notices if (notice.actor, notice.key) == ("bob", "exhaustion.save")]
    # Only the sixth save, which would have killed him, is kept from the table.
    assert [notice.kind == "warning" for notice in saves] == [False] * 5 + [True]
    assert not [notice for notice in legs[0].notices if "exhaustion 6" in notice.text and notice.kind != "warning"]


@pytest.mark.parametrize(
    ("rule", "pace", "rider", "mount"),
    [
        ("levels", "normal", "idle", "light"),
        ("tiredness", "fast", "light", "heavy"),
        ("exhaustion", "slow", "light", "light"),
    ],
)
def test_the_mount_bears_the_march_and_its_rider_what_the_rules_say(rule, pace, rider, mount):
    table = party(rule)
    travel(table, 4, pace=pace, riders={"ann": "bob"})
    assert (hours_of(table, "ann"), hours_of(table, "bob")) == ([(rider, 4)], [(mount, 4)])


def test_a_rider_walks_once_the_mount_is_left_behind():
    table = doomed()
    travel(table, 10, pace="fast", riders={"ann": "bob"})
    answer(table, "Leave them behind")
    assert hours_of(table, "ann") == [("light", 9), ("heavy", 1)]


@pytest.mark.parametrize(
    ("rule", "watchers", "night"),
    [("exhaustion", 4, 8), ("exhaustion", 3, 9), ("exhaustion", 2, 12), ("fatigued", 4, 32 / 3), ("fatigued", 2, 16)],
)
def test_the_night_is_long_enough_for_every_watcher_to_recover(rule, watchers, night):
    table, heroes = Table(rule), ["a", "b", "c", "d"]
    for hero in heroes:
        table.set(hero, 1)
    for day in range(3):
        travel(table, 8, id=f"day {day}", now=day * DAY, actors=heroes, camp="sound", watches=heroes[:watchers])
        assert table.state.clock.day.camp.night == round(night * HOUR)
        assert [table[hero][rule] for hero in heroes] == [0] * 4
    assert table.state.clock.reading == 3 * DAY


def test_a_watch_is_no_sleep():
    table = party("tiredness")
    for hero in PARTY:
        table.set(hero, 4)
    travel(table, 1, camp="sound", night=9, watches=["ann"])
    assert (table.tiredness("ann"), table.tiredness("bob")) == (4, 1)


def test_a_split_party_travels_in_parts_and_the_clock_moves_once():
    table = party("exhaustion")
    parts = [{"actors": ["bob"], "hours": 10, "pace": "fast"}]
    assert travel(table, 6, parts=parts, party=[*PARTY, "cal"]).set_clock == (0, 10 * HOUR)
    assert [hours_of(table, each) for each in (*PARTY, "cal")] == [
        [("light", 6), ("idle", 4)], [("heavy", 10)], [("rest", 10)],
    ]  # fmt: skip
    assert [line.notes for line in told(table).lines] == [[], ["went apart, 40 mi"], ["stayed behind"]]


def test_the_clocks_own_report_of_the_day_leaves_no_entry():
    table = doomed()
    travel(table, 12)
    answer(table, "Push on to the end")
    for was, now in ((0, 9), (9, 12)):
        assert table.send("clock", was=was * HOUR, now=now * HOUR, actors=PARTY, activity="light") is None


@pytest.mark.parametrize(("rests_first", "now"), [(False, 0), (True, 0), (False, None)])
def test_a_sheets_long_rest_that_night_is_the_same_night(rests_first, now):
    table = doomed()
    table.set("bob", 2)
    travel(table, 12, now=now, party=PARTY)

    def rest():
        table.send("take_time", actors=["bob"], activity="sleep", hours=8, from_sheet=True, party=PARTY)

    for act in (rest, lambda: answer(table, "Camp here"))[:: 1 if rests_first else -1]:
        act()
    assert level(table, "bob") == 2
    assert table.state.actors["bob"].clock == DAY


@pytest.mark.parametrize("now", [0, None])
@pytest.mark.parametrize("rule", ["exhaustion", "fatigued", "tiredness"])
def test_a_sheets_long_rest_adds_nothing_to_a_night_of_watches(rule, now):
    table, heroes = Table(rule), ["a", "b", "c", "d"]
    for hero in heroes:
        table.meet(hero, stamina=50)
        table.set(hero, 1 if rule == "fatigued" else 4)
    travel(table, 8, now=now, actors=heroes, party=heroes, camp="sound", watches=heroes)
    rested = [table[hero][rule] for hero in heroes]
    for hero in heroes:
        table.send("take_time", actors=[hero], activity="sleep", hours=8, from_sheet=True, party=heroes)
    assert [table[hero][rule] for hero in heroes] == rested
    assert [table.state.actors[hero].clock for hero in heroes] == [DAY] * 4


def ambushed(table):
    travel(table, 8, camp="sound", halt_after=3, halt_in="night", party=PARTY, circumstances=["Extreme heat"])
    table.fight(*PARTY)
    table.send("clock", was=19 * HOUR, now=19 * HOUR + 6, actors=PARTY)
    table.end_fight()


@pytest.mark.parametrize(("edition", "morning"), [(2014, 24), (2024, 25)])
def test_the_same_night_goes_on_after_an_ambush(edition, morning):
    table = party("exhaustion", exhaustion={"edition": edition})
    table.set("ann", 1)
    ambushed(table)
    assert halt(table).text == "Halted 3 h into the night. Play the encounter, and then go on."
    assert answer(table, "Go on").set_clock == (19 * HOUR + 6, morning * HOUR)
    assert level(table, "ann") == 0


def test_one_undo_takes_back_the_day_with_its_answers_circumstances_and_clock():
    table = party("exhaustion")
    table.set("ann", 1)
    ambushed(table)
    answer(table, "Go on")
    after = table.snapshot()
    outcome = table.undo("day", id="undo")
    assert (outcome.set_clock, outcome.travel) == ((25 * HOUR, 0), "day")
    assert (level(table, "ann"), table.state.rules.choice.circumstances, table.state.clock.day) == (1, (), None)
    assert tell_day(table.engine, "day").summary is None
    assert table.undo("undo").set_clock == (0, 25 * HOUR)
    assert table.snapshot() == after


def test_a_day_can_be_traveled_again_after_its_undo_and_not_twice():
    table = doomed()
    travel(table, 12)
    assert "have traveled from that hour" in table.refusal("travel", actors=PARTY, hours=12, now=0)
    table.undo("day")
    table.send("clock", was=9 * HOUR, now=0, actors=PARTY)
    assert travel(table, 12, id="again").set_clock == (0, 9 * HOUR)
    assert level(table, "bob") == 1


def test_undoing_a_day_takes_the_clock_back_after_a_rest_at_its_halt():
    table = doomed()
    travel(table, 12)
    table.send("clock", id="rest", was=9 * HOUR, now=10 * HOUR, actors=PARTY, activity="rest")
    assert table.undo("day").set_clock == (10 * HOUR, 0)


def test_undoing_the_second_day_leaves_the_first():
    table = doomed()
    table.set("ann", 3)
    travel(table, 8, camp="sound", party=PARTY)
    travel(table, 8, id="next", now=DAY, camp="sound", party=PARTY, halt_after=2)
    table.fight(*PARTY)
    table.send("clock", was=26 * HOUR, now=26 * HOUR + 6, actors=PARTY)
    table.end_fight()
    answer(table, "Go on")
    assert table.undo("next").set_clock == (2 * DAY, DAY)
    table.send("clock", was=2 * DAY, now=DAY, actors=PARTY)
    assert (level(table, "ann"), table.state.clock.reading, table.state.clock.day.id) == (2, DAY, "day")


def test_turning_the_clock_back_to_its_start_takes_the_day_back():
    table = doomed()
    travel(table, 12)
    # After a reload, the clock may not have followed the day yet.
    assert table.send("clock", id="unseen", now=0, actors=PARTY) is None
    assert level(table, "bob") == 1
    table.send("clock", id="on", was=0, now=9 * HOUR, actors=PARTY, activity="light")
    assert level(table, "bob") == 1
    table.send("clock", id="back", was=9 * HOUR, now=0, actors=PARTY)
    assert (level(table, "bob"), halt(table)) == (0, None)


def test_overruling_the_save_that_halted_the_day_moves_the_halt():
    table = doomed()
    travel(table, 12)
    (failed,) = (notice for notice in table.told("exhaustion.save") if notice.actor == "bob")
    assert table.overrule(failed).set_clock == (9 * HOUR, 10 * HOUR)
    assert halt(table).text.startswith("Halted after 10 h")


@pytest.mark.parametrize("later_days", [0, 1])
def test_the_party_still_camps_where_it_did_when_the_save_that_halted_it_is_overruled(later_days):
    table = doomed()
    travel(table, 12)
    (failed,) = (notice for notice in table.told("exhaustion.save") if notice.actor == "bob")
    answer(table, "Camp here")
    for _ in range(later_days):
        travel(table, 1, id="next", now=DAY)
    assert table.overrule(failed).set_clock is None
    table.restart()
    assert (level(table, "bob"), halt(table)) == (0, None)
    day = tell_day(table.engine, "day")
    assert day.summary.facts == ["9 h at a normal pace: 27 mi.", "A night of 8 h in camp."]
    assert [each.actor for each in day.legs[0].notices if each.text.endswith("by the GM's ruling")] == ["bob"]


@pytest.mark.parametrize(("halt_after", "label"), [(None, "Push on to the end"), (10, "Go on")])
def test_no_new_halt_comes_before_one_that_was_answered(halt_after, label):
    table = party("exhaustion", ann={"con_save": 0}, bob={"con_save": 0})
    travel(table, 11, halt_after=halt_after, dice=[20, 20, 20, 20 if halt_after else 1])
    passed = table.told("exhaustion.save")[0]
    answer(table, label, dice=[20, 20])
    assert table.overrule(passed).set_clock is None
    assert (level(table, "ann"), halt(table), table.state.clock.reading) == (1, None, 11 * HOUR)


def test_a_halt_is_among_the_reasons_so_that_a_session_file_shows_it():
    table = doomed()
    table.send("travel", actors=PARTY, hours=12)
    assert [(notice.actor, notice.text) for notice in table.told("travel.halts")] == [
        ("bob", "Halts the day after 9 h of 12 h")
    ]


@pytest.mark.parametrize(
    ("hour", "exhaustion", "text"),
    [
        (4.5, 0, "Halted after 4 h 30 min of 12 h on the road. The clock was turned back to here."),
        (9, 1, "Halted after 9 h of 12 h on the road. bob is now Exhaustion 1."),
        (11, 3, "Halted after 11 h of 12 h on the road. The clock was turned back to here."),
        (14, 4, "Halted in camp, 2 h before the night. The clock was turned back to here."),
        (20, 4, "Halted 4 h into the night. The clock was turned back to here."),
    ],
)
@pytest.mark.parametrize("days", [1, 2])
def test_turning_the_clock_back_into_a_day_halts_it_there(days, hour, exhaustion, text):
    table = doomed()
    travel(table, 12, camp="sound", party=PARTY)
    answer(table, "Push on to the end")
    if days == 2:
        travel(table, 8, id="next", now=DAY, camp="sound", party=PARTY)
    table.send("clock", id="back", was=days * DAY, now=hour * HOUR, actors=PARTY)
    table.restart()
    assert (level(table, "bob"), halt(table).text) == (exhaustion, text)
    assert table.state.actors["ann"].clock == hour * HOUR
    while question := halt(table):
        answer(table, next(each.label for each in question.choices if each.label in ("Go on", "Push on to the end")))
    assert (level(table, "bob"), table.state.clock.reading) == (3, DAY)
    assert hours_of(table, "ann") == [("light", 12), ("idle", 4), ("sleep", 8)]


def test_the_clock_catches_up_with_a_day_whose_hours_could_not_be_taken_back():
    table = doomed()
    travel(table, 12)
    table.new_session()
    table.send("clock", id="back", was=9 * HOUR, now=7 * HOUR, actors=PARTY)
    assert answer(table, "Push on to the end").set_clock == (7 * HOUR, 12 * HOUR)


def test_a_past_day_that_now_halts_unanswered_is_pushed_to_its_end():
    table = party("exhaustion")
    travel(table, 10, camp="sound")
    passed = table.told("exhaustion.save")[0]
    travel(table, 1, id="next", now=DAY)
    table.overrule(passed)
    assert table.state.actors["ann"].clock == DAY + HOUR
    assert halt(table) is None


def test_an_answer_counts_once():
    table = doomed()
    travel(table, 12)
    event = msgspec.to_builtins(halt(table).choices[3].event)
    table.play(event)
    assert "needs no answer now" in table.refusal(event.pop("type"), **event)


def test_a_forgotten_halt_lapses_or_gives_way_to_the_next_day():
    table = doomed()
    travel(table, 12, party=PARTY)
    assert table.send("clock", was=9 * HOUR, now=40 * HOUR, actors=PARTY, explained=True).questions == []
    travel(table, 1, id="next", now=40 * HOUR)
    assert table.state.actors["ann"].clock == 41 * HOUR


def test_hours_that_pass_at_a_halt_come_out_of_the_evening():
    table = doomed()
    travel(table, 12, camp="sound")
    table.send("clock", was=9 * HOUR, now=11 * HOUR, actors=PARTY, activity="rest")
    outcome = answer(table, "Push on to the end")
    assert outcome.set_clock == (11 * HOUR, DAY)
    assert hours_of(table, "ann") == [("light", 9), ("rest", 2), ("light", 3), ("idle", 2), ("sleep", 8)]


def test_a_halt_survives_being_stored_and_a_new_session_can_undo_its_own_part():
    table = doomed()
    travel(table, 12)
    asked = halt(table)
    table.restart()
    record = msgspec.json.decode(msgspec.json.encode(table.state.record()), type=StateRecord)
    table.engine = Engine(Timeline(State(table.registry, 1, table.state.rules.choice, record)))
    assert halt(table) == asked
    answer(table, "Push on to the end", id="push")
    assert tell_day(table.engine, "day").summary.facts == ["12 h at a normal pace: 36 mi."]
    assert table.undo("push").set_clock == (12 * HOUR, 9 * HOUR)
    assert (halt(table), level(table, "bob")) == (asked, 1)
    assert tell_day(table.engine, "day").summary.facts[0] == "9 h at a normal pace: 27 mi."


def test_a_traveler_who_is_deleted_at_a_halt_is_left_out():
    table = doomed()
    travel(table, 12, camp="sound", watches=PARTY, riders={"ann": "bob"})
    table.send("forget", actor="bob")
    answer(table, "Push on to the end")
    assert list(table.state.actors) == ["ann"]


def with_own_dice():
    table = party("exhaustion")
    for hero in PARTY:
        table.read_sheet(hero, player=True, own_dice=True)
    travel(table, 11)
    return table


def test_each_save_is_the_players_and_the_day_goes_on_after_the_last():
    table = with_own_dice()
    assert halt(table).text.endswith("The day goes on by itself when these have rolled: ann, bob.")
    assert table.send("roll", actor="ann", total=20).set_clock is None
    assert table.send("roll", actor="bob", total=20).set_clock == (9 * HOUR, 10 * HOUR)
    table.send("roll", id="bad", actor="bob", total=1)
    answer(table, "Roll for the rest")
    assert halt(table).text == "Halted after 10 h of 11 h on the road. bob is now Exhaustion 1."
    table.undo("day")
    assert (level(table, "bob"), open_questions(table.state)) == (0, [])


def test_a_death_halts_the_day_though_another_player_rolls_after_it():
    table = party("exhaustion")
    for hero in PARTY:
        table.read_sheet(hero, player=True, own_dice=True)
    table.set("bob", 5)
    travel(table, 11, halts=False, camp="sound")
    table.send("roll", actor="bob", total=1)
    table.send("roll", actor="ann", total=20)
    assert [question.kind for question in open_questions(table.state)] == ["death", "travel"]
    assert halt(table).text == "Halted after 9 h of 11 h on the road. bob cannot go on."


def test_a_stage_of_the_gms_own_track_halts_the_day():
    stages = [{"name": "Footsore", "at": 1}, {"name": "Lame", "at": 2, "speed_factor": 0.5}]
    rows = [{"kind": "hours", "every": 3, "activity": "exertion", "rule": "own_feet", "amount": 1}]
    table = Table("own_feet", rows=rows, own_feet={"label": "Feet", "maximum": 4, "stages": stages})
    travel(table, 8, actors=["ann"])
    assert halt(table).text == "Halted after 6 h of 8 h on the road. ann is now Lame."


def in_the_cold(**fields):
    """Ann's one hour takes three saves: for a forced march, for the cold, and for a house rule."""
    rows = [{"kind": "hours", "every": 1, "activity": "light", "rule": "exhaustion", "amount": 1, "save": "con"}]
    table = party("exhaustion", rows=[rows[0] | {"dc": 20, "dc_per_level": 2}], exhaustion={"travel_hours": 0})
    table.read_sheet("ann", player=True, own_dice=True)
    travel(table, 1, actors=["ann"], circumstances=["Extreme cold"], **fields)
    return table


def test_a_player_rolls_each_of_an_hours_saves_in_turn():
    table, asked = in_the_cold(camp="sound"), []
    for total in (1, 15, 30):
        table.restart()
        roll = table.state.actors["ann"].waiting_roll
        asked.append((roll.difficulty, roll.bonus, table.state.clock.reading))
        table.send("roll", id=f"rolled {total}", actor="ann", total=total)
    # The first failure lowers the later saves, and raises the house rule's DC.
    assert asked == [(11, 50, HOUR), (10, 48, HOUR), (22, 48, HOUR)]
    assert (open_questions(table.state), table.state.clock.reading) == ([], DAY)


@pytest.mark.parametrize("label", ["Roll for the rest", "Roll for the whole day", None])
def test_no_save_is_lost_when_the_gm_rolls_or_begins_another_day(label):
    table = in_the_cold()
    outcome = answer(table, label, id="gm") if label else travel(table, 0.5, id="next", now=HOUR, actors=["ann"])
    saves = [notice for notice in outcome.notices if "dc" in notice.values]
    assert ([notice.values["dc"] for notice in saves], open_questions(table.state)) == ([11, 10, 20], [])
    table.overrule(saves[1])
    assert level(table, "ann") == 1


@pytest.mark.parametrize(("camp", "saves"), [("sound", 8), ("restless", 24)])
def test_a_camp_gives_shelter_and_so_does_staying_behind(camp, saves):
    table = party("exhaustion")
    travel(table, 8, actors=["ann"], party=PARTY, camp=camp, circumstances=["Extreme cold"])
    assert [notice.actor for notice in table.told("exhaustion.save")] == ["ann"] * saves


def test_the_gm_can_roll_for_the_whole_day():
    table = with_own_dice()
    assert answer(table, "Roll for the whole day").set_clock == (9 * HOUR, 11 * HOUR)
    assert (len(table.told("exhaustion.save")), open_questions(table.state)) == (6, [])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"actors": []}, "nobody to travel"),
        ({"hours": 49}, "`hours`"),
        ({"riders": {"ann": "horse"}}, "rides a mount that does not travel"),
        ({"riders": {"ann": "bob", "bob": "ann"}}, "A mount cannot also"),
        ({"watches": ["cal"]}, "`watches` names"),
        ({"halt_after": 9}, "past the end of the march"),
        ({"halt_after": 2, "halt_in": "night"}, "needs a `camp`"),
        ({"circumstances": ["Extreme hat"]}, "Did you mean `Extreme heat`"),
    ],
)
def test_refusals(fields, reason):
    assert reason in party("exhaustion").refusal("travel", **{"actors": PARTY, "hours": 8} | fields)


def test_the_odds_are_those_of_the_rules_and_the_same_under_any_seed():
    tables = [party("exhaustion", bob={"con_save": -50}, seed=seed) for seed in (1, 2)]
    for table in tables:
        travel(table, 11)
        table.meet("bob", con_save=3)
    runs, (hour, to_the_end) = risks_of_pushing_on(tables[0].state, tables[0].state.clock.day)
    # With +3, and -2 for his level, he needs an 11 against 12, and then a 12 against 13.
    assert hour.worse / runs == pytest.approx(0.5, abs=0.1)
    assert to_the_end.worse / runs == pytest.approx(1 - 0.5 * 0.45, abs=0.1)
    before = tables[0].snapshot()
    assert odds_in_words(tables[0].state) == odds_in_words(tables[1].state) != []
    assert tables[0].snapshot() == before


def test_a_march_too_long_to_try_still_has_the_odds_of_its_next_hour():
    table, heroes = Table("exhaustion"), [f"hero {number}" for number in range(12)]
    table.meet(heroes[0], con_save=-50)
    travel(table, 48, actors=heroes)
    assert [risk.seconds for risk in risks_of_pushing_on(table.state, table.state.clock.day)[1]] == [HOUR]


RULES = ("points", "levels", "tiredness", "exhaustion", "fatigued")


@pytest.mark.parametrize("rules", [*((rule,) for rule in RULES), RULES], ids="+".join)
@pytest.mark.parametrize("seed", range(12))
def test_a_day_that_is_pushed_to_its_end_equals_the_same_hours_in_one_go(rules, seed):
    chance = random.Random(seed)
    hours, (pace, activity) = chance.choice([7.5, 12, 14, 20]), chance.choice([("normal", "light"), ("fast", "heavy")])
    profiles = {hero: {"con_save": chance.randint(-2, 6), "stamina": chance.randint(2, 8)} for hero in PARTY}
    by_halts, in_one_go = (party(*rules, seed=seed, **profiles) for _ in range(2))
    for table in (by_halts, in_one_go):
        table.send("spend", actors=PARTY, activity="light", hours=0.25 * (seed % 4))
        table.read_sheet("ann", own_dice=seed % 2 == 0)
        if "exhaustion" in rules and seed % 3 == 0:
            table.send("circumstance", name="Extreme cold", on=True)
    travel(by_halts, hours, pace=pace, halt_after=chance.choice([None, 2.5]))
    while question := halt(by_halts):
        pushes = ("Push on an hour", "Push on to the end", "Go on", "Roll for the rest", "Roll for the whole day")
        answer(by_halts, chance.choice([each.label for each in question.choices if each.label in pushes]))
    in_one_go.read_sheet("ann", own_dice=False)
    in_one_go.send("spend", actors=PARTY, activity=activity, hours=hours)
    for hero in PARTY:
        assert by_halts[hero] == in_one_go[hero]
        assert by_halts.state.actors[hero].tracks == in_one_go.state.actors[hero].tracks
