"""Decides which moves of the world clock count, as what activity, and which wait for the GM's word."""

from msgspec.structs import replace

from winded_rules.core.context import Context
from winded_rules.core.state import State
from winded_rules.events import Activity, Clock, Explain, Routine, TakeTime, Travel
from winded_rules.fields import HOUR, MAX_HOURS
from winded_rules.records import runs
from winded_rules.records.time import Jump, Pace
from winded_rules.time import hours, matching, outsiders, party, reasons
from winded_rules.time.account import OpenAccount, turn_back
from winded_rules.time.routines import parts_of
from winded_rules.time.stretches import require_extent

# A move this long is a question, unless something explains it.
LONG_JUMP = Clock.LONG_JUMP
# After a month of any routine no track changes further, so the rest of a longer move would only fill the history.
MOST_COUNTED = MAX_HOURS * HOUR
JUMPS_KEPT = 20


def move(play: Context, event: Clock) -> None:
    state = play.state
    # A later turning back may have taken the end off this move.
    verdict = play.verdict(Clock.KEY)
    now = round(event.now if verdict.total is None else min(event.now, verdict.total))
    was = state.clock.reading if event.was is None else round(event.was)
    pace = pace_of(state, event)
    if was is not None and round(event.now) < was:
        _cut_jumps_short(state, now)
        for actor_id in event.actors:
            turn_back(state, actor_id, now)
    elapsed = state.clock.elapsed
    move = None
    if was is not None and event.was != event.now:
        is_same_pace = (pace, event.actors) == (state.clock.pace, state.clock.party)
        if event.is_tick(state.clock.reading) and is_same_pace:
            _count_ticks(play, now)
        else:
            _count_ticks(play, min(was, now))
            move = Jump(event.id or "", was, now, event.activity, event.actors)
    party.choose(state, event.actors)
    if move:
        _count_move(play, event, move, pace, verdict.choice)
    state.clock = replace(state.clock, reading=round(event.now), pace=pace)
    outsiders.note_fatigue(play, elapsed)
    outsiders.recover(play)


def pace_of(state: State, event: Clock) -> Pace:
    return "fight" if state.combats and event.is_tick(state.clock.reading) and not event.explained else event.activity


def read(state: State, event: Clock) -> None:
    """A move that was taken back counts for nothing, and yet the clock has moved."""
    state.clock = replace(state.clock, reading=round(event.now))


def explain(play: Context, event: Explain) -> None:
    """Only a jump beyond the reach of undo is still waiting. Any other was explained where it happened."""
    for jump in play.state.clock.jumps:
        if jump.event == event.overrules:
            elapsed = play.state.clock.elapsed
            _close(play, jump, event.routine)
            _tell_answer(play, jump, event.routine)
            outsiders.note_fatigue(play, elapsed)
            outsiders.recover(play)


def before_rest(play: Context, event: TakeTime) -> int | None:
    """Counts the idle jump that a rest explains, and the ticks up to it. Returns the world time of the rest."""
    state = play.state
    if event.party:
        party.choose(state, event.party)
    if (reading := state.clock.reading) is None:
        return None
    now = round(event.now) if event.now is not None and 0 < event.now - reading < HOUR else reading
    # The clock may since have been turned back into this rest.
    if (turned_back_to := play.verdict(Clock.KEY).total) is not None:
        now = min(now, round(turned_back_to))
    if state.clock.jumps and _is_explained(state, state.clock.jumps[-1], event, min(now, reading)):
        _close(play, state.clock.jumps[-1], "pace")
    if now > reading:
        _count_ticks(play, now)
        state.clock = replace(state.clock, reading=now)
    return now


def before_travel(play: Context, event: Travel) -> None:
    """Counts the ticks up to the start of the day."""
    state = play.state
    if event.now is not None:
        _count_ticks(play, round(event.now))
        state.clock = replace(state.clock, reading=round(event.now))
    if event.party:
        party.choose(state, event.party)


def _is_explained(state: State, jump: Jump, rest: TakeTime, now: int) -> bool:
    """Returns whether a long rest comes straight after this idle jump, and leaves too little of it to ask about."""
    if jump.activity != "idle" or state.clock.pace != "idle" or now - jump.end >= HOUR:
        return False
    seconds = rest.hours * HOUR
    if seconds < LONG_JUMP // 2 or jump.end - jump.start - seconds >= LONG_JUMP:
        return False
    resting = (state.actors[key] for key in rest.actors if key in jump.party and key in state.actors)
    return any(not OpenAccount(state, actor).is_broken_since(jump.start) for actor in resting)


def _cut_jumps_short(state: State, now: int) -> None:
    """Ends each open jump at `now`. Otherwise the GM would be asked twice about one that undo no longer reaches."""
    jumps = tuple(replace(jump, end=min(jump.end, now)) for jump in state.clock.jumps if jump.start < now)
    state.clock = replace(state.clock, jumps=jumps)


def _count_ticks(play: Context, until: int) -> None:
    """Counts the ticks since the last reading, which were too small to record one by one."""
    clock = play.state.clock
    # A longer gap comes from moves that were made while Winded was paused, and does not count.
    if clock.reading is not None and 0 < until - clock.reading <= HOUR + Clock.TICK:
        activity: Activity = "idle" if clock.pace == "fight" else clock.pace
        _count(play, Jump("", clock.reading, until, activity, () if clock.pace == "fight" else clock.party), "pace")


def _count_move(play: Context, event: Clock, whole: Jump, pace: Pace, routine: Routine | None) -> None:
    state = play.state
    if pace == "fight":
        whole = replace(whole, party=())
    start = runs.first_uncounted(state.clock.counted, whole.start)
    members = state.edit_all(whole.party if whole.end > whole.start else ())
    # Rests that have been taken explain as much of a move as the longest of them.
    length = runs.uncounted(state.clock.counted, whole.start, whole.end)
    rested = max((matching.seconds_ahead(state, actor, whole.activity, start, length) for actor in members), default=0)
    if length - rested < LONG_JUMP or event.explained or not event.id or not members:
        _count(play, whole, "pace")
        if whole.end - whole.start >= Clock.TICK:
            reasons.tell_if_unchanged(play, members, whole.activity)
        return
    _count(play, replace(whole, end=start + rested), "pace")
    jump = replace(whole, start=start + rested)
    for actor in members if routine in (None, "ignore") else ():
        # The jump is written down at once, so that a fight is known to have come before it or after it.
        OpenAccount(state, actor, jump.start).skip_to(jump.end).close()
    if routine:
        _count(play, jump, routine)
        _tell_answer(play, jump, routine)
        return
    state.clock = replace(state.clock, jumps=(*state.clock.jumps[1 - JUMPS_KEPT :], jump))
    for actor in members:
        play.tell(actor, reasons.UNANSWERED)


def _tell_answer(play: Context, jump: Jump, routine: Routine) -> None:
    members = play.state.edit_all(jump.party)
    if routine == "ignore":
        for actor in members:
            play.tell(actor, reasons.IGNORED)
    else:
        *_, (activity, _) = parts_of(routine, jump.activity, min(jump.end - jump.start, MOST_COUNTED))
        reasons.tell_if_unchanged(play, members, activity)


def _close(play: Context, jump: Jump, routine: Routine) -> None:
    state = play.state
    state.clock = replace(state.clock, jumps=tuple(other for other in state.clock.jumps if other is not jump))
    _count(play, jump, routine)


def _count(play: Context, span: Jump, routine: Routine) -> None:
    """Passes the span's time for its party, less what has been counted before."""
    state, start, end = play.state, span.start, span.end
    counted = state.clock.counted
    if routine == "ignore" or end <= start:
        return
    seconds = min(runs.uncounted(counted, start, end), MOST_COUNTED)
    state.clock = replace(state.clock, counted=runs.with_run(counted, start, end))
    require_extent(play, len(span.party), seconds / HOUR)
    if seconds:
        parts = list(parts_of(routine, span.activity, seconds))
        for actor in state.edit_all(span.party):
            hours.on_the_clock(play, actor, parts, end - seconds)
        party.keep_pace(state, span.party)
        party.close_ranks(state, span.party)
