"""A timeline with a scoreboard: events in, outcomes out."""

from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile

from winded_rules.condition import Condition
from winded_rules.events import Describe, Event
from winded_rules.history.timeline import Timeline
from winded_rules.notices import Notice
from winded_rules.ruleset import OUT
from winded_rules.scoreboard import Outcome, Scoreboard, Scored

_HELPLESS = OUT | {"incapacitated"}


def is_helpless(condition: Condition) -> bool:
    """Whether the actor cannot keep up a spell, by a rule set's status or by a house rule's condition."""
    return not _HELPLESS.isdisjoint([*condition["statuses"], *condition.get("conditions", ())])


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

    def first_helpless(self, since: Mapping[str, int]) -> dict[str, int]:
        """Finds the first entry after which each actor is helpless, as the past now stands.

        `since` gives the `seq` from which to look for each actor. One that has not been helpless since is left out.
        """
        found: dict[str, int] = {}
        if not since:
            return found
        for seq, _, conditions in self._played_again(min(since.values()), self.timeline.seq):
            for key, first in since.items():
                if seq >= first and key not in found and key in conditions and is_helpless(conditions[key]):
                    found[key] = seq
            if len(found) == len(since):
                break
        return found

    def _played_again(self, first: int, last: int) -> Iterator[tuple[int, Outcome, dict[str, Condition]]]:
        """Each entry's `seq` and outcome, and the conditions as they stand until the next is played."""
        state, entries = self.timeline.before(first)
        scoreboard = Scoreboard(state)
        for entry in takewhile(lambda entry: entry.seq <= last, entries):
            outcome = scoreboard.play(entry).outcome
            if entry.seq >= first:
                yield entry.seq, outcome, scoreboard.conditions
