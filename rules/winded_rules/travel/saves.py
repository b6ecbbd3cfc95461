"""A player who has several saves in one hour on the road rolls them in turn, as each may change the next."""

from winded_rules.core.context import Context
from winded_rules.records.waiting import DueSave
from winded_rules.sets.saves import waiting_roll


def ask_next(play: Context, saves: tuple[DueSave, ...], rolls_for_all: bool) -> tuple[DueSave, ...]:
    """Asks each player who has no roll waiting for their next save, and returns the saves that must wait longer."""
    left = []
    for due in saves:
        if due.actor not in play.state.actors:
            continue
        actor = play.state.edit(due.actor)
        if actor.waiting_roll:
            left.append(due)
            continue
        rule = next((rule for rule in play.state.rules.active if rule.name == due.request.rule), None)
        if rule is None or actor.exempt or actor.immune or actor.down or play.is_dead(actor):
            continue
        # The die is the one that the hour itself would have rolled.
        play.moment, play.at = due.moment, play.passed.get(actor.id, 0)
        request = due.as_asked(rule.value(actor))
        play.ask_or_make(actor, request.purpose, waiting_roll(play, actor, request))
        if rolls_for_all or not actor.sheet.own_dice:
            play.settle(actor)
    return tuple(left)
