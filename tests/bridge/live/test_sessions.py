"""Only play begins a session, and a session begins without those who have nothing to remember."""

import json
import subprocess
from contextlib import closing

import pytest

from tests.bridge.live.core import Core
from tests.bridge.process import environment, points, sql, winded
from tests.campaign import EARLY_EVENING, TABLES, Evenings, costs_of
from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.store.recordings import Recordings
from winded_rules import LIVE, all_rule_sets

HOUR = 3600
RULES = ["points", "tiredness"]
PLATE = {"armor": "heavy", "shield": True}


@pytest.fixture
def later(monkeypatch):
    """Moves the computer's clock on by so many hours."""
    now = [1_800_000_000.0]
    monkeypatch.setattr("time.time", lambda: now[0])
    return lambda hours: now.__setitem__(0, now[0] + hours * HOUR)


def command(folder, *arguments):
    run = subprocess.run(winded(*arguments, "--data-dir", folder), capture_output=True, text=True, env=environment())
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def exported_ids(core):
    return [json.loads(line).get("id") for line in core.ask("session_file")["text"].splitlines()[1:]]


def tire(core, actor, level):
    return core.play("set", actor=actor, rule="tiredness", value=level)


def tiredness(message):
    return {key: condition["tiredness"] for key, condition in message["actors"].items()}


@pytest.mark.parametrize("reloads", [True, False])
def test_bookkeeping_between_games_hides_nothing_and_leads_into_the_next(core, tmp_path, later, reloads):
    core.join()
    turn = {"combat": "c", "round": 1, "actor": "ann"}
    core.play("turn", id="turn", combatants=["ann", "orc"], **turn)
    core.strain(5, id="last night")
    chores = [
        ("actor", {"id": "sheet:1", "actor": "ann", "name": "Ann", "sheet": PLATE}),
        ("clock", {"was": 0, "now": 60, "actors": ["ann"]}),
        ("turn", {"combatants": ["ann"], **turn}),
        ("forget", {"actor": "orc"}),
        ("options", {"rules": RULES}),
        ("combat_end", {"combat": "c"}),
        ("clock", {"id": "tick:1", "was": 60, "now": 2 * HOUR, "actors": ["ann"]}),
    ]
    for kind, fields in chores:
        later(12)
        if reloads:
            core.reload()
        assert "repeat" not in core.play(kind, **fields)
        assert exported_ids(core) == ["turn", "last night"]
    for number in range(150):
        core.play("actor", id=f"sheet:again {number}", actor="ann", sheet={"con_save": number % 2})
    entries = core.ask("history")["entries"]
    assert [(entry["id"], entry["undoable"]) for entry in entries[-2:]] == [("last night", False), ("turn", False)]
    assert "Rules in force" in str(entries)
    assert "points +5" in core.ask("report")["text"]
    with Recordings.in_folder(tmp_path).all() as recordings:
        assert [(each.number, len(each.seqs)) for each in recordings] == [(1, 2)]
    if reloads:
        assert '"last night"' in command(tmp_path, "export")
        assert "session 1:" in command(tmp_path, "replay", "--check")

    later(48)
    core.strain(1, id="tonight")
    assert exported_ids(core)[:: len(chores) + 150] == ["sheet:1", "tonight"]
    assert "last night" not in str(core.ask("history"))
    with Recordings.in_folder(tmp_path).all() as (first, second):
        assert ((second.started - first.started).total_seconds(), second.seconds) == ((7 * 12 + 48) * HOUR, 0)
    core.reload()
    assert core.play("undo", event="tonight")["voided"] == {"tonight": True}
    assert "session 2: every outcome matches" in command(tmp_path, "replay", "--check")


def test_bookkeeping_keeps_no_session_open(core, later):
    core.join()
    core.strain(5, id="last night")
    for _ in range(2):
        later(4)
        core.play("actor", actor="ann", name="Ann")
    core.strain(1, id="tonight")
    assert "last night" not in exported_ids(core)


def test_the_latest_session_is_that_of_the_world_played_last(core, tmp_path):
    core.join(title="Opened first")
    core.play("actor", actor="ann", name="Ann")
    core.join("other", world="other")
    core.play("move", peer="other", actor="bob")
    core.strain(5, id="play")
    with Recordings.in_folder(tmp_path).one(None) as latest:
        assert (latest.world, len(latest.seqs)) == ("Opened first", 2)
    core.reload()
    assert points(core.play("undo", event="play")) == 0


@pytest.mark.parametrize("reloads", [True, False])
def test_outsiders_recover_and_go_and_the_tabs_are_told(core, tmp_path, reloads):
    core.join()
    core.play("options", rules=RULES)
    for actor in ("ann", "ogre", "gemmed", "special"):
        tire(core, actor, 2)
    core.play("gems", actor="gemmed", gems=1)
    core.play("actor", actor="special", profile={"exempt": False})
    core.play("spend", actors=["ann", "bob"], activity="idle", hours=72)
    core.play("forget", actor="bob")
    tire(core, "just met", 2)
    core.play("move", actor="passer-by")
    core.play("turn", combat="open", round=1, actor=None, combatants=["fighter"])
    assert tiredness(core.reload())["ogre"] == 2

    core.ask("new_session")
    if reloads:
        assert tiredness(core.reload()) == {"ann": 2, "gemmed": 0, "special": 0, "just met": 2, "fighter": 0}
    else:
        assert core.offer("undo", event="nothing")["type"] == "error"
        result = core.strain(1)
        assert tiredness(result) == {"gemmed": 0, "special": 0, "just met": 2, "ann": 2}
        assert result["gone"] == ["ogre", "passer-by"]
    assert "gone" not in core.strain(1, id="last")
    assert "ogre" not in core.reload()["actors"]
    assert core.play("undo", event="last")["voided"] == {"last": True}
    assert "every outcome matches" in command(tmp_path, "replay", "--check")


@pytest.mark.parametrize("dropped", ["by this very event", "earlier"])
def test_a_dropped_actor_comes_back_with_its_sheet(core, tmp_path, later, dropped):
    core.join()
    core.play("options", rules=["points"], options={"points": {"carry_over": True}})
    for actor in ("knight", "deleted"):
        core.play("actor", actor=actor, name="Sir Kay", sheet=PLATE)
    cost = points(core.play("cast", id="first", actor="knight", level=1, fatigue=10), "knight")
    core.play("undo", event="first")
    assert cost > points(core.play("cast", actor="unarmored", level=1, fatigue=10), "unarmored")
    later(7)
    if dropped == "earlier":
        core.play("move", actor="ann")
        assert "knight" not in core.reload()["actors"]
    result = core.play("cast", actor="knight", level=1, fatigue=10, name="Light")
    assert (points(result, "knight"), result["text"]) == (cost, "Sir Kay casts Light")
    assert "knight" not in result.get("gone", [])
    core.play("forget", actor="deleted")
    assert core.play("attack", actor="deleted")["text"] == "deleted attacks"
    assert "every outcome matches" in command(tmp_path, "replay", "--check")


def test_a_dropped_actor_is_priced_by_its_own_sheet_and_stays_dropped(core):
    core.join()
    core.play("options", rules=["points"], options={"points": {"carry_over": True}})
    core.play("actor", actor="knight", name="Sir Kay", sheet=PLATE)
    core.play("move", actor="knight")
    core.ask("new_session")
    cast = {"type": "cast", "actor": "knight", "level": 0}
    # 3 encumbrance, and twice the 3 of plate and shield.
    assert points(core.ask("preview", event=cast), "knight") == 9
    listing = core.ask("prices", about="knight", uses=[{"item": "i", "name": "Light", "event": cast}])
    assert listing["prices"][0]["text"] == "Light: +9, to 9"
    assert core.ask("profile", about="knight")["derived"]["armor"] == 3
    assert core.reload()["actors"] == {}
    assert points(core.play("cast", actor="knight", level=0), "knight") == 9


def test_a_crowd_comes_back_in_one_commit(core):
    core.join()
    crowd = [f"orc {n}" for n in range(50)]
    core.play("turn", combat="first", round=1, actor=None, combatants=crowd)
    core.play("combat_end", combat="first")
    core.ask("new_session")
    statements = []
    core.db.set_trace_callback(statements.append)
    result = core.play("turn", combat="second", round=1, actor="orc 0", combatants=crowd)
    assert (statements.count("COMMIT"), result["seq"]) == (1, 2 + 50 + 1)


CURSED = {"statuses": ["Cursed"]}
CURSE = {"kind": "status", "status": "Cursed", "then": "no_recovery"}


def test_an_outsider_who_cannot_recover_stops_neither_the_clock_nor_the_next_session(core):
    core.join()
    brief_rests = {"levels": {"short_rest_hours": 0.05, "watch_hours": 0.07}}
    core.play("options", rules=["levels"], options=brief_rests, rows=[CURSE])
    core.play("actor", actor="ogre", sheet=CURSED)
    core.play("set", actor="ogre", rule="levels", value=2)
    core.play("spend", actors=["ann", "bob"], activity="idle", hours=720)
    core.play("clock", was=0, now=HOUR, actors=["ann"])
    core.play("spend", actors=["ann"], activity="idle", hours=720)
    core.ask("new_session")
    assert core.reload()["actors"]["ogre"]["level"] == 2


def test_an_absent_hero_does_not_die_unasked_between_sessions(core):
    core.join()
    bad_night = {"kind": "when", "happens": "sleeps", "rule": "levels", "amount": 1}
    core.play("options", rules=["levels"], rows=[CURSE, bad_night])
    core.play("actor", actor="bob", sheet=CURSED | {"player": True})
    core.play("set", actor="bob", rule="levels", value=5)
    core.play("spend", actors=["ann", "cy"], activity="idle", hours=24)
    core.ask("new_session")
    result = core.play("move", actor="ann")
    assert result["actors"]["bob"]["level"] == 5
    assert [(each["kind"], each["actor"]) for each in result["questions"]] == [("death", "bob")]


def test_where_no_time_passes_those_unnamed_for_three_sessions_recover(core):
    core.join()
    core.play("options", rules=RULES)
    tire(core, "ogre", 2)
    tire(core, "absent hero", 2)
    seen = []
    for _ in range(4):
        core.ask("new_session")
        seen.append(tiredness(core.reload()))
        core.play("actor", actor="absent hero", name="Ann")
        core.play("move", actor="bob")
    core.ask("new_session")
    assert seen == [{"ogre": 2, "absent hero": 2}] * 3 + [{"absent hero": 2}]


def store_actors(folder, count, record):
    sql(
        folder,
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"
        f" INSERT INTO state SELECT 1, 'actor', 'old ' || i, CAST('{json.dumps(record)}' AS BLOB) FROM n",
    )


def test_a_world_of_20000_actors_opens_and_shrinks(core, tmp_path):
    core.join()
    core.play("options", rules=RULES)
    tire(core, "ann", 1)
    core.ask("new_session")
    store_actors(tmp_path, 20_000, {"name": "Goblin", "absent": 3, "tracks": {"tiredness": {"level": 1}}})
    assert tiredness(core.reload()) == {"ann": 1}
    core.play("move", actor="new")
    assert sql(tmp_path, "SELECT key FROM state WHERE kind = 'actor'") == [("ann",), ("new",)]
    assert core.play("move", actor="old 7")["text"] == "Goblin moves"


def test_no_limit_counts_the_actors_that_a_world_has_to_remember(core, tmp_path, monkeypatch):
    monkeypatch.setattr("winded_bridge.live.world.CHECKPOINT_BACKLOG", 1)
    core.join()
    store_actors(tmp_path, LIVE.actors + 1, {"name": "Goblin", "damage": 1})
    core.reload()
    core.strain(5, id="first")
    assert len(core.reload()["actors"]) == LIVE.actors + 2
    core.strain(5, actor="bob")
    assert points(core.play("undo", event="first")) == 0


@pytest.mark.parametrize("table", TABLES)
def test_a_later_evening_costs_what_an_early_one_did(tmp_path, table):
    campaign = Evenings(table, rounds=2)
    with closing(Core(tmp_path)) as core:
        costs = [costs_of(core, campaign.evening()) for _ in range(2 * EARLY_EVENING + 2)]
    with Recordings.in_folder(tmp_path).one(None) as recording:
        replay = Replay(SessionFile.of_recording(all_rule_sets(), recording))
        replay.run(tally=True)
    # The report lists five heroes and the forty monsters that they met.
    assert len(replay.tallies()) == 45
    early, late = costs[EARLY_EVENING - 1], costs[-1]
    assert {name: late[name] / early[name] for name in early if late[name] > 1.5 * early[name]} == {}
