"""Passes a day's hours through the account of time, so that the clock's or a sheet's report of them counts nothing."""

from collections.abc import Container, Mapping

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.events import SLEEP, Activity
from winded_rules.records import runs
from winded_rules.records.time import Span
from winded_rules.records.travel import TravelDay
from winded_rules.time import hours, party
from winded_rules.time.account import cut
from winded_rules.time.routines import Part
from winded_rules.travel import schedule


def pass_hours(
    play: Context, day: TravelDay, seconds: int, parts: Mapping[str, list[Part]], watchers: Container[str] = ()
) -> None:
    """Moves the day on by so many seconds, which each actor spends as its parts say. A watcher's rest is its watch."""
    state, start = play.state, day.clock
    for key, own in parts.items():
        actor, now = state.edit(key), start
        play.is_sheltered = schedule.is_sheltered(day.plan, key, in_camp=bool(day.camp))
        for activity, length in own:
            _live(play, day, actor, activity, length, now)
            if activity == "rest" and key in watchers:
                _write_as_watch(actor, length)
            now = None if now is None else now + length
        if day.rolls_for_all:
            play.settle(actor)
    play.is_sheltered = False
    day.passed += seconds
    party.keep_pace(state, state.clock.party or list(parts))
    if start is not None:
        counted = runs.with_run(state.clock.counted, start, start + seconds)
        state.clock = replace(state.clock, reading=start + seconds, counted=counted)
        party.close_ranks(state, list(parts))


def _live(play: Context, day: TravelDay, actor: Actor, activity: Activity, seconds: int, now: int | None) -> None:
    """A day that leaves the world clock alone is written down as the GM's word, which the clock may show next."""
    if now is not None:
        hours.on_the_clock(play, actor, [(activity, seconds)], now)
    elif activity in SLEEP:
        rest = Span(activity, 0, "rest", rest=day.id, told_by="gm")
        hours.off_the_clock(play, actor, [(activity, seconds)], rest, play.state.clock.reading)
    else:
        hours.from_now(play, actor, activity, seconds, "rest")


def _write_as_watch(actor: Actor, seconds: int) -> None:
    """A watch stands in the account as part of the night, so that a sheet's long rest does not turn it into sleep."""
    account = actor.account
    if account and account.spans and (last := account.spans[-1]).activity == "rest" and last.rest is None:
        earlier, watch = cut(last, max(0, last.seconds - seconds))
        told_by = "gm" if watch.source == "rest" else None
        watch = replace(watch, activity="sleep", counted_as=watch.counted_as or "rest", told_by=told_by)
        actor.account = replace(account, spans=(*account.spans[:-1], *[earlier] * bool(earlier.seconds), watch))
