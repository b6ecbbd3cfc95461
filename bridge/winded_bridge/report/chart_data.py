"""Gathers what the report shows: each actor's own rounds and hours, and the steps within them."""

from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from winded_bridge.replay.changes import Change, EventChanges, Place
from winded_bridge.replay.runner import Replay, ReplayedEvent
from winded_bridge.report.days import Road
from winded_rules import Actor, Condition, Entry, Event, Meter, RulesInForce
from winded_rules.events import EXERTION, Clock, Forget, Massage, Routine, SetOptions, Spend, TakeTime, Turn

T = TypeVar("T")
# These name a jump of the clock that the GM has explained as something other than the party's pace.
EXPLAINED: dict[Routine | None, str] = {"travel": "travel", "rest": "rest"}


class Reading(Struct, frozen=True, gc=False):
    """Holds an actor's tracks in one run, and the kind and text of each notice that led there."""

    meters: tuple[Meter, ...]
    reasons: tuple[tuple[str, str], ...] = ()
    # These tracks stood higher during the march that led here than at either end of it.
    crests: tuple[Meter, ...] = ()

    def meter(self, rule: str) -> Meter | None:
        return next((meter for meter in self.meters if meter.rule == rule), None)


class Step(Struct, frozen=True, gc=False):
    title: str
    # There is one reading for each run.
    readings: tuple[Reading, ...]


class Column(Struct, gc=False):
    """A column is a piece of an actor's time axis: a round, time that is spent, or a moment outside both."""

    kind: Literal["round", "time", "moment"]
    place: Place | None = None
    # For spent time, these are the actor's seconds into the session when it begins, and how many pass.
    start: int = 0
    seconds: int = 0
    # For spent time, this is what it was spent on, such as `march`, if that is known.
    doing: str = ""
    # For a day of travel, this is its number in the session.
    day: int = 0
    steps: list[Step] = []


class Series(Struct):
    """A series is one actor's way through the session."""

    start: tuple[Reading, ...]
    clock: int
    seconds: int = 0
    columns: list[Column] = []
    # The next step goes into this column, if it is still open.
    current: Column | None = None
    # This is the round that the actor is in. Time may pass while a combat is left open.
    place: Place | None = None

    @property
    def combats(self) -> int:
        return len({column.place.combat for column in self.columns if column.place})

    def open(self, column: Column) -> Column:
        self.columns.append(column)
        self.current = column
        return column

    def pass_time(self, clock: int, doing: str, day: int = 0) -> None:
        passed, self.clock = clock - self.clock, clock
        if passed > 0:
            self.open(Column("time", None, self.seconds, passed, doing, day))
            self.seconds += passed

    def move_to(self, place: Place | None) -> None:
        """Opens the round that the actor is now in, or closes the round or the time that it has left."""
        place = place if place and place.round else None
        if place and place != self.place:
            self.open(Column("round", place))
        elif self.current and self.current.kind != "moment" and (not place or self.current.kind == "time"):
            self.current = None
        self.place = place

    def add(self, step: Step) -> None:
        column = self.current or self.open(Column("round" if self.place else "moment", self.place))
        column.steps.append(step)


class ChartData:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.series: dict[str, Series] = {}
        # This says whether the GM chose other rules after play had begun.
        self.rules_changed = False
        self._trackers = [run.final_run.tracker for run in replay.runs]
        self._original = self._trackers[0]
        self._played_rules: list[RulesInForce] = []
        # These are the players' characters who were ever in the party.
        self.heroes: set[str] = set()
        self.road = Road(self._original.state)
        self._starting_clocks = {key: actor.clock for key, actor in self._original.state.actors.items()}
        # A long session repeats itself, so equal values are kept once.
        self._kept: dict[object, Any] = {}
        for actor in self._original.state.actors.values():
            if actor.combat:
                self._series_of(actor, []).move_to(self._original.place(actor.combat))

    @property
    def rules(self) -> list[RulesInForce]:
        """Gives each run's rules as they stood at the last play. A later change made no difference to the session."""
        return self._played_rules or self._rules_now()

    def _rules_now(self) -> list[RulesInForce]:
        return [tracker.state.rules for tracker in self._trackers]

    def _note_play(self) -> None:
        state = self._original.state
        if state.rules is not self.rules[0]:
            before, now = (replace(rules.choice, circumstances=()) for rules in (self.rules[0], state.rules))
            self.rules_changed = self.rules_changed or before != now
        self._played_rules = self._rules_now()
        party = filter(None, map(state.actors.get, state.clock.party))
        self.heroes.update(actor.id for actor in party if actor.sheet.player)

    def add(self, replayed: ReplayedEvent) -> None:
        event, effects = replayed.event, replayed.changes_by_run[0]
        if effects is None:
            return
        if not event.is_bookkeeping and not (type(event) is Clock and event.is_tick(None)):
            self._note_play()
        if type(event) is Forget and event.actor not in self.replay.original.final_run.tallies:
            self.series.pop(event.actor, None)
        self.road.follow(self._original.state)
        edited = dict.fromkeys(key for each in replayed.changes_by_run if each for key in each.edited)
        listed = edited | dict.fromkeys(event.combatants) if type(event) is Turn else edited
        for actor in filter(None, map(self._original.state.actors.get, listed)):
            if actor.id in edited or actor.id not in self.series:
                self._add_step(actor, replayed, effects.title)
            self.series[actor.id].move_to(self._original.place(actor.combat))

    def _add_step(self, actor: Actor, replayed: ReplayedEvent, title: str) -> None:
        changes = [each.changes.get(actor.id) if each else None for each in replayed.changes_by_run]
        series = self._series_of(actor, changes)
        if (own := replayed.changes_by_run[0]) and own.outcome.travel:
            series.pass_time(actor.clock, "travel", len(self.road.days))
        else:
            series.pass_time(actor.clock, _doing(replayed.entries[0], actor.id))
        crests = [self._crests(run, actor.id, each) for run, each in enumerate(replayed.changes_by_run)]
        if type(replayed.event) is SetOptions and not series.columns:
            # Rules that are chosen before an actor's series begins are simply its rules.
            series.start = self._step(actor, title, changes, crests).readings
        elif any(crests) or any(change and _shows(change) for change in changes):
            series.add(self._step(actor, title, changes, crests))

    def _series_of(self, actor: Actor, changes: list[Change | None]) -> Series:
        if actor.id not in self.series:
            start = [Reading(self._meters(run, actor.id)) for run in range(len(self._trackers))]
            for run, change in enumerate(changes):
                if change:
                    start[run] = Reading(tuple(change.was["tracks"]))
            self.series[actor.id] = Series(tuple(start), self._starting_clocks.get(actor.id, 0))
        return self.series[actor.id]

    def _step(self, actor: Actor, title: str, changes: list[Change | None], crests: list[tuple[Meter, ...]]) -> Step:
        readings = [
            Reading(self._once(self._meters(run, actor.id)), self._reasons(change), crests[run])
            for run, change in enumerate(changes)
        ]
        return Step(self._once(title), self._once(tuple(readings)))

    def _reasons(self, change: Change | None) -> tuple[tuple[str, str], ...]:
        return self._once(tuple((notice.kind, self._once(notice.text)) for notice in change.notices)) if change else ()

    def _crests(self, run: int, actor_id: str, effects: EventChanges | None) -> tuple[Meter, ...]:
        if not (effects and effects.peaks):
            return ()
        change = effects.changes.get(actor_id)
        ends = (*self._meters(run, actor_id), *(change.was["tracks"] if change else ()))
        peaks = (effects.peaks.get((actor_id, meter.rule)) for meter in self._meters(run, actor_id))
        return tuple(peak for peak in peaks if peak and all(peak.value > m.value for m in ends if m.rule == peak.rule))

    def _meters(self, run: int, actor_id: str) -> tuple[Meter, ...]:
        condition = self._trackers[run].conditions.get(actor_id)
        return tuple(condition["tracks"]) if condition else ()

    def _once(self, value: T) -> T:
        kept: T = self._kept.setdefault(value, value)
        return kept


def _doing(entry: Entry[Event] | None, actor_id: str) -> str:
    match entry and entry.event:
        case Massage():
            return "massage"
        case Clock() if entry and (verdict := (entry.verdicts or {}).get(Clock.KEY)) and verdict.choice in EXPLAINED:
            return EXPLAINED[verdict.choice]
        case Spend() | TakeTime() | Clock() as event:
            spenders = (*event.actors, *(event.companions if isinstance(event, TakeTime) else ()))
            activity = "march" if event.activity in EXERTION else event.activity
            return activity if actor_id in spenders else ""
    return ""


def _shows(change: Change) -> bool:
    """Returns whether there is a reason to tell, or anything that a chart draws has changed."""
    return bool(change.notices) or _drawn(change.was) != _drawn(change.now)


def _drawn(condition: Condition) -> list[object]:
    return [(meter.rule, meter.value, meter.stages) for meter in condition["tracks"]]
