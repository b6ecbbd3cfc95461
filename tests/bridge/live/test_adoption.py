"""The world's save against the journal."""

import base64
import zlib
from pathlib import Path

import pytest

from tests.bridge.process import sql
from winded_bridge.live import saving
from winded_bridge.store.save import SAVE_VERSION

FIXTURES = Path(__file__).parents[2] / "fixtures"


def store(core):
    offered = core.ask("save")
    core.ask("saved", about=offered["stamp"])
    return offered["save"]


def reopen(core, save, **hello):
    core.leave()
    return core.join(save=save, **hello)


def points(reply):
    return reply["actors"]["ann"]["points"]


def test_a_bridge_that_is_ahead_only_by_what_was_not_saved_goes_on_and_can_undo(core):
    core.join(save="")
    first = core.strain(10)
    confirmed = store(core)
    core.strain(20)
    unconfirmed = core.ask("save")["save"]
    core.strain(40)
    for save in (confirmed, unconfirmed):
        welcome = reopen(core, save)
        assert (points(welcome), welcome["adoption"]) == (70, None)
    assert points(core.play("undo", event=first["id"])) == 60
    assert reopen(core, confirmed)["adoption"] == {"cause": "restored", "offer": True}


def test_play_from_an_abandoned_branch_counts_again_once_and_stays_recorded(core, tmp_path):
    core.join(save="")
    core.strain(10, id="kept")
    backup = store(core)
    core.strain(20, id="abandoned")
    store(core)
    assert points(reopen(core, backup)) == 10
    assert points(core.strain(20, id="abandoned")) == 30
    reopen(core, backup)
    assert [core.strain(20, id=key).get("repeat") for key in ("kept", "abandoned")] == [True, True]
    recorded = sql(tmp_path, "SELECT CAST(event AS TEXT) ->> 'id' FROM events ORDER BY position")
    assert [key.partition(":")[0] for (key,) in recorded] == ["kept", "abandoned", "adopt", "abandoned"]


def test_a_lost_welcome_does_not_adopt_twice(core):
    core.join(save="")
    core.strain(10)
    backup = store(core)
    core.strain(20)
    first, second = (reopen(core, backup, restored=True) for _ in range(2))
    assert (points(first), first["adoption"]["cause"]) == (10, "restored")
    assert (second["line"], second["seq"]) == (first["line"], first["seq"])


def test_the_other_side_keeps_the_damage_that_hit_points_have_had_and_is_taken_once(core):
    core.join(save="")
    core.strain(250)
    backup = store(core)
    core.strain(100)
    core.play("set", actor="ann", rule="points", value=77)
    store(core)
    line = reopen(core, backup)["line"]
    core.join("watcher", save=backup)
    core.ask("other_side", about=line)
    welcome = core.inbox["watcher"][-1]
    assert (points(welcome), welcome["actors"]["ann"]["damage"], welcome["adoption"]["cause"]) == (77, 1, "chosen")
    assert "made already" in core.offer("ask", what="other_side", about=line)["message"]
    core.ask("keep_side", about=welcome["line"])
    core.leave("watcher")
    again = reopen(core, backup)
    assert (points(again), again["adoption"]) == (77, None)


def test_a_world_restored_to_before_its_first_save_has_what_it_had_then(core):
    core.join()
    core.strain(10)
    assert points(reopen(core, "")) == 10
    core.strain(20)
    assert points(reopen(core, "")) == 30
    store(core)
    assert points(reopen(core, None)) == 30
    assert points(reopen(core, "")) == 10


def test_a_watcher_with_another_save_waits_and_changes_nothing(core):
    core.join(save="")
    core.strain(10)
    older = store(core)
    core.strain(20)
    store(core)
    core.join("watcher", save=older)
    assert core.closed == {"watcher": 1013}
    assert points(core.strain(1)) == 31


def test_turns_queued_before_another_computer_saved_are_stale(core, laptop):
    core.join(save="", client="desktop")
    core.strain(10)
    save = store(core)
    assert laptop.join(save=save, client="desktop")["others_drove_until"] == 0
    assert reopen(laptop, save, client="laptop", world="copy")["others_drove_until"] > 0


def turn(core, actor):
    return core.play("turn", combat="c", round=1, actor=actor, combatants=["bob", "cat", "ann"])


def test_a_computer_that_has_only_opened_the_world_leaves_the_session_and_its_undo(core, laptop):
    core.join(save="", client="desktop")
    turn(core, "bob")
    first = core.strain(10)
    core.strain(20)
    laptop.join(save=store(core), client="laptop")
    # The save lacks this turn, which the laptop finds in the tracker.
    for computer in (core, laptop):
        turn(computer, "cat")
    opened = store(laptop)
    welcome = reopen(core, opened, client="desktop")
    assert (points(welcome), welcome["adoption"]) == (30, None)
    assert welcome["others_drove_until"] > 0
    assert points(core.play("undo", event=first["id"])) == 20
    # The world has yet to store that undo.
    assert points(reopen(core, opened, client="desktop")) == 20


ELSEWHERE = {
    "play": lambda _, laptop: laptop.strain(1, actor="bob"),
    "play that is undone": lambda _, laptop: laptop.play("undo", event=laptop.strain(1)["id"]),
    "a profile": lambda _, laptop: laptop.play("actor", actor="ann", profile={"age": 30}),
    "rules": lambda _, laptop: laptop.play("options", rules=["points", "levels"]),
    "play that the save lacks": lambda core, _: core.strain(300),
}


@pytest.mark.parametrize("difference", ELSEWHERE)
def test_any_difference_between_two_computers_is_adopted(core, laptop, difference):
    core.join(save="")
    core.strain(10)
    laptop.join(save=store(core))
    ELSEWHERE[difference](core, laptop)
    welcome = reopen(core, store(laptop))
    assert (points(welcome), welcome["adoption"]["cause"]) == (10, "elsewhere")


def test_a_sheet_that_has_recovered_as_another_computer_opened_the_world_stays_recovered(core, laptop):
    core.join(save="")
    row = {"kind": "stage", "rule": "points", "at": 50, "condition": "exhaustion"}
    core.play("options", rules=["points"], rows=[row])
    core.play("actor", actor="ann", sheet={"numbers": {"exhaustion": {"value": 0, "most": 5}}})
    core.strain(50)
    # She rests once she has missed three sessions, which is as the laptop begins its own.
    for _ in range(3):
        core.ask("new_session")
        core.play("action", actor="bob")
    assert core.reload()["actors"]["ann"]["numbers"]["exhaustion"]["total"] == 1
    recovered = laptop.join(save=store(core))["actors"].get("ann", {})
    assert not recovered.get("points")
    assert reopen(core, store(laptop))["actors"].get("ann", {}) == recovered


def packed(data):
    return f"winded-save-1:{base64.b64encode(zlib.compress(data)).decode()}"


SPOILED = {
    "cut short": lambda save: save[:-4],
    "altered": lambda save: save[:40] + ("B" if save[40] == "A" else "A") + save[41:],
    "no save": lambda _: "héllo",
    "not ASCII": lambda save: save + "é",
    "wrong shape": lambda _: packed(b'{"world": 1}'),
    "swells": lambda _: packed(b" " * 2**26),
}


@pytest.mark.parametrize("spoil", [*SPOILED, "newer"])
def test_a_damaged_or_newer_save_is_refused_by_name_and_the_journal_is_untouched(core, spoil):
    core.join(save="")
    core.strain(10)
    save, before = store(core), list(core.db.iterdump())
    refusal = reopen(core, SPOILED.get(spoil, lambda _: f"winded-save-{SAVE_VERSION + 1}:")(save))
    code, words = (4005, "damaged") if spoil in SPOILED else (4006, f"newer Winded (save format {SAVE_VERSION + 1})")
    assert core.closed["gm"] == code
    assert words in refusal["message"]
    assert list(core.db.iterdump()) == before


def test_turns_that_change_nothing_need_no_write(core):
    core.join(save="")
    core.play("turn", combat="c", round=1, actor="ann", combatants=["ann", "bob"])
    stamp = core.ask("save")["stamp"]
    core.play("turn", combat="c", round=1, actor="bob", combatants=["ann", "bob"])
    assert core.ask("save", about=stamp) is None
    core.play("actor", actor="ann", profile={"age": 30})
    assert core.ask("save", about=stamp)


def test_a_save_that_no_hello_could_carry_is_refused(core, monkeypatch):
    monkeypatch.setattr(saving, "MAX_SAVE_CHARACTERS", 100)
    core.join(save="")
    core.strain(10)
    assert "too large" in core.offer("ask", what="save")["message"]


def test_only_the_bridge_records_an_adoption(core):
    core.join()
    assert "Only the bridge" in core.offer("adopt", cause="restored")["message"]


@pytest.mark.parametrize(
    "fixture", sorted(FIXTURES.rglob("save-*.txt")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_a_save_of_every_format_opens_whole(core, fixture):
    """The values are those on which `make.py` ends."""
    welcome = core.join(save=fixture.read_text().strip())
    osric = welcome["actors"]["Actor.osric"]
    assert (osric["points"], osric["level"], osric["tiredness"]) == (12, 1, 2)
    assert (welcome["options"], welcome["chosen"]) == ({"points": {"carry_over": True}}, True)
    assert core.ask("profile", about="Actor.ilvane")["overrides"] == {"age": 30}


def test_todays_format_has_a_fixture():
    assert any(FIXTURES.rglob(f"save-{SAVE_VERSION}.txt"))


def test_a_roll_and_a_death_that_wait_travel_with_the_world(core, laptop):
    core.join(save="")
    core.play("options", rules=["levels"])
    for hero in ("ann", "bob"):
        core.play("actor", actor=hero, sheet={"player": True, "own_dice": True})
    core.play("spend", actors=["ann"], activity="heavy", hours=4)
    death, roll = core.play("strain", actor="bob", rule="levels", amount=6)["questions"]
    assert laptop.join(save=store(core))["questions"] == [death, roll]
    assert laptop.play("roll", actor="ann", question=roll["id"], total=1)["actors"]["ann"]["level"] == 1
    assert laptop.play("fate", actor="bob", question=death["id"], dies=True)["actors"]["bob"]["statuses"] == ["dead"]
