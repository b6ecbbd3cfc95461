"""The house rules for every so many hours. Each stretch ends where one falls due, so the hours split freely."""

from collections.abc import Iterator

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.core.house_effects import carry_out, keep_tally, tally_of
from winded_rules.events import Activity
from winded_rules.house.kinds import HoursRule
from winded_rules.ruleset import Stretch


def _counting(play: Context, actor: Actor, activity: Activity, was: Activity | None) -> Iterator[tuple[int, HoursRule]]:
    """The rules that count this activity, and have not counted these hours already as what they `was`."""
    for index, rule in enumerate(play.state.rules.house_rules.hourly):
        if rule.counts(activity) and not rule.counts(was) and rule.is_for(actor):
            yield index, rule


def boundary(play: Context, actor: Actor, stretch: Stretch) -> int:
    """How many of the stretch's seconds may pass before one of the rules falls due."""
    # The stretch's own unit of work covers the first rule.
    play.work += len(play.state.rules.house_rules.hourly) - 1
    rules = _counting(play, actor, stretch.activity, stretch.was)
    return min([stretch.seconds, *(max(1, rule.seconds - tally_of(actor, rule).seconds) for _, rule in rules)])


def take_back(play: Context, actor: Actor, activity: Activity, seconds: int) -> None:
    """These seconds have turned out to be a forced rest."""
    for _, rule in _counting(play, actor, activity, None):
        tally = tally_of(actor, rule)
        keep_tally(actor, rule, replace(tally, seconds=tally.seconds - seconds))


def elapse(play: Context, actor: Actor, stretch: Stretch) -> None:
    for index, rule in _counting(play, actor, stretch.activity, stretch.was):
        tally = tally_of(actor, rule)
        seconds = tally.seconds + stretch.seconds + stretch.regained
        turns = max(0, seconds // rule.seconds)
        keep_tally(actor, rule, replace(tally, seconds=seconds - turns * rule.seconds))
        for turn in range(turns):
            carry_out(play, actor, rule, f"hours_{index}_{turn}", again_in=rule.seconds)
