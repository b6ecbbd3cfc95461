"""The `Play` that rule sets are given: one event's dice, rulings, reasons and allowance of work."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core import house_costs, house_reasons, scaling
from winded_rules.core.state import State
from winded_rules.d20 import SaveDice
from winded_rules.errors import RefusedError
from winded_rules.events import Clock, Event, Routine, RulingKey
from winded_rules.house.standing import NO_COST_MODIFIERS
from winded_rules.limits import GLANCES_PER_WORK
from winded_rules.notices import Remark, Ruling, Sentence
from winded_rules.records.house import DueCall
from winded_rules.records.time import Span
from winded_rules.records.waiting import DueSave, SaveRequest, WaitingRoll, question_id
from winded_rules.ruleset import Meter
from winded_rules.sets.saves import from_waiting
from winded_rules.words import encode_keyed

ASKED = Sentence("asked", "Waits for the player's roll: {text}")
# The purpose of a roll that waited, in the event that settles it.
WAITED = "waited"


class Verdict(Struct, frozen=True):
    """What later events have said of one ruling."""

    result: bool | None = None
    total: float | None = None
    choice: Routine | None = None


NO_VERDICT = Verdict()
Verdicts = Mapping[RulingKey, Verdict]


class StepResult(Struct, gc=False, kw_only=True):
    """What came of running one event."""

    remarks: list[Remark] = []
    # The actors that the event touched, a deleted one included.
    edited: dict[str, Actor] = {}
    # Until the event is over, this leaves out its reasons and changed actors.
    work: int = 0
    # The verdicts that found their ruling.
    heeded: tuple[RulingKey, ...] = ()
    # This notes the highest that each actor's tracks stood on a march, which its end may not show.
    peaks: dict[tuple[str, str], Meter] | None = None
    # If the event has left an actor's roll to its player, this names the ruling that the roll would have been.
    asked: dict[str, tuple[str, int]] | None = None
    # The rolls that it has left for the GM to call.
    calls: list[DueCall] = []


class Context(StepResult):
    state: State
    # The event's own dice, used before the keyed ones.
    faces: tuple[int, ...]
    # The dice are keyed by this, which is the event, a combat's round, or an actor's clock.
    moment: Hashable
    verdicts: Verdicts | None
    # There is no event between sessions.
    event: Event | None = None
    # The house rules that this event has named already, each with its actor.
    cited: set[tuple[str, str]] | None = None
    # This is the round, or the seconds since the event began. Undoing other events does not move it.
    at: int = 0
    # Most events roll nothing. From the first roll on: the faces that are left, and the rolls so far for each key.
    rolling: tuple[Iterator[int], dict[tuple[str, str, Hashable], int]] | None = None
    # The seconds that have passed for each actor in this event.
    passed: dict[str, int] = {}
    # The seconds of the same activity that follow the stretch now passing.
    left: int = 0
    # This notes the time that keyed each actor's dice as its first stretch began.
    began: dict[str, int] | None = None
    # The spans of rests that this event found on the world clock, each with its actor.
    matched: list[tuple[str, Span]] | None = None
    # Whether these are days that an actor spends away from the party, of which nobody is told.
    is_away: bool = False
    # Whether the hours now passing are spent out of the weather.
    is_sheltered: bool = False
    # While an hour on the road passes, this collects the saves that must wait their turn.
    due_saves: list[DueSave] | None = None
    # For each hero on the road, this counts the remarks before the last hour that they began alive.
    told_alive: dict[str, int] = {}

    @property
    def can_wait(self) -> bool:
        """Whether anyone could answer a question. Nobody can in a forecast or a preview."""
        return self.state.waits and not self.state.dice.is_loaded and not self.is_away

    @property
    def origin(self) -> Hashable:
        """Tells this event from others, the same in every rerun."""
        return (self.event and self.event.id) or self.moment

    def roll(self, actor: Actor, purpose: str, sides: int) -> int:
        key = (actor.id, purpose, self.moment)
        faces, rolled = self.rolling = self.rolling or (iter(self.faces), {})
        count = rolled[key] = rolled.get(key, 0) + 1
        return self.state.dice.roll(sides, (key, count), faces)

    def rollers(self) -> set[str]:
        """The actors for whom a die has been rolled."""
        return {actor_id for actor_id, _, _ in self.rolling[1]} if self.rolling else set()

    def decide(self, actor: Actor, purpose: str, result: bool = True) -> Ruling:
        ruling = Ruling(purpose, self.at, result)
        return self._heed(actor, ruling) if self.verdicts else ruling

    def check(self, actor: Actor, purpose: str, total: float, difficulty: float) -> Ruling:
        ruling = Ruling(purpose, self.at, total >= difficulty, total)
        return self._heed(actor, ruling, difficulty) if self.verdicts else ruling

    def _heed(self, actor: Actor, ruling: Ruling, difficulty: float | None = None) -> Ruling:
        key = (actor.id, ruling.purpose, ruling.at)
        verdict = self.verdicts.get(key) if self.verdicts else None
        if verdict is None or (verdict.result is None and difficulty is None):
            return ruling
        self.heeded += (key,)
        if verdict.total is not None and difficulty is not None:
            ruling.result, ruling.total, ruling.supplied = verdict.total >= difficulty, verdict.total, True
        if verdict.result is not None and verdict.result != ruling.result:
            ruling.result, ruling.overruled = verdict.result, True
        return ruling

    def ask(self, actor: Actor, purpose: str, roll: WaitingRoll, again_in: int = 0) -> bool:
        is_ruled_on = self.verdict((actor.id, purpose, self.at)) != NO_VERDICT
        # A march asks once: for its last roll, or if the clock is moved on bit by bit, in the first move with a roll.
        by_the_clock = again_in > 0 and type(self.event) is Clock
        if not self.state.waits or is_ruled_on or 0 < again_in <= self.left or (by_the_clock and actor.marching):
            return False
        asked, keyed = question_id(self.origin, actor.id, purpose, self.at), encode_keyed(roll.text).decode()
        actor.waiting_roll = replace(roll, id=asked, text=str(roll.text), keyed=keyed)
        self.asked = (self.asked or {}) | {actor.id: (purpose, self.at)}
        return True

    def ask_or_make(self, actor: Actor, purpose: str, roll: WaitingRoll) -> None:
        """Leaves the roll to the player, or makes it if the GM has ruled on it already."""
        if not self.ask(actor, purpose, roll):
            actor.waiting_roll, self.asked = roll, (self.asked or {}) | {actor.id: (purpose, self.at)}
            self.resolve(actor)

    def put_off(self, actor: Actor, request: SaveRequest, dc_per_level: int = 0) -> bool:
        if self.due_saves is None or not actor.waiting_roll or actor.id not in (self.asked or ()):
            return False
        # Only the last of a rule's several saves in one hour is the player's.
        if 0 < request.again_in <= self.left:
            return False
        stored, keyed = replace(request, words=str(request.words)), encode_keyed(request.words).decode()
        self.due_saves.append(DueSave(actor.id, stored, keyed, actor.clock + actor.dice_lead, dc_per_level))
        return True

    def tell_asked(self) -> None:
        """Tells of the rolls that wait. Call it last, as a later roll in the event may have settled one."""
        for actor_id in self.asked or ():
            actor = self.state.edit(actor_id)
            if actor.waiting_roll:
                actor.marching = type(self.event) is Clock
                self.tell(actor, ASKED, text=actor.waiting_roll.asks())

    def settle(self, actor: Actor, rule: str | None = None) -> None:
        if actor.waiting_roll and rule in (None, actor.waiting_roll.rule):
            self.resolve(actor)

    def resolve(self, actor: Actor, total: float | None = None, included: float | None = None) -> None:
        """Ends the wait. A host system's total gives up what is `included` in it, and takes the exact penalty."""
        roll, actor.waiting_roll = actor.waiting_roll, None
        rule = self.state.rules.every.get(roll.rule) if roll else None
        if roll is None or rule is None or rule not in self.state.rules.active or actor.exempt:
            return
        purpose, at = (self.asked or {}).get(actor.id, (WAITED, 0))
        correction = 0 if included is None or total is None else roll.penalty - included
        rolled = sum(roll.dice) + roll.shift + roll.bonus + roll.penalty if total is None else total
        needed = roll.difficulty - correction
        ruling = self._heed(actor, Ruling(purpose, at, rolled >= needed, rolled, total is not None), needed)
        ruling.total += correction
        if roll.stake:
            stake = replace(roll.stake, words=self.state.rules.sentence_of(roll.stake))
            house_costs.after_con_save(self, actor, rule, stake, from_waiting(roll, ruling))
        else:
            rule.resolved(self, actor, roll, ruling)

    def verdict(self, key: RulingKey) -> Verdict:
        return self.verdicts.get(key, NO_VERDICT) if self.verdicts else NO_VERDICT

    def note_peaks(self, actor: Actor) -> None:
        peaks = self.peaks = self.peaks or {}
        for rule in self.state.rules.active:
            peak = peaks.get((actor.id, rule.name))
            if rule.value(actor) > (peak.value if peak else 0):
                peaks[actor.id, rule.name] = rule.meter(actor)

    def tell(self, actor: Actor, sentence: Sentence, /, ruling: Ruling | None = None, **values: Any) -> None:
        if ruling and actor.cost_modifiers is not NO_COST_MODIFIERS and sentence.kind != "detail" and self.remarks:
            house_reasons.tell_alike(self.remarks[-1], actor, sentence.kind)
        self.remarks.append(Remark(actor.id, sentence, values, ruling))

    def cite(self, actor: Actor, *fields: str) -> None:
        if not actor.cost_modifiers.field_changes:
            return
        self.work += len(actor.cost_modifiers.field_changes) // GLANCES_PER_WORK
        cited = self.cited = self.cited or set()
        for rule in house_reasons.equipment_rules(self.state.rules, actor, fields):
            if (actor.id, rule) not in cited:
                cited.add((actor.id, rule))
                self.tell(actor, house_reasons.EQUIPPED, rule=rule)

    def scaled(self, actor: Actor, change: int, rule: str | None = None) -> int:
        return change if actor.cost_modifiers is NO_COST_MODIFIERS else scaling.scaled(self, actor, change, rule)

    def everyone(self) -> list[Actor]:
        self.work += len(self.state.actors) // GLANCES_PER_WORK
        return list(self.state.actors.values())

    def is_out(self, actor: Actor) -> bool:
        return self.state.is_out(actor)

    def is_dead(self, actor: Actor) -> bool:
        return any("dead" in rule.effect(actor).statuses for rule in self.state.rules.active)

    def adjust_save(self, actor: Actor, dice: SaveDice, bonus: float, from_sheet: bool) -> tuple[SaveDice, float]:
        for rule in self.state.rules.active:
            dice, further = rule.adjust_save(actor, dice, from_sheet)
            bonus += further
        return dice, bonus

    def rolls_modifier(self, actor: Actor) -> float:
        rules = (
            rule for rule in self.state.rules.active if not actor.cost_modifiers.of(rule.name).penalties_suspended_by
        )
        return sum(rule.effect(actor).rolls for rule in rules)

    def add_work(self, work: int, refusal: str) -> None:
        """Counts work, and refuses too much. Call it in each loop whose length the input decides."""
        self.work += work
        if self.work + len(self.remarks) > self.state.limits.event_work:
            raise RefusedError(refusal)
