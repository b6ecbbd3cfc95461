"""The event that begins a day of travel, which may also switch the circumstances."""

from msgspec.structs import replace

from winded_rules.core.context import Context
from winded_rules.errors import unknown
from winded_rules.events import Travel
from winded_rules.steps.bookkeeping import put_in_force
from winded_rules.travel import road
from winded_rules.words import fold, folded


def set_out(play: Context, event: Travel) -> None:
    road.finish_skipped_day(play, event)
    switch_circumstances(play, event)
    road.set_out(play, event)


def switch_circumstances(play: Context, event: Travel) -> None:
    """Switches on those that the event names, and all others off."""
    rules = play.state.rules
    if event.circumstances is None or folded(event.circumstances) == folded(rules.choice.circumstances):
        return
    known = rules.house_rules.circumstances
    # A recording may be run under rules that lack some of its circumstances.
    if not event.outcome and (missing := [name for name in event.circumstances if fold(name) not in known]):
        raise unknown("circumstance", missing[0], known.values())
    on = tuple(name for key, name in known.items() if key in folded(event.circumstances))
    put_in_force(play, replace(rules.choice, circumstances=on), stored=True)
