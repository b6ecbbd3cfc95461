"""Reads and writes an actor's account, which lists what it did in its latest hours.

`matching.py` reads it to tell which hours two reports share, and `hours.py` lives them and writes them down.
"""

from typing import Self

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.state import State
from winded_rules.events import EXERTION
from winded_rules.fields import DAY, HOUR
from winded_rules.records.time import FINAL, Account, Span

EMPTY = Account()
# A rest cannot take in the hours before one of these, or it would relieve fatigue that came after them.
INTERRUPTIONS = ("fight", "tired")
# Hours of these activities may later turn out to have been a rest.
RESTFUL = ("idle", "rest", "sleep", "restless_sleep")
# This many spans hold a month of days and nights.
MOST_SPANS = 64


def fatigue_of(state: State, actor: Actor) -> dict[str, int]:
    return {rule.name: value for rule in state.rules.active if (value := rule.value(actor))}


def has_tired(state: State, actor: Actor) -> bool:
    """Returns whether the actor has gained fatigue since time last passed for it."""
    before = (actor.account or EMPTY).fatigue
    return any(value > before.get(rule, 0) for rule, value in fatigue_of(state, actor).items())


def note_fight(actor: Actor) -> None:
    if resting := actor.resting:
        actor.resting = replace(resting.got_up(), fights=resting.fights + bool(resting.slept))
    account = actor.account
    if account and account.spans and account.spans[-1].activity != "fight":
        actor.account = replace(account, spans=(*account.spans, Span("fight")), last_move=0)


def turn_back(state: State, actor_id: str, now: int) -> None:
    """Drops the uncounted hours that the clock has gone back over, so that a rest can match its next move."""
    account = state.actors[actor_id].account if actor_id in state.actors else None
    if not account or account.reading is None or account.reading <= now:
        return
    spans = []
    for span in account.spans:
        if span.start is None or span.start + span.seconds <= now:
            spans.append(span)
        elif span.activity != "uncounted":
            return
        elif span.start < now:
            spans.append(cut(span, now - span.start)[0])
    state.edit(actor_id).account = replace(account, spans=tuple(spans), reading=now)


def cut(span: Span, seconds: int) -> tuple[Span, Span]:
    """Splits the span after this many seconds."""
    start = None if span.start is None else span.start + seconds
    return replace(span, seconds=seconds), replace(span, seconds=span.seconds - seconds, start=start)


class OpenAccount:
    """Holds a copy of the account, brought up to the world time `now`. Only `close` changes the actor."""

    def __init__(self, state: State, actor: Actor, now: int | None = None) -> None:
        self._state, self._actor = state, actor
        stored = actor.account or EMPTY
        self.spans = list(stored.spans)
        self.reading, self.last_move, self.rested_with = stored.reading, stored.last_move, stored.rested_with
        self._has_gap = False
        if now is not None:
            self.skip_to(now)
        if self.spans and self.spans[-1].activity not in INTERRUPTIONS and has_tired(state, actor):
            self.spans.append(Span("tired"))
            self.last_move = 0

    def skip_to(self, now: int) -> Self:
        """Notes world time that did not count for the actor: a pause, a jump, an undone move or its absence."""
        reading, self.reading = self.reading, now
        # A gap of under an hour is the rounds of a fight, or ticks that nobody has counted yet.
        if reading is None or abs(now - reading) < HOUR:
            return self
        if gaps := [span for span in self.spans if span.activity == "uncounted" and span.start == now]:
            # A jump is being counted after all.
            self.spans.remove(gaps[-1])
            self.reading = max(reading, now)
        else:
            self.spans.append(Span("uncounted", max(0, now - reading), start=reading))
            self.last_move, self._has_gap = 0, True
        return self

    def end_night_at_gap(self) -> Self:
        if self._has_gap:
            self._actor.night, self._has_gap = None, False
        return self

    def is_broken_since(self, jump_start: int) -> bool:
        """Returns whether the actor has tired or fought since the jump that began at this time."""
        for span in reversed(self.spans):
            if span.activity in INTERRUPTIONS:
                return True
            if span.activity == "uncounted" and span.start == jump_start:
                break
        return False

    def is_broken_since_rest(self) -> bool:
        """Returns whether the actor has tired or fought since its latest rest."""
        marks = (span for span in reversed(self.spans) if span.activity in INTERRUPTIONS or span.rest is not None)
        return (latest := next(marks, None)) is not None and latest.rest is None

    def close(self) -> None:
        self.end_night_at_gap()
        fatigue = fatigue_of(self._state, self._actor)
        spans = _still_needed(_joined(self.spans))
        self._actor.account = Account(spans, self.reading, self.last_move, fatigue, self.rested_with)


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and _goes_on(joined[-1], span):
            joined[-1] = replace(joined[-1], seconds=joined[-1].seconds + span.seconds)
        elif span.seconds or span.activity in (*INTERRUPTIONS, "uncounted"):
            joined.append(span)
    return joined


def _goes_on(last: Span, span: Span) -> bool:
    if last.activity != span.activity or span.activity == "uncounted":
        return False
    return span == replace(last, seconds=span.seconds, start=None if last.start is None else last.start + last.seconds)


def _still_needed(spans: list[Span]) -> tuple[Span, ...]:
    """Keeps the last day, which the tab shows, and any earlier hours that a rest or the clock may yet match."""
    kept, since, is_open = [], 0, True
    for span in reversed(spans):
        is_open = is_open and (span.source == "rest" or (span.activity in RESTFUL and span.source != FINAL))
        if since >= DAY and not is_open:
            break
        # A long march would otherwise take a span for each halt.
        kept.append(replace(span, counted_as=None) if since >= DAY and span.activity in EXERTION else span)
        since += span.seconds
    return tuple(_joined(kept[::-1])[-MOST_SPANS:])
