import json
import os
import re

import pytest

from tests.bridge.process import sql
from tests.bridge.replay.command import attack, named, output, read_lines, refusal, replayed, strain, turn, undo
from tests.recording import record
from winded_bridge.live.downloads import download
from winded_bridge.store.journal import FILE_NAME
from winded_bridge.store.recordings import Recordings
from winded_rules import all_rule_sets

FIGHT = [named("ann", "Ann", armor=2), turn(1), attack(), turn(1, "bob")]


def test_sessions_are_listed_with_world_length_and_combats(folder):
    record(folder, [*FIGHT, turn(1, combat="d")])
    record(folder, [strain(1)], world="other", title="1e3\x1b[2J")
    record(folder, [strain(1), strain(2)])
    sql(folder, "UPDATE sessions SET started = started - 3.5 * 3600 WHERE number = 1")
    rows = [re.split(r"  +", line.strip()) for line in output("sessions", "--data-dir", folder).splitlines()[2:]]
    assert [row[:2] + row[3:] for row in rows] == [
        ["1", "The Sunken Keep", "3 h 30 min", "2", "5"],
        ["2", r"1e3\x1b[2J", "0 min", "0", "1"],
        ["3", "The Sunken Keep", "0 min", "2", "2"],
    ]


def test_with_nothing_recorded_the_commands_say_so_and_create_nothing(folder):
    assert "No sessions are recorded" in output("sessions", "--data-dir", folder)
    assert "No sessions are recorded" in refusal("export", "--data-dir", folder)
    assert "No sessions are recorded" in refusal("replay", variables={"WINDED_DATA_DIR": str(folder)})
    assert not folder.exists()


def test_an_export_made_while_the_bridge_runs_replays_to_the_live_state(start, tmp_path):
    bridge = start()
    gm = bridge.join()
    for event in [*FIGHT, strain(230, id="slip"), turn(2), undo("slip"), strain(215, "bob"), turn(3)]:
        gm.play(event["type"], **event)
    exported = output("export", "--data-dir", tmp_path)
    assert bridge.key not in exported
    assert replayed("-", input=exported)["actors"] == bridge.join(client="watcher").welcome["actors"]
    assert "(9 of 9)" in output("replay", "--check", "--data-dir", tmp_path)
    assert gm.ask("session_file")["text"] == exported
    assert "<svg" in gm.ask("report")["text"]
    assert gm.strain(1)["seq"] == 10


def test_a_session_begun_mid_fight_stands_alone(folder):
    live = record(folder, FIGHT, [attack(), turn(2), attack()])
    exported = output("export", "--data-dir", folder)
    assert len(read_lines(exported)) == 4
    actors = replayed("-", "--check", input=exported)["actors"]
    # 5 in round 1, where the second attack is free; 1 recovered; 5 in round 2.
    assert (actors["ann"]["points"], actors) == (9, live)
    assert "Combat 1, round 2" in output("replay", "-", input=exported)
    assert replayed(1, "--data-dir", folder)["actors"]["ann"]["points"] == 5


@pytest.mark.parametrize("command", ["export", "replay"])
@pytest.mark.parametrize("number", [0, 2, 10**18])
def test_an_unknown_session_is_refused(folder, command, number):
    record(folder, FIGHT)
    assert f"no session {number}; the latest is 1" in refusal(command, number, "--data-dir", folder)


def test_reading_leaves_the_journal_as_it_was(folder, tmp_path):
    record(folder, FIGHT)
    before = (folder / FILE_NAME).read_bytes()
    output("replay", "--data-dir", folder, "--rules", "levels", "--html", tmp_path / "report.html")
    output("export", "--data-dir", folder, "-o", tmp_path / "evening.jsonl")
    assert (folder / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("name", [FILE_NAME, f"{FILE_NAME}-wal", "key"])
@pytest.mark.parametrize("command", [("export", "-o"), ("replay", "--html")])
def test_the_bridges_own_files_are_never_written_over(folder, command, name):
    record(folder, FIGHT)
    (folder / "key").write_text("secret")
    assert "Choose a" in refusal(*command, folder / name, "--data-dir", folder)
    assert ((folder / "key").read_text(), replayed("--data-dir", folder)["events"]) == ("secret", 4)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_nor_is_the_journal_through_a_link(folder, tmp_path):
    record(folder, FIGHT)
    (link := tmp_path / "evening.jsonl").symlink_to(folder / FILE_NAME)
    assert "is a journal" in refusal("export", "-o", link, "--data-dir", folder)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET outcome = x'7b00ff' WHERE id = 'e3'",
        "DELETE FROM events WHERE id = 'e3'",
        "DROP TABLE events",
    ],
)
def test_a_damaged_journal_is_refused_and_the_last_good_export_kept(folder, tmp_path, damage):
    record(folder, FIGHT)
    (good := tmp_path / "evening.jsonl").write_text("good")
    sql(folder, damage)
    assert "Cannot use the journal" in refusal("export", "-o", good, "--data-dir", folder)
    assert "Cannot use the journal" in refusal("replay", "--data-dir", folder)
    assert (good.read_text(), sorted(tmp_path.iterdir())) == ("good", [folder, good])


def test_a_journal_that_is_no_database_is_refused(folder):
    folder.mkdir()
    (folder / FILE_NAME).write_text("not a database, " * 20)
    assert "Cannot use the journal" in refusal("sessions", "--data-dir", folder)


def test_a_folder_that_does_not_exist_cannot_take_an_export(folder, tmp_path):
    record(folder, FIGHT)
    assert "Cannot write" in refusal("export", "-o", tmp_path / "no" / "evening.jsonl", "--data-dir", folder)


@pytest.mark.parametrize(
    ("title", "words"),
    [('../..\\CON: "Zoë"\n\u202e', "-con-zoë"), ("...", ""), ("界" * 500, "-" + "界" * 40)],
    ids=["path", "no letters", "long"],
)
def test_a_downloads_name_is_safe_whatever_the_title(folder, title, words):
    record(folder, FIGHT, title=title)
    file, page = (
        download(all_rule_sets(), Recordings.in_folder(folder), 1, kind, None, ())
        for kind in ("session_file", "report")
    )
    assert re.fullmatch(rf"winded{words}-\d{{4}}-\d\d-\d\d-session-1\.jsonl", file["name"])
    assert (page["name"], page["type"]) == (file["name"].replace(".jsonl", ".html"), "text/html")
    assert json.loads(file["text"].split("\n")[0])["world"] == title
