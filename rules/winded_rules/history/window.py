"""The undo window: recent entries, and enough of the past state to run them again."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from winded_rules import limits
from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.events import Event, RulingKey
from winded_rules.history.entry import Applied, Entry, run
from winded_rules.history.overruling import has_lapsed, verdicts_among
from winded_rules.notices import Remark
from winded_rules.referee import Stepped, Verdict, Verdicts
from winded_rules.state import Savepoint, State

# A span ends after this many events or this much work. Less makes a step back quicker, and all else dearer.
SPAN = 16
SPAN_WORK = 2_000


class _Span(Struct, gc=False):
    """A run of entries from `first` on, and the state before them."""

    first: int
    savepoint: Savepoint
    work: int = 0


class _Draft(Struct):
    """What a rerun came to. Nothing of it counts until it is adopted."""

    state: State
    spans: list[_Span] = []
    verdicts: dict[int, dict[RulingKey, Verdict]] = {}
    # Of each entry in order; and the reasons of the last alone, as nobody reads the others'.
    works: list[int] = []
    remarks: list[Remark] = []
    # The overrulings that find no ruling.
    lapsed: set[int] = set()


class Window:
    def __init__(self, state: State, seq: int) -> None:
        self.state = state
        self.seq = seq
        # No entry before this is within reach, and it never moves back; and the work of it and all since.
        self._floor = seq + 1
        self._work = 0
        # From the first span's first on, so a few more than are within reach.
        self.entries: list[Entry[Event]] = []
        self._spans: list[_Span] = []
        self._by_id: dict[str, Entry[Event]] = {}

    @property
    def oldest(self) -> int:
        """The oldest entry within reach."""
        return max(self._floor, self.seq - limits.REACH + 1)

    def reaches(self, seq: int) -> bool:
        return seq >= self.oldest

    def find(self, event_id: str) -> Entry[Event] | None:
        entry = self._by_id.get(event_id)
        return entry if entry and entry.seq >= self.oldest else None

    def at(self, seq: int) -> Entry[Event]:
        return self.entries[seq - self.entries[0].seq]

    def since(self, seq: int) -> list[Entry[Event]]:
        return self.entries[seq - self.entries[0].seq :] if self.entries else []

    def newest_first(self) -> Iterator[Entry[Event]]:
        return map(self.at, range(self.seq, self.oldest - 1, -1))

    def before(self, seq: int) -> tuple[State, list[Entry[Event]]]:
        """A fork of the state as it was at or shortly before that entry, and the entries from there on."""
        spans = self._spans[self._span_of(seq) :]
        if not spans:
            return self.state.fork(), []
        return self.state.rewound([span.savepoint for span in spans]), self.since(spans[0].first)

    def append(self, entry: Entry[Event]) -> Applied:
        """Runs a new entry. An exception changes nothing."""
        try:
            stepped = _run_in_span(self.state, self._spans, entry, None)
        except Exception:
            self._mend()
            raise
        work = entry.work = stepped.work
        self._admit(entry)
        return Applied(entry, stepped.remarks, stepped.edited, work)

    def rerun_and_append(self, seq: int, last_changed: int, entry: Entry[Event]) -> Applied:
        """Runs the entries from `seq` on again, and then a new one. An exception changes nothing."""
        state, entries = self.before(seq)
        entries.append(entry)
        draft = self._rerun(state, entries, self._places_to_rejoin(last_changed))
        if entry.seq in draft.lapsed:
            raise RefusedError("That roll or ruling does not happen in that event (`overrules`), as things stand.")
        edited = self._differing(draft)
        reached = tuple(each for each in entries if each.lapsed != (each.seq in draft.lapsed))
        self._adopt(draft, entries)
        self._admit(entry)
        return Applied(entry, draft.remarks, edited, sum(draft.works), entry.seq - seq, reached)

    def restore(self, entries: list[Entry[Event]], oldest: int) -> None:
        """Runs a checkpoint's entries on a new window, whose state is as it was before them."""
        draft = self._rerun(self.state.fork(), entries, ())
        self.entries, self.seq, self._floor = entries, self.seq + len(entries), oldest
        self._by_id = {entry.event.id: entry for entry in entries if entry.event.id}
        self._work = sum(entry.work for entry in self.since(oldest))
        self._adopt(draft, entries)

    def _span_of(self, seq: int) -> int:
        return max(0, bisect_right(self._spans, seq, key=attrgetter("first")) - 1)

    def _differing(self, draft: _Draft) -> dict[str, Actor]:
        """The actors that the draft has otherwise than the state, or that only one of the two has."""
        was, now = self.state.actors, draft.state.actors
        spans = (*self._spans[self._span_of(draft.spans[0].first) :], *draft.spans)
        touched = dict.fromkeys(key for span in spans for key in span.savepoint.originals)
        same_rules = self.state.rules.house == draft.state.rules.house
        return {
            key: actor
            for key in touched
            if (actor := now.get(key) or was.get(key)) and not (same_rules and was.get(key) == now.get(key))
        }

    def _places_to_rejoin(self, last_changed: int) -> list[int]:
        """The starts of ever fewer spans, as looking at one costs about as much as running it."""
        later = self._spans[self._span_of(last_changed) + 1 : -1]
        return [later[(1 << power) - 1].first for power in range(1, len(later).bit_length())]

    def _rejoin(self, draft: _Draft, seq: int, new: Entry[Event]) -> bool:
        """If the change has left no trace by that entry, all from there to the new one stands as it is."""
        if not draft.state.is_like(self.before(seq)[0]):
            return False
        draft.state = self.state.fork()
        draft.spans += [*self._spans[self._span_of(seq) :], _Span(new.seq, draft.state.savepoint())]
        return True

    def _rerun(self, state: State, entries: Sequence[Entry[Event]], places_to_rejoin: Container[int]) -> _Draft:
        draft = _Draft(state, verdicts=verdicts_among(entries))
        heeded: dict[int, tuple[RulingKey, ...]] = {}
        # A change to the past can make what follows dearer than it was.
        allowance = state.limits.window_work + 3 * SPAN_WORK
        rejoined = False
        for entry in entries:
            rejoined = rejoined or (entry.seq in places_to_rejoin and self._rejoin(draft, entry.seq, entries[-1]))
            if rejoined and entry is not entries[-1]:
                work = entry.work
            else:
                stepped = _run_in_span(draft.state, draft.spans, entry, draft.verdicts.get(entry.seq))
                work, draft.remarks, heeded[entry.seq] = stepped.work, stepped.remarks, stepped.heeded
            draft.works.append(work)
            allowance -= work
            if allowance < 0:
                raise RefusedError("Too much has happened since to work it all out again. Set the fatigue by hand.")
        draft.lapsed = {entry.seq for entry in entries if entry.target and has_lapsed(entry, heeded)}
        return draft

    def _adopt(self, draft: _Draft, entries: Sequence[Entry[Event]]) -> None:
        for entry, work in zip(entries, draft.works, strict=True):
            if self._floor <= entry.seq <= self.seq:
                self._work += work - entry.work
            entry.work, entry.lapsed, entry.verdicts = work, entry.seq in draft.lapsed, draft.verdicts.get(entry.seq)
        if entries:
            self._spans[self._span_of(entries[0].seq) :] = draft.spans
        self.state.become(draft.state)

    def _mend(self) -> None:
        """Takes away what a failed step did, by running the last span again without it."""
        span = self._spans.pop()
        state, spans = self.state.rewound([span.savepoint]), self._spans
        for entry in self.since(span.first):
            _run_in_span(state, spans, entry, entry.verdicts)
        # With no entry in that span, the one before it is closed, and the next event opens another.
        self.state.become(state)

    def _admit(self, entry: Entry[Event]) -> None:
        self.entries.append(entry)
        seq = self.seq = entry.seq
        if event_id := entry.event.id:
            self._by_id[event_id] = entry
        work = self._work = self._work + entry.work
        if not seq % SPAN or work > self.state.limits.window_work:
            self._let_go()

    def _let_go(self) -> None:
        """Of the entries that are too old, or too much work ago."""
        entries, spans, by_id = self.entries, self._spans, self._by_id
        first, floor, work = entries[0].seq, self.oldest, self._work
        for entry in entries[self._floor - first : floor - first]:
            work -= entry.work
        while work > self.state.limits.window_work and floor < self.seq:
            work -= entries[floor - first].work
            floor += 1
        self._floor, self._work = floor, work
        del spans[: self._span_of(floor)]
        for entry in entries[: spans[0].first - first]:
            if (event_id := entry.event.id) and by_id.get(event_id) is entry:
                del by_id[event_id]
        del entries[: spans[0].first - first]


def _run_in_span(state: State, spans: list[_Span], entry: Entry[Event], verdicts: Verdicts | None) -> Stepped:
    if not spans or entry.seq - (span := spans[-1]).first >= SPAN or span.work >= SPAN_WORK:
        span = _Span(entry.seq, state.savepoint())
        spans.append(span)
    stepped = run(state, entry, verdicts)
    if entry.bulk:
        stepped.work += entry.bulk
    span.work += stepped.work
    return stepped
