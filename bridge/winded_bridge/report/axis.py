"""A chart's time axis: an actor's rounds and hours, laid side by side."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil, log2
from typing import NamedTuple

from winded_bridge.report.chart_data import Column
from winded_rules.fields import HOUR
from winded_rules.words import choice_label, duration, say

LEFT, RIGHT = 34, 826
# This is the width that one letter of a label needs.
LETTER = 6.6


class Span(NamedTuple):
    left: float
    right: float
    label: str = ""
    kind: str = ""

    @property
    def middle(self) -> float:
        return round((self.left + self.right) / 2, 1)

    @property
    def width(self) -> float:
        return round(self.right - self.left, 1)


class Axis:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        unit = (RIGHT - LEFT) / (sum(map(_weight, columns)) or 1)
        self.spans: list[Span] = []
        left = float(LEFT)
        for column in columns:
            right = left + unit * _weight(column)
            self.spans.append(Span(round(left, 1), round(right, 1), _tick(column), column.kind))
            left = right
        longest_round = max((len(span.label) for span in self.spans if span.kind == "round"), default=1)
        self._round_stride = ceil((longest_round + 0.6) * LETTER / unit)

    def ticks(self) -> Iterator[Span]:
        """Gives the columns whose labels there is room for."""
        for column, span in zip(self.columns, self.spans, strict=True):
            if column.place.round % self._round_stride == 0 if column.place else _fitting(span, span.label):
                yield span

    def sections(self) -> Iterator[Span]:
        """Gives each combat, and between them each stretch of time that was spent in one way."""
        pairs = zip(self.columns, self.spans, strict=True)
        for _, group in groupby(pairs, lambda pair: pair[0].place.combat if pair[0].place else _doing(pair[0])):
            columns, spans = zip(*group, strict=True)
            whole = Span(spans[0].left, spans[-1].right, kind=f"{columns[0].kind} {columns[0].doing}".strip())
            yield whole._replace(label=_fitting(whole, *_section_labels(columns)))


def when(column: Column) -> str:
    if column.place:
        return say("Combat {number}, round {round}", number=column.place.combat, round=column.place.round)
    return _section_labels([column])[0]


def _weight(column: Column) -> float:
    """Returns the column's width in rounds. Hours are squeezed, or a night's sleep would dwarf a fight."""
    return {"round": 1, "moment": 0.6, "time": 0.6 + 0.6 * log2(1 + column.seconds / HOUR)}[column.kind]


def _tick(column: Column) -> str:
    if column.place:
        return str(column.place.round)
    return duration(column.seconds) if column.seconds else ""


def _section_labels(columns: Sequence[Column]) -> tuple[str, ...]:
    """Returns the labels that the section could have, from the longest to the shortest."""
    if place := columns[0].place:
        return (
            say("Rounds of combat {number}", number=place.combat),
            say("Combat {number}", number=place.combat),
            say("C{number}", number=place.combat),
        )
    timed = [column for column in columns if column.seconds]
    if not timed:
        return (say("Outside combat"),)
    first, last = _in_hours(timed[0].start), _in_hours(timed[-1].start + timed[-1].seconds)
    if doing := _doing(timed[0]):
        return say("{doing}, hours {first:,g}\N{EN DASH}{last:,g}", doing=doing, first=first, last=last), doing
    return (
        say("Hours {first:,g}\N{EN DASH}{last:,g}", first=first, last=last),
        say("{hours:,g} h", hours=_in_hours(sum(column.seconds for column in timed))),
    )


def _doing(column: Column) -> str:
    return say("Day {number}", number=column.day) if column.day else choice_label(column.doing)


def _in_hours(seconds: int) -> float:
    return round(seconds / HOUR, 2)


def _fitting(span: Span, *labels: str) -> str:
    return next((label for label in labels if (len(label) + 0.6) * LETTER <= span.width), "")
