"""Keeps the party's own time, by which everyone else recovers, and shares its rests with its companions."""

from collections.abc import Sequence

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.state import State
from winded_rules.events import SLEEP, Activity
from winded_rules.time import matching
from winded_rules.time.account import EMPTY, OpenAccount


def choose(state: State, party: tuple[str, ...]) -> None:
    """One who joins or leaves has none of the party's earlier time to make up for."""
    clock = state.clock
    if party != clock.party:
        for key in sorted(set(party) ^ set(clock.party)):
            if key in state.actors and state.actors[key].lived < clock.elapsed:
                state.edit(key).lived = clock.elapsed
        state.clock = replace(clock, party=party)


def keep_pace(state: State, party: Sequence[str]) -> None:
    """The party has lived as long as most of its members have, so hours that one spends alone are only its own."""
    elapsed = state.clock.elapsed
    lived = sorted(state.actors[key].lived if key in state.actors else elapsed for key in set(party))
    if lived and (most := lived[(len(lived) - 1) // 2]) > elapsed:
        state.clock = replace(state.clock, elapsed=most)


def close_ranks(state: State, party: Sequence[str]) -> None:
    """After a move of the clock all are at the same hour, except for rests that it has yet to show."""
    elapsed = state.clock.elapsed
    for actor in state.edit_all(party):
        if actor.lived != elapsed:
            ahead = matching.seconds_ahead(state, actor, "idle", None)
            actor.lived = elapsed + max(0, min(actor.lived - elapsed, ahead))


def share_of_rest(state: State, actor: Actor, leader: str, activity: Activity, seconds: int) -> int:
    """Returns how much of the leader's rest is new for this actor, who rests as long as the longest sleeper."""
    account = actor.account or EMPTY
    # A night goes on through a fight, but any other rest after one is new.
    is_new = activity not in SLEEP and OpenAccount(state, actor).is_broken_since_rest()
    before = {} if is_new else account.rested_with.get(activity, {})
    after = before | {leader: before.get(leader, 0) + seconds}
    actor.account = replace(account, rested_with=account.rested_with | {activity: after})
    return max(after.values()) - max(before.values(), default=0)
