"""Words the question that the tab asks the GM about each unexplained jump of the clock."""

from winded_rules.events import EXERTION, Explain, Routine, doing
from winded_rules.records.questions import Choice, OpenQuestion
from winded_rules.records.time import Jump, WorldClock
from winded_rules.time.world_clock import MOST_COUNTED
from winded_rules.words import duration


def jump_questions(clock: WorldClock) -> list[OpenQuestion]:
    return [OpenQuestion(jump.event, _text(jump), _choices(jump)) for jump in clock.jumps]


def _text(jump: Jump) -> str:
    seconds = jump.end - jump.start
    most = f" Only {duration(MOST_COUNTED)} of that can count." if seconds > MOST_COUNTED else ""
    return f"The clock jumped {duration(seconds)}. How did the party spend that time?{most}"


def _choices(jump: Jump) -> tuple[Choice, ...]:
    march = doing(jump.activity if jump.activity in EXERTION else "light")
    words: dict[Routine, tuple[str, str]] = {
        "pace": (f"All {jump.activity.replace('_', ' ')}", f"Every hour of it: {doing(jump.activity)}"),
        "travel": ("Travel", f"Each day 8 hours of {march}, 8 idle and 8 asleep"),
        "rest": ("Rest", "Each day 8 hours asleep and 16 resting"),
        "ignore": ("Ignore", "None of it counts"),
    }
    return tuple(Choice(*words[routine], Explain(routine, overrules=jump.event)) for routine in words)
