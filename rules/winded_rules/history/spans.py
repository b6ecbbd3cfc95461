"""Savepoints among the entries: close together in the recent past, which changes most, and far apart before it."""

from msgspec import Struct

from winded_rules.core.state import Savepoint

# A span ends after this many events or this much work. Less makes a step back quicker, and all else dearer.
SPAN = 8
SPAN_WORK = 2_000
# Those before the last few are joined up to this many events, as savepoints take much memory.
RECENT_SPANS = 2
OLD_SPAN = 128


class Span(Struct, gc=False):
    """A run of entries from `first` on, and the state before them."""

    first: int
    savepoint: Savepoint
    work: int = 0


def join_old(spans: list[Span]) -> None:
    """The span that has just stopped being recent goes into the one before it, if that has room."""
    if (at := len(spans) - RECENT_SPANS - 2) >= 0:
        older, newer, following = spans[at : at + 3]
        if following.first - older.first <= OLD_SPAN and older.work + newer.work <= SPAN_WORK:
            older.savepoint.absorb(newer.savepoint)
            older.work += newer.work
            del spans[at + 1]
