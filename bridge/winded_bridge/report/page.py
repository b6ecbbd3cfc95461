"""The HTML report: one page with no script, which loads nothing."""

from collections.abc import Collection, Iterator
from math import ceil
from typing import Any, NamedTuple

from winded_bridge.odds.chance import Spread
from winded_bridge.odds.odds import ActorOdds, Odds
from winded_bridge.replay import wording
from winded_bridge.replay.tally import Tally
from winded_bridge.report import axis, chart, histogram, party_only
from winded_bridge.report.chart_data import ChartData, Column, Reading, Series, Step
from winded_bridge.report.templating import template, translatable
from winded_rules import Meter
from winded_rules.config.sentences import all_changes, chosen_sets, whole_choice
from winded_rules.words import duration, joined, lowered, say

TEMPLATE = "report.html.jinja"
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
    # For each run, this lists the tracks that moved and the values that they had.
    moves: list[list[tuple[int | None, Meter]]]


class Part:
    """A part is some of an actor's rounds and hours, with a chart for each track."""

    def __init__(self, columns: list[Column], start: tuple[Reading, ...], peaks: list[Meter]) -> None:
        self.axis = axis.Axis(columns)
        self._points = chart.points(self.axis, start)
        self.charts = [drawing for peak in peaks if (drawing := chart.Chart(peak, self._points)).runs]
        self.steps = sum(len(column.steps) for column in columns)
        self.end = self._points[-1].readings
        self.title = (
            say("{first} to {last}", first=axis.when(columns[0]), last=lowered(axis.when(columns[-1])))
            if columns
            else ""
        )

    def rows(self) -> Iterator[Row]:
        before = self._points[0].readings
        for column in self.axis.columns:
            for index, step in enumerate(column.steps):
                yield Row("" if index else axis.when(column), step, list(map(_moves, before, step.readings)))
                before = step.readings


class Card:
    """A card is all that the page says of one actor."""

    def __init__(self, number: int, tallies: list[Tally], series: Series | None, odds: list[ActorOdds]) -> None:
        self.number = number
        self.name = tallies[0].label
        self.tallies = tallies
        self.odds = odds
        self.series = series or Series(tuple(Reading(tuple(tally.final["tracks"])) for tally in tallies), 0)
        highest: dict[str, Meter] = {}
        for meter in (meter for tally in tallies for meter in tally.peaks.values()):
            highest[meter.rule] = max(highest.get(meter.rule, meter), meter, key=lambda each: each.value)
        self.peaks = list(highest.values())
        self.strain = max((meter.share for meter in self.peaks), default=0)
        self.part_count = ceil(len(self.series.columns) / COLUMNS_PER_PART) or 1

    def spreads(self, run: int) -> Iterator[tuple[Meter, Spread, list[histogram.Bin]]]:
        for rule, meter in self.tallies[run].peaks.items():
            if (spread := self.odds[run].peak.get(rule)) and spread.max:
                yield meter, spread, histogram.bins(meter, spread)

    def parts(self) -> Iterator[Part]:
        """Makes the parts one at a time, as the page is written."""
        columns, start = self.series.columns, self.series.start
        size = ceil(len(columns) / self.part_count)
        for index in range(self.part_count):
            part = Part(columns[index * size : (index + 1) * size], start, self.peaks)
            start = part.end
            yield part


def render(data: ChartData, odds: Odds | None = None) -> Iterator[str]:
    """Gives the report in English, piece by piece."""
    page = template(TEMPLATE).stream(_everyone(data, odds))
    # The page's pieces are a few characters each, and writing one costs as much as making it.
    page.enable_buffering(1_000)
    return page


def render_for_tab(data: ChartData, party: Collection[str] | None) -> str:
    """Returns a report that a browser can word. With a `party`, it is the report for players."""
    return translatable(TEMPLATE, **(_everyone(data, None) if party is None else _party_alone(data, party)))


def _everyone(data: ChartData, odds: Odds | None) -> dict[str, Any]:
    replay = data.replay
    what_if, final_run = replay.what_if, replay.original.final_run
    cards = _cards(replay.tallies(), data.series, odds)
    return _values(
        data,
        cards,
        rules=whole_choice(data.rules[0]),
        what_if=what_if and (joined(all_changes(*data.rules)) or say("The same rules")),
        combats=final_run.tracker.combats,
        rounds=final_run.rounds,
        events=replay.original.timeline.seq,
        undone=final_run.undone,
        remarks=list(replay.remarks()),
        runs=odds.runs if odds else 0,
        calls_rolls=odds and odds.calls_rolls,
        party_only=False,
        travelers=data.road.travelers(),
    )


def _party_alone(data: ChartData, party: Collection[str]) -> dict[str, Any]:
    """In the report for players, every figure is the party's own."""
    # A hero who has been deleted since is no longer in today's party.
    party = {*party, *data.heroes}
    series = {key: party_only.series_of(own) for key, own in data.series.items() if key in party}
    places = {column.place for own in series.values() for column in own.columns if column.place}
    return _values(
        data,
        _cards(party_only.tallies_of(party, data.replay.tallies()), series, None),
        rules=chosen_sets(data.rules[0]),
        what_if=None,
        combats=len({place.combat for place in places}),
        rounds=len(places),
        events=None,
        undone=0,
        remarks=[],
        runs=0,
        party_only=True,
        travelers=data.road.travelers(party),
    )


def _cards(tallies: dict[str, list[Tally]], series: dict[str, Series], odds: Odds | None) -> list[Card]:
    cards = [
        Card(number, own, series.get(key), [side[key] for side in odds.sides] if odds else [])
        for number, (key, own) in enumerate(tallies.items(), 1)
    ]
    # The party is in more fights than its foes, and so comes first.
    return sorted(cards, key=lambda card: (-card.series.combats, -card.strain))


def _values(data: ChartData, cards: list[Card], **facts: object) -> dict[str, Any]:
    header = data.replay.file.header
    return dict(
        title=header.world or say("A session"),
        date=wording.date(header),
        rules_changed=data.rules_changed,
        time=duration(max((card.series.seconds for card in cards), default=0)),
        cards=cards,
        road=data.road,
        plain=sum(len(column.steps) for card in cards for column in card.series.columns) > MANY_STEPS,
        first_rows=FIRST_ROWS,
        duration=duration,
        box={"left": axis.LEFT, "right": axis.RIGHT, "top": chart.TOP, "bottom": chart.BOTTOM},
        **facts,
    )


def _moves(before: Reading, now: Reading) -> list[tuple[int | None, Meter]]:
    values = {meter.rule: meter.shown() for meter in before.meters}
    return [(values.get(meter.rule), meter) for meter in now.meters if values.get(meter.rule) != meter.shown()]
