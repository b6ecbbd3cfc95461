"""Decides whether a long rest comes too soon after the last one, or is the same one clicked twice.

Many tables never move the world clock, or let only their rests and marches move it, and mean a new day by each long
rest. So a rest is too soon only if the clock has been kept since the last one, and shows it.
"""

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.events import SLEEP, Activity
from winded_rules.fields import DAY, HOUR, MINUTE, NIGHT
from winded_rules.notices import Sentence
from winded_rules.records.rest import LONGEST_WAKING, LastRest, Resting
from winded_rules.time.account import OpenAccount
from winded_rules.words import duration

# The clock is being kept once it has moved this far for anything but rests and fights.
CLOCK_IS_KEPT = HOUR
# This much exertion makes a day, as tables that count their marches often leave out the evenings.
DAYS_MARCH = 8 * HOUR
# Two rests on a sheet within this much real time are one, if nothing comes between them.
DOUBLE_CLICK = 2 * MINUTE
PURPOSE = "long_rest"

TOO_SOON = Sentence("rest.too_soon", "A long rest helps only once in 24 h, so this one must go on for {time} more")
REPEATED = Sentence("rest.repeated", "This long rest repeats the one just taken, and gives nothing")
COUNTS = Sentence("rest.counts", "The long rest counts")


def note_move(actor: Actor, activity: Activity, seconds: int, shown: int, is_part: bool) -> None:
    """The clock has moved by `seconds`. Rests had reported `shown` of them, and `is_part` says if they go on beyond."""
    resting = actor.resting
    if resting is None or (last := resting.last) is None:
        return
    if activity in (*SLEEP, "rest") or (activity, seconds) == ("idle", NIGHT):
        last = replace(last, into_rest=0) if shown else last
    else:
        last = replace(last, moved=last.moved + seconds - shown, into_rest=(last.into_rest + shown) * is_part)
    actor.resting = replace(resting, last=last)


def without_move(last: LastRest | None, seconds: int) -> LastRest | None:
    """The clock's last move turns out to have been made for a rest of that length."""
    return replace(last, moved=max(0, last.moved - seconds)) if last and seconds != NIGHT else last


def with_march(last: LastRest | None, seconds: int) -> LastRest | None:
    return replace(last, marched=last.marched + seconds) if last else None


def until_owed(resting: Resting, now: int) -> int | None:
    """Returns how long a rest that came too soon has yet to go on, if there is one."""
    return resting.last.ended + DAY - now if resting.is_owed and resting.last else None


def forget_click(actor: Actor) -> None:
    """The rules or the circumstances have changed, as on reaching a safe haven, so the next rest is meant anew."""
    if actor.resting and actor.resting.clicked is not None:
        actor.resting = replace(actor.resting, clicked=None)


def is_repeat(play: Context, actor: Actor, resting: Resting, began: int, clicked: float | None) -> bool:
    """Whether a sheet's long rest that `began` then is a second click on the last one."""
    if clicked is None or resting.clicked is None or abs(clicked - resting.clicked) > DOUBLE_CLICK:
        return False
    return resting.in_bed and began - resting.woke + _uncounted_since(play, actor, resting.woke) <= LONGEST_WAKING


def time_missing(play: Context, actor: Actor, last: LastRest | None, ends: int) -> int | None:
    """Returns how much longer a long rest must go on, if it is too soon. `ends` is when it has lasted a night."""
    if last is None or last.moved + last.into_rest < CLOCK_IS_KEPT or last.marched >= DAYS_MARCH:
        return None
    is_too_soon = ends - last.ended + _uncounted_since(play, actor, last.ended) < DAY
    return last.ended + DAY - actor.clock if is_too_soon else None


def is_overruled(play: Context, actor: Actor, missing: int | None = None) -> bool:
    """Says why a rest gives nothing, unless the GM has let it count. One that is too soon has time `missing`."""
    ruling = play.decide(actor, PURPOSE, False)
    if ruling.result or missing is None:
        play.tell(actor, COUNTS if ruling.result else REPEATED, ruling)
    else:
        play.tell(actor, TOO_SOON, ruling, time=duration(missing))
    return ruling.result


def _uncounted_since(play: Context, actor: Actor, moment: int) -> int:
    """Returns the world time that has passed since then without counting for the actor, such as an ignored jump."""
    lived = uncounted = 0
    for span in reversed(OpenAccount(play.state, actor, play.state.clock.reading).spans):
        if span.activity == "uncounted":
            uncounted += span.seconds
        elif (lived := lived + span.seconds) > actor.clock - moment:
            break
    return uncounted
