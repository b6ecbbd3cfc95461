"""An event that runs `before` an earlier one, or that `amends` one, gives what play in that order would have."""

import random

import pytest

from tests.rules.table import ALL, Table
from winded_rules import limits


def evening(seed):
    chance, events = random.Random(seed), []
    for number in range(chance.randint(20, 160)):
        actor, round_ = chance.choice(("ann", "bob")), 1 + number // 6
        kinds = [
            {"type": "attack", "actor": actor, "target": "bob", "hit": True},
            {"type": "cast", "actor": actor, "level": chance.randint(0, 3)},
            {"type": "strain", "actor": actor, "rule": "points", "amount": chance.randint(-60, 60)},
        ]
        turn = {"type": "turn", "combat": "c", "round": round_, "actor": actor, "combatants": ["ann", "bob"]}
        events.append((chance.choice(kinds) if number % 3 else turn) | {"id": f"e{number}"})
    return events


def played(events):
    table = Table(*ALL, levels={"free_rounds": 1})
    for event in events:
        table.play(event)
    return table


@pytest.mark.parametrize("seed", range(25))
def test_late_and_amended_events_give_the_evening_as_it_happened(seed):
    events, chance = evening(seed), random.Random(seed)
    deeds = [event for event in events[:-1] if event["type"] != "turn"]
    late = chance.sample(deeds, 5)
    wrong = [event for event in deeds if event["type"] == "strain" and event not in late][:3]
    known = [event for event in events if event not in late]
    table = played(event | {"amount": 500} if event in wrong else event for event in known)
    for event in chance.sample(late + wrong, len(late + wrong)):
        if event in wrong:
            table.play(event | {"id": f"fix {event['id']}", "amends": event["id"]})
        else:
            anchor = next(each for each in events[events.index(event) + 1 :] if each in known)
            table.play(event | {"before": anchor["id"]})
            known.append(event)
        if chance.random() < 0.3:
            table.restart()
    assert table.snapshot() == played(events).snapshot()

    table.undo(late[0]["id"])
    assert table.snapshot() == played(event for event in events if event != late[0]).snapshot()


def test_an_amendment_keeps_the_id_and_can_itself_be_undone():
    table = Table("points")
    table.meet("ann")
    table.strain("ann", 10, id="blow")
    assert table.strain("ann", 25, id="fix", amends="blow").text == "Corrected: ann: Fatigue points +25"
    assert table.points("ann") == 25
    table.undo("fix")
    assert table.points("ann") == 10
    table.undo("blow")
    assert table.points("ann") == 0


def test_a_late_events_ruling_can_be_overruled():
    table = Table("points")
    table.set("ann", 200)
    table.set("bob", 1, id="later")
    (damage,) = (each for each in table.strain("ann", 50, id="late", before="later").notices if each.fix)
    assert table.damage("ann") == 1
    table.overrule(damage)
    assert table.damage("ann") == 0


def test_what_is_out_of_reach_or_makes_no_sense_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "REACH", 4)
    table = Table("points")
    table.fight("ann")
    table.attack("ann", id="first")
    table.turn(2, "ann", id="turn")
    table.attack("ann", id="late", before="first")
    assert "same `type`" in table.refusal("cast", actor="ann", level=1, amends="first")
    assert "no `before`" in table.refusal("undo", event="first", before="turn")
    assert "no `before`" in table.refusal("turn", combat="fight", round=3, actor=None, combatants=[], before="turn")
    table.attack("ann")
    table.attack("ann")
    for field in ("before", "amends"):
        for anchor in ("first", "late", "unknown"):
            assert "out of reach" in table.refusal("attack", actor="ann", **{field: anchor})
    assert "out of reach" in table.refusal("undo", event="late")
