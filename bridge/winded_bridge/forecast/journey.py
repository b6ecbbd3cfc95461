"""Plans a journey: the same day of travel so many times over, played through the real rules from today's fatigue."""

from collections import Counter
from typing import NamedTuple

from winded_bridge.forecast.party import MAX_HEROES
from winded_bridge.report.templating import translatable
from winded_rules import Actor, Meter, RefusedError, Registry, RuleChoice, State, StateRecord
from winded_rules.config.sentences import whole_choice
from winded_rules.core.context import Context
from winded_rules.events import Travel
from winded_rules.steps.travel import switch_circumstances
from winded_rules.travel import schedule, trials
from winded_rules.travel.summary import planned
from winded_rules.words import listed, say, say_if_known

FEWEST_RUNS, MOST_RUNS = 20, 400
# No more runs begin after this much work, which decides how long a plan takes.
WORK = 75_000
# Setting up one hero's day, and looking at it twice, costs about as much as this many stretches of time.
WORK_PER_HERO_DAY = 10


class Moment:
    """Holds one hero's evening or morning over all the runs."""

    def __init__(self) -> None:
        self._runs: Counter[tuple[int, ...]] = Counter()
        self._meters: dict[tuple[int, ...], list[Meter]] = {}
        self._drops = 0

    def note(self, state: State, actor: Actor, has_dropped: bool) -> None:
        values = trials.values_of(state, actor)
        if values not in self._meters:
            self._meters[values] = [] if actor.exempt else [rule.meter(actor) for rule in state.rules.active]
        self._runs[values] += 1
        self._drops += has_dropped

    @property
    def dropped(self) -> float:
        return self._drops / self._runs.total()

    @property
    def typical(self) -> list[Meter]:
        """Gives the middle run's tracks that have any fatigue, or else its first."""
        ordered = sorted(
            map(self._meters.__getitem__, self._runs.elements()),
            key=lambda meters: sum(meter.value / max(1, meter.max) for meter in meters),
        )
        meters = ordered[(len(ordered) - 1) // 2]
        return [meter for meter in meters if meter.value] or meters[:1]


class Day(NamedTuple):
    """Holds one hero's day over all the runs."""

    evening: Moment
    morning: Moment


class Journey:
    def __init__(self, start: State, plan: Travel, days: int) -> None:
        self.heroes = {key: [Day(Moment(), Moment()) for _ in range(days)] for key in plan.actors}
        # For each day, these count the runs in which anyone has dropped by its end, and had to stop during it.
        self._drops, self._stops = [0] * days, [0] * days
        self.runs = work = 0
        while self.runs < FEWEST_RUNS or (self.runs < MOST_RUNS and work < WORK):
            work += self._run(trials.for_trial(start, self.runs), plan, days)
            self.runs += 1
            if self.runs == 1 and work * FEWEST_RUNS > 10 * WORK:
                raise RefusedError(
                    say("That journey takes too many rolls to plan. Try fewer days, or fewer travelers.")
                )

    def _run(self, state: State, plan: Travel, days: int) -> int:
        """Plays the journey once, and returns the work that it took."""
        dropped: set[str] = set()
        work = 0
        for day in range(days):
            play = trials.Trial(state, (), None, None)
            self._stops[day] += bool(trials.march(play, plan, 0, schedule.march_length(plan)))
            dropped |= trials.collapsed(play)
            self._note(state, {key: own[day].evening for key, own in self.heroes.items()}, dropped)
            trials.camp(play, plan)
            self._note(state, {key: own[day].morning for key, own in self.heroes.items()}, dropped)
            self._drops[day] += bool(dropped)
            work += play.cost + WORK_PER_HERO_DAY * len(self.heroes)
        return work

    def _note(self, state: State, moments: dict[str, Moment], dropped: set[str]) -> None:
        for key, moment in moments.items():
            if schedule.is_out(state, state.actors[key]):
                dropped.add(key)
            moment.note(state, state.actors[key], key in dropped)

    @property
    def dropped(self) -> list[float]:
        return [count / self.runs for count in self._drops]

    @property
    def stopped(self) -> list[float]:
        return [count / self.runs for count in self._stops]


def plan_journey(
    registry: Registry, choice: RuleChoice, travelers: StateRecord, plan: Travel, days: int
) -> dict[str, str]:
    """Returns the page. `travelers` holds them as they are now."""
    if len(set(plan.actors)) > MAX_HEROES:
        raise RefusedError(say("A journey can be planned for up to {most} travelers.", most=MAX_HEROES))
    start = State(registry, 0, choice, travelers, stored=True)
    for actor in start.edit_all(plan.actors):
        actor.waiting_roll = None
    switch_circumstances(Context(start, (), None, None), plan)
    journey = Journey(start, plan, days)
    page = translatable(
        "journey.html.jinja",
        rules=whole_choice(start.rules),
        circumstances=listed(map(say_if_known, start.rules.choice.circumstances)),
        marches=planned(plan, days),
        names={key: start.actors[key].name for key in plan.actors},
        journey=journey,
        days=days,
    )
    return {"page": page}
