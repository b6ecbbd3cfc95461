"""The undo window: recent entries, and enough of the past state to run them again."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec import Struct

from winded_rules import limits
from winded_rules.actor import Actor
from winded_rules.core.context import Verdict
from winded_rules.core.state import Savepoint, State
from winded_rules.errors import RefusedError
from winded_rules.events import Event, RulingKey
from winded_rules.history.entry import Applied, Entry, run
from winded_rules.history.late import amendments_among, in_run_order, late_among
from winded_rules.history.overruling import has_lapsed, verdicts_among
from winded_rules.notices import Remark
from winded_rules.records.house import DueCall

# A segment ends after this many events or this much work. Shorter ones would make a step back quicker, but each
# holds a savepoint, which takes memory.
SEGMENT_EVENTS = 64
SEGMENT_WORK = 2_000


class _Segment(Struct):
    """A run of entries from `first` on, and the state before them."""

    first: int
    savepoint: Savepoint
    work: int = 0

    def has_room_for(self, entry: Entry[Event]) -> bool:
        return entry.seq - self.first < SEGMENT_EVENTS and self.work < SEGMENT_WORK


class _Rerun(Struct):
    """What came of running some entries again. None of it counts until it is kept."""

    state: State
    segments: list[_Segment] = []
    verdicts: dict[int, dict[RulingKey, Verdict]] = {}
    amendments: dict[int, Event] = {}
    # The work of each entry, in order.
    works: list[int] = []
    # Only the new entry's reasons are kept, as nobody reads the others'.
    remarks: list[Remark] = []
    # The overrulings that find no ruling.
    lapsed: set[int] = set()
    calls: dict[int, tuple[DueCall, ...]] = {}


class Window:
    def __init__(self, state: State, seq: int) -> None:
        self.state = state
        self.seq = seq
        # The oldest entry within reach. It never moves back.
        self.oldest = seq + 1
        # The work of the entries within reach.
        self._work = 0
        self.by_id: dict[str | None, Entry[Event]] = {}
        # These begin with the oldest segment, so there are a few more than are within reach.
        self.entries: list[Entry[Event]] = []
        self._segments = [_Segment(seq + 1, state.savepoint())]

    def reaches(self, seq: int) -> bool:
        return seq >= self.oldest

    def find(self, event_id: str | None) -> Entry[Event] | None:
        return self.by_id.get(event_id)

    def at(self, seq: int) -> Entry[Event]:
        return self.entries[seq - self.entries[0].seq]

    def since(self, seq: int) -> list[Entry[Event]]:
        return self.entries[seq - self.entries[0].seq :] if self.entries else []

    def newest_first(self) -> Iterator[Entry[Event]]:
        return map(self.at, range(self.seq, self.oldest - 1, -1))

    def before(self, seq: int) -> tuple[State, list[Entry[Event]]]:
        """Returns a fork of the state as it was at or shortly before that entry, and the entries from there on."""
        segments = self._segments[self._segment_of(seq) :]
        return self.state.rewound([segment.savepoint for segment in segments]), self.since(segments[0].first)

    def append(self, entry: Entry[Event]) -> Applied:
        """Runs a new entry. An exception changes nothing."""
        if not self._segments[-1].has_room_for(entry):
            self._segments.append(_Segment(entry.seq, self.state.savepoint()))
        try:
            result = run(self.state, entry, entry.verdicts)
        except Exception:
            self._roll_back()
            raise
        entry.work, entry.calls = result.work + entry.bulk, tuple(result.calls)
        self._segments[-1].work += entry.work
        self._admit(entry)
        return Applied(entry, result.remarks, result.edited, entry.work, asked=result.asked)

    def rerun_and_append(self, seq: int, entry: Entry[Event]) -> Applied:
        """Runs the entries from `seq` on again, and then a new one. An exception changes nothing."""
        state, entries = self.before(seq)
        entries.append(entry)
        rerun = _run_again(state, entries)
        if entry.seq in rerun.lapsed:
            raise RefusedError("That roll or ruling does not happen in that event (`overrules`), as things stand.")
        edited = self._differing(rerun)
        reached = tuple(each for each in entries if each.lapsed != (each.seq in rerun.lapsed))
        self._keep(rerun, entries)
        self._admit(entry)
        return Applied(entry, rerun.remarks, edited, sum(rerun.works), entry.seq - seq, reached)

    def restore(self, entries: list[Entry[Event]], oldest: int) -> None:
        """Runs a checkpoint's entries on a new window, whose state is as it was before them."""
        if not entries:
            return
        rerun = _run_again(self.state.fork(), entries)
        self.entries, self.seq, self.oldest = entries, entries[-1].seq, oldest
        self.by_id |= {entry.event.id: entry for entry in self.since(oldest) if entry.event.id}
        self._work = sum(entry.work for entry in self.since(oldest))
        self._keep(rerun, entries)

    def _segment_of(self, seq: int) -> int:
        """Returns the index of the segment with that entry, or with the oldest within reach."""
        return max(0, bisect_right(self._segments, max(seq, self.oldest), key=lambda segment: segment.first) - 1)

    def _differing(self, rerun: _Rerun) -> dict[str, Actor]:
        """Returns the actors that differ between the rerun and the state, or that only one of the two has."""
        was, now = self.state.actors, rerun.state.actors
        segments = (*self._segments[self._segment_of(rerun.segments[0].first) :], *rerun.segments)
        # Sorting keeps the order from depending on where the segments happen to begin.
        touched = sorted({key for segment in segments for key in segment.savepoint.originals})
        same_rules = self.state.rules.choice == rerun.state.rules.choice
        return {
            key: actor
            for key in touched
            if (actor := now.get(key) or was.get(key)) and not (same_rules and was.get(key) == now.get(key))
        }

    def _keep(self, rerun: _Rerun, entries: Sequence[Entry[Event]]) -> None:
        for entry, work in zip(entries, rerun.works, strict=True):
            if self.oldest <= entry.seq <= self.seq:
                self._work += work - entry.work
            entry.work, entry.lapsed, entry.verdicts = work, entry.seq in rerun.lapsed, rerun.verdicts.get(entry.seq)
            entry.amended, entry.calls = rerun.amendments.get(entry.seq), rerun.calls.get(entry.seq, entry.calls)
        self._segments[self._segment_of(entries[0].seq) :] = rerun.segments
        self.state.become(rerun.state)

    def _roll_back(self) -> None:
        """Takes away what a failed step did, by running the last segment again without it."""
        segment = self._segments[-1]
        state = self.state.rewound([segment.savepoint])
        segment.savepoint = state.savepoint()
        for entry in in_run_order(self.since(segment.first)):
            run(state, entry, entry.verdicts)
        self.state.become(state)

    def _admit(self, entry: Entry[Event]) -> None:
        """Adds an entry that has run, and lets go of those that are too old or too much work ago."""
        self.entries.append(entry)
        self.seq = entry.seq
        self._work += entry.work
        if entry.event.id:
            self.by_id[entry.event.id] = entry
        while self.oldest < self.seq and (
            self.seq - self.oldest >= limits.REACH or self._work > self.state.limits.window_work
        ):
            gone = self.at(self.oldest)
            self.by_id.pop(gone.event.id, None)
            self._work -= gone.work
            self.oldest += 1
        while len(self._segments) > 1 and (first := self._segments[1].first) <= self.oldest:
            del self.entries[: first - self.entries[0].seq], self._segments[0]


def _run_again(state: State, entries: Sequence[Entry[Event]]) -> _Rerun:
    rerun = _Rerun(state, verdicts=verdicts_among(entries), amendments=amendments_among(entries))
    late, last, segments = late_among(entries), entries[-1], rerun.segments
    explained = last.target if last.event.amends else last.seq
    heeded: dict[int, tuple[RulingKey, ...]] = {}
    # A change to the past can make what follows dearer than it was.
    allowance = state.limits.window_work + 3 * SEGMENT_WORK
    for entry in entries:
        if not segments or not segments[-1].has_room_for(entry):
            segments.append(_Segment(entry.seq, state.savepoint()))
        work = entry.bulk
        for each in () if entry.event.before else (*late.get(entry.seq, ()), entry):
            result = run(state, each, rerun.verdicts.get(each.seq), rerun.amendments.get(each.seq, each.event))
            work, heeded[each.seq] = work + result.work, result.heeded
            rerun.calls[each.seq] = tuple(result.calls)
            if each.seq == explained:
                rerun.remarks = result.remarks
        segments[-1].work += work
        rerun.works.append(work)
        allowance -= work
        if allowance < 0:
            raise RefusedError("Too much has happened since to work it all out again. Set the fatigue by hand.")
    rerun.lapsed = {entry.seq for entry in entries if entry.target and has_lapsed(entry, heeded)}
    return rerun
