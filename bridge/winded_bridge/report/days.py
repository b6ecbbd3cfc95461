"""The session's days of travel, for the report's table of the road."""

from collections.abc import Container
from typing import NamedTuple

from winded_rules import State
from winded_rules.travel.summary import Summary, distance, main_group, summary


class Day(NamedTuple):
    summary: Summary
    distance: str
    # This says how far along its worst track each actor ended the day, from 0 to 1.
    shares: dict[str, float]


class Road:
    def __init__(self, state: State) -> None:
        self.days: list[Day] = []
        self._names: dict[str, str] = {}
        self._latest = state.clock.day

    def follow(self, state: State) -> None:
        """Call it after each event."""
        day, was = state.clock.day, self._latest
        if day is None or day is was:
            return
        if self.days and was and was.id == day.id:
            self.days.pop()
        told, self._latest = summary(state, day), day
        actors = [state.actors[line.actor] for line in told.lines]
        self._names |= {actor.id: actor.name for actor in actors}
        meters = {actor.id: [rule.meter(actor) for rule in state.rules.active] for actor in actors}
        shares = {key: max((each.share for each in own), default=0) for key, own in meters.items()}
        self.days.append(Day(told, distance(day, main_group(day.plan)), shares))

    def travelers(self, among: Container[str] | None = None) -> dict[str, str]:
        """Returns their names."""
        return {key: name for key, name in self._names.items() if among is None or key in among}
