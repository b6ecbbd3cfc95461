"""Each long rest that a table takes is a new day, however little the clock shows. Only a double click is not."""

import pytest

from tests.rules.test_sheet_numbers import Sheet
from tests.rules.time.party import Party
from tests.rules.time.test_rests import clock, fight, jump, tab

START = 5
# The real seconds that a day of play takes, and a second click.
LATER, AT_ONCE = 3600, 2


class Game(Party):
    def __init__(self):
        super().__init__("exhaustion", members=["ann"])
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
    "a short march with no camp": [camp(4), click()],
    "a skip to dawn": [fight, click(), jump(10, "pace")],
    "a calendar that runs": [*[jump(1 / 60)] * 90, fight, click()],
    "a short day of travel": [camp(3, camp="sound"), click(AT_ONCE)],
    "a whole day on the clock": [awake(16), click(), jump(8)],
    "a day that is ignored": [awake(2), jump(20, "ignore"), click(AT_ONCE)],
}


@pytest.mark.parametrize("day", DAYS.values(), ids=DAYS)
def test_each_day_removes_a_level_however_little_of_it_the_clock_shows(day):
    assert Game().removed_by(*day * 3) == 3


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


def test_the_level_comes_back_to_the_sheet_with_a_reason_that_the_gm_can_overrule():
    game = Game()
    game.set("ann", 0)
    sheet = Sheet(game, START)
    for _ in range(2):
        sheet.value -= 1
        sheet.report()
        click(AT_ONCE, removed={"exhaustion": 1})(game)
        notices = game.outcome.notices
        assert sheet.written() == START - 1
    game.restart()
    assert notices[0].text == "This long rest repeats the one just taken, and gives nothing"
    game.overrule(notices[0])
    assert sheet.written() == START - 2
