"""Takes each report of an actor's hours. It lives the new ones, corrects the old, and writes both down."""

from collections import deque
from collections.abc import Iterator

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.events import SLEEP, Activity
from winded_rules.records.time import FINAL, Source, Span
from winded_rules.ruleset import Stretch
from winded_rules.time import matching, nights
from winded_rules.time.account import INTERRUPTIONS, RESTFUL, OpenAccount, cut, has_tired
from winded_rules.time.routines import DAY_OFF, Part


def on_the_clock(play: Context, actor: Actor, parts: list[Part], start: int) -> None:
    """The clock has moved on from `start` by these parts."""
    account, now = _open(play, actor, start), start
    for activity, seconds in parts:
        shown = _show_rests(play, actor, account, activity, seconds, now)
        if shown < seconds:
            is_day_off = len(parts) > 1 and (activity, seconds) == DAY_OFF
            whole = Stretch(activity, seconds - shown, seconds, True, is_day_off=is_day_off)
            _add(play, actor, account, whole, Span(activity, 0, "clock", now + shown))
        now += seconds
    account.reading, account.last_move = max(now, account.reading or now), now - start
    account.close()


def off_the_clock(play: Context, actor: Actor, parts: list[Part], rest: Span, now: int | None) -> None:
    """The actor spends these parts, which the clock may have shown just now, may show next, or never will.

    `rest` identifies the report, and is copied for each span that it adds.
    """
    account, left = _open(play, actor, now), deque(parts)
    total = sum(seconds for _, seconds in parts)
    if len(parts) == 1 and rest.told_by:
        list(_draw(left, matching.told_elsewhere(account, *parts[0], rest.told_by)))
    new = sum(seconds for _, seconds in left)
    behind = matching.hours_behind(account, parts[0][0], new, len(parts) > 1) if new else {}
    old, account.spans, ago = account.spans, [], sum(span.seconds for span in account.spans)
    for index, span in enumerate(old):
        kept, told = cut(span, span.seconds - behind.get(index, 0))
        account.spans.append(kept)
        ago -= kept.seconds
        for activity, seconds in _draw(left, told.seconds):
            piece, told = cut(told, seconds)
            is_sure = account.last_move == total or matching.is_same(piece.activity, activity)
            piece = replace(piece, source=FINAL if is_sure else "guess", rest=rest.rest, told_by=rest.told_by)
            account.spans += _correct(play, actor, piece, Stretch(activity, seconds, total, not left), ago)
            _note_match(play, actor, piece)
            ago -= seconds
    for activity, seconds in left:
        _add(play, actor, account, Stretch(activity, seconds, total, True), replace(rest, activity=activity))
    account.last_move = 0
    account.close()


def from_now(
    play: Context, actor: Actor, activity: Activity, seconds: int, source: Source, patient: Actor | None = None
) -> None:
    """The actor spends time that is new, whatever the clock has shown."""
    if seconds:
        account = _open(play, actor, play.state.clock.reading)
        _add(play, actor, account, Stretch(activity, seconds, seconds, True, patient), Span(activity, 0, source))
        account.last_move = 0
        account.close()


def _open(play: Context, actor: Actor, now: int | None) -> OpenAccount:
    clock = play.state.clock
    # The party's days before these hours must not relieve what the hours bring.
    if actor.lived < clock.elapsed and actor.id not in clock.party:
        actor.lived = clock.elapsed
    if actor.resting and has_tired(play.state, actor):
        actor.resting = actor.resting.got_up()
    return OpenAccount(play.state, actor, now).end_night_at_gap()


def _add(play: Context, actor: Actor, account: OpenAccount, whole: Stretch, like: Span) -> None:
    actor.lived += whole.seconds
    if whole.activity not in RESTFUL:
        account.rested_with = {}
    _write(account.spans, like, nights.live(play, actor, whole))


def _write(spans: list[Span], like: Span, counted: list[Stretch]) -> None:
    for stretch in counted:
        if stretch.regained:
            _count_as_rest(spans, like.activity, stretch.regained)
        span, like = cut(like, stretch.seconds)
        spans.append(span if stretch.activity == span.activity else replace(span, counted_as=stretch.activity))


def _count_as_rest(spans: list[Span], activity: str, seconds: int) -> None:
    """An actor who cannot keep going rests for the whole hour, and the start of that may be written already."""
    for index in reversed(range(len(spans))):
        if (span := spans[index]).activity == activity and not span.counted_as:
            kept, rested = cut(span, max(0, span.seconds - seconds))
            spans[index : index + 1] = kept, replace(rested, counted_as="rest")
            seconds -= rested.seconds
        if not seconds:
            return


def _draw(parts: deque[Part], seconds: int) -> Iterator[Part]:
    """Takes this many seconds off the front of the parts."""
    while seconds:
        activity, length = parts.popleft()
        if length > seconds:
            parts.appendleft((activity, length - seconds))
        yield activity, min(length, seconds)
        seconds -= min(length, seconds)


def _correct(play: Context, actor: Actor, span: Span, whole: Stretch, ago: int) -> list[Span]:
    """Lives a span again as its true activity, for what that adds to the old one. It began `ago` seconds ago."""
    if span.activity not in ("idle", "rest") or span.activity == whole.activity:
        return [span]
    was = whole.was = span.counted_as or ("idle" if span.activity == "idle" else "rest")
    clock, actor.clock = actor.clock, actor.clock - ago
    counted = nights.live(play, actor, whole)
    actor.clock = clock
    corrected: list[Span] = []
    _write(corrected, replace(span, activity=whole.activity, counted_as=None, was=was), counted)
    return corrected


def _show_rests(play: Context, actor: Actor, account: OpenAccount, activity: Activity, seconds: int, now: int) -> int:
    """Puts the rests that wait for the clock on it, from `now`. Returns how many of the seconds they fill."""
    spans, left = account.spans, seconds
    found = matching.rests_ahead(spans, activity, seconds)
    # A rest that was laid over earlier hours moves here only if no part of it is still to be shown.
    taken: dict[int, int] = {}
    for index in sorted(found, key=lambda each: spans[each].source == "guess"):
        if left:
            taken[index] = min(left, spans[index].seconds)
            left -= taken[index]
    if not taken:
        return 0
    last_break = max((at for at, span in enumerate(spans) if span.activity in INTERRUPTIONS), default=-1)
    account.spans, moved, idled = [], [], 0
    for index, span in enumerate(spans):
        if index not in taken:
            account.spans.append(span)
            continue
        shown, others = cut(span, taken[index])
        if span.source == "guess":
            account.spans += Span(span.was, shown.seconds, FINAL, shown.start), others
            moved.append(shown)
        else:
            account.spans += _place(play, actor, shown, now), others
            now += shown.seconds
            idled += shown.seconds * (index < last_break and activity not in SLEEP)
    for span in moved:
        # The rest has moved off these hours, so they must now count as the activity that the clock gave them.
        nights.pass_within(play, actor, span.was, span.seconds)
        actor.lived += span.seconds
        account.spans.append(_place(play, actor, span, now))
        now += span.seconds
    if idled:
        # These hours counted as sleep before the fight. They pass again as idle time, which relieves some of its cost.
        actor.clock -= idled
        nights.pass_within(play, actor, "idle", idled)
    return seconds - left


def _place(play: Context, actor: Actor, span: Span, now: int) -> Span:
    placed = replace(span, source=FINAL, start=now, was="idle")
    _note_match(play, actor, placed)
    return placed


def _note_match(play: Context, actor: Actor, span: Span) -> None:
    if play.matched is None:
        play.matched = []
    play.matched.append((actor.id, span))
