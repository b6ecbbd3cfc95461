"""A copy of the journal's one file is a backup, and copying it back restores it."""

import os
import shutil
import signal
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from tests.bridge.process import PATIENCE_SECONDS, BridgeProcess, points, refusal, sql
from winded_bridge.server import stopping
from winded_bridge.store import journal
from winded_bridge.store.journal import FILE_NAME
from winded_bridge.store.recordings import Recordings

NOBODY = 65534
LOG = f"{FILE_NAME}-wal"
# A bridge that makes its file whole once, and then not within the test.
SLOW_FLUSHES = "from winded_bridge.server import log_flusher; log_flusher.EVERY_SECONDS = 3600"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and permissions")


def events_in_file_alone(folder):
    with closing(sqlite3.connect(f"{(folder / FILE_NAME).as_uri()}?immutable=1", uri=True)) as db:
        return db.execute("SELECT count(*) FROM events").fetchone()[0]


def wait_until_file_has(folder, events, meanwhile=lambda: time.sleep(0.05)):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        # It may be read in the midst of a checkpoint.
        with suppress(sqlite3.DatabaseError):
            if events_in_file_alone(folder) >= events:
                return
        meanwhile()
    pytest.fail("The file never became whole.")


def exported_events(folder):
    with Recordings.in_folder(folder).one(None) as recording:
        return len(list(recording.lines())) - 1


def play(bridge, count):
    gm = bridge.join()
    for _ in range(count):
        gm.strain(1)
    return gm


@contextmanager
def read_only(folder):
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    user = os.geteuid()
    # Permissions do not bind root.
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


def test_the_file_becomes_whole_in_a_break_in_steady_play_and_beside_a_stalled_export(start, tmp_path):
    gm = play(start(), 100)
    wait_until_file_has(tmp_path, 100)
    with Recordings.in_folder(tmp_path).one(None) as recording:
        lines = recording.lines()
        next(lines), next(lines)
        wait_until_file_has(tmp_path, 105, meanwhile=lambda: (gm.strain(-1), time.sleep(0.05)))
        assert len(list(lines)) == 99


def test_another_programs_reading_delays_the_file_and_not_play(start, tmp_path):
    gm = play(start(), 1)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.executescript("BEGIN; SELECT * FROM events")
        assert [points(gm.strain(1)) for _ in range(3)] == [2, 3, 4]
    wait_until_file_has(tmp_path, 4)


@posix
def test_closing_the_window_leaves_the_file_whole_although_a_reader_is_open(start, tmp_path):
    bridge = start(prelude=SLOW_FLUSHES)
    play(bridge, 3)
    with Recordings.in_folder(tmp_path).one(None):
        bridge.process.send_signal(signal.SIGHUP)
        assert bridge.process.wait(PATIENCE_SECONDS) == 0
        assert events_in_file_alone(tmp_path) == 3


@posix
def test_under_nohup_the_bridge_outlasts_its_terminal(start):
    bridge = start(prelude="import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)")
    gm = play(bridge, 1)
    bridge.process.send_signal(signal.SIGHUP)
    assert [points(gm.strain(1)) for _ in range(3)] == [2, 3, 4]


def test_a_closing_windows_console_stops_the_bridge_and_is_kept_waiting(monkeypatch):
    calls = []
    monkeypatch.setattr(time, "sleep", calls.append)
    ctrl_c, close = 0, 2
    assert stopping.on_console_event(ctrl_c, lambda: calls.append("stop"))
    assert stopping.on_console_event(close, lambda: calls.append("stop"))
    assert calls == ["stop", "stop", 5]


@pytest.mark.parametrize("backup", ["of a stopped bridge", "of a running bridge", "from 0.1.0"])
def test_a_backup_is_restored_in_spite_of_the_log_that_a_kill_left(start, tmp_path, backup):
    file, copy = tmp_path / FILE_NAME, tmp_path / "copy" / FILE_NAME
    copy.parent.mkdir()
    bridge = start()
    play(bridge, 3)
    if backup == "of a running bridge":
        wait_until_file_has(tmp_path, 3)
        shutil.copy2(file, copy)
    bridge.stop()
    if backup != "of a running bridge":
        shutil.copy2(Path(__file__).parents[2] / "fixtures/journal-1.sqlite3" if "0.1.0" in backup else file, copy)
    bridge = start(prelude=SLOW_FLUSHES)
    play(bridge, 5)
    bridge.kill()
    assert exported_events(tmp_path) == 8

    shutil.copy2(copy, file)
    assert exported_events(tmp_path) == exported_events(copy.parent)
    bridge = start()
    bridge.stop()
    assert sql(tmp_path, "SELECT * FROM events") == sql(copy.parent, "SELECT * FROM events")
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    assert "has been replaced" in bridge.log


def test_a_folder_that_is_moved_after_a_kill_keeps_what_only_its_log_has(start, tmp_path):
    bridge = start(prelude=SLOW_FLUSHES)
    play(bridge, 5)
    bridge.kill()
    assert events_in_file_alone(tmp_path) < 5
    moved = tmp_path / "moved"
    moved.mkdir()
    for name in (FILE_NAME, LOG):
        shutil.copy(tmp_path / name, moved)
    with BridgeProcess(moved) as bridge:
        assert points(bridge.join().welcome) == 5
    assert events_in_file_alone(moved) == 5


@posix
@pytest.mark.parametrize("suffixes", [[""], ["", "-wal"], ["", "-wal", "-shm"]], ids=str)
def test_a_read_only_copy_is_read(start, tmp_path, suffixes):
    bridge = start(prelude=SLOW_FLUSHES)
    play(bridge, 5)
    bridge.kill() if "-wal" in suffixes else bridge.stop()
    with tempfile.TemporaryDirectory() as name:
        for suffix in suffixes:
            shutil.copy(tmp_path / f"{FILE_NAME}{suffix}", name)
        with read_only(Path(name)):
            assert exported_events(Path(name)) == 5


@pytest.mark.parametrize("path", [r"\\server\share\a #1?\journal", r"C:\a %20\journal"])
def test_a_windows_path_is_all_path_to_sqlite(path):
    parts = urlsplit(journal.address(PureWindowsPath(path)))
    assert (parts.netloc, parts.query, parts.fragment) == ("", "", "")
    assert unquote(parts.path) == ("/" if path[0] == "C" else "") + path.replace("\\", "/")


def test_commits_ask_for_the_disk_itself(tmp_path):
    with closing(journal.open_for_writing(tmp_path)) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_an_old_sqlite_is_named(tmp_path):
    old = "import sqlite3; sqlite3.sqlite_version_info, sqlite3.sqlite_version = (3, 36, 0), '3.36.0'"
    assert "needs SQLite 3.37 or newer, and this Python has 3.36.0" in refusal(tmp_path, prelude=old)
    assert not (tmp_path / FILE_NAME).exists()
