"""Applies events to a state, and lets later ones change the past. The bridge and replay both drive this object.

What always holds:

- The state is what running every entry in order gives, leaving out those that are void and with each overruled
  result replaced, and each late fact in its place.
  There is no other way to change the past: nothing is subtracted or patched.
- No entry is ever removed. It counts how many things void it, and counts for nothing while that is above zero.
- Dice are keyed by who, why and when, so running an entry again rolls the same.
- An exception leaves everything as it was, as reruns are made on a fork.

Each event is first *planned*, which says whose counts of voids change (`undo.py`, `stepping_back.py`,
`turning_back.py`), which entry is overruled (`overruling.py`), or where a late fact belongs (`late.py`,
`calling.py`). The window then runs all again from the earliest.

A step back, and its retracing, with Ann and Bob in a combat:

    1  turn: round 1, Ann
    2  attack by Ann
    3  turn: round 1, Bob         ends Ann's turn, and she fails a save
    4  turn: round 1, Ann, back   3 started from here, so its voids go to 1; the rerun from 3 has no save
    5  turn: round 1, Bob         where 3 led, so its voids go back to 0; the same save fails again

Entries 4 and 5 move nothing themselves. Had any other event come between them, 3 would have stayed void, and 5
would have ended Ann's turn afresh.
"""

from collections.abc import Mapping, Sequence

from msgspec.json import Encoder
from msgspec.structs import replace

from winded_rules.config.registry import Registry
from winded_rules.core.state import State
from winded_rules.errors import RefusedError
from winded_rules.events import (
    NO_OUTCOME,
    ActorEvent,
    Call,
    Clock,
    Event,
    Explain,
    Fate,
    GoOn,
    Overrule,
    Roll,
    Turn,
    Undo,
)
from winded_rules.history import checkpoint, undo
from winded_rules.history.calling import plan_call
from winded_rules.history.entry import Adjustment, Applied, Entry, Voiding
from winded_rules.history.late import check_amendment, check_late, in_run_order
from winded_rules.history.overruling import check_explanation, check_overruling, verdicts_among
from winded_rules.history.stepping_back import Trail, plan_turn
from winded_rules.history.taking_back_time import keep_later_dice
from winded_rules.history.travel import LEGS, check_redo, follows_table, hold_halt, route_of
from winded_rules.history.turning_back import can_wait, plan_move
from winded_rules.history.window import Window
from winded_rules.limits import BYTES_PER_WORK, LIVE, UNLIMITED, Limits
from winded_rules.steps.answers import check_answer
from winded_rules.travel import road

_PLANNED = frozenset((Undo, Overrule, Explain, Clock, Roll, Fate, Call, GoOn))
_encode = Encoder().encode


class Timeline:
    def __init__(self, state: State, seq: int = 0) -> None:
        """`seq` is the number of the last event before this timeline's first."""
        self.state = state
        self._window = Window(state, seq)
        # It holds the entries within reach.
        self.by_id: Mapping[str | None, Entry[Event]] = self._window.by_id
        self._trail: Trail = ()
        # The dice of an event without an id are keyed by this count of such events.
        self.unnamed = 0

    @property
    def seq(self) -> int:
        return self._window.seq

    @property
    def entries(self) -> Sequence[Entry[Event]]:
        """Returns those within reach, and a few before them."""
        return self._window.entries

    @property
    def has_stepped_back(self) -> bool:
        """Whether the next turn may retrace a step back."""
        return bool(self._trail)

    def reaches(self, seq: int) -> bool:
        """Whether a later event can still change that entry."""
        window = self._window
        return window.reaches(seq) and (seq > window.seq or window.reaches(window.at(seq).place))

    def find(self, event_id: str | None) -> Entry[Event] | None:
        """The entry with that id, if a later event can still change it."""
        entry = self._window.find(event_id)
        return entry if entry and self._window.reaches(entry.place) else None

    def within_reach(self) -> list[Entry[Event]]:
        """Returns the entries in the order in which they run."""
        return in_run_order(self._window.since(self._window.oldest))

    def can_undo(self, event_id: str) -> bool:
        return undo.can_undo(self._window, event_id)

    def at(self, seq: int) -> Entry[Event]:
        return self._window.at(seq)

    def before(self, seq: int) -> tuple[State, list[Entry[Event]]]:
        """A fork of the state at or shortly before that entry, or the oldest at hand; and the entries that run next."""
        state, entries = self._window.before(seq)
        return state, in_run_order(entries)

    def apply(self, event: Event, adjustments: tuple[Adjustment, ...] = ()) -> Applied | None:
        """Returns None for an event that leaves no entry: a repeated id, or a tick of the clock that can wait.

        A what-if gives `adjustments`, for the new entry or for those that it runs again.
        """
        window, event_id = self._window, event.id
        if event_id in window.by_id:
            return None
        entry: Entry[Event] = Entry(window.seq + 1, event, event_id)
        if adjustments:
            entry.adjustments = adjustments
            entry.verdicts = verdicts_among([entry]).get(entry.seq)
        if self.state.limits.window_work < UNLIMITED:
            bare = replace(event, outcome=NO_OUTCOME) if event.outcome else event
            entry.bulk = len(_encode(bare)) // BYTES_PER_WORK
        if event.overrules and (cause := window.find(event.overrules)) and cause.voids:
            raise RefusedError("That event (`overrules`) has been taken back already.")
        if event.before:
            entry.target = check_late(self.state, event, self.find(event.before))
        elif event.amends:
            entry.target = check_amendment(event, self.find(event.amends))
            keep_later_dice(window, entry, window.at(entry.target))
        if type(event) is Turn:
            return self._apply_turn(entry, event)
        if type(event) in _PLANNED and not entry.target:
            return self._apply_planned(entry, event)
        entry.key = event_id or self.unnamed + 1
        applied = self._change_past(entry, []) if entry.target else window.append(entry)
        self.unnamed += not event_id
        self._trail = ()
        return applied

    def _apply_turn(self, entry: Entry[Event], turn: Turn) -> Applied:
        entry.key = None
        voiding: Voiding = []
        trail: Trail = ()
        if combat := self.state.combats.get(turn.combat):
            voiding, trail = plan_turn(self._window, self._trail, entry, turn, combat)
        applied = self._change_past(entry, voiding) if voiding or entry.target else self._window.append(entry)
        if turn.before:
            # The deeds that it has brought into the fight count as they did not before.
            since = self._window.since(entry.target)
            applied.reached += tuple(each for each in since if isinstance(each.event, ActorEvent) and not each.void)
        self._trail = trail
        return applied

    def _apply_planned(self, entry: Entry[Event], event: Event) -> Applied | None:
        if type(event) is Clock and can_wait(self.state, event):
            return None
        voiding = self._plan(entry, event, self.find(event.overrules))
        called = plan_call(self._window, entry, event) if type(event) is Call else []
        applied = self._change_past(entry, voiding) if voiding or entry.target else self._window.append(entry)
        applied.remarks[:0] = called
        # Foundry moves the clock with the rounds, so that is no event between a step back and its retracing.
        if type(event) is not Clock:
            self._trail = ()
        return applied

    def _plan(self, entry: Entry[Event], event: Event, cause: Entry[Event] | None) -> Voiding:
        match event:
            case Undo():
                return undo.plan_undo(self._window, entry, event)
            case Overrule():
                entry.target = check_overruling(event, cause).seq
            case Explain():
                check_explanation(self.state, event)
                entry.target = cause.seq if cause else 0
            case Clock():
                return plan_move(self._window, entry, event)
            case Roll() | Fate() | Call():
                check_answer(self.state, event)
            case GoOn():
                road.check_answer(self.state, event)
                if day := road.awaited_day(self.state, event):
                    entry.adjustments += hold_halt(self._window, day)
        return []

    def _change_past(self, entry: Entry[Event], voiding: Voiding) -> Applied:
        window = self._window
        voiding = undo.with_dependents(window, voiding) if voiding else []
        earliest = min(undo.earliest_touched(window, each) for each in (entry, *(each for each, _ in voiding)))
        subject = (
            window.at(entry.root or entry.target) if entry.target and type(entry.event) in (Undo, Overrule) else None
        )
        may_restore_leg = subject and subject.voids and type(subject.event) in LEGS and not follows_table(entry)
        route = route_of(*self.before(earliest)) if may_restore_leg else None
        for each, change in voiding:
            each.voids += change
        try:
            if subject and route and not subject.voids:
                check_redo(route, route_of(*self.before(earliest)))
            applied = window.rerun_and_append(earliest, entry)
        except Exception:
            for each, change in voiding:
                each.voids -= change
            raise
        applied.reached = (*(each for each, _ in voiding), *applied.reached)
        applied.subject = subject
        return applied

    def checkpoint(self) -> bytes:
        """Returns what `restore` needs, so that undo reaches across a restart. Only this rules version reads it."""
        return checkpoint.save(self._window, self._trail, self.unnamed)

    @classmethod
    def restore(cls, registry: Registry, saved: bytes, limits: Limits = LIVE) -> "Timeline":
        """Reads a checkpoint, which costs as much as the longest undo."""
        read = checkpoint.read(registry, saved)
        state = State(registry, read.seed, read.house, read.state, stored=True, limits=limits)
        state.inherited = read.inherited
        timeline = cls(state, read.seq - len(read.entries))
        timeline._window.restore(read.entries, read.oldest)
        timeline._trail, timeline.unnamed = read.trail, read.unnamed
        return timeline
