"""The bridge says which faints never happened. Under points an actor is unconscious from 100."""

import pytest

from tests.bridge.process import sql
from winded_bridge.live.faints import MOST_KEPT
from winded_bridge.store.save import unpack
from winded_rules.limits import REACH

SPELL = [{"uuid": "Actor.ann.ActiveEffect.bless", "type": "ActiveEffect", "data": {"name": "Bless"}}]


@pytest.fixture(autouse=True)
def line(core):
    core.line = core.join(save="")["line"]


def report(core, result, key="ann", ended=SPELL, **fields):
    """Sends the driver's report, and returns the keys in the answer."""
    data = {"key": key, "line": core.line, "seq": result["seq"], "ended": ended} | fields
    return [faint["key"] for faint in core.ask("faint", data=data)]


def undone(message):
    return [faint["key"] for faint in message.get("undone_faints", [])]


def undo(core, result):
    return core.play("undo", event=result["id"])


@pytest.mark.parametrize("which", [0, 1], ids=["an earlier strain", "the last straw"])
def test_every_tab_is_given_what_an_undone_faint_ended_until_it_is_dealt_with(core, which):
    strains = [core.strain(50), core.strain(50)]
    assert report(core, strains[1]) == []
    core.reload()
    (faint,) = undo(core, strains[which])["undone_faints"]
    assert faint == {"key": "ann", "line": core.line, "seq": strains[1]["seq"], "ended": SPELL}
    assert undone(core.strain(1)) == undone(core.reload()) == undone(core.join("other")) == ["ann"]

    assert report(core, faint, ended=[]) == []
    # The browser that saw the faint comes back, and has not heard that its report arrived.
    assert report(core, faint) == undone(core.strain(1)) == undone(core.reload()) == []


def test_waking_undoes_no_faint_but_an_undo_after_waking_does(core):
    slight, faint = core.strain(1), core.strain(100)
    report(core, faint)
    assert undone(core.strain(-101)) == undone(undo(core, slight)) == []
    assert undone(undo(core, faint)) == ["ann"]


def test_a_faint_that_is_shortened_has_happened_even_if_it_was_written_late(core):
    slight, faint, _, last = (core.strain(amount) for amount in (10, 100, -5, -1))
    report(core, last)
    assert undone(undo(core, slight)) == []
    assert undone(undo(core, faint)) == ["ann"]


def test_a_faint_that_is_put_off_has_happened(core):
    first, second = (core.play("set", actor="ann", rule="points", value=100) for _ in range(2))
    report(core, first)
    core.strain(-100)
    assert undone(undo(core, first)) == []
    assert undone(undo(core, second)) == ["ann"]


def test_an_earlier_faint_is_not_held_against_the_spell(core):
    core.strain(100)
    core.strain(-100)
    faint = core.strain(100)
    report(core, faint)
    assert undone(undo(core, faint)) == ["ann"]


def test_a_redo_or_a_new_faint_takes_it_off_the_list(core):
    faint = core.strain(100)
    report(core, faint)
    redo = undo(core, undo(core, faint))
    assert (undone(redo), undone(undo(core, redo))) == ([], ["ann"])
    assert undone(core.strain(100)) == undone(core.strain(-100)) == []


def test_a_report_that_comes_after_the_undo_is_answered_with_it(core):
    assert report(core, undo(core, core.strain(100))) == ["ann"]


def test_a_step_back_undoes_a_faint_too(core):
    def turn(actor, **fields):
        return core.play("turn", combat="c", round=1, actor=actor, combatants=["ann", "bob"], **fields)

    core.play("options", rules=["levels"], options={"levels": {"free_rounds": 0}})
    core.play("set", actor="ann", rule="levels", value=3)
    turn("ann")
    core.play("attack", actor="ann")
    # She fails her save, and level 4 is incapacitated.
    assert report(core, turn("bob", dice=[1])) == []
    assert undone(turn("ann", back=True)) == ["ann"]


def test_each_actor_is_judged_from_its_own_faint(core):
    faints = {key: core.play("strain", actor=key, rule="points", amount=100) for key in ("ann", "bob")}
    for key, faint in faints.items():
        report(core, faint, key)
    assert undone(undo(core, faints["bob"])) == ["bob"]
    assert undone(undo(core, faints["ann"])) == ["ann", "bob"]


@pytest.mark.parametrize("ending", ["a new session", "many events"])
def test_a_faint_that_undo_no_longer_reaches_stands(core, ending):
    faint = core.strain(100)
    report(core, faint)
    undo(core, faint)
    if ending == "a new session":
        core.ask("new_session")
    else:
        for _ in range(REACH):
            core.play("move", actor="bystander")
    assert undone(core.strain(1)) == undone(core.reload()) == []


def test_a_report_of_another_line_or_of_no_faint_is_not_kept(core):
    assert report(core, core.strain(1)) == []
    faint = core.strain(100)
    report(core, faint, line="another")
    assert undone(undo(core, faint)) == []
    assert "`data.seq` is missing" in core.offer("ask", what="faint", data={"key": "ann", "line": ""})["message"]


def test_only_the_latest_reports_are_kept(core):
    keys = [f"caster {number}" for number in range(MOST_KEPT + 1)]
    faints = [core.play("strain", actor=key, rule="points", amount=100) for key in keys]
    for key, faint in zip(keys, faints, strict=True):
        report(core, faint, key)
    assert [undone(undo(core, faint)) for faint in faints][-1] == keys[1:]


def test_no_recording_or_save_holds_what_was_ended(core, tmp_path):
    faint = core.strain(100)
    report(core, faint)
    assert undone(undo(core, faint)) == ["ann"]
    assert "Bless" not in str(sql(tmp_path, "SELECT * FROM events")) + core.ask("session_file")["text"]
    assert "Bless" not in repr(unpack(core.ask("save")["save"]))


def test_a_damaged_record_costs_only_the_spell(core):
    faint = core.strain(100)
    report(core, faint)
    with core.db:
        core.db.execute("UPDATE state SET value = x'7b' WHERE kind = 'faints'")
    assert core.reload()["actors"]["ann"]["points"] == 100
    assert undone(undo(core, faint)) == []
