"""History shows the reasons that are true now, and offers only the fixes that would work."""

import pytest

from tests.bridge.process import sql
from winded_bridge.live import history
from winded_rules.limits import REACH


def turn(core, round_, **fields):
    return core.play("turn", combat="c", round=round_, actor="ann", combatants=["ann"], **fields)


def entry(page, event_id):
    return next(each for each in page["entries"] if each["id"] == event_id)


def recoveries(notices):
    return [{name: value for name, value in each.items() if name != "fix"} for each in notices if is_recovery(each)]


def is_recovery(notice):
    return notice["key"].startswith("points.recover")


def fixes(page):
    return [notice["fix"] for each in page["entries"] for notice in each["notices"] if "fix" in notice]


@pytest.fixture
def true_reasons(core):
    """Ann recovers at the end of a round, from a strain that is then undone. Returns what she'd have had without it."""
    core.join("other", world="undisturbed")
    for peer, amounts in (("other", [101]), ("gm", [101, 20])):
        if peer == "gm":
            core.join()
        turn(core, 1, peer=peer)
        for amount in amounts:
            core.strain(amount, id=f"strain {amount}", peer=peer)
        turn(core, 2, id="round", peer=peer)
    undisturbed, recorded = (recoveries(core.inbox[peer][-1]["notices"]) for peer in ("other", "gm"))
    assert recorded != undisturbed != []
    assert core.play("undo", id="undo", event="strain 20")["reran"] == 2
    return undisturbed


def test_what_a_rerun_covered_is_retold_and_the_journal_is_not_rewritten(core, true_reasons, tmp_path):
    recorded = sql(tmp_path, "SELECT * FROM events")
    for _ in range(2):
        page = core.offer("ask", what="history")["value"]
        assert recoveries(entry(page, "round")["notices"]) == true_reasons
        core.reload()
    assert sql(tmp_path, "SELECT * FROM events") == recorded


@pytest.mark.usefixtures("true_reasons")
def test_a_void_entry_keeps_the_reasons_that_it_had(core):
    recorded = next(message for message in core.inbox["gm"] if message.get("id") == "strain 20")
    void = entry(core.ask("history"), "strain 20")
    assert (void["void"], void["notices"]) == (True, recorded["notices"])


def test_after_the_session_has_ended_a_slow_job_retells_and_no_fix_is_offered(core, true_reasons):
    assert fixes(core.ask("history"))
    core.ask("new_session")
    assert core.offer("ask", what="history") is None
    page = core.finish_job()["value"]
    assert (recoveries(entry(page, "round")["notices"]), fixes(page)) == (true_reasons, [])


def test_beyond_the_window_a_slow_job_retells_and_no_fix_is_offered(core, true_reasons):
    for _ in range(REACH + 50):
        core.play("move", actor="bystander")
    assert core.offer("ask", what="history", before=5) is None
    page = core.finish_job()["value"]
    assert (recoveries(entry(page, "round")["notices"]), fixes(page)) == (true_reasons, [])
    assert entry(page, "strain 20")["void"]


@pytest.mark.usefixtures("true_reasons")
def test_a_slow_page_is_as_of_when_it_is_sent(core):
    core.ask("new_session")
    core.offer("ask", what="history")
    core.strain(1, id="meanwhile")
    assert [each["id"] for each in core.finish_job()["value"]["entries"]] == ["meanwhile"]


def test_a_page_behind_very_large_events_is_a_slow_job_with_the_same_answer(core, true_reasons, monkeypatch):
    quick = core.offer("ask", what="history", before=5)["value"]
    monkeypatch.setattr(history, "QUICK_READ_BYTES", 10)
    assert core.offer("ask", what="history", before=5) is None
    assert core.finish_job()["value"] == quick
    assert recoveries(entry(quick, "round")["notices"]) == true_reasons


@pytest.mark.usefixtures("true_reasons")
def test_an_overruled_result_says_so_until_that_is_undone(core):
    (fix,) = fixes(before := core.ask("history"))
    core.send(fix | {"id": "overruling"})
    for page in (core.ask("history"), core.reload() and core.ask("history")):
        assert (any(notice.get("overruled") for notice in entry(page, "round")["notices"]), fixes(page)) == (True, [])
    core.play("undo", event="overruling")
    assert entry(core.ask("history"), "round") == entry(before, "round")


def test_a_turn_that_was_stepped_back_offers_no_fix(core):
    core.join()
    turn(core, 1)
    core.strain(120)
    turn(core, 2)
    assert fixes(core.ask("history"))
    turn(core, 1, back=True)
    assert fixes(core.ask("history")) == []
