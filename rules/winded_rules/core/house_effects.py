"""Sets house rules off as play goes on. Each cost is a ruling or a save, which the GM may overrule."""

from collections.abc import Sequence

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.config.in_force import RuleChoice, RulesInForce
from winded_rules.core import house_calls, house_costs
from winded_rules.core.context import Context
from winded_rules.errors import unknown
from winded_rules.events import Action, Attack, Cast, Circumstance, Event, Use
from winded_rules.house.costs import CostRule, Occasion
from winded_rules.house.standing import StandingRule
from winded_rules.limits import GLANCES_PER_WORK
from winded_rules.notices import Sentence
from winded_rules.records.house import Stake, Tally, WaitingCall
from winded_rules.records.waiting import SaveRequest, question_id
from winded_rules.sets.saves import con_save
from winded_rules.words import fold, name_keys, say

APPLIES = Sentence("house.applies", "House rule: {rule}")
WAIVED = Sentence("house.waived", "House rule waived: {rule}")
POSTPONED = Sentence("house.postponed", "House rule, due when the fight ends: {rule}")
HOLDS = Sentence("house.holds", "House rule now holds: {rule}")
LAPSES = Sentence("house.lapses", "House rule no longer holds: {rule}")
TOO_MANY = say("Too many house rules are due at the end of this fight. Remove one, then end it.")

# The purpose of each ruling that dice decide begins with this.
SAVE_PURPOSE = "house_save_"
# These come round by themselves. They pass over the dead, and say nothing when there is nothing to remove.
ROUTINE = frozenset(("ends_round", "ends_fight", "short_rest", "long_rest", "hours"))


def after_deed(play: Context, actor: Actor, event: Event) -> None:
    match event:
        case Cast():
            _used(play, actor, event.name, event.identifier)
            happen(play, actor, Occasion("cast", spell_level=event.level))
        case Action() | Use():
            _used(play, actor, event.item, event.identifier)
        case Attack():
            # A spell was used when it was cast, however many attacks it makes.
            if not event.spell:
                _used(play, actor, event.item, event.identifier)
                happen(play, actor, Occasion("attacks"))
            if event.target and event.hit:
                happen(play, play.state.actors[event.target], Occasion("is_hit"))
                if event.critical:
                    happen(play, play.state.actors[event.target], Occasion("takes_critical_hit"))


def _used(play: Context, actor: Actor, name: str | None, identifier: str | None) -> None:
    happen(play, actor, Occasion("use", frozenset(name_keys(name, identifier))))


def after_sheet(play: Context, actor: Actor, held: Sequence[StandingRule], was_down: bool) -> None:
    """`held` has the house rules that held by the actor's last sheet."""
    rules = play.state.rules
    holding = rules.house_rules.holding(actor)
    for these, others, words in () if actor.exempt else ((held, holding, LAPSES), (holding, held, HOLDS)):
        for rule in these:
            if rule not in others:
                play.tell(actor, words, rule=rule.sentence(rules.terms))
    if actor.sheet.down and not was_down:
        happen(play, actor, Occasion("drops_to_0_hp"))


def after_round(play: Context, actor: Actor) -> None:
    if "ends_round" in play.state.rules.house_rules.costs and not actor.down and not play.is_out(actor):
        happen(play, actor, Occasion("ends_round"))


def after_fight(play: Context, actor: Actor, has_begun: bool) -> None:
    """The actor has left its combat. What was postponed comes first, one save for each time that it was set off."""
    for key, tally in actor.tallies.items():
        if rule := tally.postponed_by:
            keep_tally(actor, rule, Tally(tally.seconds, tally.repeats))
            each, extra = divmod(tally.postponed_times, tally.postponed)
            for number in range(0 if actor.exempt else tally.postponed):
                play.add_work(1, TOO_MANY)
                carry_out(play, actor, rule, f"postponed_{key}_{number}", each + (number < extra))
    if has_begun:
        happen(play, actor, Occasion("ends_fight"))


def after_rest(play: Context, actor: Actor, is_long: bool) -> None:
    """A long rest also starts the free hours and the repeats afresh."""
    happen(play, actor, Occasion("long_rest" if is_long else "short_rest"))
    by_key = play.state.rules.house_rules.by_key
    for key, tally in actor.tallies.items() if is_long else ():
        if rule := by_key.get(key):
            keep_tally(actor, rule, replace(tally, repeats=0, seconds=-rule.free_seconds or tally.seconds))


def decides_rest(rules: RulesInForce, actor: Actor, rule_set: str, is_long: bool) -> bool:
    """Whether house rules say what such a rest removes from the actor's track, in place of the game system."""
    on_rest = rules.house_rules.costs.get("long_rest" if is_long else "short_rest", ())
    relieves = any(rule.rule == rule_set and rule.relieves and rule.is_for(actor) for rule in on_rest)
    return relieves or not actor.cost_modifiers.of(rule_set).recovery


def happen(play: Context, actor: Actor, occasion: Occasion) -> None:
    rules = play.state.rules.house_rules.costs.get(occasion.key)
    if not rules or actor.exempt:
        return
    play.work += len(rules) // GLANCES_PER_WORK
    due = [(rule, times) for rule in rules if (times := rule.times(occasion, actor.sheet)) and rule.is_for(actor)]
    for index, (rule, times) in enumerate(due):
        actor = play.state.edit(actor.id)
        if rule.after_fight and actor.combat:
            _postpone(play, actor, rule, f"{occasion.key}_{index}", times)
        else:
            carry_out(play, actor, rule, f"{occasion.key}_{index}", times)


def _postpone(play: Context, actor: Actor, rule: CostRule, purpose: str, times: int) -> None:
    ruling, tally = play.decide(actor, f"house_{purpose}"), tally_of(actor, rule)
    play.tell(actor, POSTPONED if ruling.result else WAIVED, ruling, rule=rule.sentence(play.state.rules.terms))
    if ruling.result:
        postponed, in_all = tally.postponed + 1, tally.postponed_times + times
        keep_tally(actor, rule, replace(tally, postponed=postponed, postponed_times=in_all, postponed_by=rule))


def carry_out(play: Context, actor: Actor, rule: CostRule, purpose: str, times: int = 1, again_in: int = 0) -> None:
    """`purpose` tells this from the event's other rulings. `again_in` is as for `Play.ask`."""
    track = play.state.rules.every[rule.rule]
    if rule.occasion in ROUTINE or rule.save:
        if rule.relieves:
            play.settle(actor, rule.rule)
        is_fresh = not track.value(actor) and not house_costs.uncalled(actor.calls, rule.rule)
        if play.is_dead(actor) or (rule.relieves and is_fresh):
            return
    amount = rule.amount if rule.amount == "all" else rule.amount * times
    night = actor.clock if rule.occasion == "sleeps" else None
    stake = Stake(rule.rule, amount, rule.lasting, rule.sentence(play.state.rules.terms), night)
    if rule.save:
        _save(play, actor, rule, stake, SAVE_PURPOSE + purpose, again_in)
        return
    ruling = play.decide(actor, f"house_{purpose}")
    play.tell(actor, APPLIES if ruling.result else WAIVED, ruling, rule=stake.words)
    if ruling.result:
        house_costs.pay(play, actor, track, stake)


def _save(play: Context, actor: Actor, rule: CostRule, stake: Stake, purpose: str, again_in: int) -> None:
    tally, track = tally_of(actor, rule), play.state.rules.every[rule.rule]
    dc = rule.dc and rule.dc + rule.dc_per_repeat * tally.repeats
    if rule.dc_per_repeat:
        keep_tally(actor, rule, replace(tally, repeats=tally.repeats + 1))
    if rule.save == "called":
        event, run = question_id(play.origin), question_id(play.origin, actor.id, purpose, play.at)
        call = WaitingCall(event, run, stake, dc, rule.dc_per_level, rule.dc_per_repeat, track.value(actor))
        house_calls.ask(play, actor, purpose, call)
        return
    request = SaveRequest(
        rule.rule, purpose, stake.words, purpose, dc or 0, again_in=again_in, stake=stake, may_wait=play.can_wait
    )
    if play.put_off(actor, request, rule.dc_per_level):
        return
    # A roll that is still waiting may raise this one's DC.
    play.settle(actor)
    request = replace(request, dc=request.dc + rule.dc_per_level * track.value(actor))
    if save := con_save(play, actor, request):
        house_costs.after_con_save(play, actor, track, stake, save)


def tally_of(actor: Actor, rule: CostRule) -> Tally:
    return actor.tallies.get(rule.key()) or Tally(-rule.free_seconds)


def keep_tally(actor: Actor, rule: CostRule, tally: Tally) -> None:
    """A tally that has counted nothing is not stored."""
    key = rule.key()
    actor.tallies = actor.tallies | {key: tally}
    if tally == Tally(-rule.free_seconds):
        del actor.tallies[key]


def forget_removed(rules: RulesInForce, actor: Actor) -> None:
    """Drops the counts of house rules that have gone. What is due already goes only with its rule set."""
    if not actor.tallies and not actor.calls:
        return
    in_force = () if actor.exempt else [rule.name for rule in rules.active]
    actor.tallies = {
        key: tally
        for key, tally in actor.tallies.items()
        if key in rules.house_rules.by_key or (tally.postponed_by and tally.postponed_by.rule in in_force)
    }
    actor.calls = tuple(call for call in actor.calls if call.stake.rule in in_force)


def switched(rules: RulesInForce, event: Circumstance) -> RuleChoice:
    known, key = rules.house_rules.circumstances, fold(event.name)
    if key not in known:
        raise unknown("circumstance", event.name, known.values())
    others = tuple(name for name in rules.choice.circumstances if fold(name) != key)
    return replace(rules.choice, circumstances=(*others, known[key]) if event.on else others)
