"""Files that earlier releases wrote. Nothing here may depend on the rules giving the outcomes that they gave then."""

import shutil

import pytest

from tests.bridge.replay.command import ROOT, output, read_lines, replayed, run
from winded_bridge.store import header, journal
from winded_rules.rulebook import RULES_VERSION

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
def test_outcomes_change_only_with_the_rules_version(name):
    recorded = read_lines((FIXTURES / name).read_text(encoding="utf-8"))[0]["rules_version"]
    result = run("replay", FIXTURES / name, "--check")
    if recorded == RULES_VERSION:
        assert result.returncode == 0, f"An outcome has changed, so RULES_VERSION must rise.\n{result.stdout}"
    else:
        assert result.returncode in (0, 1)
        assert f"recorded under rules version {recorded}" in result.stdout + result.stderr


@pytest.mark.parametrize("name", JOURNALS)
def test_an_old_journal_is_listed_exported_and_played_on(name, tmp_path, start):
    shutil.copyfile(FIXTURES / name, tmp_path / journal.FILE_NAME)
    assert output("sessions", "--data-dir", tmp_path).count("The Sunken Keep") == 2
    assert osric(replayed("-", input=output("export", 2, "--data-dir", tmp_path))["actors"]) == [12, 1, 2]
    gm = start().join()
    assert osric(gm.welcome["actors"]) == [12, 1, 2]
    assert osric(gm.strain(5, "Actor.osric")["actors"]) == [17, 1, 2]
