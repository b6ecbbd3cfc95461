"""Finds the hours of an account that a new report repeats, so that every hour counts once.

A rest and the world clock often report the same hours, in either order. A fight, or anything else that tires the
actor, ends the search: the hours before it must not relieve what came after them. Only a night goes on through one.
"""

from itertools import takewhile

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.state import State
from winded_rules.events import EXERTION, SLEEP, Activity
from winded_rules.fields import NIGHT
from winded_rules.records.rest import LONGEST_WAKING
from winded_rules.records.time import Span, Teller
from winded_rules.time.account import INTERRUPTIONS, OpenAccount, cut


def is_same(one: str, other: str) -> bool:
    """Returns whether two reports can be about the same hours. Two reports of a march are always two marches."""
    return (one == other and one not in EXERTION) or (one in SLEEP and other in SLEEP)


def rests_ahead(spans: list[Span], activity: Activity, move: int = 0) -> list[int]:
    """Returns the indexes of the rests that the clock's next hours of this activity would repeat, oldest first.

    `move` is the length of those hours, if it is known.
    """
    if activity == "idle" and move and move == _night_just_told(spans):
        # The GM has moved the clock for that night, so it did not lie in the idle evening before it.
        activity = "sleep"
    found: list[int] = []
    is_broken, slept, waking = False, 0, 0
    for index in reversed(range(len(spans))):
        span = spans[index]
        if span.activity in INTERRUPTIONS:
            if slept >= NIGHT or activity not in (*SLEEP, "idle"):
                break
            is_broken = True
        elif _waits_for(span, activity):
            if span.activity in SLEEP or not is_broken:
                found.append(index)
        elif activity in SLEEP and span.activity not in (*EXERTION, *SLEEP, "uncounted"):
            if (waking := waking + span.seconds) > LONGEST_WAKING:
                break
        elif not is_same(span.activity, activity) and (span.source != "rest" or activity in SLEEP):
            break
        slept += span.seconds * (span.activity in SLEEP)
    return found[::-1]


def _night_just_told(spans: list[Span]) -> int:
    """Returns the length of the sleep that ends the account, as far as the clock has yet to confirm it."""
    night = takewhile(lambda span: span.activity in SLEEP and span.source in ("rest", "guess"), reversed(spans))
    return sum(span.seconds for span in night)


def _waits_for(span: Span, activity: Activity) -> bool:
    if activity == "idle":
        return span.source == "rest"
    return span.source in ("rest", "guess") and is_same(span.activity, activity)


def seconds_ahead(state: State, actor: Actor, activity: Activity, now: int | None, move: int = 0) -> int:
    spans = OpenAccount(state, actor, now).spans
    return sum(spans[index].seconds for index in rests_ahead(spans, activity, move))


def is_ahead_of_clock(state: State, actor: Actor, activity: Activity) -> bool:
    spans = OpenAccount(state, actor, state.clock.reading).spans
    return any(spans[index].source == "rest" for index in rests_ahead(spans, activity))


def hours_behind(account: OpenAccount, activity: Activity, seconds: int, of_days: bool) -> dict[int, int]:
    """Finds the clock's hours that a rest of this length repeats, as seconds at the end of each span, by index.

    A rest `of_days` has waking hours too, and so takes in any that were restful.
    """
    spans = account.spans
    if activity not in SLEEP:
        # The idle hours before a march or a meal are seldom that march or meal, unless the clock was moved for it.
        lesser = ("idle",) if activity == "rest" or account.last_move == seconds else ()
        return _look_back(spans, activity, seconds, lesser)
    # A whole night's sleep on the clock is not made longer by a few minutes of waking after it.
    slept = _look_back(spans, activity, seconds, ())
    if not of_days and sum(slept.values()) == seconds:
        return slept
    night = None if of_days else _night_of_last_move(account, seconds)
    return night or _look_back(spans, activity, seconds, ("idle", "rest"))


def _night_of_last_move(account: OpenAccount, seconds: int) -> dict[int, int]:
    """A move that was answered as days of rest has had its latest night already, before that day's waking hours."""
    match account.spans[-2:]:
        case [Span("sleep", slept, "clock"), Span("rest", rested, "clock")] if (
            slept >= seconds and seconds + rested <= account.last_move
        ):
            return {len(account.spans) - 2: seconds}
    return {}


def told_elsewhere(account: OpenAccount, activity: Activity, seconds: int, teller: Teller) -> int:
    """Returns how much of this rest both the GM and a sheet have reported. Those hours cannot be matched again."""
    spans, left = account.spans, seconds
    for index in reversed(range(len(spans))):
        span = spans[index]
        if span.activity in INTERRUPTIONS and activity in SLEEP and left < seconds:
            continue
        if not left or span.told_by in (None, teller) or not is_same(span.activity, activity):
            break
        told, others = cut(span, min(left, span.seconds))
        spans[index : index + 1] = replace(told, told_by=None), others
        left -= told.seconds
    return seconds - left


def _look_back(spans: list[Span], activity: Activity, left: int, lesser: tuple[str, ...]) -> dict[int, int]:
    """Goes back over `left` seconds of this activity and of the `lesser` ones that it corrects."""
    end = len(spans)
    # A rest straight after another is more of the same, and looks back past it.
    while end and spans[end - 1].rest is not None and is_same(spans[end - 1].activity, activity):
        end -= 1
    found: dict[int, int] = {}
    is_broken, waking, has_rested = False, 0, False
    for index in reversed(range(end)):
        span = spans[index]
        if span.activity == "fight" and has_rested and not found:
            # A fight and then a short rest are a new day's, and no ambush in the night.
            break
        has_rested = has_rested or span.activity == "rest"
        if span.source == "clock" and (is_same(span.activity, activity) or span.activity in lesser):
            seconds = min(left, span.seconds)
            # One who lay unconscious before a fight had begun the night.
            slept = span.activity in SLEEP or (span.counted_as == "sleep" and not waking)
            # Hours on both sides of a fight that add up to just this rest are one night.
            fits = bool(found) and not waking and span.seconds == left
            if not is_broken or slept or fits:
                found[index] = seconds
            if not (left := left - seconds):
                break
        elif activity in SLEEP and span.activity not in (*EXERTION, *SLEEP, "uncounted"):
            is_broken, waking = True, waking + span.seconds
            if waking > LONGEST_WAKING:
                break
        else:
            break
    return found
