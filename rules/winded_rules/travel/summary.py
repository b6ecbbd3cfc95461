"""A day of travel in a few words, for its chat card and for the report. It tells nothing that players may not know."""

from msgspec import Struct

from winded_rules.actor import Actor
from winded_rules.core.state import State
from winded_rules.events import Travel, TravelPace
from winded_rules.fields import HOUR
from winded_rules.records.travel import TravelDay
from winded_rules.travel import schedule
from winded_rules.travel.questions import where
from winded_rules.words import duration, say

KILOMETERS_IN_A_MILE = 1.609344


class Line(Struct, frozen=True):
    actor: str
    # The name of the stage on each track, and what else there is to say of the actor's day.
    stages: list[str]
    notes: list[str]


class Summary(Struct, frozen=True):
    title: str
    # These are whole sentences.
    facts: list[str]
    lines: list[Line]


def summary(state: State, day: TravelDay) -> Summary:
    groups = schedule.groups(day.plan)
    main = main_group(day.plan)
    facts = [_marched(groups[main].pace, duration(min(day.marched, groups[main].seconds)), distance(day, main))]
    if day.halt:
        facts.append(where(day))
    elif day.camp and (night := day.camp.passed - day.camp.evening) > 0:
        facts.append(
            say("A night of {night} in camp, with watches.", night=duration(night))
            if day.camp.watches
            else say("A night of {night} in camp.", night=duration(night))
        )
    apart = {key: index for index, group in enumerate(groups) if index != main for key in group.actors}
    actors = (state.actors[key] for key in schedule.everyone(day.plan) if key in state.actors)
    return Summary(say("A day on the road"), facts, [_line(state, day, actor, apart.get(actor.id)) for actor in actors])


def planned(plan: Travel, days: int) -> list[str]:
    """Says how far so many such days would go."""
    _, seconds, pace = schedule.groups(plan)[main_group(plan)]
    daily = _marched(pace, duration(seconds), _distance(plan, pace, seconds))
    whole = _distance(plan, pace, seconds * days)
    return [daily, say("The whole journey is {distance}, if nobody has to stop.", distance=whole)]


def main_group(plan: Travel) -> int:
    return next(index for index, group in enumerate(schedule.groups(plan)) if group.actors)


def distance(day: TravelDay, group: int) -> str:
    return _distance(day.plan, schedule.groups(day.plan)[group].pace, day.moving[group])


def _distance(plan: Travel, pace: TravelPace, seconds: int) -> str:
    miles = seconds / HOUR * schedule.MILES_AN_HOUR[pace]
    if plan.unit == "km":
        return say("{distance:g} km", distance=round(miles * KILOMETERS_IN_A_MILE))
    return say("{distance:g} mi", distance=round(miles, 1))


def _marched(pace: TravelPace, time: str, distance: str) -> str:
    return {
        "slow": say("{time} at a slow pace: {distance}.", time=time, distance=distance),
        "normal": say("{time} at a normal pace: {distance}.", time=time, distance=distance),
        "fast": say("{time} at a fast pace: {distance}.", time=time, distance=distance),
        "run": say("{time} at a run: {distance}.", time=time, distance=distance),
    }[pace]


def _line(state: State, day: TravelDay, actor: Actor, group: int | None) -> Line:
    meters = [] if actor.exempt else [rule.meter(actor) for rule in state.rules.active]
    stages = [meter.name for meter in meters if meter.value] or [meter.name for meter in meters[:1]]
    notes = {
        say("stayed behind"): actor.id not in day.plan.actors,
        say("rode"): actor.id in day.plan.riders,
        say("had to stop for {time}", time=duration(day.stopped.get(actor.id, 0))): actor.id in day.stopped,
        say("left behind"): actor.id in day.left_behind,
    }
    apart = [] if group is None else [say("went apart, {distance}", distance=distance(day, group))]
    return Line(actor.id, stages, [*apart, *(note for note, holds in notes.items() if holds)])
