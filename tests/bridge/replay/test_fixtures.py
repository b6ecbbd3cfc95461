"""Files that earlier releases wrote."""

import shutil

import pytest

from tests.bridge.replay.command import ROOT, output, replayed
from winded_bridge.store import header, journal

FIXTURES = ROOT / "tests" / "fixtures"
RECORDINGS = [f"recording-{version}.jsonl" for version in range(1, header.FORMAT_VERSION + 1)]
JOURNALS = [f"journal-{version}.sqlite3" for version in range(1, journal.FORMAT_VERSION + 1)]


def osric(actors):
    """The GM set his tracks to 12, 1 and 2 at the very end."""
    return [actors["Actor.osric"][key] for key in ("points", "level", "tiredness")]


@pytest.mark.parametrize("name", RECORDINGS)
def test_an_old_recording_replays(name, tmp_path):
    assert osric(replayed(FIXTURES / name, "--html", tmp_path / "report.html")["actors"]) == [12, 1, 2]
    assert "Ilvanë casts Fireball" in output("replay", FIXTURES / name)


@pytest.mark.parametrize("name", RECORDINGS)
def test_an_old_recording_gives_the_conditions_that_it_recorded(name):
    assert "every outcome matches" in output("replay", FIXTURES / name, "--check")


@pytest.mark.parametrize("name", JOURNALS)
def test_an_old_journal_is_listed_exported_and_played_on(name, tmp_path, start):
    shutil.copyfile(FIXTURES / name, tmp_path / journal.FILE_NAME)
    assert output("sessions", "--data-dir", tmp_path).count("The Sunken Keep") == 2
    assert osric(replayed("-", input=output("export", 2, "--data-dir", tmp_path))["actors"]) == [12, 1, 2]
    gm = start().join()
    assert osric(gm.welcome["actors"]) == [12, 1, 2]
    assert osric(gm.strain(5, "Actor.osric")["actors"]) == [17, 1, 2]
