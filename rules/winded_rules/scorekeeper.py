"""A timeline with a scoreboard: events in, outcomes out."""

from collections.abc import Callable

from winded_rules.condition import Condition
from winded_rules.events import Describe, Event
from winded_rules.history.timeline import Timeline
from winded_rules.notices import Notice
from winded_rules.scoreboard import Scoreboard, Scored


class Scorekeeper:
    def __init__(self, timeline: Timeline, label: Callable[[str, str], str] = lambda _, name: name) -> None:
        self.timeline = timeline
        self.state = timeline.state
        self.scoreboard = Scoreboard(self.state, label)
        self.scoreboard.former_name = self._former_name

    @property
    def conditions(self) -> dict[str, Condition]:
        return self.scoreboard.conditions

    def apply(self, event: Event) -> Scored | None:
        """Returns None for a repeated id, and raises `RefusedError` for an event that cannot apply."""
        applied = self.timeline.apply(event)
        return Scored(applied, self.scoreboard.score(applied)) if applied else None

    def _former_name(self, actor_id: str) -> str:
        """As the undo window last knew it."""
        for event in (entry.event for entry in reversed(self.timeline.entries)):
            if type(event) is Describe and event.actor == actor_id and event.name:
                return event.name
        state, _ = self.timeline.before(0)
        return state.actors[actor_id].name if actor_id in state.actors else actor_id

    def retell(self, first: int, last: int) -> dict[int, list[Notice]]:
        """The reasons that are true now, by `seq`, for those of these entries that are still at hand."""
        state, entries = self.timeline.before(first)
        scoreboard = Scoreboard(state)
        told = {entry.seq: scoreboard.play(entry).outcome.notices for entry in entries if entry.seq <= last}
        return {seq: notices for seq, notices in told.items() if seq >= first}
