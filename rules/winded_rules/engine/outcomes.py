"""Each actor's condition as last told, and each event's outcome: the conditions that changed, and why."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.config.condition import Condition, condition_of, conditions_of
from winded_rules.config.edits import changes_beside_preset
from winded_rules.config.sentences import chosen_sets
from winded_rules.core.context import WAITED
from winded_rules.core.state import State
from winded_rules.engine.questions import open_questions
from winded_rules.events import (
    Attack,
    Cast,
    Clock,
    Event,
    Explain,
    Forget,
    Overrule,
    Set,
    SetOptions,
    Strain,
    Turn,
    Undo,
    UpdateActor,
)
from winded_rules.fields import DAY
from winded_rules.history.entry import Applied, Entry, run
from winded_rules.history.taking_back_time import clock_after_undo
from winded_rules.notices import Notice, Remark, Sentence
from winded_rules.records.questions import OpenQuestion
from winded_rules.records.time import WorldClock
from winded_rules.records.travel import TravelDay
from winded_rules.ruleset import OUT
from winded_rules.steps.step import CONTINUING
from winded_rules.time import double_click
from winded_rules.words import joined, lowered, say, status_name

ACTED_WHILE_OUT = Sentence("acted_while_out", "Acted while unconscious; charged all the same", "warning")
NEW_CONDITION = Sentence("new_condition", "Now {name} (was {was})", "change")
NEW_CONDITION_AMONG_SEVERAL = Sentence("new_condition", "{label}: now {name} (was {was})", "change")
STILL_DOWN = Sentence("still_down", "{label}: eased from {was} to {name}, but still down")
NOW_EXEMPT = Sentence("now_exempt", "Now exempt from fatigue")
NO_LONGER_EXEMPT = Sentence("no_longer_exempt", "No longer exempt from fatigue")
RECALCULATED = Sentence("recalculated", "{label}: {was} → {value}, {cause}")
DAMAGE_RECALCULATED = Sentence("damage_recalculated", "Damage from fatigue: {was} → {value}, {cause}", "change")
GIVEN = Sentence("condition_given", "House rule: gains {condition}", "change")
TAKEN_BACK = Sentence("condition_taken_back", "House rule: loses {condition}", "change")
LEVELS_GIVEN = Sentence("levels_given", "House rule: gains {levels} levels of {condition}", "change")
LEVELS_TAKEN_BACK = Sentence("levels_taken_back", "House rule: loses {levels} levels of {condition}", "change")
OTHERWISE_CHANGED = Sentence("otherwise_changed", "Changed {cause}")

# These events change actors by running the rules again, and so have no reasons of their own.
_CAUSES: dict[type[Event], str] = {
    Undo: say("after the undo"),
    Overrule: say("after the overruling"),
    Explain: say("now that the jump is explained"),
    Clock: say("with the clock turned back"),
    Turn: say("with the turn order"),
    UpdateActor: say("by the new profile"),
    SetOptions: say("by the new rules"),
}
_LATE = say("now that it counts where it happened")
_AMENDED = say("after the correction")
_RULINGS = {
    "house": say("a house rule"),
    "continuing": say("whether it is a new cast"),
    double_click.PURPOSE: say("the long rest"),
    WAITED: say("the roll"),
}


class Outcome(Struct, omit_defaults=True):
    """Journals and session files hold it, so its shape is a promise."""

    text: str
    # The actors whose condition changed.
    actors: dict[str, Condition]
    notices: list[Notice]
    # Actors that the state no longer knows.
    gone: list[str] = []
    # Whether each event that this one took back or restored is void now.
    voided: dict[str, bool] = {}
    # How many of the events before this one were worked out again, and may now have other reasons.
    reran: int = 0
    # All that now wait for someone's word, if that has changed.
    questions: list[OpenQuestion] | None = None
    # What a deleted actor was called, as earlier reasons have only its id.
    names: dict[str, str] = {}
    # The world clock is to go from the first of these times to the second, if it still stands at the first.
    set_clock: tuple[float, float] | None = None
    # The id of the day of travel that it began, took further or changed.
    travel: str | None = None
    # The journal keeps the keys and values of `text` and of each notice's text here.
    words: Any = None


class EventResult(Struct, gc=False):
    applied: Applied
    outcome: Outcome


class OutcomeBuilder:
    def __init__(self, state: State, label: Callable[[str, str], str] = lambda _, name: name) -> None:
        """`label` makes what titles call an actor of its id and its name."""
        self.state = state
        self.conditions = conditions_of(state.rules, state.actors)
        self._clock, self.questions = state.clock, open_questions(state)
        # This is where the world clock stands, or is about to. After a change to the past it is not yet the reading.
        self._shown = state.clock.reading
        self._label = label
        self._rules = state.rules
        # Finds the name of an actor that the state no longer has.
        self.former_name: Callable[[str], str] = str

    def name(self, actor_id: str) -> str:
        actor = self.state.actors.get(actor_id)
        return self._label(actor_id, actor.name) if actor else self.former_name(actor_id)

    def play(self, entry: Entry[Event]) -> EventResult:
        """Runs an entry of some timeline on this state, just as it finally stood there."""
        stepped = run(self.state, entry, entry.verdicts)
        applied = Applied(entry, stepped.remarks, stepped.edited, stepped.work, peaks=stepped.peaks)
        return EventResult(applied, self.build(applied))

    def build(self, applied: Applied) -> Outcome:
        """Takes in what an event has just done to the state."""
        event, remarks = applied.entry.current, applied.remarks
        outcome = Outcome(self._title(applied), {}, [], reran=applied.reran)
        self._rules = self.state.rules
        cause = _cause(applied)
        if type(event) is Undo:
            outcome.set_clock = clock_after_undo(applied)
        if (day := self.state.clock.day) is not self._clock.day and day != self._clock.day:
            _follow_day(self._clock, day, self._shown, outcome)
        self._note_world_time(event, outcome)
        if (type(event) is Attack or type(event) is Cast) and not cause and self._acted_while_out(event.actor, applied):
            remarks.insert(0, Remark(event.actor, ACTED_WHILE_OUT, {}))
        for actor_id in applied.edited:
            was, now = self.conditions.get(actor_id), self._refresh(actor_id, event, outcome)
            if now and now != was:
                outcome.actors[actor_id] = now
                # A sheet that sets off a house rule has given its reason.
                told = type(event) is UpdateActor and any(r.sentence.key.startswith("house.") for r in applied.remarks)
                is_down = (actor := self.state.actors.get(actor_id)) is not None and actor.down
                remarks += _changes(actor_id, was or self._untouched(actor_id), now, None if told else cause, is_down)
        outcome.notices = [remark.worded(event.amends or event.id) for remark in remarks]
        if self._may_change_questions(applied):
            questions = open_questions(self.state)
            if questions != self.questions:
                self.questions = outcome.questions = questions
        self._clock = self.state.clock
        if type(event) is Forget:
            outcome.names = {key: actor.name for key, actor in applied.edited.items() if key == event.actor}
        if applied.reached:
            outcome.voided = {entry.event.id: entry.void for entry in applied.reached if entry.event.id}
        return outcome

    def _note_world_time(self, event: Event, outcome: Outcome) -> None:
        if type(event) is Clock:
            self._shown = round(event.now)
        elif outcome.set_clock:
            self._shown = round(outcome.set_clock[1])
        elif not outcome.reran and self.state.clock.reading != self._clock.reading:
            self._shown = self.state.clock.reading

    def _acted_while_out(self, actor_id: str, applied: Applied) -> bool:
        was = self.conditions.get(actor_id)
        if not was or OUT.isdisjoint(was["statuses"]) or applied.entry.voids:
            return False
        return all(remark.sentence is not CONTINUING for remark in applied.remarks)

    def _may_change_questions(self, applied: Applied) -> bool:
        edited = applied.edited
        for actor in edited.values():
            if actor.waiting_roll or actor.death or actor.calls:
                return True
        if self.questions and any(question.actor in edited for question in self.questions):
            return True
        clock = self.state.clock
        if clock.day is not self._clock.day or (edited and clock.day and clock.day.halt):
            return True
        # A rerun lists some actors as they were before it.
        return applied.reran > 0 or clock.jumps != self._clock.jumps

    def _untouched(self, actor_id: str) -> Condition:
        return condition_of(self.state.rules, self.state.newcomer(actor_id))

    def _refresh(self, actor_id: str, event: Event, outcome: Outcome) -> Condition | None:
        """The condition that the actor should show now, if it should show any."""
        state = self.state
        if actor := state.actors.get(actor_id):
            now = self.conditions[actor_id] = condition_of(state.rules, actor)
            return now
        if self.conditions.pop(actor_id, None) is None:
            return None
        outcome.gone.append(actor_id)
        # An actor whose only event was undone still exists in Foundry, and must lose its penalties.
        return None if type(event) is Forget else self._untouched(actor_id)

    def _title(self, applied: Applied) -> str:
        event, name = applied.entry.current, self.name
        if type(event) is Forget:
            deleted = applied.edited.get(event.actor)
            return event.title(
                lambda actor_id: self._label(actor_id, deleted.name) if deleted else say("A rested actor")
            )
        if type(event) is SetOptions:
            heading = joined([event.title(name), chosen_sets(self.state.rules)], ": ")
            return joined([heading, *changes_beside_preset(self._rules, self.state.rules)])
        if type(event) is Turn and applied.entry.origin == (event.round, event.actor) and not applied.reran:
            return say("Round {round}: the list of combatants is updated", round=event.round)
        if applied.subject is None:
            return _with_heading(event, self.title_of(event))
        subject = self.title_of(applied.subject.current)
        if applied.subject.event.amends:
            subject = say("Corrected: {title}", title=subject)
        if type(event) is Undo:
            return say("Undo: {title}", title=subject) if applied.subject.voids else say("Redo: {title}", title=subject)
        ruling = self._ruling_name(event.ruling) if type(event) is Overrule else ""
        heading = say("{title} ({ruling})", title=event.title(name), ruling=ruling) if ruling else event.title(name)
        return joined([heading, subject], ": ")

    def _ruling_name(self, purpose: str) -> str:
        """Says which roll or ruling an overruling is about."""
        names = _RULINGS | {key: name for rule in self.state.rules.active for key, name in rule.rulings.items()}
        return next((name for beginning, name in names.items() if purpose.startswith(beginning)), "")

    def title_of(self, event: Event) -> str:
        """A title calls a track by its label, and gives a change in the direction in which the track counts."""
        if isinstance(event, Strain | Set) and (rule := self.state.rules.every.get(event.rule)):
            if isinstance(event, Strain) and rule.counts_down:
                event = replace(event, amount=-event.amount)
            event = replace(event, rule=rule.label)
        return event.title(self.name)


def _follow_day(before: WorldClock, now: TravelDay | None, shown: int | None, outcome: Outcome) -> None:
    """The world clock, which stands at `shown`, goes along with a day of travel, and back with it."""
    was = before.day
    if was and now and was.id == now.id:
        day, start, end = now, was.clock, now.clock
        # The clock may have been moved during the halt.
        if start is not None and before.reading is not None and not outcome.reran:
            start = before.reading
    elif now and (not was or now.number > was.number):
        day, start, end = now, now.began, now.clock
    elif was:
        day, start, end = was, was.clock, was.began
        # Time that has passed at its halt, such as a short rest, is a part of the day.
        if was.halt and start is not None and before.reading is not None and before.reading - start < DAY:
            start = before.reading
    # A redo may find the clock elsewhere than where the undo left it, and the day must not get ahead of the clock.
    if outcome.reran and now is day and shown is not None and end is not None and shown < end:
        start = shown
    outcome.travel = day.id
    if start is not None and end is not None and start != end:
        outcome.set_clock = start, end


def _with_heading(event: Event, title: str) -> str:
    if event.amends:
        return say("Corrected: {title}", title=title)
    if event.before and event.undoable:
        return say("Earlier: {title}", title=title)
    is_fix = event.overrules and type(event) not in (Overrule, Explain)
    return say("Overruled. {title}", title=title) if is_fix else title


def _cause(applied: Applied) -> str | None:
    """Why actors have changed, if the event's own reasons do not say."""
    event = applied.entry.event
    if type(event) is Undo and applied.subject and not applied.subject.voids:
        return say("after the redo")
    if type(event) is Turn and event.before:
        return say("now that the opening counts in round 1")
    if type(event) is UpdateActor and event.profile is None and event.sheet and event.sheet.numbers:
        return say("as the sheet now stands")
    if applied.reran:
        return _CAUSES.get(type(event), _AMENDED if event.amends else _LATE)
    return _CAUSES[type(event)] if type(event) in (UpdateActor, SetOptions) else None


def _told_of(actor_id: str, one: Sentence, several: Sentence, conditions: list[str], but: list[str]) -> list[Remark]:
    return [
        Remark(actor_id, one, {"condition": lowered(status_name(name))})
        if levels == 1
        else Remark(actor_id, several, {"condition": lowered(status_name(name)), "levels": levels})
        for name, levels in (Counter(conditions) - Counter(but)).items()
    ]


def _changes(actor_id: str, was: Condition, now: Condition, cause: str | None, is_down: bool) -> list[Remark]:
    remarks = []
    meters = {meter.rule: meter for meter in was["tracks"]}
    for meter in now["tracks"]:
        before = meters.get(meter.rule, meter)
        if cause and meter.shown() != before.shown():
            values = {"label": meter.label, "was": before.shown(), "value": meter.shown(), "cause": cause}
            remarks.append(Remark(actor_id, RECALCULATED, values))
        if meter.name != before.name:
            values = {"rule": meter.rule, "label": meter.label, "name": meter.name, "was": before.name}
            sentence = NEW_CONDITION if len(now["tracks"]) == 1 else NEW_CONDITION_AMONG_SEVERAL
            remarks.append(Remark(actor_id, STILL_DOWN if is_down and meter.value < before.value else sentence, values))
    if cause and now["damage"] != was["damage"]:
        values = {"was": was["damage"], "value": now["damage"], "cause": cause}
        remarks.append(Remark(actor_id, DAMAGE_RECALCULATED, values))
    if (has := now.get("conditions", [])) != (had := was.get("conditions", [])):
        remarks += _told_of(actor_id, TAKEN_BACK, LEVELS_TAKEN_BACK, had, has)
        remarks += _told_of(actor_id, GIVEN, LEVELS_GIVEN, has, had)
    if now.get("exempt") != was.get("exempt"):
        remarks.append(Remark(actor_id, NO_LONGER_EXEMPT if was.get("exempt") else NOW_EXEMPT, {}))
    if cause and not remarks and any(now[key] != was.get(key) for key in now if key != "tracks"):
        remarks.append(Remark(actor_id, OTHERWISE_CHANGED, {"cause": cause}))
    return remarks
