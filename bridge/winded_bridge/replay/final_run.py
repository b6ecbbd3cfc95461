"""Runs the session as it finally stood, so that a mistake that was undone makes no peak and no step in a chart.

An event is run here only once it has left the undo window, when it is certain whether it counts.
"""

from collections.abc import Iterator

from msgspec import structs

from winded_bridge.replay.changes import ChangeTracker, EventChanges, Labels
from winded_bridge.replay.tally import Tally
from winded_rules import Actor, Dice, Entry, Event, OutcomeBuilder, State, actors_named, condition_of
from winded_rules.events import Clock, CombatEnd, GoOn, Overrule, TakeTime, Travel, Turn, Undo
from winded_rules.steps.step import step


class FinalRun:
    def __init__(self, state: State, labels: Labels) -> None:
        self.state = state
        self.tracker = ChangeTracker(OutcomeBuilder(state, labels.of))
        # These are the tallies of the actors who took part, in order of appearance.
        self.tallies: dict[str, Tally] = {}
        self.undone = 0
        self.rounds = 0
        for combat in state.combats.values():
            for actor_id in combat.combatants:
                self._tally(actor_id)

    def add(self, entry: Entry[Event]) -> EventChanges | None:
        """Runs an entry that can no longer change. Returns None if it leaves no trace."""
        event = entry.current
        if type(event) in (Undo, Overrule) or event.amends:
            return None
        if entry.voids and type(event) is not Turn:
            self.undone += 1
            if entry.acts_when_void:
                self._add_void(entry)
            return None
        self._count_rounds(entry)
        effects = self.tracker.follow(event, lambda: self.tracker.outcomes.play(entry))
        assert effects is not None
        for actor_id in effects.edited:
            change = effects.changes.get(actor_id)
            is_new = actor_id not in self.tallies
            takes_part = not is_new or self._takes_part(event, actor_id, bool(change and change.notices))
            if takes_part and (tally := self._tally(actor_id)) and change:
                tally.add(change)
                for meter in (*(change.was["tracks"] if is_new else ()), *change.now["tracks"]):
                    tally.note_peak(meter)
        for (actor_id, _), meter in effects.peaks.items():
            if tally := self._tally(actor_id):
                tally.note_peak(meter)
        return effects

    def _add_void(self, entry: Entry[Event]) -> None:
        """Runs what is left of an event that was undone, such as giving back the level that a sheet's rest took."""
        effects = self.tracker.follow(entry.current, lambda: self.tracker.outcomes.play(entry))
        assert effects is not None
        for actor_id, change in effects.changes.items():
            if tally := self.tallies.get(actor_id):
                tally.add(change)

    def _takes_part(self, event: Event, actor_id: str, has_notices: bool) -> bool:
        if isinstance(event, Travel | GoOn):
            day = self.state.clock.day
            return day is not None and actor_id in (*day.plan.actors, *day.plan.party)
        if isinstance(event, Clock | TakeTime):
            # Other actors only recover while time passes, which is not taking part.
            return actor_id in self.state.clock.party or actor_id in actors_named(event)
        return has_notices or not event.is_bookkeeping

    def tally_of(self, actor_id: str, name: str, label: str) -> Tally:
        """Returns the actor's tally. One who took no part gets a tally of the condition that it was in all along."""
        if tally := self.tallies.get(actor_id):
            return tally
        actor = self.state.actors.get(actor_id) or self.state.newcomer(actor_id)
        return structs.replace(Tally.starting_at(condition_of(self.state.rules, actor)), name=name, label=label)

    def _tally(self, actor_id: str) -> Tally | None:
        """Returns the actor's tally under its present name, beginning one if need be, or None for a deleted actor."""
        actor = self.state.actors.get(actor_id)
        if actor is None:
            return None
        if actor_id not in self.tallies:
            self.tallies[actor_id] = Tally.starting_at(self.tracker.conditions[actor_id])
        tally = self.tallies[actor_id]
        tally.name, tally.label = actor.name, self.tracker.name(actor_id)
        return tally

    def _count_rounds(self, entry: Entry[Event]) -> None:
        """Counts the rounds that the entry is about to end, and who is unconscious as each one ends."""
        event = entry.event
        if not (type(event) is Turn or type(event) is CombatEnd) or entry.voids or entry.motion != "advance":
            return
        combat = self.state.combats.get(event.combat)
        if combat is None:
            return
        upcoming = event.round if type(event) is Turn else combat.round + 1
        rounds = range(max(combat.round, combat.ended + 1), upcoming)
        for state in self._round_ends(entry, rounds) if rounds else ():
            self.rounds += 1
            for actor in _fighters(state, event.combat):
                if "unconscious" in condition_of(state.rules, actor)["statuses"]:
                    self.tallies[actor.id].rounds_unconscious += 1

    def _round_ends(self, entry: Entry[Event], rounds: range) -> Iterator[State]:
        """Gives the state as each round is about to end. Rounds that a turn jumps over are played on a copy."""
        state, event = self.state, entry.event
        yield state
        if len(rounds) > 1 and isinstance(event, Turn):
            actors = {actor.id for actor in _fighters(state, event.combat)}
            copy = state.fork()
            # A what-if's dice take notes, which a dry run must not add to.
            copy.dice = Dice(state.seed)
            stayers = tuple(key for key in event.combatants if key in actors)
            for round_ in rounds[1:]:
                dice = event.dice if round_ == rounds[1] else ()
                step(
                    copy,
                    structs.replace(event, round=round_, actor=None, combatants=stayers, dice=dice),
                    verdicts=entry.verdicts,
                )
                yield copy


def _fighters(state: State, combat_id: str) -> list[Actor]:
    """Returns the combat's actors. An actor that two combats list fights in only one."""
    listed = map(state.actors.get, dict.fromkeys(state.combats[combat_id].combatants))
    return [actor for actor in listed if actor and actor.combat == combat_id]
