"""Those outside the party recover as the party's days pass."""

from contextlib import suppress

from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.fields import DAY, HOUR, MAX_HOURS
from winded_rules.limits import WORK_PER_OUTSIDER
from winded_rules.notices import Sentence
from winded_rules.referee import Referee
from winded_rules.ruleset import Stretch
from winded_rules.state import State
from winded_rules.time import account, nights
from winded_rules.time.records import Account
from winded_rules.time.routines import parts_of
from winded_rules.words import counted

RESTED_ELSEWHERE = Sentence(
    "rested_elsewhere", lambda days: f"Has rested for {counted(days, 'day')}, away from the party"
)


def days_behind(state: State, actor: Actor) -> int:
    """The party's whole days that have passed without this actor."""
    return 0 if actor.id in state.clock.party else max(0, state.clock.elapsed - actor.lived) // DAY


def is_tired(state: State, actor: Actor) -> bool:
    return any(rule.value(actor) for rule in state.rules.active)


def note_fatigue(play: Referee, elapsed: int) -> None:
    """The party's time has gone on from `elapsed`. Those who tired since it last moved recover from there on."""
    if elapsed != play.state.clock.elapsed:
        start_days_afresh(play, elapsed)


def start_days_afresh(play: Referee, elapsed: int) -> None:
    """Days before an actor tired are no credit, so those whose fatigue has grown count theirs from `elapsed`."""
    state, party = play.state, set(play.state.clock.party)
    for each in play.everyone():
        if each.id not in party and account.fatigue_of(state, each) != (each.account or account.EMPTY).fatigue:
            actor = state.edit(each.id)
            if account.has_tired(state, actor):
                actor.lived = elapsed
            actor.account = Account(fatigue=account.fatigue_of(state, actor))


def recover(play: Referee) -> None:
    """Gives each the days that it is behind, of a night's sleep and rest. A great crowd takes several events."""
    state = play.state
    for actor in play.everyone():
        if play.work > state.limits.event_work // 4:
            return
        if (days := days_due(state, actor)) and not actor.combat:
            rest(play, state.edit(actor.id), days)


def days_due(state: State, actor: Actor) -> int:
    """The days of rest that a tired actor has coming."""
    days = days_behind(state, actor)
    return days if days and is_tired(state, actor) and not account.has_tired(state, actor) else 0


def rest(play: Referee, actor: Actor, days: int) -> None:
    """Never refused, as nobody asked for it: a clock that could not move, or a session begin, would lock the world."""
    state = play.state
    before = account.fatigue_of(state, actor)
    actor.lived += days * DAY
    # On its own, so that its reasons go untold and the event keeps its dice, and with all but its allowance used up.
    used = state.limits.event_work - WORK_PER_OUTSIDER
    unseen = Referee(state, (), None, None, play.event, work=used)
    with suppress(RefusedError):
        for _ in range(min(days, MAX_HOURS * HOUR // DAY)):
            # Days that come one at a time stop here too.
            if is_tired(state, actor):
                for activity, seconds in parts_of("rest", "rest", DAY):
                    nights.live(unseen, actor, Stretch(activity, seconds, seconds, True))
    play.work += unseen.work - used + len(unseen.remarks)
    actor.account = Account(fatigue=account.fatigue_of(state, actor))
    if before != actor.account.fatigue:
        play.tell(actor, RESTED_ELSEWHERE, days=days)
