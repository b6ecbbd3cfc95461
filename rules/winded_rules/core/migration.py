"""Reads what Winded 0.2.0 stored of time, wherever it is found: in a journal, a save or a session file."""

from collections.abc import Mapping

from winded_rules.actor import Actor, ActorRecord
from winded_rules.config.in_force import RulesInForce
from winded_rules.events import Activity
from winded_rules.records.time import Account, Night, OldAccount, Pace, Span

# It kept no order. In this one, a rest that follows takes idle hours before any earlier night.
ORDER: tuple[Activity, ...] = ("sleep", "rest", "idle")


def is_old(record: ActorRecord) -> bool:
    return bool(record.old_account or record.old_asleep)


def migrate(rules: RulesInForce, actors: Mapping[str, Actor], pace: Pace) -> None:
    """Changes the actors in place. No track changes."""
    old = {key: actor.old_account for key, actor in actors.items() if actor.old_account}
    for actor in filter(is_old, actors.values()):
        if actor.id in old:
            fatigue = {rule.name: value for rule in rules.active if (value := rule.value(actor))}
            spans = _spans(old[actor.id], pace)
            actor.account = Account(spans, fatigue=fatigue, rested_with=_rested_with(actor.id, old))
        if actor.old_asleep:
            actor.night = Night(actor.old_asleep, actor.clock)
        actor.old_account, actor.old_asleep = None, 0


def _spans(old: OldAccount, pace: Pace) -> tuple[Span, ...]:
    """The clock's last move was at this `pace`, so those hours are the latest."""
    order = sorted(ORDER, key=lambda activity: activity == pace)
    shown = [Span(activity, seconds, "clock") for activity in order if (seconds := old.unclaimed.get(activity, 0)) > 0]
    return (*shown, *(Span(activity, seconds, "rest") for activity, seconds in old.ahead.items() if seconds > 0))


def _rested_with(key: str, old: Mapping[str, OldAccount]) -> dict[Activity, dict[str, int]]:
    """It did not say whom a companion had rested with, so that is everyone who has rested."""
    shared = {}
    for activity, rested in old[key].rested.items():
        leaders = old if rested > old[key].own.get(activity, 0) else {key: old[key]}
        shared[activity] = {leader: min(rested, each.own.get(activity, 0)) for leader, each in leaders.items()}
    return shared
