"""The HTML report: one page with no script, which loads nothing."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from winded_bridge.replay import wording
from winded_bridge.replay.tally import Tally
from winded_bridge.report import axis, chart
from winded_bridge.report.chart_data import ChartData, Column, Reading, Series, Step
from winded_rules import Meter

# An actor's longer series is cut into parts, so that a round stays wide enough to see.
COLUMNS_PER_PART = 100
# With more steps than this the page has plain lists and no dots, which browsers open many times faster.
MANY_STEPS = 20_000
# The summary folds away the rest, so that the charts are not far down the page.
FIRST_ROWS = 8


class Row(NamedTuple):
    """`when` is empty after the first step of its round."""

    when: str
    step: Step
    # For each run, the tracks that moved and the values that they had.
    moves: list[list[tuple[int | None, Meter]]]


class Part:
    """Some of an actor's rounds and hours, with a chart for each track."""

    def __init__(self, columns: list[Column], start: tuple[Reading, ...], peaks: list[Meter]) -> None:
        self.axis = axis.Axis(columns)
        self._points = chart.points(self.axis, start)
        self.charts = [drawing for peak in peaks if (drawing := chart.Chart(peak, self._points)).runs]
        self.steps = len(self._points) - 1
        self.end = self._points[-1].readings
        self.title = f"{axis.when(columns[0])} to {axis.when(columns[-1]).lower()}" if columns else ""

    def rows(self) -> Iterator[Row]:
        before = self._points[0].readings
        for column in self.axis.columns:
            for index, step in enumerate(column.steps):
                yield Row("" if index else axis.when(column), step, list(map(_moves, before, step.readings)))
                before = step.readings


class Card:
    """All that the page says of one actor."""

    def __init__(self, number: int, tallies: list[Tally], series: Series | None) -> None:
        self.number = number
        self.name = tallies[0].label
        self.tallies = tallies
        self.series = series or Series(tuple(Reading(tuple(tally.final["tracks"])) for tally in tallies), 0)
        highest: dict[str, Meter] = {}
        for meter in (meter for tally in tallies for meter in tally.peaks.values()):
            highest[meter.rule] = max(highest.get(meter.rule, meter), meter, key=lambda each: each.value)
        self.peaks = list(highest.values())
        self.strain = max((meter.value / max(1, meter.max) for meter in self.peaks), default=0)
        self.part_count = ceil(len(self.series.columns) / COLUMNS_PER_PART) or 1

    def parts(self) -> Iterator[Part]:
        """Made one at a time, as the page is written."""
        columns, start = self.series.columns, self.series.start
        size = ceil(len(columns) / self.part_count)
        for index in range(self.part_count):
            part = Part(columns[index * size : (index + 1) * size], start, self.peaks)
            start = part.end
            yield part


def render(data: ChartData) -> Iterator[str]:
    replay = data.replay
    header, what_if, settled = replay.file.header, replay.what_if, replay.original.settled
    everyone = enumerate(replay.tallies().items(), 1)
    cards = [Card(number, tallies, data.series.get(key)) for number, (key, tallies) in everyone]
    # The party is in more fights than its foes, and so comes first.
    cards.sort(key=lambda card: (-card.series.combats, -card.strain))
    environment = Environment(
        loader=PackageLoader("winded_bridge.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html.jinja").generate(
        title=header.world or "A session",
        date=wording.date(header),
        rules=wording.house_rules(replay.original.state.rules.house),
        rules_changed=data.rules_changed,
        what_if=what_if and wording.choices(what_if.rules, what_if.preset, what_if.options),
        combats=settled.tracker.combats,
        rounds=settled.rounds,
        time=wording.duration(max((series.seconds for series in data.series.values()), default=0)),
        events=replay.original.timeline.seq,
        undone=settled.undone,
        remarks=list(replay.remarks()),
        cards=cards,
        plain=sum(len(column.steps) for card in cards for column in card.series.columns) > MANY_STEPS,
        first_rows=FIRST_ROWS,
        box={"left": axis.LEFT, "right": axis.RIGHT, "top": chart.TOP, "bottom": chart.BOTTOM},
    )


def _moves(before: Reading, now: Reading) -> list[tuple[int | None, Meter]]:
    values = {meter.rule: meter.value for meter in before.meters}
    return [(values.get(meter.rule), meter) for meter in now.meters if values.get(meter.rule) != meter.value]
