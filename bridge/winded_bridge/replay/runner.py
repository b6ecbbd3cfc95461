"""Drives a session through the rules: as recorded and, beside that, as a what-if."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct, structs

from winded_bridge.errors import UserError
from winded_bridge.replay.changes import ChangeTracker, EventChanges, Labels
from winded_bridge.replay.final_run import FinalRun
from winded_bridge.replay.same_road import SameRoad
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.replay.shared_dice import BorrowingDice, NotingDice
from winded_bridge.replay.tally import Tally
from winded_bridge.replay.what_if import WhatIf
from winded_rules import (
    Condition,
    Dice,
    Engine,
    Entry,
    Event,
    RefusedError,
    RuleChoice,
    State,
    Timeline,
    conditions_of,
    unknown,
)
from winded_rules.events import Forget, SetOptions
from winded_rules.history.entry import Adjustment
from winded_rules.history.late import place_among
from winded_rules.house.index import to_try
from winded_rules.records.travel import TravelDay
from winded_rules.words import fold, folded, plural, say

# Monsters come and go without end, and memory must not grow with them. A real session has far fewer.
MAX_DELETED_LISTED = 200


class ReplayedEvent(Struct):
    """Holds an event and what each run made of it, the original first. A run that passed it over has None."""

    event: Event
    changes_by_run: list[EventChanges | None]
    entries: list[Entry[Event] | None]


Watcher = Callable[[ReplayedEvent], None]


class Run:
    """A run plays the session under one choice of rules."""

    def __init__(self, file: SessionFile, choice: RuleChoice, labels: Labels, dice: Dice) -> None:
        def starting_state() -> State:
            state = file.header.starting_state(file.registry, choice)
            state.dice = dice
            return state

        self.timeline = Timeline(starting_state())
        self.state = self.timeline.state
        self._engine = Engine(self.timeline, labels.of)
        self.tracker = ChangeTracker(self._engine.outcomes)
        self.final_run = FinalRun(starting_state(), labels)
        self.rules_used = set(choice.rules)
        self.circumstances_used = folded(choice.circumstances)

    def apply(
        self, event: Event, track: bool, adjustments: tuple[Adjustment, ...] = ()
    ) -> tuple[Entry[Event] | None, EventChanges | None]:
        """Applies the event, and works out its changes if `track` is set. Returns no entry for a repeated id."""
        effects = self.tracker.follow(event, lambda: self._engine.apply(event, adjustments)) if track else None
        applied = effects if track else self.timeline.apply(event, adjustments)
        if applied is None:
            return None, None
        if type(event) is SetOptions:
            self.rules_used.update(event.rules)
        if event.is_bookkeeping:
            self.circumstances_used |= folded(self.state.rules.choice.circumstances)
        return self.timeline.at(self.timeline.seq), effects


class Replay:
    def __init__(self, file: SessionFile, what_if: WhatIf | None = None, actors: Sequence[str] = ()) -> None:
        self.file = file
        self.what_if = what_if
        self._wanted = actors
        self._wanted_names = {name.casefold() for name in actors}
        self._labels = Labels()
        recorded = file.header.choice(file.registry)
        self._dice = NotingDice(file.header.seed)
        with file.blaming_line():
            self.runs = [Run(file, recorded, self._labels, self._dice if what_if else Dice(file.header.seed))]
            if what_if:
                self.runs.append(
                    Run(file, what_if.applied_to(file.registry, recorded), self._labels, BorrowingDice(self._dice))
                )
        self.original = self.runs[0]
        self._road = SameRoad(self.original.timeline, self.runs[-1].timeline)
        self.tallied = False
        # This counts the events that only the what-if's rules refuse.
        self.skipped = 0
        self._first_skipped = ""
        self._deleted = 0
        self._pending: deque[tuple[Event, list[Entry[Event] | None]]] = deque()

    def run(self, as_played: Sequence[Watcher] = (), once_final: Sequence[Watcher] = (), tally: bool = False) -> None:
        """Shows each event to the watchers: to some as it was played, and to others once no undo can change it."""
        self.tallied = tally or bool(once_final or self._wanted)
        with self.file.blaming_line():
            self._run_watched(as_played, once_final)
        self._require_wanted_actors()

    def shows(self, actor_id: str, name: str, label: str = "") -> bool:
        """Returns whether `--actor` lets this actor through."""
        if not self._wanted or actor_id in self._wanted:
            return True
        return name.casefold() in self._wanted_names or label.casefold() in self._wanted_names

    def final_conditions(self, run: Run) -> dict[str, Condition]:
        actors = {key: actor for key, actor in run.state.actors.items() if self.shows(key, *self._names(key))}
        with self.file.blaming_line():
            return conditions_of(run.state.rules, actors)

    def tallies(self) -> dict[str, list[Tally]]:
        """Returns each run's tally of everyone who took part, is in the party and still tired, or was asked for."""
        actor_ids = dict.fromkeys(key for run in self.runs for key in run.final_run.tallies)
        state = self.original.state
        # If the session names no party, the actors who have spent time are taken for it.
        party = set(state.clock.party) or {key for key, actor in state.actors.items() if actor.clock}
        for key, final in self.original.final_run.tracker.conditions.items():
            if self._wanted or (key in party and any(meter.value for meter in final["tracks"])):
                actor_ids[key] = None
        return {
            key: [run.final_run.tally_of(key, *self._names(key)) for run in self.runs]
            for key in actor_ids
            if self.shows(key, *self._names(key))
        }

    def remarks(self) -> Iterator[str]:
        """Gives the warnings that the reader needs in order to trust the result."""
        if remark := self.file.version_remark():
            yield remark
        if missing := {name for name in self.original.rules_used if not self.file.registry.kind(name)}:
            yield say(
                "The rule set {rule} is no longer installed, so its tracks stand still.", rule=f"`{min(missing)}`"
            )
        if left_out := len(self.file.known_events.left_out):
            yield plural(
                left_out,
                "Left out, as of a rule set that is no longer installed: {count} event.",
                "Left out, as of a rule set that is no longer installed: {count} events.",
            )
        if (unlisted := self._deleted - MAX_DELETED_LISTED) > 0:
            yield say(
                "Only the first {most} deleted actors are listed; {more:,} more are not.",
                most=MAX_DELETED_LISTED,
                more=unlisted,
            )
        if self.skipped:
            yield plural(
                self.skipped,
                "The what-if's rules refuse {count} event, left out. First: {first}",
                "The what-if's rules refuse {count} events, left out. First: {first}",
                first=self._first_skipped,
            )
        if self.what_if:
            yield from self._what_if_remarks(self.what_if, self.runs[-1])

    def _what_if_remarks(self, what_if: WhatIf, run: Run) -> Iterator[str]:
        for name in to_try(what_if.whole.rows if what_if.whole else ()):
            if name in what_if.untried:
                yield say(
                    "{name} was never switched on in this session. In the what-if it counts as on throughout.",
                    name=name,
                )
            elif fold(name) not in run.circumstances_used:
                yield say("{name} is never switched on in this session, so its rules change nothing.", name=name)
        for rule in what_if.options:
            if rule not in run.rules_used:
                yield f"The rule set `{rule}` is never in force, so its options change nothing. Add it with --rules."

    def _run_watched(self, as_played: Sequence[Watcher], once_final: Sequence[Watcher]) -> None:
        track = bool(as_played)
        for event in self.file.events(self.original.timeline):
            self._dice.unused = iter(event.dice)
            day = self.original.state.clock.day
            played, effects = self.original.apply(event, track)
            replayed = ReplayedEvent(event, [effects], [played])
            if self.what_if:
                entry, effects = self._apply_what_if(self.what_if, event, track, day) if played else (None, None)
                replayed.changes_by_run.append(effects)
                replayed.entries.append(entry)
            for watcher in as_played:
                watcher(replayed)
            if self.tallied and played:
                place = place_among((earlier for earlier, _ in self._pending), event, len(self._pending))
                self._pending.insert(place, (event, replayed.entries))
                while self._pending and not self._can_change(self._pending[0][1]):
                    self._finalize(once_final)
            elif not self.tallied and type(event) is Forget:
                self._labels.drop(event.actor)
        while self._pending:
            self._finalize(once_final)

    def _apply_what_if(
        self, what_if: WhatIf, event: Event, track: bool, day_before: TravelDay | None
    ) -> tuple[Entry[Event] | None, EventChanges | None]:
        run = self.runs[-1]
        if event.dice:
            event = structs.replace(event, dice=tuple(self._dice.unused))
        event, adjustments = self._road.following(event, day_before)
        try:
            return run.apply(what_if.event(self.file.registry, event), track, adjustments)
        except RefusedError as refusal:
            self._road.leave_out()
            self.skipped += 1
            self._first_skipped = self._first_skipped or say(
                "line {line}: {reason}", line=self.file.line, reason=refusal.reason
            )
            # Events without an id roll by their number, which must stay the same in both runs.
            run.timeline.unnamed = self.original.timeline.unnamed
            return None, None

    def _can_change(self, entries: list[Entry[Event] | None]) -> bool:
        pairs = zip(self.runs, entries, strict=True)
        return any(entry and run.timeline.reaches(entry.seq) for run, entry in pairs)

    def _finalize(self, watchers: Sequence[Watcher]) -> None:
        event, entries = self._pending.popleft()
        pairs = zip(self.runs, entries, strict=True)
        event = entries[0].current if entries[0] else event
        replayed = ReplayedEvent(event, [run.final_run.add(entry) if entry else None for run, entry in pairs], entries)
        if type(event) is Forget:
            self._keep_or_drop(event.actor)
        for watcher in watchers:
            watcher(replayed)

    def _keep_or_drop(self, deleted_id: str) -> None:
        took_part = any(deleted_id in run.final_run.tallies for run in self.runs)
        if took_part and self.shows(deleted_id, *self._names(deleted_id)):
            self._deleted += 1
            if self._deleted <= MAX_DELETED_LISTED:
                return
        self._labels.drop(deleted_id)
        for run in self.runs:
            run.final_run.tallies.pop(deleted_id, None)

    def _names(self, actor_id: str) -> tuple[str, str]:
        """Returns the actor's latest name, and that name made unique."""
        for run in self.runs:
            if tally := run.final_run.tallies.get(actor_id):
                return tally.name, tally.label
        name = self.original.state.actors[actor_id].name
        return name, self._labels.of(actor_id, name)

    def _require_wanted_actors(self) -> None:
        if not self._wanted:
            return
        known = {key: self._names(key) for key in (*self.original.final_run.tallies, *self.original.state.actors)}
        spellings = {name.casefold() for names in known.values() for name in names}
        for wanted in self._wanted:
            if wanted not in known and wanted.casefold() not in spellings:
                raise UserError(str(unknown("actor", wanted, dict.fromkeys(name for name, _ in known.values()))))
