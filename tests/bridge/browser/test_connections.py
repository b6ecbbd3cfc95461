"""The built-in bridge's front end, on an ordinary file and with no browser."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from winded_bridge.browser import jobs
from winded_bridge.browser.connections import Connections
from winded_bridge.live.admission import MAX_STRANGERS

STRAIN = {"type": "strain", "id": "a", "actor": "ann", "rule": "points", "amount": 10}
DOWNLOAD = {"type": "ask", "id": "q", "what": "session_file"}


def from_javascript(content):
    return SimpleNamespace(to_bytes=lambda: content)


def said(orders):
    return [(order["peer"], json.loads(order["data"])) for order in orders]


def join(connections, peer):
    assert connections.connect(peer) == [{"type": "open", "peer": peer}]
    hello = {"type": "hello", "protocol": 1, "world": "world", "client": "browser", "token": ""}
    return said(connections.receive(peer, json.dumps(hello)))[0][1]


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "journal.sqlite3")


@pytest.fixture
def connections(path):
    made = Connections(path)
    join(made, "host")
    return made


def test_each_tab_gets_a_result_until_it_leaves(connections):
    assert not join(connections, "guest")["driver"]
    assert connections.connect("guest") == []

    assert [peer for peer, _ in said(connections.receive("guest", json.dumps(STRAIN)))] == ["host", "guest"]
    connections.disconnect("guest")
    ((peer, result),) = said(connections.receive("host", json.dumps(STRAIN | {"id": "b"})))

    assert (peer, result["actors"]["ann"]["points"]) == ("host", 20)


def test_half_a_character_is_refused_and_play_goes_on(connections):
    assert said(connections.receive("host", '{"type": "move", "id": "a", "actor": "\ud83d"}'))[0][1]["type"] == "error"
    assert said(connections.receive("host", json.dumps(STRAIN)))[0][1]["seq"] == 1


def test_a_tab_that_never_says_hello_makes_way(connections):
    orders = [connections.connect(f"tab {number}") for number in range(MAX_STRANGERS + 1)]

    assert orders[-1][1] == {"type": "close", "peer": "tab 0", "code": 1013, "reason": ""}


def test_jobs_are_answered_or_refused_in_any_order(connections):
    connections.receive("host", json.dumps(STRAIN))
    (first,), (second,) = (connections.receive("host", json.dumps(DOWNLOAD | {"id": name})) for name in "12")

    ((_, refusal),) = said(connections.abandon(second["number"], "No worker."))
    ((_, answer),) = said(
        connections.finish(first["number"], from_javascript(jobs.run(from_javascript(first["work"]))))
    )

    assert (refusal["id"], refusal["text"]) == ("2", "No worker.")
    assert (answer["id"], json.loads(answer["value"]["text"].splitlines()[1])["id"]) == ("1", "a")


@pytest.mark.parametrize(
    ("script", "kind"), [("PRAGMA user_version = 2", "NewerStorage"), ("CREATE TABLE other (a)", "Damaged")]
)
def test_a_journal_that_is_not_ours_to_write_is_refused_and_left_alone(tmp_path, path, script, kind):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    before = (tmp_path / "journal.sqlite3").read_bytes()

    assert Connections(path).failure["kind"] == kind

    assert (tmp_path / "journal.sqlite3").read_bytes() == before


def test_a_damaged_journal_is_refused(tmp_path, path):
    (tmp_path / "journal.sqlite3").write_bytes(b"damage" * 1000)

    assert Connections(path).failure["kind"] == "Damaged"
