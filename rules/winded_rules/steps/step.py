"""The step function: one event applied to a state that knows no history."""

from collections.abc import Callable
from typing import Any

from winded_rules.actor import Actor
from winded_rules.config.extras import used_after
from winded_rules.core import house_effects
from winded_rules.core.context import Context, StepResult, Verdicts
from winded_rules.core.state import State
from winded_rules.events import (
    Action,
    ActorEvent,
    Attack,
    Call,
    Cast,
    Circumstance,
    Clock,
    CombatEnd,
    Event,
    Explain,
    Fate,
    Forget,
    GoOn,
    Massage,
    Reset,
    Roll,
    Set,
    SetOptions,
    Spend,
    Strain,
    TakeTime,
    Travel,
    Turn,
    UpdateActor,
)
from winded_rules.limits import WORK_PER_ACTOR
from winded_rules.notices import Sentence
from winded_rules.records.combat import Motion
from winded_rules.records.numbers import NumberChange
from winded_rules.steps import answers, bookkeeping, by_hand, deaths, numbers, travel, turns
from winded_rules.time import spending, world_clock
from winded_rules.travel import road

CONTINUING = Sentence(
    "continuing", "Read as going on with an earlier cast, so it is only an action; overrule if it was cast anew"
)
CAST_ANEW = Sentence("cast_anew", "Counts as a new cast")
SPARED = Sentence("spared", "{damage} damage is not dealt, as Winded was not set to On", "change")


def step(
    state: State,
    event: Event,
    key: str | int | None = None,
    motion: Motion = "advance",
    verdicts: Verdicts | None = None,
) -> StepResult:
    """Changes `state` by the event. `key` keys the dice that belong to the event.

    After an exception the state may be half changed; `Timeline` puts it back.
    """
    play = Context(state, event.dice, key, verdicts, event)
    edited = state.edited = play.edited
    before = {actor.id: (actor.damage, actor.changes) for actor in play.everyone()} if event.harmless else None
    if type(event) is TakeTime and event.removed:
        numbers.hand_back(play, event)
    if type(event) is Turn:
        turns.take_turn(play, event, motion)
    else:
        _handler_of(type(event))(play, event)
    state.used = used_after(state.rules, state.used, event)
    if play.asked:
        play.tell_asked()
    for actor in edited.values():
        if actor.absent and type(event) not in (SetOptions, Circumstance):
            actor.absent = 0
        if before is not None:
            _spare(play, actor, *before.get(actor.id, (0, {})))
        if type(event) is UpdateActor:
            numbers.stop_at_maximum(play, actor)
        if actor.sheet.player and actor.id in state.actors:
            deaths.hold(play, actor)
        if actor.sheet.numbers:
            numbers.match_levels(play, actor)
    play.work += len(play.remarks) + WORK_PER_ACTOR * len(edited)
    return play


def _spare(play: Context, actor: Actor, damage_before: int, changes_before: dict[str, NumberChange]) -> None:
    numbers.spare(play, actor, changes_before)
    if actor.damage > damage_before:
        play.tell(actor, SPARED, damage=actor.damage - damage_before)
        actor.damage = damage_before


def _handler_of(kind: type) -> Callable[[Context, Any], None]:
    return _CORE_HANDLERS.get(kind) or (_take_deed if issubclass(kind, ActorEvent) else _hand_to_rule_sets)


def _hand_to_rule_sets(play: Context, event: Event) -> None:
    for handler in play.state.rules.handlers[type(event)]:
        handler(play, event)


def _take_deed(play: Context, event: ActorEvent) -> None:
    state = play.state
    actor = state.edit(event.actor)
    if type(event) is Attack and event.target and event.target not in state.actors:
        state.edit(event.target)
    if actor.exempt:
        return
    if type(event) is Cast and event.continuing:
        event = _unless_continuing(play, actor, event)
    rules = state.rules
    for handler in rules.handlers[type(event)]:
        handler(play, actor, event)
    if rules.house_rules.costs:
        house_effects.after_deed(play, actor, event)


def _unless_continuing(play: Context, actor: Actor, cast: Cast) -> Cast | Action:
    ruling = play.decide(actor, "continuing")
    play.tell(actor, CONTINUING if ruling.result else CAST_ANEW, ruling)
    return Action(actor.id) if ruling.result else cast


_CORE_HANDLERS: dict[type[Event], Callable[[Context, Any], None]] = {
    UpdateActor: bookkeeping.describe,
    Forget: bookkeeping.forget,
    SetOptions: bookkeeping.set_options,
    Circumstance: bookkeeping.switch,
    CombatEnd: turns.end_combat,
    Spend: spending.spend,
    Massage: spending.massage,
    TakeTime: spending.take_time,
    Clock: world_clock.move,
    Explain: world_clock.explain,
    Travel: travel.set_out,
    GoOn: road.go_on,
    Strain: by_hand.adjust,
    Set: by_hand.adjust,
    Reset: by_hand.reset,
    Roll: answers.roll,
    Fate: answers.fate,
    Call: answers.call,
}
