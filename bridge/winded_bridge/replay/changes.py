"""Each event as people follow it: where in the fight, who, what changed and why."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec import Struct

from winded_rules import Condition, Event, EventResult, Meter, Notice, Outcome, OutcomeBuilder, condition_of
from winded_rules.events import CombatEnd, Turn
from winded_rules.words import say


class Place(NamedTuple):
    """A place is a round of a combat. Combats are numbered as they come up in the session."""

    combat: int
    round: int


class Change(Struct):
    was: Condition
    now: Condition
    notices: list[Notice]


class EventChanges(Struct):
    title: str
    place: Place | None
    changes: dict[str, Change]
    outcome: Outcome
    # These are all the actors that the event touched, changed or not.
    edited: Collection[str]
    # This gives the highest that each track stood during a march, by actor and rule set.
    peaks: dict[tuple[str, str], Meter]


class Labels:
    """Tells actors of one name apart: Goblin, Goblin #2."""

    def __init__(self) -> None:
        # This holds each actor's label for each name that it has had.
        self._labels: dict[str, dict[str, str]] = {}
        self._namesakes: Counter[str] = Counter()

    def of(self, actor_id: str, name: str) -> str:
        labels = self._labels.setdefault(actor_id, {})
        if name not in labels:
            self._namesakes[name] += 1
            count = self._namesakes[name]
            labels[name] = name if count == 1 else f"{name} #{count}"
        return labels[name]

    def drop(self, actor_id: str) -> None:
        for name in self._labels.pop(actor_id, {}):
            if self._namesakes[name] == 1:
                del self._namesakes[name]


class ChangeTracker:
    """Follows a run's events, and works out where each happened and what it changed."""

    def __init__(self, outcomes: OutcomeBuilder) -> None:
        self.outcomes = outcomes
        self.state = outcomes.state
        self.conditions = outcomes.conditions
        self._latest = dict(self.conditions)
        self._open_combats = {combat: number for number, combat in enumerate(self.state.combats, 1)}
        self.combats = len(self._open_combats)

    def name(self, actor_id: str) -> str:
        return self.outcomes.name(actor_id)

    def place(self, combat_id: str | None) -> Place | None:
        combat = self.state.combats.get(combat_id or "")
        return Place(self._open_combats[combat_id], combat.round) if combat_id and combat else None

    def follow(self, event: Event, play: Callable[[], EventResult | None]) -> EventChanges | None:
        """Calls `play` to apply the event, and returns what changed, or None for a repeated id."""
        # What a turn changes belongs to the turn or round that it ends.
        before = self.place(event.combat) if type(event) is Turn or type(event) is CombatEnd else None
        ending = self._ending(event) if type(event) is Turn else None
        result = play()
        if result is None:
            return None
        outcome, edited = result.outcome, result.applied.edited
        if outcome.reran or type(event) in (Turn, CombatEnd):
            self._number_combats()
        if outcome.reran:
            before = ending = None
        place = before or self._place_after(event, edited)
        return EventChanges(
            ending or outcome.text, place, self._changes(outcome), outcome, edited, result.applied.peaks or {}
        )

    def _ending(self, turn: Turn) -> str | None:
        combat = self.state.combats.get(turn.combat)
        if combat is None or turn.back or not 0 < combat.round <= turn.round:
            return None
        if turn.round > combat.round + 1:
            return say("Rounds {first} to {last} end", first=combat.round, last=turn.round - 1)
        if turn.round > combat.round:
            return say("Round {round} ends", round=combat.round)
        if combat.actor is None or combat.actor == turn.actor:
            return None
        return say("{name}'s turn ends", name=self.name(combat.actor))

    def _number_combats(self) -> None:
        combats = self.state.combats
        if combats.keys() != self._open_combats.keys():
            self._open_combats = {key: number for key, number in self._open_combats.items() if key in combats}
            for key in [key for key in combats if key not in self._open_combats]:
                self.combats += 1
                self._open_combats[key] = self.combats

    def _place_after(self, event: Event, edited: Collection[str]) -> Place | None:
        if type(event) is Turn:
            return self.place(event.combat)
        actors = self.state.actors
        for key in edited:
            if key in actors:
                return self.place(actors[key].combat)
        return None

    def _changes(self, outcome: Outcome) -> dict[str, Change]:
        changes = {key: Change(self.latest_condition(key), now, []) for key, now in outcome.actors.items()}
        for notice in outcome.notices:
            if notice.actor not in changes:
                same = self.latest_condition(notice.actor)
                changes[notice.actor] = Change(same, same, [])
            changes[notice.actor].notices.append(notice)
        self._latest |= outcome.actors
        for key in outcome.gone:
            self._latest.pop(key, None)
        return changes

    def latest_condition(self, actor_id: str) -> Condition:
        return self._latest.get(actor_id) or condition_of(self.state.rules, self.state.newcomer(actor_id))
