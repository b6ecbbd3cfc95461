"""What the sidebar asks."""

import json

import pytest


def voids(page):
    return {entry["id"]: entry["void"] for entry in page["entries"]}


def test_history_tells_each_event_newest_first(gm):
    assert gm.ask("history") == {"entries": [], "more": False}
    results = [gm.play("actor", actor="ann", name="Ann"), gm.strain(5)]
    fields = ("id", "seq", "text", "notices", "undoable")
    entries = [{name: result[name] for name in fields} | {"void": False} for result in reversed(results)]
    assert gm.ask("history") == {"entries": entries, "more": False}
    assert [entry["undoable"] for entry in entries] == [True, False]


def test_history_comes_in_pages_and_knows_of_undos_on_other_pages(gm):
    for number in range(1, 121):
        gm.play("move", id=str(number), actor="ann")
    gm.play("undo", event="3")
    first = gm.ask("history")
    second = gm.ask("history", before=first["entries"][-1]["seq"])
    assert (len(first["entries"]), first["more"], second["more"]) == (100, True, False)
    assert [entry["seq"] for entry in first["entries"] + second["entries"]] == list(range(121, 0, -1))
    assert [event_id for event_id, void in voids(second).items() if void] == ["3"]


def test_history_shows_what_is_void_when_undo_no_longer_reaches_it(gm):
    gm.strain(5, id="undone")
    gm.strain(5, id="redone")
    gm.play("undo", id="a", event="undone")
    gm.play("undo", id="b", event="redone")
    gm.play("undo", id="c", event="b")
    gm.ask("new_session")
    page = gm.ask("history")
    assert voids(page) == {"undone": True, "redone": False, "a": False, "b": True, "c": False}
    assert not any(entry["undoable"] for entry in page["entries"])
    gm.strain(1, id="new")
    assert voids(gm.ask("history")) == {"new": False}


def test_profile_gives_what_follows_from_the_sheet_apart_from_the_overrides(gm):
    gm.play("actor", actor="ann", sheet={"con_save": 4}, profile={"con_save": 9})
    profile = gm.ask("profile", about="ann")
    assert (profile["derived"]["con_save"], profile["overrides"]) == (4, {"con_save": 9})
    assert gm.ask("profile", about="unknown")["overrides"] == {}


def test_a_stamp_is_known_only_to_the_journal_and_world_that_gave_it(bridge, gm):
    stamp, foreign = gm.strain(5)["stamp"], bridge.join("elsewhere").strain(5)["stamp"]
    gm.ask("new_session")
    gm.strain(5)
    assert gm.ask("stamp", about=stamp) is True
    for unknown in (foreign, "1", "-1", "0-0", "9" * 200, "²-1", "x"):
        assert gm.ask("stamp", about=unknown) is False


def test_a_question_is_no_event(bridge, world, gm):
    watcher = bridge.join(world, "second")
    gm.ask("history", id="same")
    result = gm.strain(5, id="same")
    assert result["seq"] == 1
    assert watcher.receive() == result


@pytest.mark.parametrize("what", ["session_file", "report"])
def test_a_download_is_of_this_worlds_latest_session(bridge, world, gm, what):
    assert "Nothing has been recorded" in gm.offer("ask", what=what)["message"]
    gm.strain(5, actor="Ours")
    bridge.join(f"beside {world}").strain(5, actor="Theirs")
    download = json.dumps(gm.ask(what))
    assert "Ours" in download
    assert "Theirs" not in download


def test_a_bug_in_an_answer_fails_that_question_alone(start):
    gm = start(prelude="from winded_bridge.live import history; history.page = None").join()
    assert "bug" in gm.offer("ask", what="history")["message"]
    assert gm.strain(5)["seq"] == 1


def test_a_new_driver_is_told_the_results_since_the_worlds_save(core):
    core.join()
    core.strain(1)
    assert "missed" not in core.reload()
    core.ask("saved", about=core.ask("save")["stamp"])
    later = [core.strain(1) for _ in range(2)]
    assert [(each["id"], each["stamp"], each["outcome"]["notices"]) for each in core.reload()["missed"]] == [
        (result["id"], result["stamp"], result["notices"]) for result in later
    ]
    assert "missed" not in core.join("watcher")
    core.leave("watcher")
    newest = [core.strain(1)["id"] for _ in range(60)]
    assert [each["id"] for each in core.reload()["missed"]] == newest[-50:]


def test_a_preview_answers_with_what_the_event_then_gives_and_records_nothing(core):
    core.join()
    seq = core.play("turn", combat="c", round=1, actor="ann", combatants=["ann", "imp"])["seq"]
    core.send({"type": "communion", "id": "pool", "kind": "communion", "masters": ["ann"], "slaves": ["imp"]})
    cast = {"type": "cast", "actor": "ann", "level": 3}
    foretold = core.ask("preview", event=cast)
    for_a_player = core.ask("preview", event=cast, about="ann", known=["ann"])
    result = core.play("cast", actor="ann", level=3)
    assert result["seq"] == seq + 2
    assert foretold == {"actors": result["actors"], "notices": result["notices"]}
    assert set(foretold["actors"]) == {"ann", "imp"}
    assert "imp" not in json.dumps(for_a_player)
    assert "Did you mean `level`" in core.offer("ask", what="preview", event={**cast, "levle": 1})["message"]
    assert "`event` is missing" in core.offer("ask", what="preview")["message"]
