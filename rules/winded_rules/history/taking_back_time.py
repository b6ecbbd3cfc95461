"""What taking back some hours means for the entries that stay: a rest may be cut short, and later dice must not move.

Both are read off a dry run of the past as it stands, and kept on the new entry as its `adjustments`.
"""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from winded_rules.core.context import Context
from winded_rules.events import Clock, Event, Explain, GoOn, Massage, Spend, TakeTime, Travel
from winded_rules.fields import HOUR
from winded_rules.history.entry import Adjustment, Applied, Entry, Voiding, run
from winded_rules.history.late import in_run_order
from winded_rules.history.window import Window
from winded_rules.time.adjustments import KEEP_DICE, REST_LEFT

_PASS_TIME = frozenset((Clock, TakeTime, Spend, Massage, Explain, Travel, GoOn))


def plan_undo_of_time(window: Window, entry: Entry[Event]) -> None:
    """`entry` is an undo. If it may take back hours, those that follow keep their dice."""
    undone = window.at(entry.root)
    if undone.event.amends or (type(undone.event) is Explain and undone.target):
        undone = window.at(undone.target)
    keep_later_dice(window, entry, undone)


def keep_later_dice(window: Window, entry: Entry[Event], changed: Entry[Event]) -> None:
    """`entry` undoes or amends that one, and so may take hours from it."""
    if type(changed.event) in _PASS_TIME and _is_followed_by_time(window, changed):
        entry.adjustments += tuple(kept for each, play in _dry_run(window, changed) for kept in _dice_of(each, play))


def plan_turning_back(window: Window, entry: Entry[Event], earliest: Entry[Event], now: int) -> Voiding:
    """Cuts off each rest what the clock had shown of it after `now`. Returns the rests, which are to be run again."""
    lost: Counter[tuple[str | int | None, str]] = Counter()
    dice: list[Adjustment] = []
    for each, play in _dry_run(window, earliest):
        dice += _dice_of(each, play) if type(each.event) is not Clock else ()
        for actor_id, span in play.matched or ():
            if span.rest is not None and span.start is not None and span.start + span.seconds > now:
                lost[span.rest, actor_id] += min(span.seconds, span.start + span.seconds - now)
    keys = {key for key, _ in lost}
    rests = {each.key: each for each in window.newest_first() if each.key in keys and type(each.event) is TakeTime}
    entry.adjustments += (
        *dice,
        *(_cut_short(rests[key], actor_id, cut) for (key, actor_id), cut in lost.items() if key in rests),
        *((rest.seq, Clock.KEY, now) for rest in rests.values()),
    )
    return [(rest, 0) for rest in rests.values()]


def clock_after_undo(applied: Applied) -> tuple[float, float] | None:
    """A move that was made for its hours goes back with them, and forward again if they are restored."""
    move = applied.subject
    if not move or type(move.event) is not Clock or not move.event.explained or move.event.was is None:
        return None
    if move.voids > 1 or not any(each is move for each in applied.reached):
        return None
    return (move.event.now, move.event.was) if move.voids else (move.event.was, move.event.now)


def _cut_short(rest: Entry[Event], actor_id: str, seconds: int) -> Adjustment:
    """It says what is left and not what is lost, as an amendment may yet change the rest's length."""
    key, length = (actor_id, REST_LEFT, 0), round(cast("TakeTime", rest.current).hours * HOUR)
    if (earlier := (rest.verdicts or {}).get(key)) and earlier.total is not None:
        length = min(length, round(earlier.total))
    return rest.seq, key, length - seconds


def _is_followed_by_time(window: Window, entry: Entry[Event]) -> bool:
    later = (each for each in window.since(entry.place) if each is not entry)
    return any(type(each.event) in _PASS_TIME and not each.voids for each in later)


def _dry_run(window: Window, first: Entry[Event]) -> Iterator[tuple[Entry[Event], Context]]:
    """Each entry that passes time, from that one on, with what came of it."""
    state, entries = window.before(first.place)
    has_begun = False
    for entry in in_run_order(entries):
        play = run(state, entry, entry.verdicts)
        has_begun = has_begun or entry is first
        if has_begun and type(entry.event) in _PASS_TIME and isinstance(play, Context):
            yield entry, play


def _dice_of(entry: Entry[Event], play: Context) -> list[Adjustment]:
    """Only hours with a roll in them are held in place, so that taking back others leaves no trace."""
    rollers = play.rollers()
    return [(entry.seq, (key, KEEP_DICE, 0), began) for key, began in (play.began or {}).items() if key in rollers]
