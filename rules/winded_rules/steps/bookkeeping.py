"""The events that say who there is, and which rules are in force."""

from typing import Any

from winded_rules.actor import Actor
from winded_rules.config.edits import profile_changes
from winded_rules.config.in_force import RuleChoice, RulesInForce
from winded_rules.core import house_effects
from winded_rules.core.context import Context
from winded_rules.errors import RefusedError, checked
from winded_rules.events import Circumstance, Forget, SetOptions, UpdateActor
from winded_rules.limits import GLANCES_PER_WORK, WORK_PER_OPTIONS
from winded_rules.notices import Sentence
from winded_rules.steps import deaths, turns
from winded_rules.time import double_click
from winded_rules.words import joined, say

PROFILE_CHANGED = Sentence("profile_changed", "Profile: {changes}")
TOO_BULKY = say("This session's actors have too many items and statuses between them. Delete some that are done with.")


def describe(play: Context, event: UpdateActor) -> None:
    is_new = event.actor not in play.state.actors
    rules, actor = play.state.rules, play.state.edit(event.actor)
    if event.profile is not None:
        _check_overrides(rules, actor, event.profile, recorded=bool(event.outcome))
        if not is_new and (changes := profile_changes(rules, actor, event.profile)):
            play.tell(actor, PROFILE_CHANGED, changes=joined(changes))
        actor.overrides = event.profile
    held, was_down, bulk, was_immune = rules.house_rules.holding(actor), actor.sheet.down, actor.bulk, actor.immune
    if event.sheet and event.sheet.player and not actor.sheet.player:
        actor.died = play.is_dead(actor)
    actor.name = event.name or actor.name
    actor.sheet = event.sheet or actor.sheet
    rules.profile(actor)
    play.work += actor.bulk
    if actor.bulk > bulk and _total_bulk(play) > play.state.limits.bulk:
        raise RefusedError(TOO_BULKY)
    if actor.immune and not was_immune:
        actor.waiting_roll = None
    _withdraw_questions(play, actor)
    if rules.choice.rows and not is_new:
        play.work += len(rules.choice.rows) // GLANCES_PER_WORK
        house_effects.after_sheet(play, actor, held, was_down)


def _withdraw_questions(play: Context, actor: Actor) -> None:
    """Nobody is asked for an answer that can no longer count."""
    if actor.waiting_roll and (actor.exempt or actor.waiting_roll.rule not in play.state.rules.choice.rules):
        actor.waiting_roll = None
    deaths.withdraw_if_over(play, actor)
    house_effects.forget_removed(play.state.rules, actor)


def _check_overrides(rules: RulesInForce, actor: Actor, overrides: dict[str, Any], recorded: bool) -> None:
    checked(overrides, rules.registry.overrides_type, "profile")
    # What was stored before must not stand in the way of another change.
    changed = {name: value for name, value in overrides.items() if actor.overrides.get(name) != value}
    for rule in () if recorded else rules.every.values():
        rule.check_overrides(changed)


def forget(play: Context, event: Forget) -> None:
    play.state.remove(event.actor)
    turns.strike_off(play, event.actor)


def set_options(play: Context, event: SetOptions) -> None:
    # What a recording holds was accepted when it was played.
    put_in_force(play, play.state.rules.choice.after(event), stored=bool(event.outcome))


def switch(play: Context, event: Circumstance) -> None:
    put_in_force(play, house_effects.switched(play.state.rules, event), stored=True)


def put_in_force(play: Context, house: RuleChoice, stored: bool) -> None:
    state = play.state
    state.rules = RulesInForce(state.rules.registry, house, stored)
    play.work += WORK_PER_OPTIONS + len(house.rows)
    room = max(0, state.limits.bulk - _total_bulk(play))
    for actor in state.edit_all(list(state.actors)):
        room += actor.bulk
        state.rules.fit_tracks(actor)
        state.rules.profile(actor)
        _withdraw_questions(play, actor)
        double_click.forget_click(actor)
        room -= actor.bulk
        play.work += actor.bulk
        if room < 0:
            raise RefusedError(TOO_BULKY)


def _total_bulk(play: Context) -> int:
    return sum(actor.bulk for actor in play.everyone())
