"""What one session hands on to the next, so that its cost follows the evening and not the campaign."""

from msgspec import Struct

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.core.state import State, StateRecord
from winded_rules.fields import HOUR, MAX_HOURS
from winded_rules.steps import deaths, numbers
from winded_rules.time import outsiders

# Enough that a browser's queue from last night cannot start one again.
ENDED_COMBATS_KEPT = 20
USUAL_WORK_OF_A_REST = 16
# At a table that never passes time, a tired actor rests for a month once it has missed this many sessions.
ABSENT_SESSIONS = 3


class SessionStart(Struct):
    changed: list[str]
    dropped: list[Actor]


def begin_session(state: State, after_play: bool) -> SessionStart:
    """Those who are a day or more behind the party recover, and those with nothing to remember are dropped.

    It goes by the state alone, so that any bridge comes to the same. A session with no play is one that nobody missed.
    """
    play = Context(state, (), None, None)
    state.edited = play.edited
    away = _away(state)
    if after_play:
        _count_absences(state, away)
    _recover(play, away)
    dropped = [actor for actor in (state.actors[each.id] for each in away) if not _must_be_kept(state, actor)]
    for actor in dropped:
        state.remove(actor.id)
    state.ended = dict.fromkeys(_lately_ended(state))
    state.inherited = len(state.actors)
    return SessionStart(list(play.edited), dropped)


def _count_absences(state: State, away: list[Actor]) -> None:
    for each in away:
        if not each.clock and outsiders.is_tired(state, each):
            actor = state.edit(each.id)
            actor.absent += 1
            # The first that it counts is the one in which it tired.
            if actor.absent > ABSENT_SESSIONS:
                actor.absent = 0
                outsiders.count_days_from(state, actor, state.clock.elapsed - MAX_HOURS * HOUR)


def _recover(play: Context, away: list[Actor]) -> None:
    """Any for whom the work does not suffice stay behind, and recover with the next move of the clock."""
    state = play.state
    allowance = state.limits.event_work + USUAL_WORK_OF_A_REST * len(away)
    for each in away:
        if play.work < allowance and (days := outsiders.days_due(state, state.actors[each.id])):
            outsiders.rest(play, actor := state.edit(each.id), days)
            if actor.sheet.player:
                deaths.hold(play, actor)
            numbers.match_levels(play, actor)


def worth_keeping(state: State) -> StateRecord:
    """The state's record, less all that a new session would drop as things stand."""
    left_out = {actor.id for actor in _away(state) if not _must_be_kept(state, actor)}
    actors = {key: actor.record() for key, actor in state.actors.items() if key not in left_out}
    return StateRecord(state.combats, _lately_ended(state), actors, state.clock, state.used)


def _lately_ended(state: State) -> tuple[str, ...]:
    return tuple(state.ended)[-ENDED_COMBATS_KEPT:]


def _away(state: State) -> list[Actor]:
    """Those in no party and no combat, whose time does not run with the party's."""
    clock = state.clock
    lists = (clock.party, *(jump.party for jump in clock.jumps), *(c.combatants for c in state.combats.values()))
    listed = {key for keys in lists for key in keys}
    return [
        actor
        for actor in state.actors.values()
        if actor.id not in listed and not actor.combat and (not actor.clock or outsiders.days_behind(state, actor))
    ]


def _must_be_kept(state: State, actor: Actor) -> bool:
    if actor.damage or actor.changes or actor.overrides or actor.dormant or actor.waiting_roll or actor.death:
        return True
    # Only heroes' tallies are kept, or every creature that ever travelled would stay for good.
    if actor.calls or (actor.tallies and actor.sheet.player):
        return True
    return any(rule.remembers(actor) for rule in state.rules.every.values())
