import json
import os
import subprocess
import tracemalloc
from contextlib import suppress
from itertools import islice

import pytest

from tests.bridge.replay.command import (
    HEADER,
    attack,
    command_line,
    named,
    output,
    refusal,
    replayed,
    run,
    strain,
    turn,
    undo,
)
from tests.mixed_play import mixed_play
from winded_bridge.replay import runner
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.replay.text_timeline import TextTimeline
from winded_rules import all_rule_sets

FIGHT = [named("ann", "Ann", armor=2), named("bob", "Bob"), turn(1), attack(), turn(1, "bob"), attack("bob"), turn(2)]


def test_the_timeline_says_combat_round_who_what_and_why(session):
    text = output("replay", session(*FIGHT, strain(1, id="slip"), undo("slip")))
    first_round, second_round = text.split("Combat 1, round 1\n")[1].split("Combat 1, round 2\n")
    assert first_round.startswith("  Ann attacks\n      Ann: points 0 → 5  (Melee: 3 encumbrance + 2 armor = 5)\n")
    assert "  Round 1 ends\n" in first_round
    assert "  Undo: Ann: Fatigue points +1\n      Ann: points 5 → 4" in second_round
    assert text.splitlines()[-2].split() == ["Ann", "points", "4", "(Fresh)", "points", "5", "0", "0"]


@pytest.mark.parametrize("spelling", ["ANN", "ann"])
def test_it_narrows_to_an_actor_by_name_or_id(session, spelling):
    path = session(*FIGHT)
    text = output("replay", path, "--actor", spelling)
    assert ("Ann attacks" in text, "Bob" in text) == (True, False)
    assert list(replayed(path, "--actor", spelling)["actors"]) == ["ann"]


def test_an_unknown_actor_is_refused(session):
    assert "Did you mean `Ann`?" in refusal("replay", session(*FIGHT), "--actor", "Anne")


def test_namesakes_are_told_apart_and_a_deleted_actor_keeps_its_row(session):
    path = session(
        named("a", "Orc"), named("b", "Orc"), strain(1, "a"), strain(2, "b"), {"type": "forget", "actor": "b"}
    )
    assert [line.split("  ")[0] for line in output("replay", path).splitlines()[-2:]] == ["Orc", "Orc #2"]
    assert "points 1" not in output("replay", path, "--actor", "orc #2")


def test_names_cannot_steer_the_terminal(session):
    path = session(named("ann", "A\x1b[2J\x9b\u202e\nB"), strain(1), world="\x1b]0;title\x07")
    for text in (output("replay", path), output("replay", path, "--json")):
        assert text.replace("\n", "").isprintable()


def test_a_name_survives_an_output_encoding_that_lacks_it(session):
    path = session(named("ann", "龍"), strain(1))
    assert "龍: points 0 → 1" in output("replay", path, variables={"PYTHONIOENCODING": "cp1252"})


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as any other failure")
def test_a_reader_that_leaves_early_is_no_error(session):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed:
        result = run("replay", session(*[strain(1)] * 500), stdout=closed)
    assert (result.returncode, result.stderr) == (0, "")


def on_a_terminal(stream, *arguments, **variables):
    """What the command writes to `stream` when that is a terminal."""
    screen, terminal = pytest.importorskip("pty").openpty()
    streams = {"stdout": subprocess.DEVNULL, stream: terminal}
    shown = b""
    with subprocess.Popen(command_line(*arguments), env=os.environ | variables, **streams) as process:
        os.close(terminal)
        with suppress(OSError):
            while more := os.read(screen, 2**16):
                shown += more
    os.close(screen)
    assert process.returncode == 0
    return shown


def test_a_console_that_lacks_a_name_spells_it_out(session):
    assert rb"\u9f8d" in on_a_terminal(
        "stdout", "replay", session(named("ann", "龍"), strain(1)), PYTHONIOENCODING="ascii"
    )


def test_long_work_shows_progress_on_a_terminal_and_nowhere_else(session):
    path = session(*[attack()] * 40_000)
    assert b"100%" in on_a_terminal("stderr", "replay", path, "--json")
    assert run("replay", path, "--json").stderr == ""


def test_the_settled_run_ends_where_play_did_and_memory_does_not_grow(monkeypatch):
    monkeypatch.setattr(runner, "MAX_DELETED_LISTED", 5)
    sizes = []

    def lines():
        yield json.dumps(HEADER)
        for number, event in enumerate(islice(mixed_play(seed=1), 12_000), 1):
            if number % 4000 == 0:
                sizes.append(tracemalloc.get_traced_memory()[0])
            yield json.dumps(event)

    tracemalloc.start()
    try:
        with open(os.devnull, "w", encoding="utf-8") as nowhere:  # noqa: PTH123
            replay = Replay(SessionFile(all_rule_sets(), "long", lines()))
            replay.run([TextTimeline(replay, nowhere).add], tally=True)
    finally:
        tracemalloc.stop()
    assert sizes[-1] < 1.15 * sizes[0]
    assert replay.original.final_run.state.record() == replay.original.state.record()
    assert len(replay.tallies()) <= 5 + 12
    assert "Only the first 5 deleted actors are listed" in next(replay.remarks())
