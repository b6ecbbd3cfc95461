"""The undo window: recent entries, and enough of the past state to run them again."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from winded_rules import limits
from winded_rules.actor import Actor
from winded_rules.core.context import Verdict
from winded_rules.core.state import State
from winded_rules.errors import RefusedError
from winded_rules.events import Event, RulingKey
from winded_rules.history.entry import Applied, Entry, run
from winded_rules.history.late import amendments_among, in_run_order, late_among
from winded_rules.history.overruling import has_lapsed, verdicts_among
from winded_rules.history.spans import OLD_SPAN, RECENT_SPANS, SPAN, SPAN_WORK, Span, join_old
from winded_rules.notices import Remark

_FIRST = attrgetter("first")
_WORK = attrgetter("work")


class _Draft(Struct):
    """What a rerun came to. Nothing of it counts until it is adopted."""

    state: State
    spans: list[Span] = []
    verdicts: dict[int, dict[RulingKey, Verdict]] = {}
    amendments: dict[int, Event] = {}
    # Of each entry in order; and the reasons of the new one alone, as nobody reads the others'.
    works: list[int] = []
    remarks: list[Remark] = []
    # The overrulings that find no ruling.
    lapsed: set[int] = set()


class Window:
    def __init__(self, state: State, seq: int) -> None:
        self.state = state
        self.seq = seq
        # No entry before this is within reach, and it never moves back; the work of it and all since; and their ids.
        self._floor = seq + 1
        self._work = 0
        self.by_id: dict[str | None, Entry[Event]] = {}
        # From the first span's first on, so a few more than are within reach.
        self.entries: list[Entry[Event]] = []
        self._spans = [Span(seq + 1, state.savepoint())]

    @property
    def oldest(self) -> int:
        """The oldest entry within reach."""
        return max(self._floor, self.seq - limits.REACH + 1)

    def reaches(self, seq: int) -> bool:
        return seq >= self.oldest

    def find(self, event_id: str | None) -> Entry[Event] | None:
        entry = self.by_id.get(event_id)
        if entry and entry.seq < self.oldest:
            # Now, or letting go of it later would lose a new entry of the same id.
            self._let_go()
            return None
        return entry

    def at(self, seq: int) -> Entry[Event]:
        return self.entries[seq - self.entries[0].seq]

    def since(self, seq: int) -> list[Entry[Event]]:
        return self.entries[seq - self.entries[0].seq :] if self.entries else []

    def newest_first(self) -> Iterator[Entry[Event]]:
        return map(self.at, range(self.seq, self.oldest - 1, -1))

    def before(self, seq: int) -> tuple[State, list[Entry[Event]]]:
        """A fork of the state as it was at or shortly before that entry, and the entries from there on."""
        spans = self._spans[self._span_of(seq) :]
        return self.state.rewound([span.savepoint for span in spans]), self.since(spans[0].first)

    def append(self, entry: Entry[Event]) -> Applied:
        """Runs a new entry. An exception changes nothing."""
        span = self._spans[-1]
        if entry.seq - span.first >= SPAN or span.work >= SPAN_WORK:
            span = Span(entry.seq, self.state.savepoint())
            self._spans.append(span)
            join_old(self._spans)
        try:
            stepped = run(self.state, entry, None)
        except Exception:
            self._mend()
            raise
        work = entry.work = stepped.work + entry.bulk
        span.work += work
        self._admit(entry)
        return Applied(entry, stepped.remarks, stepped.edited, work, asked=stepped.asked)

    def rerun_and_append(self, seq: int, last_changed: int, entry: Entry[Event]) -> Applied:
        """Runs the entries from `seq` on again, and then a new one. An exception changes nothing."""
        state, entries = self.before(seq)
        entries.append(entry)
        firsts = set(map(_FIRST, self._spans[self._span_of(seq) :]))
        # Corrections in a row must not make the last span ever longer.
        if entry.seq - self._spans[-1].first >= SPAN:
            firsts.add(entry.seq)
        draft = self._rerun(state, entries, firsts, self._places_to_rejoin(last_changed))
        if entry.seq in draft.lapsed:
            raise RefusedError("That roll or ruling does not happen in that event (`overrules`), as things stand.")
        edited = self._differing(draft)
        reached = tuple(each for each in entries if each.lapsed != (each.seq in draft.lapsed))
        self._adopt(draft, entries)
        self._admit(entry)
        return Applied(entry, draft.remarks, edited, sum(draft.works), entry.seq - seq, reached)

    def restore(self, entries: list[Entry[Event]], oldest: int) -> None:
        """Runs a checkpoint's entries on a new window, whose state is as it was before them."""
        if not entries:
            return
        last = entries[-1].seq
        draft = self._rerun(self.state.fork(), entries, range(last, self.seq, -OLD_SPAN), ())
        self.entries, self.seq, self._floor = entries, last, oldest
        self.by_id |= {entry.event.id: entry for entry in self.since(oldest) if entry.event.id}
        self._work = sum(map(_WORK, self.since(oldest)))
        self._adopt(draft, entries)

    def _span_of(self, seq: int) -> int:
        """The index of the span with that entry, or with the oldest within reach."""
        return max(0, bisect_right(self._spans, max(seq, self.oldest), key=_FIRST) - 1)

    def _differing(self, draft: _Draft) -> dict[str, Actor]:
        """The actors that the draft has otherwise than the state, or that only one of the two has."""
        was, now = self.state.actors, draft.state.actors
        spans = (*self._spans[self._span_of(draft.spans[0].first) :], *draft.spans)
        # In an order that does not depend on where the spans happen to begin.
        touched = sorted({key for span in spans for key in span.savepoint.originals})
        same_rules = self.state.rules.choice == draft.state.rules.choice
        return {
            key: actor
            for key in touched
            if (actor := now.get(key) or was.get(key)) and not (same_rules and was.get(key) == now.get(key))
        }

    def _places_to_rejoin(self, last_changed: int) -> list[int]:
        """The starts of ever fewer spans, as looking at one costs about as much as running it."""
        later = self._spans[self._span_of(last_changed) + 1 : -RECENT_SPANS - 1]
        return [later[(1 << power) - 1].first for power in range(len(later).bit_length())]

    def _rejoin(self, draft: _Draft, seq: int) -> bool:
        """If the change has left no trace by that entry, all from there to the new one stands as it is."""
        if not draft.state.is_like(self.before(seq)[0]):
            return False
        draft.state = self.state.fork()
        draft.spans += self._spans[self._span_of(seq) :]
        return True

    def _rerun(
        self, state: State, entries: Sequence[Entry[Event]], firsts: Container[int], places_to_rejoin: Container[int]
    ) -> _Draft:
        """A span begins at each of `firsts`, and wherever the last is full."""
        draft = _Draft(state, verdicts=verdicts_among(entries), amendments=amendments_among(entries))
        late, last = late_among(entries), entries[-1]
        explained = last.target if last.event.amends else last.seq
        heeded: dict[int, tuple[RulingKey, ...]] = {}
        # A change to the past can make what follows dearer than it was.
        allowance = state.limits.window_work + 3 * SPAN_WORK
        spans, rejoined = draft.spans, False
        for entry in entries:
            rejoined = rejoined or (entry.seq in places_to_rejoin and self._rejoin(draft, entry.seq))
            if rejoined and entry is not last:
                work = entry.work
            else:
                if rejoined or not spans or entry.seq in firsts or spans[-1].work >= SPAN_WORK:
                    spans.append(Span(entry.seq, draft.state.savepoint()))
                work = entry.bulk
                for each in () if entry.event.before else (*late.get(entry.seq, ()), entry):
                    event = draft.amendments.get(each.seq, each.event)
                    stepped = run(draft.state, each, draft.verdicts.get(each.seq), event)
                    work, heeded[each.seq] = work + stepped.work, stepped.heeded
                    if each.seq == explained:
                        draft.remarks = stepped.remarks
                spans[-1].work += work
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
            entry.amended = draft.amendments.get(entry.seq)
        self._spans[self._span_of(entries[0].seq) :] = draft.spans
        self.state.become(draft.state)

    def _mend(self) -> None:
        """Takes away what a failed step did, by running the last span again without it."""
        span = self._spans[-1]
        state = self.state.rewound([span.savepoint])
        span.savepoint = state.savepoint()
        for entry in in_run_order(self.since(span.first)):
            run(state, entry, entry.verdicts)
        self.state.become(state)

    def _admit(self, entry: Entry[Event]) -> None:
        self.entries.append(entry)
        seq = self.seq = entry.seq
        if event_id := entry.event.id:
            self.by_id[event_id] = entry
        work = self._work = self._work + entry.work
        if work > self.state.limits.window_work or not seq % OLD_SPAN:
            self._let_go()

    def _let_go(self) -> None:
        """Of the entries that are too old, or too much work ago."""
        entries, spans, by_id = self.entries, self._spans, self.by_id
        first, floor = entries[0].seq, self.oldest
        work = self._work - sum(map(_WORK, entries[self._floor - first : floor - first]))
        while work > self.state.limits.window_work and floor < self.seq:
            work -= entries[floor - first].work
            floor += 1
        for entry in entries[self._floor - first : floor - first]:
            by_id.pop(entry.event.id, None)
        self._floor, self._work = floor, work
        del spans[: self._span_of(floor)]
        del entries[: spans[0].first - first]
