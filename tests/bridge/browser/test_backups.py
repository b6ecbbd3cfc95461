"""A backup of the built-in bridge's history: what may be restored, and reading one in a terminal."""

import json
from contextlib import closing

import pytest

from tests.bridge.live.core import Core
from tests.bridge.replay.command import output, refusal, replayed
from winded_bridge.browser.jobs import fault_of_backup

PAGE_BYTES = 4096
USER_VERSION = slice(60, 64)


@pytest.fixture
def backup(tmp_path):
    """It has two sessions, after which Ann has 10 and then 3 points."""
    with closing(Core(tmp_path)) as core:
        core.join(title="The Ford")
        for points in (10, 3):
            core.play("strain", actor="ann", rule="points", amount=1)
            core.play("set", actor="ann", rule="points", value=points)
            core.ask("new_session")
    return (tmp_path / "journal.sqlite3").rename(tmp_path / "backup.sqlite3")


def test_only_a_backup_of_this_world_may_be_restored(backup):
    assert fault_of_backup(str(backup), "world") is None
    assert fault_of_backup(str(backup), "another") == {"kind": "OtherWorld", "detail": "The Ford"}


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (lambda whole: b"", "NoBackup"),
        (lambda whole: b'{"type": "session"}\n' * 100, "NoBackup"),
        (lambda whole: whole[:-PAGE_BYTES], "DamagedBackup"),
        (lambda whole: whole[:-1], "DamagedBackup"),
        (lambda whole: whole[: 5 * PAGE_BYTES] + bytes(PAGE_BYTES) + whole[6 * PAGE_BYTES :], "DamagedBackup"),
        (lambda whole: whole[: USER_VERSION.start] + b"\0\0\0\2" + whole[USER_VERSION.stop :], "NewerBackup"),
    ],
)
def test_a_bad_backup_is_refused_with_its_reason(backup, spoil, kind):
    backup.write_bytes(spoil(backup.read_bytes()))

    assert fault_of_backup(str(backup), "world")["kind"] == kind


def test_the_commands_read_a_backup_and_never_write_over_it(backup):
    before = backup.read_bytes()

    assert replayed(backup)["actors"]["ann"]["points"] == 3
    assert replayed(1, "--data-dir", backup)["actors"]["ann"]["points"] == 10
    assert output("sessions", "--data-dir", backup).count("The Ford") == 2
    assert json.loads(output("export", 1, "--data-dir", backup).splitlines()[-1])["value"] == 10
    assert "Choose another name" in refusal("export", "--data-dir", backup, "-o", backup)
    assert backup.read_bytes() == before
