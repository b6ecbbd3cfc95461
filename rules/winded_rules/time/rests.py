"""Finds where a short or a long rest is finished, and tells rule sets and house rules once, however it is reported.

A short rest is an hour of waking rest, and counts once however long it goes on. A long rest is eight hours, of which
two may be spent awake. A game system's own rest is one rest of its kind, whatever its length.

Hours that two reports share are lived only once (see `matching.py`), so this file only has to count what is lived.
"""

from collections.abc import Callable

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core import house_effects
from winded_rules.core.context import Context
from winded_rules.events import EXERTION, SLEEP, TakeTime
from winded_rules.fields import DAY, HOUR, NIGHT
from winded_rules.records.rest import LONGEST_WAKING, SHORT_REST, UP, Resting
from winded_rules.ruleset import Rest, Stretch
from winded_rules.time import double_click

# This much exertion spoils a long rest.
SPOILING_EXERTION = HOUR
# An actor who sleeps on and on begins another long rest only after this.
WAIT_BETWEEN = DAY - NIGHT


def are_counted(play: Context) -> bool:
    """Nothing is stored of rests unless a rule in force asks about them."""
    house_rules = play.state.rules.house_rules
    if play.state.rules.rest_hearers or "short_rest" in house_rules.costs or "long_rest" in house_rules.costs:
        return True
    return any(rule.free_seconds or rule.dc_per_repeat for rule in house_rules.by_key.values())


def tell(play: Context, actor: Actor, rest: Rest) -> None:
    for rested in play.state.rules.rest_hearers:
        rested(play, actor, rest)
    house_effects.after_rest(play, actor, rest.long)


def boundary(play: Context, actor: Actor, stretch: Stretch) -> int:
    """Returns how many of the stretch's seconds may pass before a rest can be finished."""
    resting = actor.resting or UP
    if stretch.activity in EXERTION or resting.on_sheet or actor.down:
        return stretch.seconds
    if stretch.activity in SLEEP:
        resting = _lying_down(resting, actor.clock)
        return _wait(resting, actor.clock) or max(1, resting.missing(_extra(play, actor)))
    waits = [stretch.seconds]
    if stretch.activity != "idle" and resting.rested < SHORT_REST:
        waits.append(SHORT_REST - resting.rested)
    if (missing := _missing_awake(play, actor, resting, actor.clock)) is not None:
        waits.append(max(1, missing))
    return min(waits)


def elapse(play: Context, actor: Actor, stretch: Stretch) -> None:
    """The stretch has passed, and the actor's clock stands at its end."""
    resting, began = actor.resting or UP, actor.clock - stretch.seconds
    if resting.on_sheet:
        return
    if actor.down:
        actor.resting = resting.got_up().without_night()
    elif stretch.activity in EXERTION or stretch.forced:
        # A forced halt is part of the march. Only its end shows that it is one, so its start has counted as exertion.
        resting = replace(resting.got_up(), exerted=resting.exerted + stretch.seconds)
        actor.resting = resting if resting.slept and resting.exerted < SPOILING_EXERTION else resting.without_night()
    elif stretch.activity in SLEEP:
        _sleep(play, actor, _lying_down(resting, began), stretch)
    else:
        _stay_awake(play, actor, resting, stretch)


def make_room(actor: Actor, seconds: int) -> None:
    """These seconds belong before or within a rest that has counted, and so do not end it."""
    if resting := actor.resting:
        finished = None if resting.finished is None else min(actor.clock, resting.finished + seconds)
        actor.resting = replace(resting, woke=min(actor.clock, resting.woke + seconds), finished=finished)


def _lying_down(resting: Resting, now: int) -> Resting:
    """The waking hours are judged only now, as a later report may have shown that they were sleep."""
    awake = max(0, now - resting.woke)
    if resting.slept and resting.watch + awake <= LONGEST_WAKING:
        return replace(resting, watch=resting.watch + awake)
    if resting.slept and awake <= LONGEST_WAKING:
        return replace(resting, watch=LONGEST_WAKING)
    in_bed = resting.in_bed and awake <= LONGEST_WAKING
    # A first watch comes before any sleep.
    return replace(resting.without_night(), in_bed=in_bed, watch=0 if in_bed else min(resting.rested, LONGEST_WAKING))


def _wait(resting: Resting, now: int) -> int:
    """Returns how long an actor who has not got up since its last long rest must wait to begin another."""
    return max(0, resting.finished + WAIT_BETWEEN - now) if resting.in_bed and resting.finished is not None else 0


def _extra(play: Context, actor: Actor) -> int:
    return max((rule.rest_lost_to_fight(actor) for rule in play.state.rules.active), default=0)


def _sleep(play: Context, actor: Actor, resting: Resting, stretch: Stretch) -> None:
    counted = 0 if _wait(resting, actor.clock - stretch.seconds) else stretch.seconds
    actor.resting = replace(resting, slept=resting.slept + counted, woke=actor.clock, rested=0)
    if counted and actor.resting.missing(_extra(play, actor)) <= 0:
        _finish_long(play, actor, stretch)


def _missing_awake(play: Context, actor: Actor, resting: Resting, now: int) -> int | None:
    """Returns how much more waking would finish the long rest, as a last watch does. None if only sleep can."""
    missing = resting.missing(_extra(play, actor))
    if not resting.slept or resting.watch + missing > LONGEST_WAKING or now - resting.woke > missing:
        return None
    return missing - max(0, now - resting.woke)


def _stay_awake(play: Context, actor: Actor, resting: Resting, stretch: Stretch) -> None:
    missing = _missing_awake(play, actor, resting, actor.clock - stretch.seconds)
    if stretch.activity == "idle":
        # Idle time may yet turn out to be the rest of a short rest, so it only ends one that is finished.
        rested = resting.rested if resting.rested < SHORT_REST else 0
    else:
        rested = min(LONGEST_WAKING, resting.rested + stretch.seconds * (stretch.was in (None, "idle")))
    actor.resting = replace(resting, rested=rested)
    is_watch = resting.slept and actor.clock - resting.woke <= LONGEST_WAKING
    if missing is not None and missing <= stretch.seconds:
        _finish_long(play, actor, stretch)
    elif resting.rested < SHORT_REST <= rested and not is_watch:
        actor.resting = replace(actor.resting, short_unclaimed=True)
        tell(play, actor, Rest(long=False, night=False, is_away=stretch.is_away))


def _finish_long(play: Context, actor: Actor, stretch: Stretch) -> None:
    # A world whose long rest takes days calls a night a short rest.
    is_long = not actor.sheet.slow_rests
    actor.resting = Resting(woke=actor.clock, finished=actor.clock, in_bed=True, unclaimed=True)
    tell(play, actor, Rest(long=is_long, night=True, is_away=stretch.is_away))


def pass_on_sheet(play: Context, actor: Actor, event: TakeTime, live: Callable[[], None]) -> Rest | None:
    """Lets `live` pass the hours of a sheet's rest. Returns the rest to tell, unless its hours have told it before."""
    began, passed, seconds = actor.clock, play.passed.get(actor.id, 0), round(event.hours * HOUR)
    if actor.account and actor.account.last_move == seconds:
        # The clock has just been moved for this rest, as dnd5e can do, so those hours are not a day since the last.
        began -= seconds
    actor.resting = replace(actor.resting or UP, on_sheet=True)
    live()
    resting = replace(actor.resting, on_sheet=False)
    play.moment, play.at, play.left = actor.clock + actor.dice_lead, play.passed.get(actor.id, 0), 0
    shared = seconds - (play.at - passed)
    is_long, is_night = event.activity in SLEEP, event.pace in SLEEP
    if is_night:
        is_told = _is_same_night(resting, began, shared) and not (is_long and actor.sheet.slow_rests)
        clicked = event.clicked if is_long else None
        is_told = is_told or double_click.is_dropped(play, actor, resting, began, clicked)
        actor.resting = Resting(woke=actor.clock, finished=actor.clock, in_bed=True, clicked=clicked)
    else:
        is_told = resting.short_unclaimed and (shared > 0 or resting.rested >= SHORT_REST)
        actor.resting = replace(resting, rested=max(resting.rested, SHORT_REST), short_unclaimed=False)
    return None if is_told else Rest(long=is_long, night=is_night, on_sheet=True)


def _is_same_night(resting: Resting, now: int, shared: int) -> bool:
    """Returns whether hours have finished this sheet's rest already. It repeats `shared` seconds of their sleep."""
    if not resting.unclaimed or resting.finished is None:
        return False
    is_still_in_bed = resting.in_bed and now - resting.woke <= LONGEST_WAKING
    return is_still_in_bed or (shared > 0 and now - resting.finished <= shared + LONGEST_WAKING)
