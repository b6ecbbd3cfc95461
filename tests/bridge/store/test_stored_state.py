"""The stored state is the live state, whatever the events and whichever rule sets are registered."""

import json
import os
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings

from tests.bridge.live.core import Core
from tests.bridge.process import points, sql
from tests.bridge.replay.command import output, replayed, run
from tests.recording import commit
from tests.rules.strategies import entangled_evening, houses
from tests.toy import Jitters
from winded_bridge.live.world import World
from winded_bridge.store import journal
from winded_bridge.store.stored_state import StoredState
from winded_bridge.store.world_rows import WorldRows
from winded_rules import RefusedError, Registry, all_rule_sets
from winded_rules.words import encode

TURN = {"combat": "c", "round": 1, "actor": "ann", "combatants": ["ann"]}


def whole(state):
    return json.loads(encode([state.rules.choice, state.record()]))


@settings(
    max_examples=int(os.environ.get("WINDED_EXAMPLES", 40)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(houses, entangled_evening)
def test_after_any_accepted_events_a_reloaded_world_equals_the_live_one(house, events):
    registry = all_rule_sets()
    with tempfile.TemporaryDirectory() as folder, closing(journal.open_for_writing(Path(folder))) as db:
        db.execute("PRAGMA synchronous = OFF")
        rows = WorldRows.of_world(db, "world", None)
        db.execute("UPDATE worlds SET seed = 1")
        live = World(rows, registry)
        for fields in [{"type": "options", "id": "house", **house}, *events]:
            try:
                commit(live, registry.decode(json.dumps(fields)))
            except RefusedError:
                continue
            assert whole(StoredState(registry, rows.pieces()).assemble(1)) == whole(live.engine.state)
        reloaded = World(rows, registry)
        assert (whole(reloaded.engine.state), reloaded.session) == (whole(live.engine.state), live.session)
        assert reloaded.engine.conditions == live.engine.conditions
        assert [reloaded.can_undo(event["id"]) for event in events] == [live.can_undo(event["id"]) for event in events]


def test_a_combat_that_an_undo_opens_again_is_stored(core):
    core.join()
    core.play("turn", **TURN)
    core.strain(5, id="s")
    core.play("combat_end", combat="c", overrules="s")
    core.play("undo", id="undo", event="s")
    assert list(core.reload()["combats"]) == ["c"]
    core.play("undo", event="undo")
    assert core.reload()["combats"] == {}


def test_rules_that_an_undo_takes_back_are_told_and_stored(core):
    core.join()
    core.strain(5, id="s")
    core.play("options", rules=["levels"], overrules="s")
    undone = core.play("undo", event="s")
    welcome = core.reload()
    assert undone["rules"] == welcome["rules"] == ["points"]
    assert undone["schemas"] == welcome["schemas"]


def test_a_world_that_the_first_release_locked_opens_with_its_fatigue(core, tmp_path):
    core.join()
    core.play("turn", **TURN)
    core.strain(7)
    core.strain(5, id="s")
    core.play("combat_end", combat="c", overrules="s")
    stale = sql(tmp_path, "SELECT kind, value FROM state WHERE kind IN ('combats', 'ended')")
    core.play("undo", event="s")
    # That release stored the undo's actors, and not its combats.
    with core.db:
        core.db.executemany("UPDATE state SET value = ?2 WHERE kind = ?1", stale)
        core.db.execute("UPDATE sessions SET rules_version = 1")
    welcome = core.reload()
    assert (points(welcome), welcome["combats"]) == (7, {})
    core.strain(1, "bob", id="next")
    assert b'"combat"' not in sql(tmp_path, "SELECT value FROM state WHERE key = 'ann'")[0][0]
    core.reload()
    assert core.play("undo", event="next")["gone"] == ["bob"]
    assert points(replayed("--check", "--data-dir", tmp_path)) == 7


@pytest.fixture
def with_jitters(tmp_path):
    """A core on the test's folder, with a fourth rule set that has been played: Ann has 9 jitters and 5 points."""
    with closing(Core(tmp_path, Registry([*all_rule_sets().kinds.values(), Jitters]))) as core:
        core.join()
        core.play("options", rules=["points", "jitters"], options={"jitters": {"shaky_at": 12}})
        core.play("actor", actor="ann", profile={"tolerance": 1})
        core.play("coffee", actor="ann", cups=4)
        core.play("coffee", id="spilt", actor="ann")
        core.play("undo", event="spilt")
        core.play("strain", actor="ann", rule="jitters", amount=2)
        core.strain(5)
        core.leave()
        yield core


def test_a_world_opens_without_a_rule_set_and_keeps_its_track(with_jitters, core):
    assert points(core.join()) == 5
    assert core.ask("history")["entries"][-3]["text"] == "ann drinks 4 cups of coffee"
    core.strain(1, id="without")
    core.strain(2)
    core.reload()
    assert points(core.play("undo", event="without")) == 7
    core.leave()
    ann = with_jitters.join()["actors"]["ann"]
    assert (ann["points"], ann["jitters"]) == (7, 9)
    assert with_jitters.ask("profile", about="ann")["overrides"] == {"tolerance": 1}


def test_what_the_module_is_told_without_that_rule_set_is_accepted_when_it_comes_back(with_jitters, core):
    welcome = core.join()
    assert core.play("options", rules=[*welcome["rules"], "levels"], options=welcome["options"])["chosen"]
    core.play("actor", actor="ann", profile=core.ask("profile", about="ann")["overrides"] | {"exempt": True})


def test_its_sessions_export_and_replay_without_that_rule_set(with_jitters, core, tmp_path):
    core.join()
    core.strain(1)
    assert "coffee" in output("export", 1, "--data-dir", tmp_path)
    first = run("replay", 1, "--json", "--html", tmp_path / "report.html", "--data-dir", tmp_path)
    assert (first.returncode, points(json.loads(first.stdout))) == (0, 5)
    assert "no longer installed: 4 events" in first.stderr
    second = run("replay", 2, "--json", "--check", "--preset", "d20", "--data-dir", tmp_path)
    assert (second.returncode, points(json.loads(second.stdout)["original"])) == (0, 6)
    assert "`jitters` is no longer installed" in second.stderr
