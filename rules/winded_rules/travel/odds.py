"""The odds of pushing on from a halt."""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import Struct, field

from winded_rules.core.context import Context
from winded_rules.core.state import State
from winded_rules.fields import HOUR
from winded_rules.records.travel import TravelDay
from winded_rules.time.account import fatigue_of
from winded_rules.travel import schedule, trials, trouble
from winded_rules.travel.questions import may_push_on
from winded_rules.travel.road import halted_day
from winded_rules.words import duration, listed, say

FEWEST_RUNS, MOST_RUNS = 25, 200
# No more runs begin after this much work, as play waits meanwhile.
WORK = 2_500
ROUGH_BELOW = 100
MOST_NAMED = 3


class Risks(Struct):
    """Counts the runs in which each thing has happened within so many seconds."""

    seconds: int
    worse: int = 0
    unable: int = 0
    # By actor, this counts the runs in which either has.
    by_actor: Counter[str] = field(default_factory=Counter)


def odds_in_words(state: State) -> list[str]:
    """Returns nothing unless a day waits at a halt from which it can push on, or if too many travel for the work."""
    day = halted_day(state)
    runs, risks = risks_of_pushing_on(state, day) if day and may_push_on(day) else (0, [])
    lines: list[str] = [
        say(
            "{time} more: {worse} that someone gets worse, {unable} that someone cannot go on.",
            time=duration(each.seconds),
            worse=_chance(each.worse, runs),
            unable=_chance(each.unable, runs),
        )
        for each in risks
    ]
    most = risks[-1].by_actor.most_common(MOST_NAMED) if risks else []
    chances = [say("{name} {chance}", name=state.actors[key].name, chance=_chance(count, runs)) for key, count in most]
    if chances:
        lines.append(say("Most at risk: {chances}.", chances=listed(chances)))
    if 0 < runs < ROUGH_BELOW:
        lines.append(say("These are rough, as they come from only {runs} tries.", runs=runs))
    return lines


def _chance(count: int, runs: int) -> str:
    """So few runs are good for no more than the nearest 5%, and cannot show that a thing is certain."""
    share = round(20 * count / runs) / 20
    if share in (0, 1):
        return say(">{share:.0%}", share=0.95) if share else say("<{share:.0%}", share=0.05)
    return say("{share:.0%}", share=share)


def risks_of_pushing_on(state: State, day: TravelDay) -> tuple[int, list[Risks]]:
    """Returns the number of runs, and the risks of the next hour and, if the work allows, of the rest of the march."""
    left = schedule.march_length(day.plan) - day.marched
    runs, risks = _risks(state, day, left)
    return (runs, risks) if runs or left <= HOUR else _risks(state, day, HOUR)


def _risks(state: State, day: TravelDay, left: int) -> tuple[int, list[Risks]]:
    """Returns no runs if too few fit in the work."""
    risks = [Risks(seconds) for seconds in sorted({min(HOUR, left), left})]
    start, runs, work = state.fork(), 0, 0
    travelers = start.edit_all([key for key in day.plan.actors if key in start.actors and key not in day.left_behind])
    if len(travelers) * left / HOUR * FEWEST_RUNS > 2 * WORK:
        return 0, []
    for actor in travelers:
        # A roll that waits holds the faces of the world's own dice.
        actor.waiting_roll = None
    before = {actor.id: fatigue_of(start, actor) for actor in travelers}
    verdicts: dict[tuple[str, tuple[int, ...]], bool] = {}

    def worse(tried: State) -> Iterator[str]:
        for key, fatigue in before.items():
            case = key, trials.values_of(tried, tried.actors[key])
            if case not in verdicts:
                verdicts[case] = trouble.has_gained_penalty(tried, tried.actors[key], fatigue)
            if verdicts[case]:
                yield key

    # The fewest runs that mean anything may take twice the work.
    while runs < MOST_RUNS and work < (WORK if runs >= FEWEST_RUNS else 2 * WORK):
        play = trials.Trial(trials.for_trial(start, runs), (), None, None)
        _count_run(play, day, worse, risks)
        runs, work = runs + 1, work + play.cost + len(travelers)
        if runs == 1 and work * FEWEST_RUNS > 2 * WORK:
            break
    return (runs, risks) if runs >= FEWEST_RUNS else (0, [])


def _count_run(
    play: Context, day: TravelDay, who_is_worse: Callable[[State], Iterator[str]], risks: list[Risks]
) -> None:
    state, marched = play.state, day.marched
    unable: set[str] = set()
    for risk in risks:
        unable |= trials.march(play, day.plan, marched, day.marched + risk.seconds, day.left_behind)
        marched = day.marched + risk.seconds
        worse = set(who_is_worse(state))
        risk.worse += bool(worse)
        risk.unable += bool(unable)
        risk.by_actor.update(sorted(worse | unable))
