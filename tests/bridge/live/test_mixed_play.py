"""What holds after any play, whichever features it crosses."""

import os
import secrets
from contextlib import closing

import pytest

from tests.bridge.live.core import Core
from tests.bridge.live.mixed_play import MixedPlay
from winded_bridge.live import world
from winded_bridge.replay.check import Check
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.store.recordings import Recordings
from winded_rules import all_rule_sets, limits
from winded_rules.history import window
from winded_rules.words import to_builtins

SEEDS = range(int(os.environ.get("WINDED_SIMULATIONS", "8")))


@pytest.fixture(autouse=True)
def _everything_comes_sooner(monkeypatch, seed):
    monkeypatch.setattr(secrets, "randbits", lambda _: seed)
    monkeypatch.setattr(window, "SEGMENT_EVENTS", 3)
    monkeypatch.setattr(world, "CHECKPOINT_BACKLOG", 300)
    monkeypatch.setattr(limits, "REACH", 1_000 if seed % 2 else 15)


def evening(core, play, length=150):
    """Yields each event before it is sent."""
    play.hear(core.join())
    for event in play.opening():
        play.hear(core.offer(event["type"], **event))
    for number in range(length):
        if play.random.random() < 0.03:
            core.ask("new_session")
        event = play.next_event() | {"id": f"e{number}"}
        yield event
        reply = core.send(event)
        assert "bug" not in reply.get("message", ""), event
        play.hear(reply)


def tired(conditions):
    """An actor with nothing to remember may be left out."""
    return {key: now for key, now in conditions.items() if now["damage"] or any(t["value"] for t in now["tracks"])}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_reloaded_world_is_the_one_that_the_tab_was_told_of(core, seed, caplog):
    play = MixedPlay(seed)
    for _ in evening(core, play):
        last = core.inbox["gm"][-1]
        if last["type"] == "result" and not last.get("repeat") and play.random.random() < 0.3:
            welcome = core.reload()
            assert (welcome["actors"], welcome.get("questions", [])) == (play.conditions, play.questions)
    assert "cannot resume" not in caplog.text


@pytest.mark.parametrize("seed", SEEDS)
def test_every_session_replays_and_settles_as_it_was_played(core, tmp_path, seed):
    for _ in evening(core, MixedPlay(seed)):
        pass
    with Recordings.in_folder(tmp_path).all() as recordings:
        for recording in recordings:
            replay = Replay(SessionFile.of_recording(all_rule_sets(), recording))
            check = Check(replay)
            replay.run([check.add], tally=True)
            assert check.checked == len(recording.seqs)
            played, settled = replay.original.state, replay.original.final_run.state
            assert to_builtins(settled.record()) == to_builtins(played.record())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_save_gives_another_computer_the_same_campaign(core, tmp_path, seed):
    play = MixedPlay(seed)
    (tmp_path / "laptop").mkdir()
    with closing(Core(tmp_path / "laptop")) as laptop:
        for number, _ in enumerate(evening(core, play)):
            last = core.inbox["gm"][-1]
            if number % 10 == 9 and last["type"] == "result" and not last.get("repeat"):
                welcome = laptop.join(save=core.ask("save")["save"])
                laptop.leave()
                # Those outside the party recover between sessions, on either computer.
                core.ask("new_session")
                play.hear(core.reload())
                assert tired(welcome["actors"]) == tired(play.conditions)
                assert welcome.get("questions", []) == play.questions


@pytest.mark.parametrize("seed", SEEDS)
def test_a_preview_that_no_die_decides_is_what_then_happens(core, seed):
    play, foreseen, compared = MixedPlay(seed), {}, 0
    for event in evening(core, play):
        assert {key: play.conditions.get(key) for key in foreseen} == foreseen
        compared += len(foreseen)
        preview = core.offer("ask", what="preview", event=event).get("value")
        is_certain = preview and all(notice["key"] != "may" for notice in preview["notices"])
        foreseen = preview["actors"] if is_certain else {}
    assert compared
