"""Those outside the party recover as the party's days pass."""

from contextlib import suppress

from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.fields import DAY, HOUR, MAX_HOURS
from winded_rules.limits import WORK_PER_OUTSIDER
from winded_rules.notices import Sentence
from winded_rules.referee import Referee
from winded_rules.state import State
from winded_rules.time.stretches import pass_time
from winded_rules.words import counted

NIGHT = 8 * HOUR

RESTED_ELSEWHERE = Sentence(
    "rested_elsewhere", lambda days: f"Has rested for {counted(days, 'day')}, away from the party"
)


def days_behind(state: State, actor: Actor) -> int:
    """The party's whole days that have passed without this actor."""
    return 0 if actor.id in state.clock.party else (state.clock.elapsed - actor.lived) // DAY


def is_tired(state: State, actor: Actor) -> bool:
    return any(rule.value(actor) for rule in state.rules.active)


def recover(play: Referee) -> None:
    """Gives each the days that it is behind, of a night's sleep and rest. A great crowd takes several events."""
    state = play.state
    for actor in play.everyone():
        if play.work > state.limits.event_work // 4:
            return
        if (days := days_behind(state, actor)) and not actor.combat and is_tired(state, actor):
            rest(play, state.edit(actor.id), days)


def rest(play: Referee, actor: Actor, days: int) -> None:
    """Never refused, as nobody asked for it: a clock that could not move, or a session begin, would lock the world."""
    state, lived = play.state, actor.lived
    before = [rule.value(actor) for rule in state.rules.active]
    counted_days = min(days, MAX_HOURS * HOUR // DAY)
    # On its own, so that its reasons go untold and the event keeps its dice, and with all but its allowance used up.
    used = state.limits.event_work - WORK_PER_OUTSIDER
    unseen = Referee(state, (), None, None, play.event, work=used)
    with suppress(RefusedError):
        pass_time(unseen, actor, "sleep", counted_days * NIGHT)
        pass_time(unseen, actor, "rest", counted_days * (DAY - NIGHT))
    play.work += unseen.work - used + len(unseen.remarks)
    actor.lived = lived + days * DAY
    if before != [rule.value(actor) for rule in state.rules.active]:
        play.tell(actor, RESTED_ELSEWHERE, days=days)
