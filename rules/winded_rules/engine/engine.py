"""A timeline with a outcomes: events in, outcomes out."""

from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile

from winded_rules.config.condition import Condition
from winded_rules.engine.outcomes import EventResult, Outcome, OutcomeBuilder
from winded_rules.events import Event, UpdateActor
from winded_rules.history.entry import Adjustment, Entry
from winded_rules.history.timeline import Timeline
from winded_rules.notices import Notice
from winded_rules.ruleset import OUT

_HELPLESS = OUT | {"incapacitated"}


def is_helpless(condition: Condition) -> bool:
    """Whether the actor cannot keep up a spell, by a rule set's status or by a house rule's condition."""
    return not _HELPLESS.isdisjoint([*condition["statuses"], *condition.get("conditions", ())])


class Engine:
    def __init__(self, timeline: Timeline, label: Callable[[str, str], str] = lambda _, name: name) -> None:
        self.timeline = timeline
        self.state = timeline.state
        self.outcomes = OutcomeBuilder(self.state, label)
        self.outcomes.former_name = self._former_name

    @property
    def conditions(self) -> dict[str, Condition]:
        return self.outcomes.conditions

    def apply(self, event: Event, adjustments: tuple[Adjustment, ...] = ()) -> EventResult | None:
        """Returns None for a repeated id, and raises `RefusedError` for an event that cannot apply."""
        applied = self.timeline.apply(event, adjustments)
        return EventResult(applied, self.outcomes.build(applied)) if applied else None

    def _former_name(self, actor_id: str) -> str:
        """Returns a deleted actor's name, as the undo window last knew it."""
        for event in (entry.event for entry in reversed(self.timeline.entries)):
            if type(event) is UpdateActor and event.actor == actor_id and event.name:
                return event.name
        state, _ = self.timeline.before(0)
        return state.actors[actor_id].name if actor_id in state.actors else actor_id

    def retell(self, first: int, last: int) -> dict[int, list[Notice]]:
        """The reasons that are true now, by `seq`, for those of these entries that are still at hand."""
        # One that came late ran earlier than its `seq` says.
        start = min((entry.place for entry in self.timeline.entries if first <= entry.seq <= last), default=first)
        played = self._played_again(start, last)
        return {entry.seq: outcome.notices for entry, outcome, _ in played if first <= entry.seq <= last}

    def first_helpless(self, since: Mapping[str, int]) -> dict[str, int]:
        """Finds the first entry after which each actor is helpless, as the past now stands.

        `since` gives the `seq` from which to look for each actor. One that has not been helpless since is left out.
        """
        found: dict[str, int] = {}
        if not since:
            return found
        places = {key: self.timeline.at(seq).place for key, seq in since.items()}
        for entry, _, conditions in self._played_again(min(places.values()), self.timeline.seq):
            for key, first in places.items():
                if entry.place >= first and key not in found and key in conditions and is_helpless(conditions[key]):
                    found[key] = entry.place
            if len(found) == len(since):
                break
        return found

    def _played_again(self, first: int, last: int) -> Iterator[tuple[Entry[Event], Outcome, dict[str, Condition]]]:
        """Each entry that runs from about `first` to `last`, with its outcome and the conditions just after it."""
        state, entries = self.timeline.before(first)
        outcomes = OutcomeBuilder(state)
        for entry in takewhile(lambda entry: entry.place <= last, entries):
            yield entry, outcomes.play(entry).outcome, outcomes.conditions
