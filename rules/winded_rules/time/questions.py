"""Words the question that the tab asks the GM about each unexplained jump of the clock."""

from winded_rules.events import EXERTION, Activity, Explain, Routine, doing
from winded_rules.records.questions import Choice, OpenQuestion
from winded_rules.records.time import Jump, WorldClock
from winded_rules.time.world_clock import MOST_COUNTED
from winded_rules.words import duration, joined, say


def jump_questions(clock: WorldClock) -> list[OpenQuestion]:
    return [OpenQuestion(jump.event, _text(jump), _choices(jump)) for jump in clock.jumps]


def _text(jump: Jump) -> str:
    seconds = jump.end - jump.start
    most = say("Only {time} of that can count.", time=duration(MOST_COUNTED)) if seconds > MOST_COUNTED else ""
    return joined(
        (say("The clock jumped {time}. How did the party spend that time?", time=duration(seconds)), most), " "
    )


def _all_of(activity: Activity) -> str:
    """An exertion goes by its short name, to fit on a button."""
    exertions = {"light": say("All light"), "heavy": say("All heavy"), "strenuous": say("All strenuous")}
    return exertions.get(activity) or say("All {activity}", activity=doing(activity))


def _choices(jump: Jump) -> tuple[Choice, ...]:
    march = doing(jump.activity if jump.activity in EXERTION else "light")
    words: dict[Routine, tuple[str, str]] = {
        "pace": (_all_of(jump.activity), say("Every hour of it: {activity}", activity=doing(jump.activity))),
        "travel": (say("Travel"), say("Each day 8 hours of {march}, 8 idle and 8 asleep", march=march)),
        "rest": (say("Rest"), say("Each day 8 hours asleep and 16 resting")),
        "ignore": (say("Ignore"), say("None of it counts")),
    }
    return tuple(Choice(*words[routine], Explain(routine, overrules=jump.event)) for routine in words)
