"""Adds or removes the fatigue that a house rule has put at stake."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.events import Strain
from winded_rules.fields import MAX_NUMBER, NIGHT
from winded_rules.notices import Sentence
from winded_rules.play import Play
from winded_rules.records.house import Stake, WaitingCall
from winded_rules.records.time import NightCost
from winded_rules.ruleset import RuleSet
from winded_rules.sets.saves import Save
from winded_rules.words import say

SAVE = Sentence("house.save", "CON save {total} against {dc}, {result}. House rule: {rule}", "roll")
RESULTS = {True: say("passed"), False: say("failed")}


def pay(play: Play, actor: Actor, rule: RuleSet[Any], stake: Stake) -> None:
    if stake.amount == "all":
        play.settle(actor, rule.name)
        _keep_relief(actor, rule.name, MAX_NUMBER * actor.cost_modifiers.of(rule.name).recovery)
    amount = -max(0, rule.whole_value(actor)) if stake.amount == "all" else stake.amount
    if not (amount := play.scaled(actor, amount, rule.name)):
        return
    was = rule.whole_value(actor)
    rule.strain(play, actor, Strain(actor.id, rule.name, amount, stake.lasting))
    added = rule.whole_value(actor) - was
    if amount < 0:
        _keep_relief(actor, rule.name, added - amount)
    # What immunity has kept off must not fall due later in the night.
    if actor.night and is_tonights(actor, stake) and amount > 0 and (added or not actor.immune):
        cost = NightCost(rule.name, amount, added, stake.lasting)
        actor.night = replace(actor.night, costs=(*actor.night.costs, cost))


def uncalled(calls: Sequence[WaitingCall], rule: str) -> list[WaitingCall]:
    """Returns those of the calls that may yet add to this rule set's track."""
    return [call for call in calls if call.stake.rule == rule and not call.stake.relieves]


def _keep_relief(actor: Actor, rule: str, amount: int) -> None:
    """Keeps what a relief had to spare, for a roll that is called when undo no longer reaches it."""
    if amount and (waiting := uncalled(actor.calls, rule)):
        add_relief(actor, waiting[-1], amount)


def add_relief(actor: Actor, call: WaitingCall, amount: int) -> None:
    relief = min(MAX_NUMBER, call.relief + amount)
    actor.calls = tuple(replace(each, relief=relief) if each is call else each for each in actor.calls)


def is_tonights(actor: Actor, stake: Stake | None) -> bool:
    """Whether it is the cost of a night that may still be going on."""
    return stake is not None and stake.night is not None and actor.clock - stake.night < NIGHT


def after_con_save(play: Play, actor: Actor, rule: RuleSet[Any], stake: Stake, save: Save) -> None:
    play.tell(actor, SAVE, save.ruling, total=save.sum(), dc=save.dc, result=RESULTS[save.passed], rule=stake.words)
    after_save(play, actor, rule, stake, save.passed)


def after_save(play: Play, actor: Actor, rule: RuleSet[Any], stake: Stake, passed: bool) -> None:
    """A save keeps a cost off, and earns a relief."""
    if passed == stake.relieves:
        pay(play, actor, rule, stake)
