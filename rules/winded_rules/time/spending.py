"""Passes time that an event gives as a length, and not as a move of the world clock."""

from functools import partial
from typing import cast

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.errors import RefusedError
from winded_rules.events import Clock, Massage, Spend, TakeTime
from winded_rules.fields import HOUR
from winded_rules.notices import Sentence
from winded_rules.records.time import FINAL, Span
from winded_rules.time import hours, nights, outsiders, party, reasons, rests, world_clock
from winded_rules.time.account import EMPTY, fatigue_of
from winded_rules.time.adjustments import REST_LEFT
from winded_rules.time.routines import parts_of
from winded_rules.time.stretches import require_extent
from winded_rules.words import say

NO_MASSAGE = Sentence("no_massage", "Is unconscious, down or exempt, and so gives no massage", "warning")


def spend(play: Context, event: Spend) -> None:
    """Passes the hours in full, whatever the clock does."""
    state, seconds = play.state, round(event.hours * HOUR)
    require_extent(play, len(event.actors), event.hours)
    elapsed, actors = state.clock.elapsed, state.edit_all(event.actors)
    for actor in actors:
        hours.from_now(play, actor, event.activity, seconds, FINAL)
    if seconds >= Clock.TICK:
        reasons.tell_if_unchanged(play, actors, event.activity)
    # Where only `spend` passes time, nothing names a party, and a group stands for it.
    party.keep_pace(state, state.clock.party or (event.actors if len(actors) > 1 else ()))
    for actor in actors:
        if actor.id not in state.clock.party:
            actor.lived = max(actor.lived, state.clock.elapsed)
    outsiders.note_fatigue(play, elapsed)


def take_time(play: Context, event: TakeTime) -> None:
    state, seconds = play.state, round(event.hours * HOUR)
    if not event.actors:
        raise RefusedError(say("`actors` is empty, so there is nobody to spend the time."))
    require_extent(play, len(event.actors) + len(event.companions), event.hours)
    elapsed, key = state.clock.elapsed, event.id or cast("int | None", play.moment)
    now = world_clock.before_rest(play, event)
    rest = Span(event.pace, 0, "rest", rest=key, told_by="sheet" if event.from_sheet else "gm")
    actors = state.edit_all(event.actors)
    for actor in state.edit_all((*event.actors, *event.companions)):
        leader = actor.id if actor.id in event.actors else event.actors[0]
        length = party.share_of_rest(state, actor, leader, event.pace, seconds)
        if (left := play.verdict((actor.id, REST_LEFT, 0)).total) is not None:
            length -= max(0, seconds - round(left))
        # A rest that was cut short is only hours, and so is a companion's share of one that it has had.
        if event.from_sheet and length == seconds and not actor.exempt and rests.are_counted(play):
            _rest_on_sheet(play, actor, event, rest, now)
        elif length > 0:
            hours.off_the_clock(play, actor, list(parts_of(event.routine, event.pace, length)), rest, now)
    reasons.tell_if_unchanged(play, actors, event.pace)
    party.keep_pace(state, state.clock.party)
    outsiders.note_fatigue(play, elapsed)
    if event.party:
        outsiders.recover(play)


def _rest_on_sheet(play: Context, actor: Actor, event: TakeTime, rest: Span, now: int | None) -> None:
    parts = list(parts_of(event.routine, event.pace, round(event.hours * HOUR)))
    finished = rests.pass_on_sheet(play, actor, event, partial(hours.off_the_clock, play, actor, parts, rest, now))
    if finished:
        with nights.costs_aside(play, actor, in_full=True):
            rests.tell(play, actor, finished)
        # What the rest itself has brought is no break in its hours, which the clock may yet show.
        actor.account = replace(actor.account or EMPTY, fatigue=fatigue_of(play.state, actor))


def massage(play: Context, event: Massage) -> None:
    if event.actor == event.target:
        raise RefusedError(say("`target` must be someone other than the one who gives the massage."))
    giver, patient = play.state.edit(event.actor), play.state.edit(event.target)
    unable = giver.exempt or giver.down or play.is_out(giver)
    if unable:
        play.tell(giver, NO_MASSAGE)
    hours.from_now(play, giver, "strenuous", HOUR, "rest", None if unable else patient)
    hours.from_now(play, patient, "rest", HOUR, "rest")
