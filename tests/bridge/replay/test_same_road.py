"""A what-if travels the hours that the table did, wherever its own rules would have halted."""

import os

import pytest

from tests.rules.travel.driver import Driver
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.replay.what_if import WhatIf
from winded_rules import all_rule_sets

HOUR = 3600
TRAVEL = {"type": "travel", "actors": ["ann", "bob"], "hours": 12, "camp": "sound", "now": 0}


def what_if_of(session, *events, free_hours, own_dice=False):
    """Bob fails each save, and as played the first comes with the ninth hour. Returns the what-if's last state."""
    party = [
        {"type": "actor", "actor": "ann", "profile": {"con_save": 50}},
        {"type": "actor", "actor": "bob", "profile": {"con_save": -50}, "sheet": {"own_dice": own_dice}},
    ]
    with session(*party, *events, rules=["exhaustion"]).open() as lines:
        what_if = WhatIf(None, None, {"exhaustion": {"travel_hours": free_hours}})
        replay = Replay(SessionFile(all_rule_sets(), "evening", lines), what_if)
        replay.run(tally=True)
    run = replay.runs[-1]
    assert (replay.skipped, run.final_run.state.clock.day) == (0, run.state.clock.day)
    return run.state


def level(state):
    return state.rules.active[0].value(state.actors["bob"])


@pytest.mark.parametrize(("free_hours", "in_the_morning"), [(5, 3), (8, 0), (11, 0)])
@pytest.mark.parametrize("own_dice", [False, True])
def test_it_camps_where_the_table_did(session, free_hours, in_the_morning, own_dice):
    rolls = [{"type": "roll", "actor": "bob", "total": 1}] * own_dice
    camp = {"type": "go_on", "choice": "camp"}
    state = what_if_of(session, TRAVEL, *rolls, camp, free_hours=free_hours, own_dice=own_dice)
    assert (state.clock.day.marched, state.clock.reading, level(state)) == (9 * HOUR, 24 * HOUR, in_the_morning)


@pytest.mark.parametrize("own_dice", [False, True])
def test_a_day_that_had_no_halt_has_none(session, own_dice):
    state = what_if_of(session, TRAVEL | {"hours": 8}, free_hours=5, own_dice=own_dice)
    assert (state.clock.day.halt, state.clock.reading, level(state)) == (None, 24 * HOUR, 2)


@pytest.mark.parametrize(("free_hours", "at_the_end"), [(8, 0), (12, 0), (6, 2)])
def test_a_players_rolls_count_where_they_are_still_asked_for(session, free_hours, at_the_end):
    rolls = [{"type": "roll", "actor": "bob", "total": 30}] * 4
    state = what_if_of(session, TRAVEL | {"camp": "none"}, *rolls, free_hours=free_hours, own_dice=True)
    assert (state.clock.day.halt, state.clock.reading, level(state)) == (None, 12 * HOUR, at_the_end)


def test_it_leaves_behind_whom_the_table_did(session):
    state = what_if_of(session, TRAVEL, {"type": "go_on", "choice": "leave"}, free_hours=12)
    assert (state.clock.day.left_behind, state.clock.reading) == (("bob",), 24 * HOUR)


def test_it_waits_as_long_as_the_table_did(session):
    """As played, Bob has no speed after the first hour, and so the Wait lasts its full eight."""
    header = {"rules": ["exhaustion"], "options": {"exhaustion": {"edition": 2014, "travel_hours": 0}}}
    bob = {"type": "actor", "actor": "bob", "profile": {"con_save": -50}}
    day = TRAVEL | {"actors": ["bob"], "hours": 6}
    events = [bob, {"type": "set", "actor": "bob", "rule": "exhaustion", "value": 4}, day]
    with session(*events, {"type": "go_on", "choice": "wait"}, **header).open() as lines:
        what_if = WhatIf(None, None, {"exhaustion": {"travel_hours": 8}})
        replay = Replay(SessionFile(all_rule_sets(), "evening", lines), what_if)
        replay.run(tally=True)
    assert [(run.state.clock.day.marched, run.state.clock.reading) for run in replay.runs] == [(HOUR, 9 * HOUR)] * 2


def test_it_follows_a_halt_that_an_overruling_has_moved(session):
    passes = {"type": "overrule", "overrules": "day", "actor": "bob", "ruling": "exhaustion.travel", "at": 9 * HOUR}
    events = TRAVEL | {"id": "day"}, passes | {"result": True}, {"type": "go_on", "choice": "camp"}
    assert what_if_of(session, *events, free_hours=7).clock.day.marched == 10 * HOUR


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINDED_EXAMPLES", "100")) // 4))
def test_under_the_same_rules_it_ends_as_play_did_whatever_was_taken_back(session, seed):
    table = Driver(seed)
    for _ in range(16):
        table.take_a_step()
    choice = table.state.rules.choice
    with session(*table.recorded, rules=choice.rules, options=choice.options, seed=seed).open() as lines:
        replay = Replay(SessionFile(all_rule_sets(), "evening", lines), WhatIf(None, None, {"points": {"recovery": 2}}))
        replay.run(tally=True)
    played, what_if = (
        [
            (actor.clock, *(rule.value(actor) for rule in state.rules.active))
            for _, actor in sorted(state.actors.items())
        ]
        for state in (table.state, replay.runs[-1].state)
    )
    assert what_if == played
