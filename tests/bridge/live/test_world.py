"""Repeats, undo and sessions, with the bridge killed or its world loaded afresh in between."""

import json
import random
from contextlib import closing
from itertools import islice

import pytest

from tests.bridge.process import points, sql
from tests.mixed_play import mixed_play
from tests.recording import commit
from winded_bridge.live.world import World
from winded_bridge.store import journal
from winded_bridge.store.world_rows import WorldRows
from winded_rules import all_rule_sets

HOUR = 3600
NEW_VERSION = "import winded_rules; winded_rules.RULES_VERSION += 1\n"
# A release in which strain counts double, and every track has a new field.
NEW_RULES = """
import msgspec
from winded_rules.sets.points import Points
strain = Points.strain
Points.strain = lambda *arguments: [strain(*arguments), strain(*arguments)]
Points.track_type = msgspec.defstruct(
    "Track", [("added", int, 0)], bases=(Points.track_type,), omit_defaults=False, kw_only=True
)
"""


def session_starts(folder):
    return [first for (first,) in sql(folder, "SELECT first_seq FROM sessions ORDER BY number")]


@pytest.fixture
def restart(start):
    """Kills the last bridge, if there is one, and joins the next."""
    bridges = []

    def restarted(**options):
        if bridges:
            bridges.pop().kill()
        bridges.append(start(**options))
        return bridges[0].join()

    return restarted


def pass_events(link, count):
    for _ in range(count):
        link.play("move", actor="bystander")


def test_a_repeat_changes_nothing_even_if_voided_or_from_an_earlier_session(restart):
    gm = restart()
    gm.strain(5, id="kept")
    gm.strain(20, id="voided")
    gm.play("undo", id="undo", event="voided")

    def repeats_change_nothing(link):
        for seq, event_id in enumerate(("kept", "voided", "undo"), 1):
            expected = {"type": "result", "id": event_id, "seq": seq, "repeat": True, "actors": {}, "notices": []}
            assert link.strain(50, id=event_id) == expected

    repeats_change_nothing(gm)
    repeats_change_nothing(gm := restart())
    gm.ask("new_session")
    repeats_change_nothing(gm)
    assert points(gm.strain(1)) == 6


def test_ids_that_differ_after_a_nul_or_by_case_are_different_events(gm):
    ids = ["a", "a\0", "a\0b", "A", "1", "1.0", "'; DROP TABLE events; --"]
    assert [points(gm.strain(1, id=event_id)) for event_id in ids] == [1, 2, 3, 4, 5, 6, 7]
    assert all(gm.strain(1, id=event_id)["repeat"] for event_id in ids)


def test_undo_and_redo_reach_across_restarts(restart):
    gm = restart()
    gm.strain(5, id="first")
    gm.strain(20)
    undone = restart().play("undo", id="undo", event="first")
    assert (points(undone), undone["voided"]) == (20, {"first": True})
    assert points(restart().play("undo", event="undo")) == 25


def test_undo_reaches_exactly_1000_events_back_across_a_checkpoint(restart, tmp_path):
    gm = restart()
    pass_events(gm, 50)
    gm.strain(5, id="too old")
    gm.strain(20, id="just in reach")
    pass_events(gm, 999)
    gm = restart()
    assert sql(tmp_path, "SELECT count(*) FROM checkpoints") == [(1,)]
    assert "1,000 events" in gm.offer("undo", event="too old")["message"]
    assert points(gm.play("undo", event="just in reach")) == 5
    assert gm.strain(5, id="too old")["repeat"]


@pytest.mark.parametrize("checkpoints", ["", "from winded_bridge.live import world; world.CHECKPOINT_BACKLOG = 1"])
def test_a_step_back_reverts_and_retracing_restores_across_restarts(restart, checkpoints):
    turn = {"combat": "c", "actor": "ann", "combatants": ["ann"]}
    gm = restart(prelude=checkpoints)
    gm.play("turn", round=1, **turn)
    gm.strain(120)
    recovered = gm.play("turn", round=2, **turn)["actors"]["ann"]
    assert recovered["points"] < 120
    assert points(restart(prelude=checkpoints).play("turn", round=1, back=True, **turn)) == 120
    assert restart(prelude=checkpoints).play("turn", round=2, **turn)["actors"]["ann"] == recovered


@pytest.mark.parametrize(("hours", "starts"), [(5.9, [1]), (6.1, [1, 2])])
def test_six_hours_without_events_begin_a_session(restart, tmp_path, hours, starts):
    restart().strain(5, id="yesterday")
    sql(tmp_path, f"UPDATE events SET at = at - {hours * HOUR}")
    gm = restart()
    assert points(gm.strain(1)) == 6
    assert session_starts(tmp_path) == starts
    assert gm.offer("undo", event="yesterday")["type"] == ("result" if hours < 6 else "error")


def test_six_hours_begin_a_session_while_the_bridge_runs(tmp_path, monkeypatch):
    registry = all_rule_sets()
    with closing(journal.open_for_writing(tmp_path)) as db:
        world = World(WorldRows.of_world(db, "world", None), registry)
        row = commit(world, registry.decode('{"type": "move", "id": "yesterday", "actor": "ann"}')).row
        assert world.can_undo("yesterday")
        monkeypatch.setattr("time.time", lambda: row.at + 6 * HOUR + 1)
        assert not world.can_undo("yesterday")
        commit(world, registry.decode('{"type": "move", "id": "today", "actor": "ann"}'))
        assert (world.can_undo("yesterday"), world.can_undo("today")) == (False, True)
    assert session_starts(tmp_path) == [1, 2]


def test_the_gm_can_begin_a_session_and_none_is_ever_empty(restart, tmp_path):
    gm = restart()
    gm.ask("new_session")
    gm.strain(5, id="earlier")
    gm.ask("new_session")
    gm.ask("new_session")
    gm = restart()
    assert "out of reach" in gm.offer("undo", event="earlier")["message"]
    assert session_starts(tmp_path) == [1]
    gm.strain(1, id="later")
    assert session_starts(tmp_path) == [1, 2]
    assert points(restart().play("undo", event="later")) == 5


@pytest.mark.parametrize("release", [NEW_VERSION + NEW_RULES, NEW_RULES], ids=["new version", "same version"])
def test_new_rules_begin_a_session_and_rewrite_nothing(restart, tmp_path, release):
    gm = restart()
    gm.strain(5, id="old")
    gm.strain(9, actor="untouched")
    recorded = sql(tmp_path, "SELECT * FROM events")

    gm = restart(prelude=release)
    assert (points(gm.welcome), points(gm.welcome, "untouched")) == (5, 9)
    assert gm.offer("undo", event="old")["type"] == "error"
    assert points(gm.strain(10, id="new")) == 25
    assert points(restart(prelude=release).play("undo", event="new")) == 5
    assert session_starts(tmp_path) == [1, 3]
    assert sql(tmp_path, "SELECT * FROM events")[:2] == recorded


@pytest.mark.parametrize("seed", range(3))
def test_loading_afresh_at_any_moment_changes_no_outcome(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("winded_bridge.live.world.CHECKPOINT_BACKLOG", 600)
    registry, chance = all_rule_sets(), random.Random(seed)
    with closing(journal.open_for_writing(tmp_path)) as db:
        db.execute("PRAGMA synchronous = OFF")
        both = [WorldRows.of_world(db, name, None) for name in ("steady", "disturbed")]
        db.execute("UPDATE worlds SET seed = ?", (seed,))
        steady, disturbed = (World(rows, registry) for rows in both)
        stepping = False
        for fields in islice(mixed_play(seed), 1_500):
            stepping, stepped = fields.get("back"), stepping
            if chance.random() < (0.5 if stepping or stepped else 0.03):
                disturbed.load()
            event = registry.decode(json.dumps(fields))
            outcomes = [json.loads(commit(world, event).row.outcome) for world in (steady, disturbed)]
            assert outcomes[0] == outcomes[1]
    assert session_starts(tmp_path) == [1, 1]


def test_a_reload_runs_no_heavy_event_beyond_its_checkpoint(core, tmp_path):
    core.join()
    core.play("options", rules=["tiredness"])
    core.strain(5, id="light")
    assert sql(tmp_path, "SELECT count(*) FROM checkpoints") == [(0,)]
    core.play("spend", actors=list("abcdefghijklmnopqrst"), activity="heavy", hours=200)
    core.play("undo", id="undo", event="light")
    # Undo still works although the journal's events cannot be read.
    sql(tmp_path, "UPDATE events SET event = x'7b'")
    core.reload()
    assert core.play("undo", event="undo")["voided"] == {"undo": True, "light": False}
