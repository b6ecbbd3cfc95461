"""Rests, nights and outsiders: cases that once went wrong, and what History and the strip say of the hours."""

import msgspec
import pytest

from tests.rules.table import ALL, REGISTRY
from tests.rules.time.model import HOUR
from tests.rules.time.party import Party
from winded_rules import open_questions
from winded_rules.players.preview import dry_run, retracing
from winded_rules.time.account import MOST_SPANS
from winded_rules.time.last_day import last_day

# No roll after a fight, and every hour's march is passed, unless a test says otherwise.
HARDY = {"base_values": [100, 3, 3]}


def tired(level=7, *rules, **options):
    party = Party(*rules or ["tiredness"], **{"tiredness": HARDY} | options)
    party.suffer(tiredness=level)
    return party


def tiredness(party, actor="ann"):
    return party.fatigue(actor)[2]


# A rest looks back no further than its own night.


@pytest.mark.parametrize(
    "day", ["answered", "unanswered", "answered late", "ignored", "by the hour", "paused", "undone"]
)
def test_a_second_night_does_not_claim_the_first(day):
    party = tired()
    party.pass_time(8, "sleep")
    if day == "paused":
        party.now += 16 * HOUR
        party.move(0)
    elif day == "undone":
        party.move(7, "light", id="slip")
        party.undo("slip")
    else:
        for hours in [1] * 16 if day == "by the hour" else [16]:
            party.move(hours)
    if day in ("answered", "ignored"):
        party.answer("pace" if day == "answered" else "ignore")
    party.rest()
    if day == "answered late":
        party.answer()
    # Sixteen hours of sleep, at three for a level.
    assert tiredness(party) == 7 - 5


def test_a_hero_who_was_away_does_not_claim_the_night_before_she_left():
    party = tired()
    party.pass_time(8, "sleep")
    party.members = ["bob"]
    party.pass_time(12, "light")
    party.members = ["ann", "bob"]
    party.rest()
    assert tiredness(party) == 7 - 5


@pytest.mark.parametrize(
    "between",
    [
        lambda party: party.ambush(),
        lambda party: (party.ambush(), party.move(0.25)),
        lambda party: (party.ambush(), party.rest(1, "rest"), party.move(1)),
        lambda party: party.move(2),
    ],
)
def test_a_broken_night_and_the_long_rest_after_it_are_one_night(between):
    party = tired()
    party.pass_time(3, "sleep")
    between(party)
    party.pass_time(5, "sleep")
    party.rest()
    assert (tiredness(party), party.said("bob")) == (5, ["No change: these hours have counted already"])


def test_breakfast_does_not_part_a_night_from_its_long_rest():
    party = tired()
    party.pass_time(8, "sleep")
    party.pass_time(1, "meal")
    party.rest()
    assert (tiredness(party), party.lived()) == (7 - 2 - 1, 9)


def test_a_table_that_never_moves_the_clock_sleeps_every_night():
    party = tired()
    for _ in range(2):
        party.rest()
        party.ambush()
    party.pass_time(8, "sleep")
    party.pass_time(3, "sleep")
    # The clock's first eight hours are the latest long rest, and no earlier one takes the other three.
    assert (tiredness(party), party.lived()) == (7 - 19 // 3, 19)


def test_a_short_rest_after_a_fight_is_not_the_hour_before_it():
    party = Party("levels")
    party.pass_time(1, "rest")
    party.ambush(levels=2)
    party.rest(1, "rest")
    assert party.level("ann") == 0


def test_points_that_carry_over_are_shed_while_the_clock_catches_up_on_a_night():
    party = Party("points", points={"carry_over": True})
    party.rest()
    party.ambush(points=90)
    party.move(0.1)
    assert (party.points("ann"), party.lived()) == (90 - 60, 8)


def test_a_long_rest_does_not_answer_for_a_jump_that_a_fight_has_followed():
    party = tired(0)
    party.move(8)
    party.ambush(tiredness=3)
    party.rest()
    assert (tiredness(party), len(open_questions(party.state))) == (1, 1)


def test_a_long_march_off_the_clock_is_all_shown_by_it():
    party = Party("tiredness")
    party.rest(200, "strenuous")
    party.move(200)
    assert (party.lived(), open_questions(party.state)) == (200, [])


def test_the_account_does_not_grow():
    party = tired()
    for minute in range(300):
        party.rest(0.02, ("rest", "meal")[minute % 2], who=["ann"])
    assert len(party.state.actors["ann"].account.spans) == MOST_SPANS
    for _ in range(30):
        party.pass_time(16, "light")
        party.pass_time(8, "sleep")
    assert len(party.state.actors["ann"].account.spans) == 2


# Gritty realism.


@pytest.mark.parametrize("clock", ["never", "before", "after"])
@pytest.mark.parametrize(("activity", "hours", "slept"), [("rest", 7, 0), ("rest", 8, 8), ("sleep", 168, 7 * 8)])
def test_a_sheets_rest_has_a_nights_sleep_for_each_night_in_it(clock, activity, hours, slept):
    party = tired(7, tiredness={"sleep_hours": 8})
    if clock == "before":
        party.pass_time(hours, "idle")
    party.rest(hours, activity, from_sheet=True)
    if clock == "after":
        party.move(hours)
    assert (tiredness(party), party.lived(), open_questions(party.state)) == (7 - slept // 8, hours, [])


def test_eight_hours_that_the_gm_calls_rest_are_no_sleep():
    party = tired()
    party.rest(8, "rest")
    assert tiredness(party) == 7


# Those outside the party.


@pytest.mark.parametrize("once_a_member", [False, True])
def test_days_before_an_outsider_tired_are_no_credit(once_a_member):
    party = Party("tiredness", tiredness=HARDY, members=["ann", "bob", "guide"][: 2 + once_a_member])
    party.meet("guide")
    party.move(1)
    party.members = ["ann", "bob"]
    party.pass_time(72, "light")
    party.suffer(tiredness=5, who=["guide"])
    party.move(1 / 6)
    party.change_computer()
    party.pass_time(23, "light")
    assert tiredness(party, "guide") == 5
    party.move(1)
    assert tiredness(party, "guide") == 5 - 2


def test_a_hero_who_missed_a_week_has_no_credit_when_she_leaves_again():
    party = tired(0)
    party.members = ["bob"]
    party.pass_time(168, "light")
    party.members = ["ann", "bob"]
    party.move(1)
    party.suffer(tiredness=5)
    party.move(1)
    party.members = ["bob"]
    party.move(1 / 6)
    assert tiredness(party) == 5


@pytest.mark.parametrize("kind", ["spend", "take_time"])
@pytest.mark.parametrize("members", [["ann", "bob"], ["ann", "horse"]])
def test_one_actors_time_is_its_own(kind, members):
    party = Party("tiredness", members=members)
    party.suffer(tiredness=5, who=["ogre"])
    named = {"party": members} if kind == "take_time" and "horse" in members else {}
    party.send(kind, actors=["horse"], activity="rest", hours=72, **named)
    party.move(1 / 6)
    party.change_computer()
    assert tiredness(party, "ogre") == 5


# Taking time back.


@pytest.mark.parametrize("order", ["rest, clock", "clock, rest", "an idle day, clock, rest"])
def test_turning_back_into_a_long_rest_takes_back_its_last_hours(order):
    party = tired(members=["ann", "bob", "mule"])
    steps = {
        "rest": lambda: party.rest(who=["ann", "bob"], companions=["mule"]),
        "clock": lambda: party.move(8),
        "an idle day": lambda: party.pass_time(16, "idle"),
    }
    for step in order.split(", "):
        steps[step]()
    party.move(-3)
    assert [tiredness(party, actor) for actor in party.members] == [7 - 1] * 3
    party.move(3, "light")
    for actor in party.members:
        assert party.legend(actor)[-2:] == ["5 h sleep", "3 h light activity"]
        assert party.lived(actor) == party.now / HOUR - 1_000


def test_turning_back_leaves_a_rest_that_the_clock_never_showed():
    party = tired()
    party.move(4, "light")
    party.rest()
    party.move(-3)
    party.move(8)
    assert (tiredness(party), party.lived(), open_questions(party.state)) == (5, 1 + 8, [])


def test_a_night_that_is_undone_and_passed_again_is_still_the_long_rest_that_was_taken():
    party = tired()
    party.pass_time(10, "sleep", id="too long")
    party.rest()
    party.undo("too long")
    party.move(-10)
    party.pass_time(8, "sleep")
    assert (tiredness(party), party.legend()) == (5, ["8 h sleep"])


def test_undoing_passed_time_asks_for_the_clock_to_go_back_and_a_redo_for_it_to_go_on():
    party = tired()
    start, end = party.now, party.now + 8 * HOUR
    party.pass_time(8, "sleep", id="night")
    assert party.undo("night", id="undo").set_clock == (end, start)
    party.move(-8)
    assert party.undo("undo").set_clock == (start, end)
    party.move(8)
    assert (tiredness(party), party.lived(), open_questions(party.state)) == (5, 8, [])
    party.move(1, id="the GM's own move")
    assert party.undo("the GM's own move").set_clock is None


@pytest.mark.parametrize("kind", ["clock", "take_time", "spend"])
def test_a_later_march_keeps_its_dice_and_overruling_and_the_next_rolls_afresh(kind):
    party = Party("tiredness", tiredness={"keep_going": [-100] * 8, "penalty": [0] * 9, "failure_step": 100})

    def march(name):
        if kind == "clock":
            return party.pass_time(3, "light", id=name)
        return party.send(kind, actors=["ann"], activity="light", hours=3, id=name)

    def rolls(seq):
        notices = party.engine.retell(seq, seq)[seq]
        return [(each.values["roll"].dice, each.overruled) for each in notices if "roll" in each.values]

    march("first")
    second = march("second")
    seq = party.engine.timeline.seq
    party.overrule(second.notices[0], id="overruling")
    before = rolls(seq)
    assert party.undo("first").voided == {"first": True}
    party.restart()
    assert (rolls(seq), before[0][1]) == (before, True)
    march("third")
    assert [dice for dice, _ in rolls(party.engine.timeline.seq)] != [dice for dice, _ in before]


def test_a_march_that_is_undone_and_made_again_has_the_same_dice():
    party = Party("tiredness")
    party.pass_time(6, "heavy", id="march")
    first = party.said()
    party.undo("march")
    party.move(-6)
    party.pass_time(6, "heavy")
    assert party.said() == first


# The house rule for a night.


def in_armor(rule):
    return Party(
        rule, rows=[{"kind": "when", "happens": "sleeps", "rule": rule, "amount": 1, "lasting": rule == "levels"}]
    )


NIGHTS = {
    "at once": lambda party: party.pass_time(8, "sleep"),
    "long": lambda party: party.pass_time(11, "sleep"),
    "halves": lambda party: [party.pass_time(4, "sleep") for _ in range(2)],
    "by the hour": lambda party: [party.move(1, "sleep") for _ in range(9)],
    "two computers": lambda party: (party.rest(5), party.change_computer(), party.rest(4)),
    "ambushed": lambda party: (party.pass_time(5, "sleep"), party.ambush(), party.pass_time(4, "sleep"), party.rest()),
    "in three": lambda party: [(party.pass_time(3, "sleep"), party.ambush()) for _ in range(3)],
    "corrected": lambda party: (party.pass_time(5, "sleep"), party.move(3), party.rest()),
    "idle first": lambda party: (party.move(3), party.rest(), party.pass_time(8, "sleep")),
}


@pytest.mark.parametrize("rule", ALL)
@pytest.mark.parametrize("night", NIGHTS)
def test_a_night_costs_once_and_after_its_recovery(rule, night):
    party = in_armor(rule)
    party.strain("ann", 1, rule)
    NIGHTS[night](party)
    assert sum(party.fatigue()) == 1


@pytest.mark.parametrize("rule", ALL)
def test_two_hours_on_each_side_of_a_fight_are_no_night(rule):
    party = in_armor(rule)
    party.pass_time(2, "sleep")
    party.ambush()
    party.pass_time(2, "sleep")
    assert sum(party.fatigue()) == 0


def test_a_nights_cost_stays_waived_when_the_night_goes_on():
    party = in_armor("tiredness")
    party.pass_time(5, "sleep")
    party.overrule(party.told("house.applies")[0])
    party.pass_time(1, "sleep")
    assert (tiredness(party), tiredness(party, "bob")) == (0, 1)


# Previews.


def event(**fields):
    return REGISTRY.decode(msgspec.json.encode(fields))


def test_the_preview_of_a_jump_with_no_id_is_what_then_happens():
    party = tired()
    jump = {"was": party.now, "now": party.now + 9 * HOUR, "activity": "sleep", "actors": party.members}
    preview = dry_run(party.engine.outcomes, event(type="clock", **jump)).preview
    outcome = party.send("clock", **jump)
    assert (preview.actors, preview.notices, tiredness(party)) == (outcome.actors, outcome.notices, 7)


def test_the_preview_of_a_turn_after_a_step_back_is_what_then_happens():
    party = Party("points", "levels", levels={"free_rounds": 0})
    party.fight("ann", "bob")
    party.attack("ann")
    party.turn(2, "ann", dice=[1])
    party.attack("ann")
    party.back(1, "ann")
    turn = event(type="turn", combat="fight", round=2, actor="ann", combatants=["ann", "bob"])
    before = party.snapshot()
    preview = retracing(party.engine.timeline, turn)
    assert party.snapshot() == before
    outcome = party.turn(2, "ann")
    assert (preview.actors, preview.notices, party.level("ann")) == (outcome.actors, outcome.notices, 1)


def test_a_turn_that_would_roll_afresh_after_a_step_back_gives_no_die_away():
    party = Party("levels", levels={"free_rounds": 0})
    party.fight("ann", "bob")
    party.attack("ann")
    party.turn(1, "bob")
    party.back(1, "ann")
    skip = event(type="turn", combat="fight", round=3, actor="ann", combatants=["ann", "bob"])
    assert retracing(party.engine.timeline, skip) is None


# History and the strip.


@pytest.mark.parametrize(
    ("rule", "amount", "activity", "hours", "why"),
    [
        ("tiredness", 3, "sleep", 2, "a level of tiredness takes 1 h more sleep"),
        ("tiredness", 3, "restless_sleep", 2, "a level of tiredness takes 4 h more sleep"),
        ("tiredness", 3, "rest", 1, "tiredness needs sound sleep, a meal, meditation or a massage"),
        ("tiredness", 0, "light", 0.25, "the next roll comes after 45 min more"),
        ("tiredness", 0, "sleep", 8, "no fatigue to recover from"),
        ("levels", 1, "rest", 1, "a lasting level takes 3 h more rest"),
        ("levels", 1, "idle", 5, "idle time is no rest"),
        ("levels", 0, "light", 5, "the next CON save comes after 7 h more"),
        ("points", 0, "heavy", 5, "a march costs nothing under these rules"),
    ],
)
@pytest.mark.parametrize("on_the_clock", [True, False])
def test_time_that_changed_nothing_says_why(rule, amount, activity, hours, why, on_the_clock):
    party = Party(rule)
    party.strain("ann", amount, lasting=True)
    party.pass_time(hours, activity) if on_the_clock else party.rest(hours, activity, who=["ann"])
    assert party.said() == [f"No change: {why}"]


def test_a_jump_says_that_it_waits_and_then_that_it_was_ignored():
    party = tired()
    party.move(9)
    seq = party.engine.timeline.seq
    assert party.said() == ["No change: the jump needs an answer"]
    assert party.legend() == ["9 h not counted yet: see the question"]
    party.answer("ignore")
    assert party.engine.retell(seq, seq)[seq][0].text == "No change: the GM chose to ignore these hours"
    assert party.legend() == ["9 h not counted"]


def test_beside_a_hero_who_recovers_only_those_who_are_still_tired_need_a_reason():
    party = Party("tiredness", members=["ann", "bob", "cy"])
    party.suffer(tiredness=2, who=["ann", "bob"])
    party.spend("ann", 2, "sleep")
    party.pass_time(1, "sleep")
    assert [party.said(hero)[:1] for hero in party.members] == [
        ["Sleep: one level less"],
        ["No change: a level of tiredness takes 2 h more sleep"],
        [],
    ]


def test_the_strip_has_the_last_day_of_the_party_and_of_each_hero():
    party = tired(0, members=["ann", "bob", "cy"])
    party.meet("cy", stamina=-100)
    party.pass_time(14, "idle")
    party.pass_time(6, "light")
    party.pass_time(3, "sleep")
    party.ambush()
    party.rest()
    night = ["3 h sleep", "A fight", "5 h sleep, not on the clock"]
    assert party.legend(*party.members) == party.legend("ann") == ["10 h idle", "6 h light activity", *night]
    assert party.legend("cy") == ["10 h idle", "6 h rest (could not keep going)", *night]
    assert last_day(party.state, party.members).others == ["cy"]
    assert party.legend("stranger") == []
