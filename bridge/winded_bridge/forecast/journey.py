"""Plans a journey: the same day of travel so many times over, played through the real rules from today's fatigue."""

from typing import NamedTuple

from winded_bridge.forecast.moment import Moment
from winded_bridge.forecast.party import MAX_HEROES
from winded_bridge.report.templating import translatable
from winded_rules import Condition, RefusedError, Registry, RuleChoice, State, StateRecord, condition_of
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


class Day(NamedTuple):
    """Holds one hero's day over all the runs."""

    evening: Moment
    morning: Moment


class Journey:
    def __init__(self, start: State, plan: Travel, days: int) -> None:
        self.heroes = {key: [Day(Moment(), Moment()) for _ in range(days)] for key in plan.actors}
        # For each day, these count the runs in which anyone has dropped by its end, and had to stop during it.
        self._drops, self._stops = [0] * days, [0] * days
        # Many runs bring a hero to the same fatigue, and its condition is worked out once.
        self._conditions: dict[tuple[str, tuple[int, ...]], Condition] = {}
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
            actor = state.actors[key]
            if state.is_out(actor):
                dropped.add(key)
            if (alike := (key, trials.values_of(state, actor))) not in self._conditions:
                self._conditions[alike] = condition_of(state.rules, actor)
            moment.note(self._conditions[alike], key in dropped)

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
