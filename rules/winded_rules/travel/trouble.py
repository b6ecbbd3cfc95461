"""What makes a march halt: a new penalty, or someone who cannot go on."""

from collections.abc import Mapping

from winded_rules.actor import Actor
from winded_rules.config.condition import condition_of
from winded_rules.core.context import Context
from winded_rules.core.state import State
from winded_rules.time.stretches import COLLAPSED, HALTED


def has_gained_penalty(state: State, actor: Actor, before: Mapping[str, int]) -> bool:
    """Whether a track has risen from `before` into a stage that has a penalty, or that gives a condition."""
    if all(rule.value(actor) <= before.get(rule.name, 0) for rule in state.rules.active):
        return False
    house_stages = [stage for stage in state.rules.house_rules.stages if stage.is_for(actor)]
    for meter in condition_of(state.rules, actor)["tracks"]:
        thresholds = [stage.value for stage in meter.stages if meter.penalizes]
        thresholds += [stage.at for stage in house_stages if stage.rule == meter.rule]
        if any(before.get(meter.rule, 0) < threshold <= meter.value for threshold in thresholds):
            return True
    return False


def would_die(play: Context, actor: Actor) -> bool:
    """Whether a death is about to wait for the GM's word. No more time may pass until it has been held back."""
    return play.state.waits and actor.sheet.player and not actor.died and not actor.exempt and play.is_dead(actor)


def take_stops(play: Context, first: int) -> set[str]:
    """Returns those who had to stop, by the remarks from that index on. The day has its own words for these."""
    remarks = play.remarks[first:]
    play.remarks[first:] = [each for each in remarks if each.sentence is not HALTED and each.sentence is not COLLAPSED]
    return {remark.actor for remark in remarks if remark.sentence is HALTED}
