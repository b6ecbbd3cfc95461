"""What a report for the players may hold. It is a list of what goes in, so that nothing new can leak.

Titles and reasons all stay out: they name foes, secret spells and private rolls, and a GM's own words.
"""

from collections.abc import Container

from msgspec import structs

from winded_bridge.replay.tally import Tally
from winded_bridge.report.chart_data import Reading, Series, Step


def tallies_of(party: Container[str], tallies: dict[str, list[Tally]]) -> dict[str, list[Tally]]:
    """Returns the party's tallies under plain names, as a label's number would reveal a namesake."""
    return {
        key: [structs.replace(tally, label=tally.name) for tally in own] for key, own in tallies.items() if key in party
    }


def series_of(series: Series) -> Series:
    """Keeps only where the tracks stood as each round or time ended, or at their highest in it."""
    columns = []
    for column in series.columns:
        steps = [
            Step("", tuple(Reading(each.meters, (), each.crests) for each in step.readings))
            for step in _key_steps(column.steps)
        ]
        columns.append(structs.replace(column, steps=steps))
    return Series(series.start, series.clock, series.seconds, columns)


def _key_steps(steps: list[Step]) -> list[Step]:
    """Returns the last step, and the first step at which each track is at its highest."""
    highest: dict[str, tuple[int, int]] = {}
    for index, step in enumerate(steps):
        for meter in step.readings[0].meters:
            if meter.value > highest.get(meter.rule, (0, 0))[0]:
                highest[meter.rule] = meter.value, index
    kept = {len(steps) - 1, *(index for _, index in highest.values())}
    return [step for index, step in enumerate(steps) if index in kept]
