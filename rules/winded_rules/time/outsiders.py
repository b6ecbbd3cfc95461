"""Those outside the party recover as the party's days pass."""

from winded_rules.actor import Actor
from winded_rules.fields import DAY, HOUR, MAX_HOURS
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
    rules, told, lived = play.state.rules.active, len(play.remarks), actor.lived
    before = [rule.value(actor) for rule in rules]
    counted_days = min(days, MAX_HOURS * HOUR // DAY)
    pass_time(play, actor, "sleep", counted_days * NIGHT)
    pass_time(play, actor, "rest", counted_days * (DAY - NIGHT))
    actor.lived = lived + days * DAY
    # One line says it all.
    del play.remarks[told:]
    if before != [rule.value(actor) for rule in rules]:
        play.tell(actor, RESTED_ELSEWHERE, days=days)
