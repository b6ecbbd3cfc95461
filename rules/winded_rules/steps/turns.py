"""Turns, rounds and combats, derived from the positions that the module reports."""

from collections.abc import Sequence

from msgspec import structs

from winded_rules.actor import Actor
from winded_rules.core import house_effects
from winded_rules.core.context import Context
from winded_rules.core.state import ENDED_COMBATS
from winded_rules.errors import RefusedError
from winded_rules.events import CombatEnd, Turn
from winded_rules.limits import GLANCES_PER_WORK
from winded_rules.records.combat import Combat, Motion
from winded_rules.time.account import note_fight
from winded_rules.words import say

MAX_ROUND_JUMP = 1_000
TOO_MANY_ROUNDS = say("`round` jumps too far for so many combatants. Move on in smaller steps.")


def take_turn(play: Context, event: Turn, motion: Motion) -> None:
    state = play.state
    before = state.combats.get(event.combat)
    if before is None:
        if event.combat in state.ended:
            return
        if len(state.combats) >= state.limits.combats:
            raise RefusedError(
                say(
                    "A world may have {combats:,} combats open at once. End some of them.", combats=state.limits.combats
                )
            )
        before = Combat(event.round, event.actor, ())
    play.work += len(event.combatants) // GLANCES_PER_WORK
    ended = before.ended
    if motion == "advance" and (event.round != before.round or event.actor != before.actor):
        ended = _move_on(play, event, before)
    position = before if motion == "stay" else event
    state.combats[event.combat] = Combat(position.round, position.actor, event.combatants, ended)
    if event.combatants != before.combatants:
        _change_combatants(play, event, before)


def end_combat(play: Context, event: CombatEnd) -> None:
    state = play.state
    if event.combat not in state.ended:
        ended = state.ended = state.ended | {event.combat: None}
        while len(ended) > ENDED_COMBATS:
            del ended[next(iter(ended))]
    if combat := state.combats.pop(event.combat, None):
        _leave(play, combat.combatants, event.combat, combat.round)


def strike_off(play: Context, actor_id: str) -> None:
    """Takes a deleted actor off every combat's list."""
    for combat_id, combat in play.state.combats.items():
        play.work += len(combat.combatants) // GLANCES_PER_WORK
        if actor_id in combat.combatants:
            others = tuple(other for other in combat.combatants if other != actor_id)
            play.state.combats[combat_id] = structs.replace(combat, combatants=others)


def _move_on(play: Context, event: Turn, before: Combat) -> int:
    """Ends the last turn and each round that has passed. Returns the highest round that has now ended."""
    listed = before.combatants
    if before.round and before.actor in listed and (listed is event.combatants or before.actor in event.combatants):
        play.moment, play.at = (event.combat, before.round), before.round
        if actor := _member(play, before.actor, event.combat):
            for turn_ended in play.state.rules.turn_enders:
                turn_ended(play, actor, before.round)
    return before.ended if event.round == before.round else _end_rounds(play, event, before)


def _end_rounds(play: Context, event: Turn, before: Combat) -> int:
    if not (rounds := range(max(before.round, before.ended + 1), event.round)):
        return before.ended
    limit = min(MAX_ROUND_JUMP, play.state.limits.extent // max(1, len(event.combatants)))
    if len(rounds) > limit:
        raise RefusedError(
            say(
                "`round` jumps by {count:,}; the limit for this combat is {limit:,} at once.",
                count=len(rounds),
                limit=limit,
            )
        )
    listed_before = set(before.combatants)
    stayers = [key for key in dict.fromkeys(event.combatants) if key in listed_before]
    actors = [actor for key in stayers if (actor := _member(play, key, event.combat))]
    for round_ in rounds:
        play.add_work(len(actors), TOO_MANY_ROUNDS)
        play.moment, play.at = (event.combat, round_), round_
        for actor in actors:
            for round_ended in play.state.rules.round_enders:
                round_ended(play, actor, round_)
            house_effects.after_round(play, actor)
    return rounds[-1]


def _member(play: Context, actor_id: str, combat_id: str) -> Actor | None:
    actor = play.state.edit(actor_id)
    return actor if actor.combat == combat_id and not actor.exempt else None


def _change_combatants(play: Context, event: Turn, before: Combat) -> None:
    state, listed_before, listed_now = play.state, set(before.combatants), set(event.combatants)
    listed = sum(len(combat.combatants) for combat in state.combats.values())
    if listed > state.limits.actors and len(event.combatants) > len(before.combatants):
        raise RefusedError(
            say("Open combats may list {actors:,} `combatants` in all. End some of them.", actors=state.limits.actors)
        )
    if dropped := [actor_id for actor_id in before.combatants if actor_id not in listed_now]:
        # The event's own round keys the dice, since a step back can change the combat's.
        _leave(play, dropped, event.combat, event.round)
    for actor_id in event.combatants:
        if actor_id not in listed_before:
            _join(play, play.state.edit(actor_id), event.combat)


def _join(play: Context, actor: Actor, combat_id: str) -> None:
    actor.combat = combat_id
    note_fight(actor)
    for rule in play.state.rules.every.values():
        rule.joined_combat(actor)


def _leave(play: Context, actor_ids: Sequence[str], combat_id: str, round_: int) -> None:
    state = play.state
    # Another combat may still list an actor, and would otherwise never tire it again.
    elsewhere = {actor_id: key for key, combat in state.combats.items() for actor_id in combat.combatants}
    play.work += len(elsewhere) // GLANCES_PER_WORK
    play.moment, play.at = (combat_id, round_), 0
    for actor_id in actor_ids:
        actor = state.edit(actor_id)
        if actor.combat != combat_id:
            continue
        actor.combat = None
        for rule in state.rules.every.values():
            if rule in state.rules.active and not actor.exempt:
                rule.combat_ended(play, actor)
            rule.reset(play, actor)
        house_effects.after_fight(play, actor, has_begun=round_ > 0)
        if actor_id in elsewhere:
            _join(play, actor, elsewhere[actor_id])
