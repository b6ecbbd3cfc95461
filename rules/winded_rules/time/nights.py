"""The house rules that follow a night's sleep: once for each night, after its recovery, however it is reported.

No report says whether the night is over. So its cost is dealt as soon as the sleep is long enough to be a night,
and if the sleep goes on, the cost is set aside meanwhile and cannot be slept off.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core import house_costs, house_effects
from winded_rules.core.context import Context
from winded_rules.events import SLEEP, Activity, Set
from winded_rules.fields import HOUR, NIGHT
from winded_rules.house.costs import Occasion
from winded_rules.notices import Sentence
from winded_rules.records.rest import LONGEST_WAKING
from winded_rules.records.time import Night, NightCost
from winded_rules.ruleset import Stretch
from winded_rules.time.stretches import TOO_MANY_ROLLS, pass_time

# Any more sleep than this is a night, and so is each further `NIGHT`.
LONGEST_NAP = 4 * HOUR

STILL_DUE = Sentence("house.still_due", "House rule: the night has gone on, and its cost comes after it")


def live(play: Context, actor: Actor, whole: Stretch) -> list[Stretch]:
    """Passes the time, with what house rules make of its nights. Returns what it counted as."""
    if whole.activity not in SLEEP or actor.exempt or "sleeps" not in play.state.rules.house_rules.costs:
        return _pass(play, actor, whole)
    if not actor.night or actor.clock - actor.night.woke > LONGEST_WAKING:
        actor.night = Night()
    counted, left = [], whole.seconds
    while left:
        play.add_work(1, TOO_MANY_ROLLS)
        slept = actor.night.slept
        begins_night = slept % NIGHT == LONGEST_NAP
        seconds = min(left, (LONGEST_NAP - slept) % NIGHT or NIGHT)
        left -= seconds
        if begins_night:
            actor.night = replace(actor.night, costs=())
        began = actor.clock + actor.dice_lead
        with costs_aside(play, actor, in_full=True):
            counted += _pass(play, actor, replace(whole, seconds=seconds, last=whole.last and not left))
        # A cost may take a die, which must not depend on where the report ends.
        play.moment = began
        actor.night = replace(actor.night, slept=slept + seconds, woke=max(actor.clock, actor.night.woke))
        if begins_night:
            house_effects.happen(play, actor, Occasion("sleeps"))
    return counted


def pass_within(play: Context, actor: Actor, activity: Activity, seconds: int) -> None:
    """Passes time that belongs before or within a rest that has counted, and so neither adds to a night nor ends it."""
    passed = play.passed.get(actor.id, 0)
    with costs_aside(play, actor, in_full=False):
        pass_time(play, actor, Stretch(activity, seconds, seconds, True), may_sleep=False)
    play.passed[actor.id] = passed
    if actor.night:
        actor.night = replace(actor.night, woke=min(actor.clock, actor.night.woke + seconds))


def _pass(play: Context, actor: Actor, whole: Stretch) -> list[Stretch]:
    """Hours that have counted as sleep already, as the actor lay unconscious, only move its clock."""
    if whole.was != "sleep":
        return pass_time(play, actor, whole)
    actor.clock += whole.seconds
    return [replace(whole, activity="sleep")]


@contextmanager
def costs_aside(play: Context, actor: Actor, in_full: bool) -> Iterator[None]:
    """Lifts the night's costs meanwhile. They come back `in_full`, or else as far as nothing had relieved them."""
    # Recovery would settle a roll that waits for the player, and then take off what it adds.
    roll = actor.waiting_roll
    if waits := roll is not None and house_costs.is_tonights(actor, roll.stake):
        actor.waiting_roll = None
    with _dealt_costs_aside(play, actor, in_full):
        yield
    if waits:
        play.settle(actor)
        actor.waiting_roll = roll


@contextmanager
def _dealt_costs_aside(play: Context, actor: Actor, in_full: bool) -> Iterator[None]:
    night = actor.night
    if not night or not night.costs or actor.death or actor.died or actor.exempt:
        yield
        return
    active = {rule.name for rule in play.state.rules.active}
    lifted = [(cost, -_shift(play, actor, cost, -cost.added)) for cost in reversed(night.costs) if cost.rule in active]
    yield
    costs = []
    for cost, taken in reversed(lifted):
        added = _shift(play, actor, cost, cost.amount if in_full else taken)
        if added > taken:
            play.tell(actor, STILL_DUE)
        costs.append(replace(cost, added=added))
    actor.night = replace(night, costs=tuple(costs))


def _shift(play: Context, actor: Actor, cost: NightCost, amount: int) -> int:
    """Moves the track with no reason given and no damage dealt, and returns by how much."""
    rule = play.state.rules.every[cost.rule]
    play.settle(actor, cost.rule)
    was, told = rule.value(actor), len(play.remarks)
    rule.set(play, actor, Set(actor.id, cost.rule, max(0, was + amount), cost.lasting))
    del play.remarks[told:]
    return rule.value(actor) - was
