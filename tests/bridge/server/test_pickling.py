"""What crosses to a slow job's process, and back, means the same on the other side."""

import pickle
from itertools import islice

import msgspec
import pytest

from tests.mixed_play import mixed_play
from winded_rules import all_rule_sets
from winded_rules.words import encode

REGISTRY = all_rule_sets()


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def end_two_rounds(link):
    """Ann is out cold as each round ends, so she rolls. Returns the fix for the first roll."""
    link.play("turn", combat="c", round=1, actor="ann", combatants=["ann"])
    link.strain(101)
    link.strain(20, id="slip")
    result = link.play("turn", combat="c", round=2, actor="ann", combatants=["ann"], id="first")
    link.play("turn", combat="c", round=3, actor="ann", combatants=["ann"], id="second")
    return next(notice["fix"] for notice in result["notices"] if "fix" in notice)


@pytest.mark.parametrize("kind", ["undo", "overrule"])
def test_a_real_bridge_gives_the_history_of_a_corrected_session_that_has_ended(gm, kind):
    fix = end_two_rounds(gm)
    fields = {"event": "slip"} if kind == "undo" else {name: fix[name] for name in fix.keys() - {"type"}}
    gm.play(kind, id="correction", **fields)
    during = gm.ask("history")["entries"]
    gm.ask("new_session")
    after = gm.ask("history")["entries"]
    assert [entry["id"] for entry in after[:4]] == ["correction", "second", "first", "slip"]
    told = [[[notice["text"] for notice in entry["notices"]] for entry in page] for page in (during, after)]
    assert told[0] == told[1]


def test_an_event_is_written_the_same_after_a_pickle():
    for fields in islice(mixed_play(seed=1), 300):
        for recorded in ({}, {"outcome": {"text": "As recorded"}}):
            event = REGISTRY.decode(encode(fields | recorded))
            assert REGISTRY.decode(encode(pickled(event))) == event


def test_every_slow_answer_is_the_same_from_another_process(core):
    core.join()
    for event in islice(mixed_play(seed=1), 150):
        core.send(event)
    end_two_rounds(core)
    core.play("undo", event="slip")
    core.ask("new_session")
    rules = {"rules": ["points"], "rows": [{"kind": "use", "item": "Dodge", "rule": "points", "amount": 2}]}
    party = [{"description": {"type": "actor", "actor": "ann", "name": "Ann"}}]
    download = {"rules": rules, "known": ["ann"]}
    asks = dict.fromkeys(("session_file", "report", "party_report", "what_if"), download)
    for what, fields in (asks | {"history": {}, "forecast": {"rules": rules, "party": party}}).items():
        assert core.offer("ask", what=what, **fields) is None
        job = core.jobs.pop()
        here, apart = job.answer.work(), pickled(pickled(job.answer.work)())
        assert msgspec.json.decode(encode(job.answer.value(apart))) == msgspec.json.decode(
            encode(job.answer.value(here))
        ), what
