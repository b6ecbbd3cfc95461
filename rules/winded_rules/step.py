"""The step function: one event applied to a state that knows no history."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from winded_rules import turns
from winded_rules.actor import Actor
from winded_rules.combat import Motion
from winded_rules.errors import checked, unknown
from winded_rules.events import (
    Action,
    ActorEvent,
    Attack,
    Cast,
    Circumstance,
    Clock,
    CombatEnd,
    Describe,
    Event,
    Explain,
    Forget,
    Massage,
    Reset,
    RulingKey,
    Set,
    SetOptions,
    Spend,
    Strain,
    TakeTime,
    Turn,
)
from winded_rules.house import effects
from winded_rules.house.fields import differences
from winded_rules.in_force import HouseRules, RulesInForce
from winded_rules.limits import GLANCES_PER_WORK, WORK_PER_ACTOR, WORK_PER_OPTIONS
from winded_rules.notices import Remark, Sentence
from winded_rules.referee import Referee, Verdicts
from winded_rules.ruleset import Meter
from winded_rules.state import State
from winded_rules.time import spending, world_clock
from winded_rules.waiting import answers, deaths
from winded_rules.waiting.events import Fate, Roll

ACTED_WHILE_OUT = Sentence("acted_while_out", "Acted while unconscious; charged all the same", "warning")
IS_EXEMPT = Sentence("is_exempt", "Exempt from fatigue, so nothing changes", "warning")
CONTINUING = Sentence(
    "continuing", "Read as going on with an earlier cast, so it is only an action; overrule if it was cast anew"
)
CAST_ANEW = Sentence("cast_anew", "Counts as a new cast")
SPARED = Sentence("spared", "{damage} damage is not dealt, as Winded was not set to On", "change")
PROFILE_CHANGED = Sentence("profile_changed", "Profile: {changes}")
NOT_AS_SET = Sentence("not_as_set", "{label} cannot be set to {asked}: the nearest is {value}", "warning")
AFRESH = Sentence("afresh", "Reset by the GM: all that was counting towards fatigue starts afresh")
RULE_IS_OFF = Sentence("rule_is_off", "The rule set `{rule}` is off, so nothing changes", "warning")


class Stepped(Struct, gc=False):
    remarks: list[Remark]
    # The actors that the event touched, a deleted one included.
    edited: dict[str, Actor]
    work: int
    # The verdicts that found their ruling.
    heeded: tuple[RulingKey, ...] = ()
    # By actor and rule set, the highest that a track stood on a march, which its end may not show.
    peaks: dict[tuple[str, str], Meter] | None = None


def step(
    state: State,
    event: Event,
    key: str | int | None = None,
    motion: Motion = "advance",
    verdicts: Verdicts | None = None,
) -> Stepped:
    """Changes `state` by the event. `key` keys the dice that belong to the event.

    After an exception the state may be half changed; `Timeline` puts it back.
    """
    play = Referee(state, iter(event.dice), key, verdicts, event)
    edited = state.watch_edits()
    damage_before = {actor.id: actor.damage for actor in play.everyone()} if event.harmless else None
    if type(event) is Turn:
        turns.take_turn(play, event, motion)
    else:
        _CORE_HANDLERS.get(type(event), _hand_to_rule_sets)(play, event)
    if play.asked:
        play.tell_asked()
    for actor in edited.values():
        if actor.sheet.player and actor.id in state.actors:
            deaths.hold(play, actor)
    if damage_before is not None:
        for actor in edited.values():
            _spare(play, actor, damage_before.get(actor.id, 0))
    remarks = play.remarks
    return Stepped(remarks, edited, play.work + len(remarks) + WORK_PER_ACTOR * len(edited), play.heeded, play.peaks)


def _spare(play: Referee, actor: Actor, damage_before: int) -> None:
    if actor.damage > damage_before:
        play.tell(actor, SPARED, damage=actor.damage - damage_before)
        actor.damage = damage_before


def _hand_to_rule_sets(play: Referee, event: Event) -> None:
    handlers = play.state.rules.handlers
    if not isinstance(event, ActorEvent):
        for handler in handlers[type(event)]:
            handler(play, event)
        return
    actor = play.state.edit(event.actor)
    if type(event) is Attack and event.target and event.target not in play.state.actors:
        play.state.edit(event.target)
    if actor.exempt:
        return
    if type(event) is Cast and event.continuing:
        event = _unless_continuing(play, actor, event)
    if type(event) in (Attack, Cast) and play.is_out(actor):
        play.tell(actor, ACTED_WHILE_OUT)
    for handler in handlers[type(event)]:
        handler(play, actor, event)
    if play.state.rules.house.rows:
        effects.after_deed(play, actor, event)


def _unless_continuing(play: Referee, actor: Actor, cast: Cast) -> Cast | Action:
    ruling = play.decide(actor, "continuing")
    play.tell(actor, CONTINUING if ruling.result else CAST_ANEW, ruling)
    return Action(actor.id) if ruling.result else cast


def _override(play: Referee, event: Strain | Set) -> None:
    rules = play.state.rules
    if event.rule not in rules.every:
        raise unknown("`rule`", event.rule, rules.every)
    rule, actor = rules.every[event.rule], play.state.edit(event.actor)
    if rule not in rules.active:
        play.tell(actor, RULE_IS_OFF, rule=rule.name)
    elif actor.exempt:
        play.tell(actor, IS_EXEMPT)
    elif isinstance(event, Strain):
        rule.strain(play, actor, event)
    else:
        rule.set(play, actor, event)
        if (value := rule.value(actor)) != event.value:
            play.tell(actor, NOT_AS_SET, label=rule.label, asked=event.value, value=value)


def _reset(play: Referee, event: Reset) -> None:
    actor = play.state.edit(event.actor)
    play.tell(actor, IS_EXEMPT if actor.exempt else AFRESH)
    for rule in () if actor.exempt else play.state.rules.active:
        play.settle(actor, rule.name)
        if rule.value(actor):
            rule.set(play, actor, Set(actor.id, rule.name, 0))
        rule.start_afresh(actor)


def _describe(play: Referee, event: Describe) -> None:
    is_new = event.actor not in play.state.actors
    rules, actor = play.state.rules, play.state.edit(event.actor)
    if event.profile is not None:
        _check_overrides(rules, actor, event.profile, recorded=bool(event.outcome))
        if not is_new:
            _tell_overrides(play, actor, event.profile)
        actor.overrides = event.profile
    was = actor.sheet
    if event.sheet and event.sheet.player and not actor.sheet.player:
        actor.died = deaths.is_dead(play, actor)
    actor.name = event.name or actor.name
    actor.sheet = event.sheet or actor.sheet
    rules.profile(actor)
    if rules.house.rows and not is_new:
        play.work += len(rules.house.rows) // GLANCES_PER_WORK
        effects.after_sheet(play, actor, was)


def _check_overrides(rules: RulesInForce, actor: Actor, overrides: dict[str, Any], recorded: bool) -> None:
    checked(overrides, rules.registry.overrides_type, "profile")
    # What was stored before must not stand in the way of another change.
    changed = {name: value for name, value in overrides.items() if actor.overrides.get(name) != value}
    for rule in () if recorded else rules.every.values():
        rule.check_overrides(changed)


def _tell_overrides(play: Referee, actor: Actor, overrides: dict[str, Any]) -> None:
    rules = play.state.rules
    derived = rules.derived(actor.sheet)
    if changes := differences(rules.registry.overrides_type, derived | actor.overrides, derived | overrides):
        play.tell(actor, PROFILE_CHANGED, changes="; ".join(changes))


def _forget(play: Referee, event: Forget) -> None:
    play.state.remove(event.actor)
    turns.strike_off(play, event.actor)


def _set_options(play: Referee, event: SetOptions) -> None:
    # What a recording holds was accepted when it was played.
    _put_in_force(play, play.state.rules.house.after(event), stored=bool(event.outcome))


def _switch(play: Referee, event: Circumstance) -> None:
    _put_in_force(play, effects.switched(play.state.rules.house, event), stored=True)


def _put_in_force(play: Referee, house: HouseRules, stored: bool) -> None:
    state = play.state
    state.rules = RulesInForce(state.rules.registry, house, stored)
    play.work += WORK_PER_OPTIONS + len(house.rows)
    for actor_id in list(state.actors):
        state.rules.profile(state.edit(actor_id))


_CORE_HANDLERS: dict[type[Event], Callable[[Referee, Any], None]] = {
    Describe: _describe,
    Forget: _forget,
    SetOptions: _set_options,
    Circumstance: _switch,
    CombatEnd: turns.end_combat,
    Spend: spending.spend,
    Massage: spending.massage,
    TakeTime: spending.take_time,
    Clock: world_clock.move,
    Explain: world_clock.explain,
    Strain: _override,
    Set: _override,
    Reset: _reset,
    Roll: answers.roll,
    Fate: answers.fate,
}
