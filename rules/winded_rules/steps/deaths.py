"""No player character dies without the GM's word: the track is held just short of death, whatever took it there."""

from typing import Any

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.events import Set, Strain, UpdateActor
from winded_rules.notices import Sentence
from winded_rules.records.numbers import NumberChange
from winded_rules.records.waiting import Death, question_id
from winded_rules.ruleset import RuleSet

WOULD_DIE = Sentence("would_die", "Would die, and stays {name} until the GM chooses Apply or Spare", "warning")
DIES = Sentence("dies", "The GM lets the death stand")
# Warnings, so that players never learn how close it was.
IS_SPARED = Sentence("is_spared", "Spared by the GM", "warning")
WITHDRAWN = Sentence("death_withdrawn", "Would no longer die, so there is nothing to apply or spare", "warning")


def _kills(rule: RuleSet[Any], actor: Actor) -> bool:
    return "dead" in rule.effect(actor).statuses


def _sheet_shows_death(play: Context, actor: Actor) -> bool:
    """Whether someone else has put a fatal number on the sheet. The sheet is the truth, so nobody is asked."""
    if type(play.event) is not UpdateActor:
        return False
    # A change that Winded has yet to write may be what makes the number fatal.
    written = {name: NumberChange(number.applied) for name, number in actor.sheet.numbers.items()}
    as_shown = replace(actor, changes=written)
    return any(_kills(rule, as_shown) for rule in play.state.rules.active if rule.number in written)


def hold(play: Context, actor: Actor) -> None:
    """Stops a player character short of death. Call it after each event that touched one."""
    event = play.event
    rule_set = event.rule if type(event) is Set and event.actor == actor.id else None
    if actor.death and actor.death.rule == rule_set:
        actor.death = None
    withdraw_if_over(play, actor)
    if actor.exempt or not play.is_dead(actor):
        actor.died = False
    elif rule_set or not play.state.waits or _sheet_shows_death(play, actor):
        actor.died, actor.death = True, None
    elif not actor.died:
        for rule in play.state.rules.active:
            if _kills(rule, actor):
                _hold_short(play, actor, rule)


def withdraw_if_over(play: Context, actor: Actor) -> None:
    """A death waits only while a player's character stands where it was stopped, under a rule set that counts."""
    if not (death := actor.death):
        return
    rule = next((rule for rule in play.state.rules.active if rule.name == death.rule), None)
    held = death.value - 1 if death.held is None else death.held
    if rule is None or actor.exempt or not actor.sheet.player or rule.value(actor) < held:
        actor.death = None
        play.tell(actor, WITHDRAWN)


def _hold_short(play: Context, actor: Actor, rule: RuleSet[Any]) -> None:
    fatal, lasting = rule.value(actor), isinstance(play.event, Strain) and play.event.lasting
    for value in reversed(range(fatal)):
        _move(play, actor, rule, value, False)
        if not _kills(rule, actor):
            break
    # Their reasons would tell the table of the death.
    for remark in play.remarks[play.told_alive.get(actor.id, 0) :]:
        if remark.actor == actor.id:
            remark.sentence = replace(remark.sentence, kind="warning")
    asked = actor.death.id if actor.death else question_id(play.origin, actor.id)
    held = rule.value(actor)
    actor.death = Death(asked, rule.name, fatal, lasting, None if held == fatal - 1 else held)
    play.tell(actor, WOULD_DIE, name=rule.meter(actor).name)


def decide(play: Context, actor: Actor, dies: bool) -> None:
    death, actor.death = actor.death, None
    if dies and death and (rule := play.state.rules.every.get(death.rule)):
        _move(play, actor, rule, death.value, death.lasting)
        actor.died = True
    play.tell(actor, DIES if dies else IS_SPARED)


def _move(play: Context, actor: Actor, rule: RuleSet[Any], value: int, lasting: bool) -> None:
    """Moves the track as a `set` would, but without its reason, since the GM has set nothing."""
    told = len(play.remarks)
    rule.set(play, actor, Set(actor.id, rule.name, value, lasting))
    del play.remarks[told:]
