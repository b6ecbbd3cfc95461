"""Those outside the party recover as the party's days pass.

A number that an actor's sheet shows is left alone, like its hit points. The GM may have put it there for a reason.
"""

from contextlib import suppress

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.core.state import State
from winded_rules.errors import RefusedError
from winded_rules.fields import DAY, HOUR, MAX_HOURS
from winded_rules.limits import WORK_PER_OUTSIDER
from winded_rules.notices import Sentence
from winded_rules.records.numbers import NO_CHANGE
from winded_rules.records.time import Account
from winded_rules.ruleset import Stretch
from winded_rules.time import account, nights
from winded_rules.time.routines import parts_of
from winded_rules.words import plural

RESTED_ELSEWHERE = Sentence(
    "rested_elsewhere",
    lambda days: plural(
        days, "Has rested for {count} day, away from the party", "Has rested for {count} days, away from the party"
    ),
)


def days_behind(state: State, actor: Actor) -> int:
    """Returns how many whole days the party has lived without this actor."""
    return 0 if actor.id in state.clock.party else max(0, state.clock.elapsed - actor.lived) // DAY


def is_tired(state: State, actor: Actor) -> bool:
    return any(rule.value(actor) for rule in state.rules.active)


def _can_recover(state: State, actor: Actor) -> bool:
    return any(rule.value(actor) for rule in state.rules.active if rule.number not in actor.sheet.numbers)


def note_fatigue(play: Context, elapsed: int) -> None:
    """Starts the days of recovery at `elapsed` for each outsider who has just tired, if the party's time moved."""
    state, party = play.state, set(play.state.clock.party)
    for actor in play.everyone() if elapsed != state.clock.elapsed else ():
        if actor.id not in party and account.fatigue_of(state, actor) != (actor.account or account.EMPTY).fatigue:
            count_days_from(state, state.edit(actor.id), elapsed if account.has_tired(state, actor) else actor.lived)


def count_days_from(state: State, actor: Actor, elapsed: int) -> None:
    """The party's days from then on relieve the fatigue that the actor has now."""
    actor.lived, actor.account = elapsed, Account(fatigue=account.fatigue_of(state, actor))


def recover(play: Context) -> None:
    """Lets each outsider sleep and rest through the days that it is behind. A great crowd takes several events."""
    state = play.state
    for actor in play.everyone():
        if play.work > state.limits.event_work // 4:
            return
        if (days := days_due(state, actor)) and not actor.combat:
            rest(play, state.edit(actor.id), days)


def days_due(state: State, actor: Actor) -> int:
    """Returns how many days of rest a tired actor is owed."""
    days = days_behind(state, actor)
    return days if days and is_tired(state, actor) and not account.has_tired(state, actor) else 0


def rest(play: Context, actor: Actor, days: int) -> None:
    """Passes the days as rest. It never refuses, as that would stop the clock or keep a session from beginning."""
    state = play.state
    before, changes = account.fatigue_of(state, actor), actor.changes
    actor.lived += days * DAY
    # A context of its own keeps the reasons out of History, leaves the event its dice, and limits the work.
    used = state.limits.event_work - WORK_PER_OUTSIDER
    unseen = Context(state, (), None, None, play.event, work=used, is_away=True)
    with suppress(RefusedError):
        for day in range(min(days, MAX_HOURS * HOUR // DAY)):
            # It stops once the actor is fresh, as it would if the days came one at a time.
            if not day or _can_recover(state, actor):
                for activity, seconds in parts_of("rest", "rest", DAY):
                    nights.live(unseen, actor, Stretch(activity, seconds, seconds, True, is_away=True))
    for name in actor.sheet.numbers:
        actor.record_change(name, changes.get(name, NO_CHANGE))
    play.work += unseen.work - used + len(unseen.remarks)
    actor.account = Account(fatigue=account.fatigue_of(state, actor))
    if before != actor.account.fatigue:
        play.tell(actor, RESTED_ELSEWHERE, days=days)
