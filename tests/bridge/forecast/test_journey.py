"""Travel through the bridge: the plan of a journey, a day across sessions and computers, and its replay."""

import re
from contextlib import closing

import pytest

from tests.bridge.live.core import Core
from tests.bridge.replay.command import output
from winded_bridge.live import slow_work

PARTY = ["ann", "bob"]


@pytest.fixture
def core(tmp_path):
    """Bob fails every save, and Ann none."""
    with closing(Core(tmp_path)) as core:
        core.join()
        core.play("options", rules=["exhaustion"])
        core.play("actor", actor="ann", name="<i>Ann</i>", profile={"con_save": 50})
        core.play("actor", actor="bob", name="Bob", profile={"con_save": -50})
        yield core


def plan(core, days, **fields):
    return core.ask("journey", event={"actors": PARTY, "camp": "sound"} | fields, days=days)["page"]


def stages(page):
    return re.findall(r'<span class="stage"[^>]*>([^<]*)', page)


def test_a_plan_begins_from_todays_fatigue_and_changes_nothing(core):
    core.play("set", actor="bob", rule="exhaustion", value=1)
    before = core.reload()
    page = plan(core, 4, hours=10)
    # Each day costs Bob two levels, and each night removes one.
    evenings, mornings = [f"Exhaustion {n}" for n in (3, 4, 5)], [f"Exhaustion {n}" for n in (2, 3, 4)]
    assert stages(page) == [*["Rested"] * 8, *evenings, "Dead", *mornings, "Dead"]
    assert re.findall(r">(\d+%)</td>", page)[-4:] == ["0%", "0%", "0%", "100%"]
    assert "The whole journey is 120 mi" in page
    assert "<i>" not in page
    assert core.reload() == before


def test_the_chance_of_a_drop_is_that_of_the_rules(core):
    core.play("actor", actor="bob", profile={"con_save": 10})
    core.play("set", actor="bob", rule="exhaustion", value=5)
    # Five levels cancel his bonus, so he fails the one save, at DC 11, half of the time.
    chance = re.search(r"someone drops is <[^>]*>(\d+)%", plan(core, 1, hours=9))
    assert int(chance[1]) == pytest.approx(50, abs=10)


def test_a_plan_in_another_process_knows_the_hours_that_a_house_rule_has_counted(core):
    rule = {"kind": "hours", "every": 4, "activity": "exertion", "rule": "exhaustion", "amount": 1}
    core.play("options", rules=["exhaustion"], rows=[rule])
    core.play("travel", actors=["ann"], hours=3)
    core.offer("ask", what="journey", event={"actors": ["ann"], "hours": 1}, days=1)

    page = slow_work.unpack(slow_work.carry_out(slow_work.pack(core.jobs[0].answer.work)))["page"]

    assert stages(page)[0] == "Exhaustion 1"


def test_a_plan_takes_the_forms_circumstances(core):
    assert "Dead" not in stages(plan(core, 1, hours=1))
    cold = {"hours": 1, "circumstances": ["Extreme cold"]}
    assert stages(plan(core, 1, **cold))[-2:] == ["Exhaustion 1", "Rested"]
    assert stages(plan(core, 1, camp="restless", **cold))[-2:] == ["Exhaustion 1", "Dead"]


@pytest.mark.parametrize(("fields", "reason"), [({"days": 31}, "`days`"), ({"event": {"actors": []}}, "hours")])
def test_a_plan_that_makes_no_sense_is_refused(core, fields, reason):
    asked = {"event": {"actors": PARTY, "hours": 8}, "days": 7} | fields
    assert reason in core.offer("ask", what="journey", **asked)["message"]


def push_on(core, question):
    (event,) = (choice["event"] for choice in question["choices"] if choice["label"] == "Push on to the end")
    return core.send(event | {"id": "push"})


def test_a_halted_day_goes_on_in_a_new_session_and_on_another_computer(core, tmp_path):
    (question,) = core.play("travel", id="day", actors=PARTY, hours=11, camp="sound", now=0)["questions"]
    save = core.ask("save")["save"]
    core.ask("new_session")
    assert core.reload()["questions"] == [question]
    (tmp_path / "laptop").mkdir()
    with closing(Core(tmp_path / "laptop")) as laptop:
        assert laptop.join(save=save)["questions"] == [question]
        for each in (core, laptop):
            result = push_on(each, question)
            assert (result["set_clock"], result["actors"]["bob"]["exhaustion"]) == ([9 * 3600, 86400], 2)
            assert each.ask("travel", about="day")["summary"]["facts"][0] == "11 h at a normal pace: 33 mi."


def test_a_day_replays_and_is_drawn_in_the_reports(core, tmp_path):
    (question,) = core.play("travel", id="day", actors=PARTY, hours=11, camp="sound", now=0)["questions"]
    push_on(core, question)
    core.play("travel", actors=PARTY, hours=4, camp="sound", now=86400)
    assert [entry.get("travel") for entry in core.ask("history")["entries"][1:3]] == ["day", "day"]
    output("replay", "--check", "--data-dir", tmp_path)
    assert "Bob" in output("replay", "--runs", 20, "--data-dir", tmp_path)
    report = core.ask("report")["text"]
    assert stages(report) == ["Rested", "Rested", "Exhaustion 2", "Exhaustion 1"]
    assert re.findall(r"Day \d <small>([^<]*)", report) == ["33 mi", "12 mi"]
    assert stages(core.ask("party_report", known=["ann"])["text"]) == ["Rested", "Rested"]
