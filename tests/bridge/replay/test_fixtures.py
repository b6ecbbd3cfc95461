"""Files that earlier releases wrote."""

import shutil

import pytest

from tests.bridge.replay.command import ROOT, output, replayed
from winded_bridge import rules_file
from winded_bridge.store import header, journal
from winded_rules import all_rule_sets

FIXTURES = ROOT / "tests" / "fixtures"


def named(pattern):
    return sorted(path.relative_to(FIXTURES).as_posix() for path in FIXTURES.rglob(pattern))


RECORDINGS, JOURNALS = named("recording-*.jsonl"), named("journal-*.sqlite3")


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


@pytest.mark.parametrize("name", named("*.*.*/journal-*.sqlite3"))
def test_a_later_journal_keeps_its_house_rules_and_all_that_waits(name, tmp_path, start):
    shutil.copyfile(FIXTURES / name, tmp_path / journal.FILE_NAME)
    gm = start().join()
    assert (len(gm.welcome["rows"]), gm.welcome["circumstances"]) == (6, ["Heat"])
    assert sorted(question.get("kind", "jump") for question in gm.welcome["questions"]) == ["death", "jump", "roll"]
    assert "dead" in gm.play("fate", actor="Actor.brenna", dies=True)["actors"]["Actor.brenna"]["statuses"]


@pytest.mark.parametrize("name", named("rules-*.json"))
def test_an_old_rules_file_opens_whole(name):
    file = rules_file.open_rules(all_rule_sets(), FIXTURES / name)
    assert [(mark.item, mark.marks) for mark in file.marks] == [("Fireball", {"fatigue": 90})]
    assert [lesson.meaning for lesson in file.lessons] == ["melee"]
    what_if = replayed(FIXTURES / RECORDINGS[-1], "--rules-file", FIXTURES / name)
    assert (what_if["rules"], what_if["options"]) == (["points", "levels"], {"levels": {"dc": 12}})
    assert [row["kind"] for row in what_if["rows"]] == ["use", "circumstance", "stage"]


@pytest.mark.parametrize("name", named("road/session.jsonl"))
def test_an_old_day_on_the_road_replays_as_recorded_and_under_its_rules_file(name):
    recording = FIXTURES / name
    assert "every outcome matches" in output("replay", recording, "--check")
    what_if = replayed(recording, "--rules-file", recording.with_name("rules.json"))
    assert what_if["options"]["own_stamina"]["counts"] == "down"
    # Fireball cost three stamina, and the fighter failed the roll that the GM called.
    assert [max(each[key] for each in what_if["actors"].values()) for key in ("own_stamina", "exhaustion")] == [3, 1]


@pytest.mark.parametrize(
    ("kind", "latest"),
    [("recording", header.FORMAT_VERSION), ("journal", journal.FORMAT_VERSION), ("rules", rules_file.VERSION)],
)
def test_every_format_has_a_fixture(kind, latest):
    assert all(named(f"{kind}-{version}.*") for version in range(1, latest + 1))
