"""Turns the last 24 hours of an account into the blocks that the tab draws."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.core.state import State
from winded_rules.events import doing
from winded_rules.fields import DAY
from winded_rules.records.time import Span
from winded_rules.time.account import OpenAccount
from winded_rules.words import duration, say

BREAKS = {"fight": say("A fight"), "tired": say("Gains fatigue")}


class Block(Struct, frozen=True):
    # This is the activity that the time counted as, or else `fight`, `tired` or `uncounted`.
    kind: str
    seconds: int
    # This is true for a rest that the world clock has not shown.
    off_clock: bool
    text: str


class Day(Struct):
    # The oldest comes first.
    blocks: list[Block]
    # In a group, these actors spent the day differently from the blocks.
    others: list[str]


def last_day(state: State, actor_ids: Sequence[str]) -> Day:
    """Returns what each hour counted as for one actor, or what most of a group did."""
    is_group = len(set(actor_ids)) > 1
    own = {key: _spans(state, key) for key in actor_ids}
    days = {key: _blocks(state, spans, is_group) for key, spans in own.items()}
    if not days:
        return Day([], [])
    ((usual, _),) = Counter(days.values()).most_common(1)
    others = [key for key in days if days[key] != usual or (is_group and any(span.counted_as for span in own[key]))]
    return Day(list(usual), others)


def _spans(state: State, actor_id: str) -> list[Span]:
    actor = state.actors.get(actor_id)
    spans, left = [], DAY
    for span in reversed(OpenAccount(state, actor, state.clock.reading).spans if actor else ()):
        if left and (span.seconds or span.activity in BREAKS):
            spans.append(replace(span, seconds=min(left, span.seconds)))
            left -= spans[-1].seconds
    return spans[::-1]


def _blocks(state: State, spans: list[Span], is_group: bool) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for span in spans:
        if is_group and span.activity == "tired":
            continue
        if is_group:
            span = replace(span, counted_as=None)
        block = Block(span.counted_as or span.activity, span.seconds, span.source == "rest", _words(state, span))
        if blocks and block == replace(blocks[-1], seconds=span.seconds):
            block = replace(block, seconds=blocks.pop().seconds + span.seconds)
        blocks.append(block)
    return tuple(replace(each, text=_with_length(each)) for each in blocks)


def _words(state: State, span: Span) -> str:
    match span.activity:
        case "fight" | "tired":
            return BREAKS[span.activity]
        case "uncounted":
            is_asked = any(jump.start == span.start for jump in state.clock.jumps)
            return say("not counted yet: see the question") if is_asked else say("not counted")
    words = doing(span.activity)
    if span.counted_as == "sleep":
        words = say("sleep (unconscious)")
    elif span.counted_as and span.activity == "sleep":
        words = say("on watch")
    elif span.counted_as:
        words = say("{activity} (could not keep going)", activity=doing(span.counted_as))
    return say("{activity}, not on the clock", activity=words) if span.source == "rest" else words


def _with_length(block: Block) -> str:
    return say("{time} {activity}", time=duration(block.seconds), activity=block.text) if block.seconds else block.text
