"""Who does what in each part of a day of travel. Nothing here changes the state."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil
from typing import NamedTuple

from winded_rules.actor import Actor
from winded_rules.core.state import State
from winded_rules.events import SLEEP, Activity, Travel, TravelPace
from winded_rules.fields import DAY, HOUR, MINUTE, NIGHT
from winded_rules.records.rest import LONGEST_WAKING
from winded_rules.records.travel import Camp
from winded_rules.time.routines import Part

ACTIVITIES: dict[TravelPace, Activity] = {"slow": "light", "normal": "light", "fast": "heavy", "run": "strenuous"}
MILES_AN_HOUR: dict[TravelPace, int] = {"slow": 2, "normal": 3, "fast": 4, "run": 6}


class Group(NamedTuple):
    """Those who march together."""

    actors: tuple[str, ...]
    seconds: int
    pace: TravelPace


def groups(plan: Travel) -> list[Group]:
    """The first is everyone who is in no part of their own."""
    apart = {key for part in plan.parts for key in part.actors}
    main = tuple(key for key in dict.fromkeys(plan.actors) if key not in apart)
    parts = (Group(part.actors, round(part.hours * HOUR), part.pace) for part in plan.parts)
    return [Group(main, round(plan.hours * HOUR), plan.pace), *parts]


def march_length(plan: Travel) -> int:
    return max(group.seconds for group in groups(plan) if group.actors)


def everyone(plan: Travel) -> list[str]:
    """The travelers, and then those of the party who stay behind."""
    return list(dict.fromkeys((*plan.actors, *plan.party)))


def can_walk(state: State, actor: Actor) -> bool:
    if actor.exempt:
        return True
    return not actor.down and not state.is_out(actor) and all(rule.can_walk(actor) for rule in state.rules.active)


def is_riding(state: State, plan: Travel, key: str, left_behind: Sequence[str] = ()) -> bool:
    """A rider walks once the mount is left behind, or can go no further."""
    if key not in plan.riders:
        return False
    if (mount := plan.riders[key]) is None:
        return True
    return mount in state.actors and mount not in left_behind and can_walk(state, state.actors[mount])


def on_the_road(state: State, plan: Travel, group: Group, key: str, left_behind: Sequence[str] = ()) -> Activity:
    """What the group's march is for this one. A ride is a step easier, down to what the rule sets call an easy one."""
    activity = ACTIVITIES[group.pace]
    if not is_riding(state, plan, key, left_behind):
        return activity
    if activity == "light":
        return "light" if any(rule.easy_ride == "light" for rule in state.rules.active) else "idle"
    return "light" if activity == "heavy" else "heavy"


def is_sheltered(plan: Travel, key: str, in_camp: bool) -> bool:
    """The weather is on the road, and in a camp that has no shelter. It does not reach those who stay behind."""
    return key not in plan.actors or (in_camp and plan.camp != "restless")


def pitch_camp(state: State, plan: Travel, passed: int, left_behind: Sequence[str] = ()) -> Camp:
    """The night ends 24 hours after the day began, unless the march has left too little time for that."""
    watches = tuple(key for key in dict.fromkeys(plan.watches) if key in state.actors and key not in left_behind)
    night = _night_needed(state, len(watches)) if plan.night is None else round(plan.night * HOUR)
    return Camp(max(0, DAY - passed - night), night, watches)


def _night_needed(state: State, watchers: int) -> int:
    """Returns the shortest night in which each watcher gets the sleep that every rule set asks for."""
    if watchers < 2:
        return NIGHT
    sleep = NIGHT - min((rule.watch_in_rest for rule in state.rules.active), default=0)
    watch = ceil(sleep / (watchers - 1) / MINUTE) * MINUTE
    return max(NIGHT, watch * watchers)


def in_camp(plan: Travel, camp: Camp, key: str, start: int, end: int) -> list[Part]:
    """What this one does between two times, which count from the start of the camp."""
    parts: list[Part] = []
    at = 0
    for activity, seconds in _without_sleep(_whole_camp(plan, camp, key), camp.slept.get(key, 0)):
        shared, at = min(at + seconds, end) - max(at, start), at + seconds
        if shared > 0:
            earlier = parts.pop()[1] if parts and parts[-1][0] == activity else 0
            parts.append((activity, earlier + shared))
    return parts


def _whole_camp(plan: Travel, camp: Camp, key: str) -> Iterator[Part]:
    travels = key in plan.actors
    sleep: Activity = "restless_sleep" if travels and plan.camp == "restless" else "sleep"
    yield ("idle" if travels else "rest"), camp.evening
    if key in camp.watches:
        yield from (("rest" if watcher == key else sleep, seconds) for watcher, seconds in _shifts(camp))
    else:
        yield sleep, camp.night
    yield sleep, camp.lie_in


def on_watch(camp: Camp) -> str | None:
    """Returns who has the watch at the hour that the camp has reached."""
    at = camp.evening
    for watcher, seconds in _shifts(camp) if camp.watches else ():
        if at <= camp.passed < (at := at + seconds):
            return watcher
    return None


def _shifts(camp: Camp) -> Iterator[tuple[str, int]]:
    """A longer waking would end a night's rest, so few watchers take several short turns each."""
    count = len(camp.watches) * ceil(camp.night / len(camp.watches) / LONGEST_WAKING)
    for index, watcher in zip(range(count), cycle(camp.watches)):
        yield watcher, camp.night * (index + 1) // count - camp.night * index // count


def _without_sleep(parts: Iterator[Part], slept: int) -> Iterator[Part]:
    """Turns the first so many seconds of sleep into idle time."""
    for activity, seconds in parts:
        awake = min(slept, seconds) if activity in SLEEP else 0
        slept -= awake
        yield from (("idle", awake), (activity, seconds - awake))
