"""One long rest helps in 24 hours (SRD 5.1), so 16 hours lie between the end of one and the next (SRD 5.2)."""

import pytest

from tests.rules.test_sheet_numbers import Sheet
from tests.rules.time.party import Party
from tests.rules.time.test_rests import clock, fight, jump, tab

START = 5
# The real seconds that a day of play takes, and a second click.
LATER, AT_ONCE = 3600, 2


class Game(Party):
    def __init__(self, edition=2024):
        super().__init__("exhaustion", members=["ann"], exhaustion={"edition": edition})
        self.real_time = 0
        self.meet("ann", con_save=50)
        self.set("ann", START)
        self.move(0)

    def removed_by(self, *steps):
        for step in steps:
            step(self)
        return START - self["ann"]["exhaustion"]


def click(after=LATER, hours=8, activity="sleep", **fields):
    def step(game):
        game.real_time += after
        game.rest(hours, activity, from_sheet=True, clicked=game.real_time, **fields)

    return step


def awake(hours):
    """The GM moves the clock hour by hour."""
    return lambda game: [game.move(1) for _ in range(hours)]


def moved_by_the_system(hours=8):
    return clock(hours, "idle")


def camp(hours, **fields):
    def step(game):
        game.send("travel", actors=["ann"], party=["ann"], hours=hours, now=game.now, **fields)
        game.now = game.state.clock.reading

    return step


short = click(hours=1, activity="rest")
DAYS = {
    "nothing but the rest": [click()],
    "a fight": [fight, click(AT_ONCE)],
    "a few minutes": [jump(0.25), click()],
    "a march off the clock": [tab(4, "light"), click(AT_ONCE)],
    "the system moves the clock first": [moved_by_the_system(1), short, fight, moved_by_the_system(), click()],
    "the system moves the clock last": [short, moved_by_the_system(1), fight, click(), moved_by_the_system()],
    "a trance in the others' night": [fight, click(hours=4), moved_by_the_system()],
    "the night is moved by the hour": [fight, click(), awake(8)],
    "rests from the tab": [clock(1, "rest"), fight, clock()],
    "a day's march from the tab": [clock(8, "light"), clock()],
    "a day of travel with no camp": [camp(8), click()],
    "a short day of travel": [camp(3, camp="sound"), click(AT_ONCE)],
    "a whole day on the clock": [awake(16), click(), jump(8)],
    "a day that is ignored": [awake(2), jump(20, "ignore"), click(AT_ONCE)],
}


@pytest.mark.parametrize("day", DAYS.values(), ids=DAYS)
def test_each_day_removes_a_level_however_little_of_it_the_clock_shows(day):
    assert Game().removed_by(*day * 3) == 3


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize(("hours", "removed"), [(1, 1), (9, 1), (15, 1), (16, 2)])
@pytest.mark.parametrize("first", [[click(), jump(8)], [jump(8), click()], [awake(3), click(), jump(8)], [clock()]])
@pytest.mark.parametrize("second", [[click()], [jump(8), click()], [clock()]])
def test_a_kept_clock_needs_sixteen_hours_between_rests(edition, hours, removed, first, second):
    assert Game(edition).removed_by(*first, fight, awake(hours), *second) == removed


def test_a_clock_that_has_not_even_passed_the_night_shows_too_little():
    assert Game().removed_by(click(), awake(2), fight, click()) == 1


@pytest.mark.parametrize("night", [[click(), jump(8)], [clock()]])
def test_a_rest_that_is_too_soon_counts_once_it_has_gone_on_long_enough(night):
    game = Game()
    assert game.removed_by(clock(), clock(6, "light"), clock(7, "light"), clock()) == 2
    assert game.removed_by(clock(5, "light"), clock(7, "idle"), *night, awake(3)) == 2
    assert game.removed_by(awake(1)) == 3
    assert game.removed_by(click()) == 3


def test_one_who_gets_up_too_soon_has_lost_that_rest_and_not_the_next():
    game = Game()
    assert game.removed_by(clock(), awake(4), clock(), fight, awake(14)) == 1
    assert game.removed_by(click()) == 2


@pytest.mark.parametrize(
    "steps",
    [
        [click(), click(AT_ONCE)],
        [click(), *[click(AT_ONCE)] * 3],
        [moved_by_the_system(), click(), moved_by_the_system(), click(AT_ONCE)],
        [click(), moved_by_the_system(), click(AT_ONCE), moved_by_the_system()],
        [clock(), click(), click(AT_ONCE)],
    ],
)
def test_a_double_click_is_one_rest(steps):
    assert Game().removed_by(*steps) == 1


def test_a_rest_under_other_circumstances_is_no_double_click():
    assert Game().removed_by(click(), lambda game: game.send("circumstance", name="Extreme heat"), click(AT_ONCE)) == 2


def test_a_double_click_is_one_day_of_thirst():
    game = Game()
    game.set("ann", 0)
    game.send("supplies", actors=["ann"], water="none")
    game.removed_by(click(), click(AT_ONCE))
    assert game["ann"]["exhaustion"] == 1


@pytest.mark.parametrize(
    ("between", "after", "reason"),
    [
        ([], AT_ONCE, "This long rest repeats the one just taken, and gives nothing"),
        (
            [jump(8), clock(5, "light")],
            LATER,
            "A long rest helps only once in 24 h, so this one must go on for 11 h more",
        ),
    ],
)
def test_the_level_comes_back_to_the_sheet_with_a_reason_that_the_gm_can_overrule(between, after, reason):
    game = Game()
    game.set("ann", 0)
    sheet = Sheet(game, START)
    for steps in ([], between):
        game.removed_by(*steps)
        sheet.value -= 1
        sheet.report()
        click(after, removed={"exhaustion": 1})(game)
        notices = game.outcome.notices
        assert sheet.written() == START - 1
    game.restart()
    assert notices[0].text == reason
    game.overrule(notices[0])
    assert sheet.written() == START - 2
