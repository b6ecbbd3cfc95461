"""What is acknowledged is stored: through a kill, a full disk and a damaged file. Power loss is not tried."""

import os
import shutil
from contextlib import closing, suppress
from itertools import islice

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.bridge.process import points, refusal, sql
from tests.mixed_play import mixed_play
from winded_bridge.store.journal import FILE_NAME, open_for_reading
from winded_bridge.store.world_rows import WorldRows

PAGE_BYTES = 4096


def stored_ids(folder):
    """Only reads, so that recovering from a kill is left to the next bridge."""
    with closing(open_for_reading(folder / FILE_NAME)) as db:
        return [row.id for row in WorldRows(db, 1).events(1)]


def overwrite(path, offset, size):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xa5" * size)


@pytest.fixture
def recorded(start, tmp_path):
    """The journal of a bridge that gave ann 5 and then 20 points, and has stopped."""
    bridge = start()
    gm = bridge.join()
    gm.strain(5, id="first")
    gm.strain(20, id="second")
    bridge.stop()
    return tmp_path / FILE_NAME


def test_after_kills_in_mid_stream_every_acknowledged_event_is_there_once(start, tmp_path):
    events = list(islice(mixed_play(seed=7), 600))
    ids = [event["id"] for event in events]
    acknowledged = 0
    for replies_before_kill in (1, 30, 120, 200):
        bridge = start()
        gm = bridge.join()
        for event in events[acknowledged : acknowledged + replies_before_kill + 40]:
            gm.send(event)
        replies = [gm.receive() for _ in range(replies_before_kill)]
        bridge.kill()
        assert [reply["seq"] for reply in replies] == list(range(acknowledged + 1, acknowledged + len(replies) + 1))
        acknowledged += len(replies)
        stored = stored_ids(tmp_path)
        assert len(stored) >= acknowledged
        assert stored == ids[: len(stored)]

    gm = start().join()
    assert {gm.exchange(event)["type"] for event in events[acknowledged:]} == {"result"}
    assert stored_ids(tmp_path) == ids


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on another process's file sizes")
def test_a_full_disk_closes_the_links_and_play_goes_on_when_there_is_room(start, tmp_path):
    bridge = start()
    gm, watcher = bridge.join(), bridge.join(client="second")
    assert gm.strain(1, id="0") == watcher.receive()
    process, unlimited = psutil.Process(bridge.process.pid), psutil.RLIM_INFINITY
    process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / f"{FILE_NAME}-wal").stat().st_size + 10 * PAGE_BYTES, unlimited))
    ids = [str(number) for number in range(10)]
    with suppress(ConnectionClosed):
        for event_id in ids[1:]:
            gm.send({"type": "strain", "id": event_id, "actor": "ann", "rule": "points", "amount": 1})
    replies, close = gm.until_closed()
    acknowledged = ["0", *(reply["id"] for reply in replies)]
    assert {reply["type"] for reply in replies} == {"result"}
    assert (close.code, "journal" in close.reason) == (4004, True)
    assert watcher.until_closed() == (replies, close)
    assert stored_ids(tmp_path) == acknowledged != ids

    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    gm = bridge.join()
    assert points(gm.welcome) == len(acknowledged)
    assert points([gm.strain(1, id=event_id) for event_id in ids][-1]) == 10
    bridge.stop()
    assert "the disk has room" in bridge.log


def test_a_damaged_header_stops_the_start_and_is_left_alone(recorded):
    overwrite(recorded, 0, 100)
    before = recorded.read_bytes()
    assert "restore a backup" in refusal(recorded.parent)
    assert recorded.read_bytes() == before


def test_a_journal_cut_short_stops_the_start_and_is_left_alone(recorded):
    os.truncate(recorded, recorded.stat().st_size // 2)
    before = recorded.read_bytes()
    assert "restore a backup" in refusal(recorded.parent)
    assert recorded.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "words"), [("application_id = 1", "not a Winded journal"), ("user_version = 2", "newer Winded")]
)
def test_another_programs_file_or_a_newer_format_is_left_alone(recorded, change, words):
    sql(recorded.parent, f"PRAGMA {change}")
    before = recorded.read_bytes()
    assert words in refusal(recorded.parent)
    assert recorded.read_bytes() == before


@pytest.mark.parametrize("tree", ["worlds", "sessions", "events", "sqlite_autoindex_events_1", "state", "checkpoints"])
def test_a_damaged_page_acknowledges_nothing_and_is_left_alone(start, recorded, tree):
    ((page,),) = sql(recorded.parent, f"SELECT rootpage FROM sqlite_schema WHERE name = '{tree}'")
    overwrite(recorded, (page - 1) * PAGE_BYTES, PAGE_BYTES)
    before = recorded.read_bytes()
    bridge = start()
    gm = bridge.connect()
    gm.send(bridge.hello())
    with suppress(ConnectionClosed):
        gm.send({"type": "move", "id": "third", "actor": "ann"})
    messages, close = gm.until_closed()
    assert {message["type"] for message in messages} <= {"welcome"}
    assert (close.code, "malformed" in close.reason) == (4004, True)
    assert bridge.stop() == 0
    assert "restore a backup" in bridge.log
    assert recorded.read_bytes() == before


def test_damaged_stored_state_closes_that_world_alone(start, recorded):
    sql(recorded.parent, "UPDATE state SET value = x'7b'")
    bridge = start()
    gm = bridge.connect()
    gm.send(bridge.hello())
    messages, close = gm.until_closed()
    assert (messages, close.code, "damaged" in close.reason) == ([], 4004, True)
    assert sql(recorded.parent, "SELECT DISTINCT value FROM state") == [(b"{",)]
    assert points(bridge.join("another").strain(1)) == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET event = x'7b' WHERE id = 'first'",
        "DELETE FROM events WHERE id = 'first'",
        "UPDATE sessions SET header = x'ff'",
        "INSERT INTO checkpoints VALUES (1, 1, x'5b5d')",
    ],
)
def test_damaged_history_costs_undo_and_no_fatigue(start, recorded, damage):
    sql(recorded.parent, damage)
    before = sql(recorded.parent, "SELECT * FROM events")
    bridge = start()
    gm = bridge.join()
    assert gm.offer("undo", event="second")["type"] == "error"
    assert points(gm.strain(1)) == 26
    bridge.stop()
    assert "cannot resume the session" in bridge.log
    assert sql(recorded.parent, "SELECT * FROM events")[:-1] == before


def test_a_damaged_outcome_is_named_when_history_is_asked_for(start, recorded):
    sql(recorded.parent, "UPDATE events SET outcome = x'7b' WHERE id = 'second'")
    gm = start().join()
    assert "event 2 is damaged" in gm.offer("ask", what="history")["message"]
    assert points(gm.strain(1)) == 26


def test_a_restored_backup_does_not_know_the_stamps_given_since(start, recorded, tmp_path):
    shutil.copy(recorded, tmp_path / "backup")
    bridge = start()
    lost = bridge.join().strain(1)
    bridge.stop()
    shutil.copy(tmp_path / "backup", recorded)
    gm = start().join()
    assert gm.strain(1)["seq"] == lost["seq"]
    assert gm.ask("stamp", about=lost["stamp"]) is False
