"""The geometry of one track's chart. It knows a track only as a `Meter`, and so draws any rule set."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from winded_bridge.report.axis import LEFT, RIGHT, Axis
from winded_bridge.report.chart_data import Reading, Step
from winded_rules import Meter, Stage
from winded_rules.words import joined, say

TOP, BOTTOM = 12, 142
LABEL_HEIGHT = 13


class Point(NamedTuple):
    """From `x` on, each run stands at its reading. `since` is where the change began."""

    since: float
    x: float
    readings: tuple[Reading, ...]
    step: Step | None = None
    number: int = 0


class Dot(NamedTuple):
    x: float
    y: float
    run: int
    number: int
    tip: str
    notable: bool


class Threshold(NamedTuple):
    left: float
    right: float
    y: float
    run: int
    label: str
    label_y: float = 0


def points(axis: Axis, start: tuple[Reading, ...]) -> list[Point]:
    """Places the steps, which share their round evenly. Spent time has only its two ends, and any crest between."""
    found = [Point(LEFT, LEFT, start)]
    numbers = count(1)
    for column, span in zip(axis.columns, axis.spans, strict=True):
        for index, step in enumerate(column.steps, 1):
            x = span.right if column.seconds else round(span.left + span.width * index / (len(column.steps) + 1), 1)
            since, number = span.left if column.seconds else x, next(numbers)
            if column.seconds and any(reading.crests for reading in step.readings):
                crest = Step(say("{event}, at its worst", event=step.title), tuple(map(_at_crest, step.readings)))
                found.append(Point(since, span.middle, crest.readings, crest, number))
                since = span.middle
            found.append(Point(since, x, step.readings, step, number))
    return found


def _at_crest(reading: Reading) -> Reading:
    crests = {meter.rule: meter for meter in reading.crests}
    return Reading(tuple(crests.get(meter.rule, meter) for meter in reading.meters))


class Chart:
    def __init__(self, peak: Meter, track_points: Sequence[Point]) -> None:
        """`peak` is the track at its highest in the whole session, so that all its charts share a scale."""
        self.peak = peak
        self._points = track_points
        self._meters = [
            [point.readings[run].meter(peak.rule) for point in track_points]
            for run in range(len(track_points[0].readings))
        ]
        meters = {meter for run in self._meters for meter in run if meter}
        highest_stage = max((stage.value for meter in meters for stage in meter.stages), default=0)
        # Room above the last threshold is drawn only for those who needed it.
        self.top = max(1, highest_stage if highest_stage >= max(1, peak.value) else max(peak.max, peak.value))
        if peak.counts_down:
            self.top = peak.max
        # These are the runs in which the rule set is ever in force.
        self.runs = [run for run, run_meters in enumerate(self._meters) if any(run_meters)]
        self.runs_agree = len({tuple(meter and meter.value for meter in run) for run in self._meters}) == 1

    def lines(self) -> Iterator[tuple[int, str, str]]:
        """Gives the run, its line and the area under it, for each stretch in which the rule set is in force."""
        for run, meters in enumerate(self._meters):
            for in_force, group in groupby(enumerate(meters), lambda pair: pair[1] is not None):
                if in_force:
                    stretch = [(index, meter.value) for index, meter in group if meter]
                    line = self._line(stretch)
                    yield run, line, f"{line}V{BOTTOM}H{self._points[stretch[0][0]].x:g}Z"

    def dots(self) -> Iterator[Dot]:
        for run, meters in enumerate(self._meters):
            for point, was, now in zip(self._points[1:], meters, meters[1:], strict=False):
                if point.step and now and was and now.value != was.value:
                    reasons = [text for _, text in point.readings[run].reasons]
                    change = joined([point.step.title, f"{was.shown()} → {now.shown()}"], ": ")
                    tip = joined([change, *reasons], "\n")
                    yield Dot(point.x, self._y(now.value), run, point.number, tip, now.name != was.name)

    def thresholds(self) -> list[Threshold]:
        """Places the thresholds, and the what-if's only where they differ.

        Labels are moved apart until each can be read.
        """
        found: dict[tuple[Stage, float, float], Threshold] = {}
        for run, meters in enumerate(self._meters):
            for stage, left, right in self._stages(meters):
                number = str(self.peak.shown(stage.value))
                # A name such as "Exhaustion 3" has its number already.
                label = stage.name if stage.name.endswith(f" {number}") else joined([stage.name, number], " ")
                found.setdefault((stage, left, right), Threshold(left, right, self._y(stage.value), run, label))
        placed, free_from = [], dict.fromkeys((each.right for each in found.values()), 0.0)
        for threshold in sorted(found.values(), key=lambda each: each.y):
            label_y = max(threshold.y, free_from[threshold.right])
            free_from[threshold.right] = label_y + LABEL_HEIGHT
            placed.append(threshold._replace(label_y=label_y))
        return placed

    def _stages(self, meters: list[Meter | None]) -> Iterator[tuple[Stage, float, float]]:
        """Gives each threshold with where it begins and ends, since the GM may move one during the session."""
        since: dict[Stage, float] = {}
        for point, meter in zip(self._points, meters, strict=True):
            stages = meter.stages if meter else ()
            for stage in [stage for stage in since if stage not in stages]:
                yield stage, since.pop(stage), point.x
            for stage in stages:
                since.setdefault(stage, point.x)
        yield from ((stage, left, RIGHT) for stage, left in since.items())

    def _line(self, stretch: list[tuple[int, int]]) -> str:
        (first, value), after = stretch[0], stretch[-1][0] + 1
        path = [f"M{self._points[first].x:g} {self._y(value):g}"]
        for index, new_value in stretch:
            if new_value != value:
                point, value = self._points[index], new_value
                path.append(f"H{point.since:g}L{point.x:g} {self._y(value):g}")
        return "".join(path) + f"H{self._points[after].x if after < len(self._points) else RIGHT:g}"

    def _y(self, value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * max(0, self.peak.shown(value)) / self.top, 1)
