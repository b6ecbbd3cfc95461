"""Every hour counts once: the world clock, rests, and the question about a jump."""

import random
from collections import Counter

import msgspec
import pytest

from tests.rules.table import ALL, Table
from winded_rules import open_questions
from winded_rules.sets.tiredness import Tiredness

HOUR = 3_600
PARTY = ["ann", "bob"]


class Campaign(Table):
    """Plays the module's part, and sees from the rule sets' side how each hero's hours were spent."""

    def __init__(self, *rules, **options):
        super().__init__(*rules or ("levels", "tiredness"), **options)
        self.now, self.party, self.events = 1_000 * HOUR, PARTY, 0
        for hero in [*PARTY, "mule"]:
            self.meet(hero, stamina=100, con_save=100)

    def named(self, type_, **fields):
        self.events += 1
        return self.send(type_, **{"id": f"e{self.events}"} | fields)

    def move(self, hours, activity="idle", **fields):
        was, self.now = self.now, self.now + round(hours * HOUR)
        return self.named("clock", was=was, now=self.now, activity=activity, actors=self.party, **fields)

    def rest(self, *heroes, hours=8, activity="sleep", **fields):
        for hero in heroes or PARTY:
            self.named(
                "take_time", actors=[hero], activity=activity, hours=hours, party=self.party, now=self.now, **fields
            )

    @property
    def questions(self):
        return open_questions(self.state)

    def answer(self, routine, **fields):
        choice = next(choice for choice in self.questions[0].choices if choice.event.routine == routine)
        return self.play(msgspec.to_builtins(choice.event) | fields)

    def hours(self, hero):
        """By activity, in the order of first appearance, in the session as it now stands."""
        spent, elapse = Counter(), Tiredness.elapse

        def noting(rule, play, actor, stretch):
            if actor.id == hero:
                spent[stretch.activity] += stretch.seconds
                spent[stretch.was] -= stretch.seconds
            elapse(rule, play, actor, stretch)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Tiredness, "elapse", noting)
            self.engine.retell(1, self.engine.timeline.seq)
        assert sum(spent[activity] for activity in spent if activity) == self.state.actors[hero].clock
        return [(activity, seconds / HOUR) for activity, seconds in spent.items() if activity and seconds]


@pytest.fixture
def game():
    return Campaign()


@pytest.mark.parametrize(
    ("pace", "clicks", "rest", "hours"), [("light", 7, "sleep", 8), ("heavy", 4, "rest", 1), ("heavy", 10, "sleep", 8)]
)
def test_a_rest_swallows_no_hour_of_the_march_before_it(game, pace, clicks, rest, hours):
    for _ in range(clicks):
        game.move(1, pace)
    game.rest(hours=hours, activity=rest)
    assert (game.hours("ann"), game.questions) == ([(pace, clicks), (rest, hours)], [])


@pytest.mark.parametrize("moves", [([8], []), ([], [8]), ([3], [5]), ([1] * 8, []), ([], [4, 4])])
def test_idle_time_just_before_or_after_a_rest_is_that_rest(game, moves):
    before, after = moves
    for hours in before:
        game.move(hours)
    game.rest()
    game.restart()
    for hours in after:
        game.move(hours)
    assert (game.hours("ann"), game.hours("bob"), game.questions) == ([("sleep", 8)], [("sleep", 8)], [])


def test_a_march_after_a_rest_that_the_clock_never_showed_counts_in_full(game):
    game.rest()
    game.move(2, "heavy")
    game.move(3)
    assert game.hours("ann") == [("sleep", 8), ("heavy", 2), ("idle", 3)]


def test_a_fight_parts_a_rest_from_the_idle_time_around_it(game):
    game.rest(hours=1, activity="rest")
    game.fight(*PARTY)
    game.end_fight()
    game.move(1)
    assert game.hours("ann") == [("rest", 1), ("idle", 1)]


@pytest.mark.parametrize(
    ("before", "after", "hours"),
    [(1, 0, [("meal", 1)]), (0, 1, [("meal", 1)]), (5, 1, [("idle", 5), ("meal", 1)])],
)
def test_a_meal_off_the_clock_and_an_hour_for_it_are_one_hour(game, before, after, hours):
    game.set("ann", 2, rule="tiredness")
    game.move(before)
    game.rest(hours=1, activity="meal")
    game.move(after)
    assert (game.hours("ann"), game.tiredness("ann")) == (hours, 1)


@pytest.mark.parametrize("cards_first", [True, False])
def test_sleep_from_the_tab_and_long_rests_from_the_sheets_are_one_night(game, cards_first):
    steps = [game.rest, lambda: game.move(8, "sleep", explained=True)]
    for step in steps if cards_first else reversed(steps):
        step()
    assert game.hours("ann") == [("sleep", 8)]


def test_an_unconscious_heros_night_is_not_slept_twice(game):
    game.set("ann", 8, rule="tiredness")
    game.move(6)
    game.rest(hours=6)
    assert (game.hours("ann"), game.tiredness("ann")) == ([("sleep", 6)], 8 - 2)


def test_points_are_not_shed_twice_for_one_minute():
    game = Campaign(*ALL)
    game.set("ann", 90)
    game.move(0.1)
    game.rest(hours=0.1, activity="rest")
    assert game.points("ann") == 90 - 60


def test_those_who_do_not_rest_get_their_idle_hours(game):
    game.move(8)
    game.rest("ann")
    assert (game.hours("ann"), game.hours("bob"), game.questions) == ([("sleep", 8)], [("idle", 8)], [])


def test_a_companion_sleeps_once_however_many_heroes_do_and_even_with_a_card_of_its_own(game):
    game.party = [*PARTY, "mule"]
    game.rest(companions=["mule"])
    game.rest("mule")
    game.move(8)
    assert game.hours("mule") == [("sleep", 8)]


# Turning back.


def test_a_slip_of_the_clock_counts_once(game):
    game.move(4, "heavy", id="slip")
    assert game.move(-4, "heavy").voided == {"slip": True}
    game.move(4, "heavy")
    assert game.hours("ann") == [("heavy", 4)]


def test_turning_back_part_of_a_move_takes_back_that_part(game):
    game.move(4, "heavy")
    game.move(1, "light")
    game.move(-2)
    game.move(-1)
    assert game.hours("ann") == [("heavy", 2)]
    game.restart()
    game.move(3, "light")
    assert game.hours("ann") == [("heavy", 2), ("light", 3)]


def test_beyond_the_reach_of_undo_hours_that_have_counted_do_not_count_again(game):
    game.move(4, "heavy")
    game.new_session()
    game.move(-3)
    game.move(5, "heavy")
    assert game.state.actors["ann"].clock == 6 * HOUR


def test_hours_on_both_sides_of_an_ignored_jump_do_not_count_again(game):
    game.move(4, "heavy")
    game.move(9)
    game.answer("ignore")
    game.move(2, "heavy")
    game.new_session()
    game.move(-15)
    game.move(16, explained=True)
    assert game.state.actors["ann"].clock == 16 * HOUR


def test_a_calendar_set_back_by_years_goes_on_counting(game):
    game.move(1)
    game.new_session()
    game.move(-100_000)
    game.move(2)
    assert game.state.actors["ann"].clock == 3 * HOUR


def test_an_undone_move_does_not_come_back_with_the_next(game):
    game.move(1)
    game.move(4, "heavy", id="march")
    game.undo("march")
    game.move(1)
    assert game.hours("ann") == [("idle", 2)]


def test_turning_back_cannot_be_undone(game):
    game.move(4)
    game.move(-4, id="back")
    assert "cannot be undone" in game.refusal("undo", event="back")


# The question.


def test_a_jump_there_and_back_and_there_asks_about_one_jump(game):
    for hours in (8, -8, 8):
        game.move(hours)
    assert [question.text for question in game.questions] == [
        "The clock jumped 8 h. How did the party spend that time?"
    ]


@pytest.mark.parametrize(
    ("routine", "hours"),
    [
        ("pace", [("heavy", 26)]),
        ("travel", [("heavy", 10), ("idle", 8), ("sleep", 8)]),
        ("rest", [("sleep", 10), ("rest", 16)]),
        ("ignore", []),
    ],
)
def test_a_jump_counts_only_once_it_is_explained_and_asks_again_if_that_is_undone(game, routine, hours):
    asked = game.move(26, "heavy").questions
    assert game.hours("ann") == []
    game.restart()
    assert game.answer(routine, id="answer").questions == []
    assert game.hours("ann") == hours
    assert game.undo("answer").questions == asked
    assert game.hours("ann") == []


def test_a_late_answer_puts_the_march_before_the_night(game):
    game.move(10, "heavy")
    game.rest()
    game.answer("pace")
    assert game.hours("ann") == [("heavy", 10), ("sleep", 8)]


def test_a_days_travel_and_the_long_rest_after_it_have_one_night(game):
    game.move(24)
    game.rest()
    game.answer("travel")
    assert game.hours("ann") == [("light", 8), ("idle", 8), ("sleep", 8)]


def test_a_night_that_has_counted_is_left_out_of_the_question(game):
    game.rest()
    game.move(24)
    assert "jumped 16 h" in game.questions[0].text
    game.answer("pace")
    assert (game.hours("ann"), game.hours("bob")) == ([("sleep", 8), ("idle", 16)],) * 2


def test_a_question_outlasts_its_session_and_takes_one_answer(game):
    game.move(9, "light", id="jump")
    game.new_session()
    game.answer("pace")
    assert game.state.actors["ann"].clock == 9 * HOUR
    assert "needs no answer" in game.refusal("explain", overrules="jump", routine="pace")


@pytest.mark.parametrize("back", [24, 10])
def test_turning_back_over_an_earlier_sessions_question_asks_about_no_hour_twice(game, back):
    game.move(24)
    game.new_session()
    game.move(-back)
    game.move(back)
    while game.questions:
        game.answer("pace")
    assert game.state.actors["ann"].clock == 24 * HOUR


def test_of_a_hundred_days_thirty_count_and_that_is_said(game):
    assert "2,400 h, of which 720 h can count" in game.move(2_400).text
    assert "Only 720 h of that can count" in game.questions[0].text
    game.answer("pace")
    assert game.hours("ann") == [("idle", 720)]


@pytest.mark.parametrize(("fields", "words"), [({"hours": 0}, "from 0.01 to 720"), ({"actors": []}, "nobody")])
def test_no_time_and_nobody_are_refused(game, fields, words):
    assert words in game.refusal("take_time", **{"actors": PARTY, "activity": "rest", "hours": 1} | fields)


# Ticks.


@pytest.mark.parametrize("pace", ["idle", "light"])
def test_an_evening_in_real_time_makes_a_handful_of_entries_and_loses_no_second(game, pace):
    before = game.engine.timeline.seq
    for _ in range(4 * 360):
        game.move(10 / HOUR, pace)
    game.rest("ann", hours=1, activity="meal")
    assert game.engine.timeline.seq - before <= 6
    assert game.hours("bob") == [(pace, 4)]


def test_ticks_count_at_the_pace_that_the_party_had_then(game):
    for pace in ["heavy"] * 30 + ["idle"] * 15:
        game.move(1 / 60, pace)
    game.move(0.25)
    assert game.hours("ann") == [("heavy", 0.5), ("idle", 0.5)]


def test_a_minute_counts_at_once_where_it_changes_something():
    game = Campaign("points")
    game.move(1)
    game.set("ann", 50)
    game.move(1 / 60)
    assert game.points("ann") == 40


def test_the_seconds_of_a_fight_are_not_spent_again_and_leave_a_step_back_retraceable():
    game = Campaign(*ALL, points={"carry_over": True}, levels={"free_rounds": 0})
    game.meet("ann")
    game.move(1)
    game.set("ann", 90)
    game.fight(*PARTY)
    game.attack("ann")
    game.next_round(dice=[1])
    game.move(6 / HOUR)
    game.back(1, "ann")
    game.move(-6 / HOUR)
    for _ in range(20):
        game.next_round(dice=[1 if game.position[0] > 1 else 20])
        game.move(6 / HOUR)
    game.end_fight()
    game.move(60 / HOUR)
    assert (game.points("ann"), game.level("ann")) == (90 + 3 - 20 - 10, 1)


def test_a_move_that_nobody_saw_counts_and_one_during_a_pause_does_not(game):
    assert game.named("clock", now=game.now, actors=PARTY) is None
    game.move(1)
    assert game.named("clock", now=game.now, actors=PARTY) is None
    game.now += 2 * HOUR
    game.named("clock", now=game.now, actors=PARTY)
    game.now += 50 * HOUR
    game.move(0)
    game.move(1)
    assert (game.hours("ann"), game.questions) == ([("idle", 4)], [])


# Inside a stretch, and outside the party.


def test_a_collapse_on_the_march_is_told_though_the_hero_is_up_again(game):
    game.meet("ann", stamina=0)
    game.send("options", rules=["tiredness"], options={"tiredness": {"keep_going": [-100] * 8}})
    game.set("ann", 7)
    game.party = ["ann"]
    game.move(4, "strenuous", dice=[1, 1, 1, 1])
    assert [notice.text for notice in game.told("collapsed") + game.told("halted")] == [
        "Collapsed after 1 h, and lay out for 3 h before coming round",
        "Must stop for 3 h of these 4 h: wait, or leave them behind",
    ]
    assert game.tiredness("ann") == 7


def test_the_gm_is_told_who_cannot_keep_going(game):
    game.meet("ann", stamina=-100)
    game.move(4, "light")
    assert [(notice.actor, notice.kind, notice.values) for notice in game.told("halted")] == [
        ("ann", "warning", {"halted": 4 * HOUR, "total": 4 * HOUR})
    ]


def test_those_outside_the_party_recover_as_its_days_pass(game):
    game.party = [*PARTY, "mule"]
    for actor in ("ogre", "bob"):
        game.set(actor, 5, rule="tiredness")
    game.rest("ann", "mule")
    game.rest("ann", "mule")
    assert game.tiredness("ogre") == 5
    game.rest("ann", "mule")
    assert [notice.text for notice in game.told("rested_elsewhere")] == ["Has rested for 1 day, away from the party"]
    assert (game.tiredness("ogre"), game.tiredness("bob")) == (5 - 2, 5)
    game.move(720, explained=True)
    assert game.tiredness("ogre") == 0


class Evening(Campaign):
    """Random play, in which the GM lets the clock show each rest, before it or after."""

    def __init__(self, seed):
        super().__init__(*ALL)
        self.dice, self.start, self.fought = random.Random(seed), self.now, 0
        self.meet("ann", stamina=2)
        self.move(1)
        # Turning back past a rest or a fight would leave those standing.
        self.floor = self.now

    def move_on(self):
        self.move(self.dice.choice([0.25, 1, 4, 9, 30]), self.dice.choice(["idle", "light", "heavy", "rest"]))

    def turn_back(self):
        if most := (self.now - self.floor) // HOUR:
            self.move(-self.dice.randint(1, most))

    def some_rest(self):
        hours, activity = self.dice.choice([(1, "rest"), (8, "sleep")])
        heroes = self.dice.sample(PARTY, self.dice.randint(1, 2))
        steps = [lambda: self.move(hours), lambda: self.rest(*heroes, hours=hours, activity=activity)]
        for step in self.dice.sample(steps, 2):
            step()
        self.floor = self.now

    def use_tab(self):
        self.move(self.dice.choice([1, 8]), self.dice.choice(["light", "sleep", "meal", "meditation"]), explained=True)

    def skirmish(self):
        combat = f"c{self.events}"
        self.turn(1, "ann", combat=combat, combatants=PARTY)
        self.move(6 / HOUR)
        self.send("combat_end", combat=combat)
        self.move(0.25)
        self.fought, self.floor = self.fought + 6, self.now

    def tick(self):
        for _ in range(self.dice.randint(1, 90)):
            self.move(1 / 60)


@pytest.mark.parametrize("seed", range(40))
def test_each_heros_hours_add_up_to_the_clocks(seed):
    game = Evening(seed)
    steps = [game.move_on, game.move_on, game.turn_back, game.some_rest, game.use_tab, game.skirmish, game.tick]
    for _ in range(30):
        game.dice.choice([*steps, game.restart])()
        while game.questions and game.dice.random() < 0.7:
            game.answer(game.dice.choice(["pace", "travel", "rest"]))
    game.move(1, "light")
    while game.questions:
        game.answer("pace")
    assert [game.state.actors[hero].clock for hero in PARTY] == [game.now - game.start - game.fought] * 2


def test_a_move_is_not_titled_with_what_a_rest_or_an_answer_may_belie():
    campaign = Campaign()
    assert campaign.move(1).text == "The clock moves on 1 h"
    assert campaign.move(8, explained=True).text == "The clock moves on 8 h"
    assert campaign.move(2, "light").text == "The party: 2 h, light activity"
    assert campaign.move(8, "light", explained=True).text == "The party: 8 h, light activity"
    assert campaign.move(8, "light").text == "The clock moves on 8 h"
