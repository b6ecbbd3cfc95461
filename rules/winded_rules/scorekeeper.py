"""A timeline with a scoreboard: events in, outcomes out."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from winded_rules.condition import Condition
from winded_rules.events import Describe, Event
from winded_rules.history.timeline import Timeline
from winded_rules.notices import Notice
from winded_rules.scoreboard import Outcome, Scoreboard, Scored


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
        return {seq: outcome.notices for seq, outcome, _ in self._played_again(first, last)}

    def statuses_since(self, actor_id: str, seq: int) -> list[str] | None:
        """All that the actor has had after that entry or any later one, as the past now stands. None beyond reach."""
        if not self.timeline.reaches(seq):
            return None
        had: set[str] = set()
        for _, _, conditions in self._played_again(seq, self.timeline.seq):
            if condition := conditions.get(actor_id):
                had.update(condition["statuses"], condition.get("conditions", ()))
        return sorted(had)

    def _played_again(self, first: int, last: int) -> Iterator[tuple[int, Outcome, dict[str, Condition]]]:
        """Each entry's `seq` and outcome, and the conditions as they stand until the next is played."""
        # One that came late ran earlier than its `seq` says.
        places = (entry.place for entry in self.timeline.entries if first <= entry.seq <= last)
        state, entries = self.timeline.before(min(places, default=first))
        scoreboard = Scoreboard(state)
        for entry in takewhile(lambda entry: entry.place <= last, entries):
            outcome = scoreboard.play(entry).outcome
            if entry.seq >= first:
                yield entry.seq, outcome, scoreboard.conditions
