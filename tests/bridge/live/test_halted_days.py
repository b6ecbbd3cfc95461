"""A day of travel that is halted on one computer goes on just the same on another, from the world's save."""

from itertools import count

import pytest

from tests.bridge.live.test_adoption import store

HOUR = 3600
PARTY = ["ann", "bob"]
# Nobody with this sheet fails a roll.
HARDY = {"con_save": 50, "stamina": 50}
OWN_DICE = {"player": True, "own_dice": True}


def meet(core, ann=(), bob=()):
    for actor, sheet in (("ann", ann), ("bob", bob)):
        numbers = HARDY | dict(sheet)
        core.play("actor", actor=actor, profile={"stamina": numbers.pop("stamina")}, sheet=numbers)


def travel(core, hours, **fields):
    return core.play("travel", **{"id": "day", "actors": PARTY, "hours": hours, "now": 0, "camp": "sound"} | fields)


def trouble(core, **fields):
    meet(core, bob={"con_save": -50})
    travel(core, 12, **fields)


def one_more_hour(core):
    trouble(core)
    core.play("go_on", choice="hour")


def left_behind(core):
    trouble(core, halt_after=11)
    core.play("go_on", choice="leave")


def unable(core):
    core.play("options", rules=["tiredness"], options={"tiredness": {"keep_going": [-100] * 8}})
    meet(core, bob={"stamina": -50})
    travel(core, 2)


def death(core):
    meet(core, bob={"con_save": -50, "player": True})
    travel(core, 20, halts=False)


def rolls(core):
    meet(core, OWN_DICE, OWN_DICE)
    travel(core, 11, circumstances=["Extreme cold"])


def half_rolled(core):
    rolls(core)
    core.play("roll", actor="ann", total=1)


def encounter(core, **fields):
    # With this sheet the rest of the day depends on the dice.
    meet(core, bob={"con_save": 0})
    travel(core, 12, halt_after=3, **fields)


def fight_at_a_halt(core):
    encounter(core)
    core.play("turn", combat="c", round=1, actor="ann", combatants=[*PARTY, "wolf"])
    core.play("clock", was=3 * HOUR, now=3 * HOUR + 6, actors=PARTY)
    core.play("combat_end", combat="c")


def ambush(core):
    meet(core)
    travel(core, 8, halt_after=3, halt_in="night", watches=PARTY, party=PARTY)


def turned_back(core):
    meet(core, bob={"con_save": 0})
    travel(core, 10, halts=False)
    core.play("clock", was=24 * HOUR, now=5 * HOUR, actors=PARTY)


HALTS = {
    "trouble": (trouble, "bob is now Exhaustion 1"),
    "one more hour": (one_more_hour, "Halted after 10 h"),
    "after one is left behind": (left_behind, "Halted after 11 h"),
    "cannot go on": (unable, "bob cannot go on"),
    "a death": (death, "bob cannot go on"),
    "rolls": (rolls, "have rolled: ann, bob"),
    "half of the rolls": (half_rolled, "have rolled: bob"),
    "an encounter": (encounter, "Play the encounter"),
    "a rider's encounter": (lambda core: encounter(core, riders={"ann": "bob"}), "Play the encounter"),
    "a split party": (lambda core: encounter(core, parts=[{"actors": ["bob"], "hours": 10}]), "Play the encounter"),
    "after a fight": (fight_at_a_halt, "Play the encounter"),
    "an ambush": (ambush, "3 h into the night"),
    "the clock turned back": (turned_back, "turned back"),
}


def told(result):
    notices = [notice["text"] for notice in result["notices"]]
    return result["actors"], notices, result.get("set_clock"), result.get("questions")


def answer_on_both(core, laptop, event):
    here, there = core.send(event), laptop.send(event)
    assert told(there) == told(here), event
    if "travel" in here:
        assert laptop.ask("travel", about="day")["summary"] == core.ask("travel", about="day")["summary"]
    return here


@pytest.mark.parametrize("halt", HALTS)
def test_each_answer_to_a_halt_leads_to_the_same_day_on_another_computer(core, laptop, halt):
    begin, words = HALTS[halt]
    core.join(save="")
    core.play("options", rules=["exhaustion"])
    begin(core)
    save, questions = store(core), core.reload()["questions"]
    assert [words in question["text"] for question in questions if question["kind"] == "travel"] == [True]

    answers = [choice["event"] for question in questions for choice in question["choices"]]
    answers += [{"type": "roll", "actor": each["actor"], "total": 1} for each in questions if each["kind"] == "roll"]
    for number, answer in enumerate(answers):
        # Each answer is tried on a new copy of the world, and then taken back.
        laptop.leave()
        assert laptop.join(save=save, world=f"copy {number}")["questions"] == questions
        answer_on_both(core, laptop, answer | {"id": f"answer {number}"})
        answer_on_both(core, laptop, {"type": "undo", "id": f"undo {number}", "event": f"answer {number}"})

    # The rest of the day is played too, with the last choice but one, as the last would cut it short.
    steps = count()
    while questions:
        answer = questions[0]["choices"][-2:][0]["event"] | {"id": f"step {next(steps)}"}
        questions = answer_on_both(core, laptop, answer).get("questions", questions)
