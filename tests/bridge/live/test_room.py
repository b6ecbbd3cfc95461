"""Several worlds, and several tabs in one world."""

import time

from tests.bridge.process import points

BUG_IN_MOVES = """
from winded_rules.sets.points import Points
def on_move(self, play, actor, event):
    actor.damage += 7
    raise ZeroDivisionError("planted")
Points.on_move = on_move
"""
BUG_IN_WORDING = """
from winded_rules.events import Set
Set.title = lambda *_: 1 / 0
"""


def test_worlds_share_neither_actors_nor_ids_nor_results(bridge):
    north, south = bridge.join("north"), bridge.join("south")
    assert north.welcome["driver"]
    assert south.welcome["driver"]
    north.strain(5, id="same")
    result = south.strain(9, id="same")
    assert (result["seq"], points(result)) == (1, 9)
    assert points(north.strain(1)) == 6


def test_welcome_holds_the_whole_state(bridge, world, gm):
    assert (gm.welcome["actors"], gm.welcome["stamp"], gm.welcome["chosen"]) == ({}, None, False)
    chosen = gm.play("options", rules=["points", "levels"], options={"points": {"defense_step": 20}})
    gm.play("turn", combat="c", round=2, actor="ann", combatants=["ann", "bob"])
    last = gm.strain(5)
    welcome = bridge.join(world, "second").welcome
    assert (welcome["seq"], welcome["stamp"], welcome["chosen"]) == (3, last["stamp"], True)
    assert (points(welcome), points(welcome, "bob")) == (5, 0)
    assert welcome["combats"] == {"c": {"round": 2, "actor": "ann", "combatants": ["ann", "bob"], "ended": 0}}
    assert (welcome["rules"], welcome["options"]) == (["points", "levels"], {"points": {"defense_step": 20}})
    assert welcome["schemas"] == chosen["schemas"]


def test_results_go_to_everyone_and_errors_and_repeats_to_the_sender(bridge, world, gm):
    watcher = bridge.join(world, "second")
    assert not watcher.welcome["driver"]
    assert gm.strain(5, id="once") == watcher.receive()
    gm.strain(5, id="once")
    gm.offer("move")
    assert watcher.strain(2) == gm.receive()


def test_the_longest_watcher_is_promoted_with_a_fresh_welcome(bridge, world, gm):
    second, third = bridge.join(world, "second"), bridge.join(world, "third")
    gm.strain(5)
    gm.close()
    _, welcome = second.receive(), second.receive()
    assert (welcome["type"], welcome["driver"], points(welcome)) == ("welcome", True, 5)
    second.strain(1)
    assert [third.receive()["type"] for _ in range(2)] == ["result", "result"]


def test_a_watcher_that_leaves_promotes_nobody(bridge, world, gm):
    second, third = bridge.join(world, "second"), bridge.join(world, "third")
    second.close()
    assert gm.strain(5) == third.receive()


def test_others_drove_until_is_zero_for_the_last_driver_even_if_watchers_were_there_at_ctrl_c(start):
    bridge = start()
    bridge.join(client="driver").strain(5)
    for number in range(8):
        bridge.join(client=f"watcher {number}")
    bridge.stop()
    assert start().join(client="driver").welcome["others_drove_until"] == 0


def test_others_drove_until_covers_all_that_another_tab_did(start):
    bridge = start()
    bridge.join(client="first").strain(5)
    bridge.kill()
    bridge = start()
    second = bridge.join(client="second")
    before = time.time()
    second.strain(5)
    after = time.time()
    bridge.kill()
    assert before <= start().join(client="first").welcome["others_drove_until"] <= after


def test_a_watcher_is_told_that_another_drives_now(bridge, world, gm):
    before = time.time()
    assert bridge.join(world, "second").welcome["others_drove_until"] >= before


def test_a_watcher_that_stops_reading_is_dropped_while_the_driver_plays_on(bridge, world, gm):
    watcher = bridge.join(world, "asleep", max_queue=1)
    crowd = [f"{number:0200}" for number in range(2_000)]
    gm.play("turn", combat="c", round=1, actor=None, combatants=crowd)
    sent = received = 0
    # Far more than the bridge's allowance and both sockets' buffers.
    while received < 32 * 2**20:
        sent += 1
        rules = ["points", "levels", "tiredness"] if sent % 2 else ["points"]
        received += len(str(gm.play("options", rules=rules)))
    messages, close = watcher.until_closed()
    assert close is None
    assert len(messages) < sent


def test_a_bug_in_the_rules_fails_that_event_alone(start):
    bridge = start(prelude=BUG_IN_MOVES + BUG_IN_WORDING)
    gm = bridge.join()
    gm.strain(5, id="before")
    assert "bug" in gm.offer("move", actor="ann")["message"]
    assert "bug" in gm.offer("set", actor="ann", rule="points", value=80)["message"]
    after = gm.strain(2)
    assert (after["seq"], points(after), after["actors"]["ann"]["damage"]) == (2, 7, 0)
    assert points(gm.play("undo", event="before")) == 2
    bridge.stop()
    assert "ZeroDivisionError: planted" in bridge.log
