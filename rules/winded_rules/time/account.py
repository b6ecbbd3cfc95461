"""Each actor's account of the world clock, by which every hour counts once.

A rest counts when it is taken. Idle time on the clock just before it or just after it is that same rest, until the
party does something else. So the account holds time of two kinds, each waiting to be matched with the other: rests
that the clock has yet to show, and restful time on the clock that no rest has claimed.
"""

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.events import EXERTION, Activity
from winded_rules.referee import Referee
from winded_rules.time.records import Account, Durations
from winded_rules.time.stretches import Part, pass_parts, pass_time

SETTLED = Account()
# For each way to spend time, what else on the clock may have been it, most restful first. True: that did no less.
_MAY_HAVE_BEEN: dict[Activity, tuple[tuple[Activity, bool], ...]] = {
    "sleep": (("sleep", True), ("rest", False), ("idle", False)),
    "rest": (("rest", True), ("sleep", True), ("idle", False)),
}
_RESTFUL: tuple[Activity, ...] = ("idle", "rest", "sleep")


def ahead_of_clock(actor: Actor) -> int:
    return sum(actor.account.ahead.values()) if actor.account else 0


def on_the_clock(play: Referee, actor: Actor, activity: Activity, seconds: int) -> None:
    """The clock has moved by this much."""
    account = actor.account or SETTLED
    ahead = dict(account.ahead)
    if activity == "idle":
        for kind in list(ahead):
            seconds -= _draw(ahead, kind, seconds)
    else:
        # Hours on the march are never swallowed.
        seconds -= 0 if activity in EXERTION else _draw(ahead, activity, seconds)
        ahead = {} if seconds else ahead
    if activity not in _RESTFUL:
        actor.account = None
        pass_time(play, actor, activity, seconds)
        return
    unclaimed = dict(account.unclaimed)
    # Time spent out cold is sleep already, and a rest that claims it must not make it sleep again.
    slept = pass_time(play, actor, activity, seconds)
    _add(unclaimed, "sleep", slept)
    _add(unclaimed, activity, seconds - slept)
    actor.account = replace(account, ahead=ahead, unclaimed=unclaimed)


def _off_the_clock(play: Referee, actor: Actor, activity: Activity, seconds: int) -> None:
    """The actor spends this long, which the clock may have shown just now, may show next, or never will."""
    account = actor.account or SETTLED
    ahead, unclaimed, rested = dict(account.ahead), dict(account.unclaimed), dict(account.rested)
    parts: list[Part] = []
    left = seconds
    for kind, suffices in _MAY_HAVE_BEEN.get(activity, (("idle", False),)):
        drawn = _draw(unclaimed, kind, left)
        left -= drawn
        if drawn and not suffices:
            parts.append((drawn, kind))
    if left:
        parts.append((left, None))
    _add(ahead, activity, left)
    _add(rested, activity, seconds)
    marched = activity in EXERTION
    actor.account = (
        Account({activity: ahead.get(activity, 0)}) if marched else Account(ahead, unclaimed, rested, account.own)
    )
    pass_parts(play, actor, activity, parts, seconds)


def alongside(play: Referee, companion: Actor, leader: Actor, activity: Activity) -> None:
    """The companion rests until it has rested as long as the leader."""
    _top_up(play, companion, activity, (leader.account or SETTLED).rested.get(activity, 0))


def take(play: Referee, actor: Actor, activity: Activity, seconds: int) -> None:
    """The actor's own rest, or other time off the clock. What it has just rested alongside others is part of it."""
    account = actor.account or SETTLED
    own = dict(account.own)
    _add(own, activity, seconds)
    actor.account = replace(account, own=own)
    _top_up(play, actor, activity, own[activity])


def _top_up(play: Referee, actor: Actor, activity: Activity, total: int) -> None:
    if (seconds := total - (actor.account or SETTLED).rested.get(activity, 0)) > 0:
        _off_the_clock(play, actor, activity, seconds)


def put_ahead(actor: Actor, activity: Activity, seconds: int) -> None:
    """This time has been counted, and idle time on the clock may yet stand for it."""
    account = actor.account or SETTLED
    ahead = dict(account.ahead)
    _add(ahead, activity, seconds)
    actor.account = replace(account, ahead=ahead)


def _add(durations: Durations, activity: Activity, seconds: int) -> None:
    if seconds:
        durations[activity] = durations.get(activity, 0) + seconds


def _draw(durations: Durations, activity: Activity, most: int) -> int:
    """Takes out up to `most` seconds, and returns how many."""
    held = durations.pop(activity, 0)
    _add(durations, activity, max(0, held - most))
    return min(held, most)
