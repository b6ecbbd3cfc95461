"""The core's decisions, with no socket and no event loop."""

import subprocess
import sys

from tests.bridge.process import points
from winded_bridge.live.admission import MAX_CONNECTIONS, MAX_STRANGERS
from winded_bridge.live.messages import CloseCode

IMPORT_THE_CORE = """
import importlib, pkgutil, sys
import winded_bridge.live
for module in pkgutil.iter_modules(winded_bridge.live.__path__, "winded_bridge.live."):
    importlib.import_module(module.name)
print(*sys.modules)
"""


def types(messages):
    return [message["type"] for message in messages]


def test_nothing_under_the_core_knows_of_sockets_tasks_or_the_command_line():
    loaded = subprocess.check_output([sys.executable, "-c", IMPORT_THE_CORE], text=True).split()
    assert "winded_bridge.live.bridge" in loaded
    assert not {"asyncio", "websockets", "click", "winded_bridge.server", "winded_bridge.cli"} & set(loaded)


def test_one_who_was_turned_away_gets_no_second_try(core):
    assert core.join(token="guess")["type"] == "error"
    assert core.closed == {"gm": CloseCode.WRONG_KEY}
    assert core.send({"type": "hello", "protocol": 1, "world": "world", "client": "gm", "token": "key"}) is None


def test_only_a_silent_stranger_is_given_up_on(core):
    core.join()
    core.bridge.connect("silent")
    for peer in ("gm", "silent"):
        core.carry_out(core.bridge.give_up_on(peer))
    assert core.closed == {"silent": CloseCode.BAD_HELLO}


def test_the_oldest_stranger_makes_way(core):
    for number in range(MAX_STRANGERS + 2):
        core.carry_out(core.bridge.connect(number))
    assert core.closed == {0: None, 1: None}


def test_a_place_is_free_again_once_its_peer_has_left(core):
    for number in range(MAX_CONNECTIONS):
        core.join(str(number))
    core.join("late")
    core.leave("7")
    assert core.join("later")["type"] == "welcome"
    assert core.closed == {"late": CloseCode.TOO_MANY}


def test_the_first_drives_all_get_results_and_the_longest_watcher_takes_over(core):
    assert [core.join(peer)["driver"] for peer in ("gm", "second", "third")] == [True, False, False]
    core.join("elsewhere", world="another")
    core.strain(5)
    core.leave()
    assert types(core.inbox["second"]) == ["welcome", "result", "welcome"]
    assert (core.inbox["second"][-1]["driver"], points(core.inbox["second"][-1])) == (True, 5)
    assert (types(core.inbox["third"]), types(core.inbox["elsewhere"])) == (["welcome", "result"], ["welcome"])


def test_a_watcher_that_is_closing_too_does_not_become_the_last_driver(core):
    core.join()
    core.join("second")
    core.leave(closing={"second"})
    core.leave("second")
    assert core.join()["others_drove_until"] == 0


def test_a_second_hello_is_refused_and_the_link_goes_on(core):
    core.join()
    again = {"type": "hello", "protocol": 1, "world": "another", "client": "gm", "token": "key"}
    assert "already" in core.send(again)["message"]
    assert core.strain(5)["seq"] == 1


def test_a_download_is_a_job_that_play_overtakes(core):
    core.join()
    core.strain(5)
    assert core.offer("ask", id="file", what="session_file") is None
    core.strain(2)
    answer = core.finish_job()
    assert (answer["id"], answer["value"]["text"].count("\n")) == ("file", 3)


def test_a_job_that_fails_fails_its_question_alone(core):
    core.join()
    core.strain(5)
    core.offer("ask", id="file", what="report")
    core.carry_out(core.bridge.finish(core.jobs.pop(), lambda: 1 / 0))
    error = core.inbox["gm"][-1]
    assert (error["type"], error["id"], core.closed) == ("error", "file", {})


def test_a_job_for_one_who_has_left_sends_nothing(core):
    core.join()
    core.strain(5)
    core.offer("ask", what="session_file")
    core.leave()
    assert core.finish_job()["type"] == "result"


def test_a_failed_commit_closes_that_worlds_links_and_the_resent_event_counts_once(core):
    for peer, world in (("gm", "world"), ("second", "world"), ("elsewhere", "another")):
        core.join(peer, world=world)
    core.db.execute("PRAGMA query_only = ON")
    assert core.offer("strain", id="once", actor="ann", rule="points", amount=5) is None
    assert core.closed == dict.fromkeys(("gm", "second"), CloseCode.STORAGE_FAILED)
    core.db.execute("PRAGMA query_only = OFF")
    assert core.offer("move", actor="ann") is None
    assert core.reload()["actors"] == {}
    assert points(core.strain(5, id="once")) == 5
