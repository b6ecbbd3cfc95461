"""Who gets in, and what becomes of each frame."""

import json
import socket

import psutil
import pytest

from tests.bridge.process import PATIENCE_SECONDS, points, sql
from winded_bridge.live.admission import MAX_CONNECTIONS, MAX_STRANGERS
from winded_bridge.live.messages import MAX_FRAME_BYTES

STRAIN = '{"type": "strain", "id": "bad", "actor": "ann", "rule": "points", "amount": %s}'
NAMED = '{"type": "actor", "id": "bad", "actor": "ann", "name": "%s"}'
NESTED = "[" * 400_000 + "]" * 400_000


@pytest.mark.parametrize(
    ("wrong", "code", "words"),
    [
        ({"token": "guess"}, 4001, "Wrong pairing key"),
        ({"token": ""}, 4001, "Wrong pairing key"),
        ({"token": "clé"}, 4001, "Wrong pairing key"),
        ({"token": "guess", "protocol": 2, "world": 7}, 4001, "Wrong pairing key"),
        ({"protocol": 2, "world": {"of": "a later protocol"}}, 4002, "this bridge speaks 1"),
        ({"world": ""}, 4000, "`world`"),
        ({"client": None}, 4000, "`client`"),
        ({"title": "x" * 2_001}, 4000, "`title`"),
        ({"type": "move"}, 4000, "`hello`"),
    ],
)
def test_a_bad_hello_is_told_why_and_closed(bridge, wrong, code, words):
    link = bridge.connect()
    link.send(bridge.hello(**wrong))
    (error,), close = link.until_closed()
    assert "`" not in error.pop("text")
    assert error == {"type": "error", "id": None, "message": close.reason}
    assert close.code == code
    assert words in close.reason


@pytest.mark.parametrize("frame", ["", "null", b"\xff", NESTED, STRAIN % 50], ids=range(5))
def test_a_stranger_changes_nothing(bridge, world, frame):
    stranger = bridge.connect()
    stranger.send(frame)
    (error,), close = stranger.until_closed()
    assert (error["type"], close.code) == ("error", 4000)
    assert bridge.join(world).welcome["seq"] == 0


def test_silent_strangers_hear_no_result_and_are_dropped(start):
    bridge = start(prelude="from winded_bridge.server import connections; connections.HELLO_SECONDS = 2")
    gm, stranger = bridge.join(), bridge.connect()
    with socket.create_connection(("127.0.0.1", bridge.port), PATIENCE_SECONDS) as no_handshake:
        gm.strain(5)
        messages, close = stranger.until_closed()
        assert no_handshake.recv(1) == b""
    assert ([message["type"] for message in messages], close.code) == (["error"], 4000)
    assert "Server" not in stranger.socket.response.headers
    assert points(gm.strain(5)) == 10


def test_a_crowd_of_strangers_does_not_lock_the_gm_out(bridge, world):
    crowd = [bridge.connect() for _ in range(MAX_STRANGERS + 5)]
    assert bridge.join(world).welcome["driver"]
    assert crowd[0].until_closed() == ([], None)


def test_one_connection_past_the_limit_is_refused(start):
    bridge = start()
    for number in range(MAX_CONNECTIONS):
        bridge.join(world=str(number % 8), client=str(number))
    late = bridge.connect()
    late.send(bridge.hello())
    close = late.until_closed()[1]
    assert (close.code, "128 connections" in close.reason) == (4003, True)


def test_compression_is_off(gm):
    assert "Sec-WebSocket-Extensions" not in gm.socket.response.headers


BAD_FRAMES = {
    "not JSON": ("{", None, "Not valid JSON"),
    "empty": ("", None, "Not valid JSON"),
    "a list": ("[]", None, "`type`"),
    "no type": ('{"id": "bad"}', "bad", "`type`"),
    "unknown type": ('{"type": "atack", "id": "bad"}', "bad", "`attack`"),
    "no id": ('{"type": "move", "actor": "ann"}', None, "`id`"),
    "a number for id": ('{"type": "move", "id": 7, "actor": "ann"}', None, "`id`"),
    "a long id": (json.dumps({"type": "move", "id": "x" * 257, "actor": "ann"}), "x" * 257, "`id`"),
    "missing field": ('{"type": "move", "id": "bad"}', "bad", "`actor`"),
    "unknown field": ('{"type": "move", "id": "bad", "actor": "ann", "feet": 30}', "bad", "`feet`"),
    "text for a number": (STRAIN % '"5"', "bad", "`amount`"),
    "a large number": (STRAIN % 1_000_001, "bad", "`amount`"),
    "5,000 digits": (STRAIN % ("9" * 5_000), "bad", "`amount` must be a whole number"),
    "infinity": (STRAIN % "1e999", "bad", "`amount` must be a whole number"),
    "NaN": (STRAIN % "NaN", "bad", "Not valid JSON"),
    "deep nesting": (STRAIN % NESTED, None, "Not valid JSON"),
    "half an emoji": (NAMED % r"Ann \ud83d", "bad", "Not valid JSON"),
    "half an emoji in the id": (r'{"type": "move", "id": "\ud83d", "actor": "ann"}', "\ud83d", "Not valid JSON"),
    "not UTF-8": ((NAMED % "Anné").encode("latin-1"), "bad", "Not valid JSON"),
    "a bad profile": ('{"type": "actor", "id": "bad", "actor": "ann", "profile": {"armor": "x"}}', "bad", "armor`"),
    "an unknown rule set": ('{"type": "options", "id": "bad", "rules": ["pionts"]}', "bad", "`points`"),
    "hours": ('{"type": "spend", "id": "bad", "actors": ["ann"], "activity": "rest", "hours": 721}', "bad", "720"),
    "combatants": (
        json.dumps({"type": "turn", "id": "bad", "combat": "c", "round": 1, "actor": None, "combatants": ["a"] * 2001}),
        "bad",
        "2,000",
    ),
    "an unknown question": ('{"type": "ask", "id": "bad", "what": "key"}', "bad", "`what`"),
    "half an emoji in a question": (r'{"type": "ask", "id": "bad", "about": "\ud83d"}', "bad", "Not valid JSON"),
}


@pytest.mark.parametrize("case", BAD_FRAMES)
def test_a_bad_frame_is_refused_by_its_id_and_changes_nothing(gm, case):
    frame, frame_id, words = BAD_FRAMES[case]
    gm.strain(5)
    error = gm.exchange(frame)
    assert (error["type"], error["id"]) == ("error", frame_id)
    assert words in error["message"]
    after = gm.strain(2, id="bad")
    assert (after["seq"], points(after)) == (2, 7)


def test_a_binary_frame_is_read_as_text(gm):
    gm.socket.send(b"\x00\xff\xfe")
    assert gm.receive()["type"] == "error"
    gm.socket.send((STRAIN % 5).encode())
    assert points(gm.receive()) == 5


def test_an_event_refused_halfway_changes_nothing(gm):
    turn = {"combat": "c", "actor": "ann", "combatants": ["ann"]}
    gm.play("turn", round=1, **turn)
    gm.strain(50)
    assert "`round` jumps" in gm.offer("turn", round=5_000, **turn)["message"]
    after = gm.strain(1)
    assert (after["seq"], points(after)) == (3, 51)


def test_a_frame_may_be_as_long_as_welcome_says_and_no_longer(bridge, world, gm):
    assert gm.welcome["max_frame"] == MAX_FRAME_BYTES
    assert points(gm.exchange((STRAIN % 5).ljust(MAX_FRAME_BYTES))) == 5
    gm.send((STRAIN % 5).replace("bad", "big").ljust(MAX_FRAME_BYTES + 1))
    assert gm.until_closed()[0] == []
    assert bridge.join(world).welcome["seq"] == 1


def test_a_sent_outcome_is_not_believed(gm):
    assert points(gm.strain(5, outcome={"actors": {"ann": {"points": 99}}})) == 5


def test_replies_come_in_the_order_of_the_frames(gm):
    frames = [
        {"type": "move", "id": "first", "actor": "ann"},
        {"type": "ask", "id": "second", "what": "new_session"},
        {"type": "move", "id": "third"},
        {"type": "move", "id": "fourth", "actor": "ann"},
    ]
    for frame in frames * 20:
        gm.send(frame)
    assert [gm.receive()["id"] for _ in frames * 20] == [frame["id"] for frame in frames * 20]
    assert gm.offer("undo", event="first")["type"] == "error"


def test_one_worlds_queue_of_heavy_frames_lets_another_world_in(start, tmp_path):
    bridge = start()
    busy, other = bridge.join("busy"), bridge.join("other")
    busy.play("options", rules=["levels", "tiredness"])
    march = {"type": "spend", "actors": list("abcdefghijklmnopqrst"), "activity": "heavy", "hours": 200}
    # So that all the frames are waiting at once, however quick this machine is.
    process = psutil.Process(bridge.process.pid)
    process.suspend()
    for number in range(8):
        busy.send(march | {"id": f"march {number}"})
    other.send({"type": "move", "id": "move", "actor": "ann"})
    process.resume()
    assert {link.receive()["type"] for link in [other, *[busy] * 8]} == {"result"}
    order = [event_id for (event_id,) in sql(tmp_path, "SELECT id FROM events ORDER BY at")]
    assert order.index("move") < order.index("march 2")
