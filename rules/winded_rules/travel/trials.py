"""Dry runs of the road under the real rules. They use fresh dice, so they tell nothing of how the world's will fall.

They keep no account of the hours, which a dry run never reads, and which would take most of the time.
"""

from collections.abc import Iterator

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.core.dice import Dice
from winded_rules.core.state import State
from winded_rules.events import Activity, Travel
from winded_rules.fields import HOUR
from winded_rules.ruleset import Stretch
from winded_rules.time import nights
from winded_rules.time.stretches import COLLAPSED, HALTED
from winded_rules.travel import schedule


class Trial(Context):
    """Holds one dry run's dice and reasons."""

    def note_peaks(self, actor: Actor) -> None:
        """Nobody reads them, and wording each would take much of the time."""

    @property
    def cost(self) -> int:
        """The work so far, of which each rule set in force makes more."""
        return self.work * (1 + len(self.state.rules.active)) // 2


def values_of(state: State, actor: Actor) -> tuple[int, ...]:
    """Returns the actor's fatigue, as a key under which to remember what follows from it."""
    return tuple(rule.value(actor) for rule in state.rules.active)


def for_trial(state: State, run: int) -> State:
    """Returns a fork in which nobody is asked, and whose dice depend only on the number of the run."""
    fork = state.fork()
    fork.waits, fork.dice = False, Dice(-1 - run)
    return fork


def march(play: Context, plan: Travel, start: int, end: int, left_behind: tuple[str, ...] = ()) -> set[str]:
    """Marches between two times with no halt, and returns those who had to stop or could go no further."""
    state, groups = play.state, schedule.groups(plan)
    marchers = [(g, state.edit(k)) for g in groups for k in g.actors if k in state.actors and k not in left_behind]
    walkers, told = [actor for _, actor in marchers if schedule.can_walk(state, actor)], len(play.remarks)
    mounts = set(plan.riders.values())
    # A rider depends on how the mount stood as each hour began, so these go hour by hour, and riders first.
    mounted = [pair for pair in marchers if plan.riders.get(pair[1].id)] + [p for p in marchers if p[1].id in mounts]
    for group, actor in marchers:
        if not plan.riders.get(actor.id) and actor.id not in mounts:
            _march_part(play, plan, group, actor, start, end, left_behind)
    for hour_start, hour_end in _hours(start, end) if mounted else ():
        for group, actor in mounted:
            _march_part(play, plan, group, actor, hour_start, hour_end, left_behind)
    stopped = {remark.actor for remark in play.remarks[told:] if remark.sentence is HALTED}
    return {actor.id for actor in walkers if actor.id in stopped or not schedule.can_walk(state, actor)}


def collapsed(play: Context) -> set[str]:
    """Returns those who have collapsed on the march, though they may have come round since."""
    return {remark.actor for remark in play.remarks if remark.sentence is COLLAPSED}


def _hours(start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        full_hour = start + HOUR - start % HOUR
        yield start, min(end, full_hour)
        start = full_hour


def _march_part(
    play: Context, plan: Travel, group: schedule.Group, actor: Actor, start: int, end: int, left: tuple[str, ...]
) -> None:
    marching = max(0, min(end, group.seconds) - start)
    _live(play, actor, schedule.on_the_road(play.state, plan, group, actor.id, left), marching)
    _live(play, actor, "idle", end - start - marching)


def camp(play: Context, plan: Travel) -> None:
    """Passes the evening and the night that follow the whole march."""
    pitched = schedule.pitch_camp(play.state, plan, schedule.march_length(plan))
    for actor in play.state.edit_all(plan.actors):
        play.is_sheltered = schedule.is_sheltered(plan, actor.id, in_camp=True)
        for activity, seconds in schedule.in_camp(plan, pitched, actor.id, 0, pitched.length):
            _live(play, actor, activity, seconds)
    play.is_sheltered = False


def _live(play: Context, actor: Actor, activity: Activity, seconds: int) -> None:
    if seconds:
        nights.live(play, actor, Stretch(activity, seconds, seconds, True))
