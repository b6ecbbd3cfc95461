"""The world clock: which of its moves count, as what, and which wait for the GM's word."""

from collections.abc import Iterator
from itertools import cycle

from msgspec.structs import replace

from winded_rules.events import EXERTION, Activity, Clock, Explain, Routine, TakeTime
from winded_rules.fields import HOUR, MAX_HOURS
from winded_rules.referee import Referee
from winded_rules.state import State
from winded_rules.time import account, outsiders, runs
from winded_rules.time.records import Jump, Pace
from winded_rules.time.stretches import require_extent

# A move this long is a question, unless something explains it.
LONG_JUMP = Clock.LONG_JUMP
# A month of any routine settles every track, so the rest of a longer move would only fill the history.
MOST_COUNTED = MAX_HOURS * HOUR
JUMPS_KEPT = 20


def move(play: Referee, event: Clock) -> None:
    state = play.state
    # A later turning back may have taken the end off this move.
    verdict = play.verdict(Clock.KEY)
    now = round(event.now if verdict.total is None else min(event.now, verdict.total))
    was = state.clock.reading if event.was is None else round(event.was)
    pace = pace_of(state, event)
    if was is not None and round(event.now) < was:
        _cut_jumps_short(state, now)
    if was is not None and event.was != event.now:
        is_more_of_same = event.is_tick(state.clock.reading) and (pace, event.actors) == (
            state.clock.pace,
            state.clock.party,
        )
        _count_ticks(play, now if is_more_of_same else min(was, now))
        if not is_more_of_same:
            _count_move(play, event, Jump(event.id or "", was, now, event.activity, event.actors), pace, verdict.choice)
    _set_party(play, event.actors)
    state.clock = replace(state.clock, reading=round(event.now), pace=pace)
    outsiders.recover(play)


def pace_of(state: State, event: Clock) -> Pace:
    return "fight" if state.combats and event.is_tick(state.clock.reading) and not event.explained else event.activity


def read(state: State, event: Clock) -> None:
    """A move that was taken back counts for nothing, and yet the clock has moved."""
    state.clock = replace(state.clock, reading=round(event.now))


def explain(play: Referee, event: Explain) -> None:
    """Only a jump beyond the reach of undo is still waiting. Any other was explained where it happened."""
    for jump in play.state.clock.jumps:
        if jump.event == event.overrules:
            _close(play, jump, event.routine)


def before_rest(play: Referee, event: TakeTime, seconds: int) -> None:
    """Counts the ticks up to a rest, and the idle jump just before it if the rest explains that."""
    state = play.state
    if event.now is not None and state.clock.reading is not None and 0 < event.now - state.clock.reading < HOUR:
        _count_ticks(play, round(event.now))
        state.clock = replace(state.clock, reading=round(event.now))
    if event.party:
        _set_party(play, event.party)
    jump = state.clock.jumps[-1] if state.clock.jumps else None
    if not jump or jump.activity != "idle" or state.clock.pace != "idle" or not set(event.actors) & set(jump.party):
        return
    is_recent = (state.clock.reading or 0) - jump.end < HOUR
    if is_recent and seconds >= LONG_JUMP // 2 and jump.end - jump.start - seconds < LONG_JUMP:
        _close(play, jump, "pace")


def _cut_jumps_short(state: State, now: int) -> None:
    """Turning back voids no jump beyond undo's reach, whose hours would then be asked about twice."""
    jumps = tuple(replace(jump, end=min(jump.end, now)) for jump in state.clock.jumps if jump.start < now)
    state.clock = replace(state.clock, jumps=jumps)


def _set_party(play: Referee, party: tuple[str, ...]) -> None:
    if party != play.state.clock.party:
        play.state.clock = replace(play.state.clock, party=party)


def _count_ticks(play: Referee, until: int) -> None:
    """Counts the ticks since the last reading, which were too small to record one by one."""
    clock = play.state.clock
    # A longer gap is no ticks, but moves made while Winded was paused.
    if clock.reading is not None and 0 < until - clock.reading <= HOUR + Clock.TICK:
        activity: Activity = "idle" if clock.pace == "fight" else clock.pace
        _count(play, Jump("", clock.reading, until, activity, () if clock.pace == "fight" else clock.party), "pace")


def _count_move(play: Referee, event: Clock, whole: Jump, pace: Pace, routine: Routine | None) -> None:
    state = play.state
    if pace == "fight":
        whole = replace(whole, party=())
    start = runs.first_uncounted(state.clock.counted, whole.start)
    members = [actor for actor_id in whole.party if (actor := state.actors.get(actor_id))]
    # Rests that have been taken explain as much of an idle move as the longest of them.
    rested = max(map(account.ahead_of_clock, members), default=0) if whole.activity in ("idle", "rest") else 0
    if (
        runs.uncounted(state.clock.counted, whole.start, whole.end) - rested < LONG_JUMP
        or event.explained
        or not event.id
        or not whole.party
    ):
        _count(play, whole, "pace")
        return
    _count(play, replace(whole, end=start + rested), "pace")
    jump = replace(whole, start=start + rested)
    if routine:
        _count(play, jump, routine)
        return
    state.clock = replace(state.clock, jumps=(*state.clock.jumps[1 - JUMPS_KEPT :], jump))
    if jump.activity in EXERTION:
        for actor in members:
            state.edit(actor.id).account = None


def _close(play: Referee, jump: Jump, routine: Routine) -> None:
    state = play.state
    state.clock = replace(state.clock, jumps=tuple(other for other in state.clock.jumps if other is not jump))
    _count(play, jump, routine)


def _count(play: Referee, span: Jump, routine: Routine) -> None:
    """Passes the span's time for its party, less what has been counted before."""
    state, start, end = play.state, span.start, span.end
    counted = state.clock.counted
    if routine == "ignore" or end <= start:
        return
    seconds = min(runs.uncounted(counted, start, end), MOST_COUNTED)
    state.clock = replace(state.clock, counted=runs.with_run(counted, start, end))
    require_extent(play, len(span.party), seconds / HOUR)
    for actor in state.edit_all(span.party if seconds else ()):
        for activity, length in _days(routine, span.activity, seconds):
            account.on_the_clock(play, actor, activity, length)


def _days(routine: Routine, pace: Activity, seconds: int) -> Iterator[tuple[Activity, int]]:
    days: dict[Routine, list[tuple[Activity, int]]] = {
        "pace": [(pace, seconds)],
        "travel": [(pace if pace in EXERTION else "light", 8 * HOUR), ("idle", 8 * HOUR), ("sleep", 8 * HOUR)],
        "rest": [("sleep", 8 * HOUR), ("rest", 16 * HOUR)],
    }
    for activity, length in cycle(days[routine]):
        if seconds <= 0:
            return
        yield activity, min(length, seconds)
        seconds -= length
