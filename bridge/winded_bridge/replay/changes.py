"""Tells each event as people follow it: where in the fight, who, what changed and why."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from winded_rules.condition import Condition, condition
from winded_rules.events import CombatEnd, Event, Turn
from winded_rules.notices import Notice
from winded_rules.scorekeeper import Outcome, Scorekeeper
from winded_rules.timeline import Timeline


class Place(NamedTuple):
    """Combats are numbered as they come up in the session."""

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


class Labels:
    """Tells actors of one name apart: Goblin, Goblin #2."""

    def __init__(self) -> None:
        # Each actor's label for each name that it has had.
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


class ChangeTracker(Scorekeeper):
    def __init__(self, timeline: Timeline, labels: Labels) -> None:
        super().__init__(timeline)
        self._labels = labels
        self._told = dict(self.conditions)
        self._open_combats = {combat: number for number, combat in enumerate(self.state.combats, 1)}
        self.combats = len(self._open_combats)

    def name(self, actor_id: str) -> str:
        actor = self.state.actors.get(actor_id)
        return self._labels.of(actor_id, actor.name) if actor else actor_id

    def place(self, combat_id: str | None) -> Place | None:
        combat = self.state.combats.get(combat_id or "")
        return Place(self._open_combats[combat_id], combat.round) if combat_id and combat else None

    def tell(self, event: Event) -> EventChanges | None:
        """Applies the event. None for a repeated id."""
        # What a turn changes belongs to the turn or round that it ends.
        before = self.place(event.combat) if isinstance(event, Turn | CombatEnd) else None
        ending = self._ending(event) if type(event) is Turn else None
        outcome = self.apply(event)
        if outcome is None:
            return None
        self._count_combats(event)
        if self.timeline.voiding:
            before = ending = None
        return EventChanges(ending or outcome.text, before or self._place_after(event), self._changes(outcome), outcome)

    def _ending(self, turn: Turn) -> str | None:
        combat = self.state.combats.get(turn.combat)
        if combat is None or turn.back or not 0 < combat.round <= turn.round:
            return None
        if turn.round > combat.round + 1:
            return f"Rounds {combat.round} to {turn.round - 1} end"
        if turn.round > combat.round:
            return f"Round {combat.round} ends"
        return f"{self.name(combat.actor)}'s turn ends" if combat.actor not in (None, turn.actor) else None

    def _count_combats(self, event: Event) -> None:
        if type(event) is CombatEnd:
            self._open_combats.pop(event.combat, None)
        elif type(event) is Turn and event.combat in self.state.combats and event.combat not in self._open_combats:
            self.combats += 1
            self._open_combats[event.combat] = self.combats

    def _place_after(self, event: Event) -> Place | None:
        if type(event) is Turn:
            return self.place(event.combat)
        actors = self.state.actors
        return self.place(next((actors[key].combat for key in self.state.edited if key in actors), None))

    def _changes(self, outcome: Outcome) -> dict[str, Change]:
        changes = {key: Change(self._last_told(key), now, []) for key, now in outcome.actors.items()}
        for notice in outcome.notices:
            if notice.actor not in changes:
                same = self._last_told(notice.actor)
                changes[notice.actor] = Change(same, same, [])
            changes[notice.actor].notices.append(notice)
        self._told |= outcome.actors
        for key in outcome.gone:
            self._told.pop(key, None)
        return changes

    def _last_told(self, actor_id: str) -> Condition:
        return self._told.get(actor_id) or condition(self.state.rules, self.state.newcomer(actor_id))
