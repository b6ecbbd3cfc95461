"""One evening gives the same fatigue and hit points however its observations come.

WINDED_SIMULATIONS=200 tries more seeds.
"""

import os
import random
import secrets

import pytest

from tests.bridge.observing.table import attack, cast

PARTY = ("ann", "bob", "cat")
STEPS = {"turn": 10, "attack": 5, "cast": 4, "move": 2, "take back the move": 1, "refund": 2, "verdict": 2, "roll": 1}


def play_scene(table, chance):
    """What players can do with no GM there. They change only the cards of this scene, which undo reaches."""
    cards = {}
    for step in chance.choices(list(STEPS), list(STEPS.values()), k=chance.randint(4, 25)):
        actor, target = table.order[table.turn], chance.choice(PARTY)
        card = chance.choice(list(cards)) if cards else None
        if step == "turn":
            table.next_turn()
        elif step in ("move", "take back the move"):
            table.move(step == "move")
        elif step in ("attack", "cast") or not card:
            deed = attack(target=target, hit=True) if step == "attack" else cast(chance.randint(1, 5))
            cards[table.post(actor, deed)] = {"shown": {deed["type"]: deed}, "first": deed}
        else:
            shown, first = cards[card]["shown"], cards[card]["first"]
            if step == "refund" and first["type"] == "cast" and not shown.pop("cast", None):
                shown["cast"] = first
            elif step != "refund":
                shown["attack"] = attack(target=target, hit=chance.random() < 0.5)
            table.change(card, *shown.values())


def between_scenes(table, chance):
    """What only a GM does."""
    if chance.random() < 0.3:
        table.end()
        table.post(chance.choice(PARTY), {"type": "take_time", "activity": "rest", "hours": 1})
        table.prepare(*chance.sample(PARTY, 3))
        table.post(chance.choice(PARTY), cast())
        table.begin()
    table.do("strain", actor=chance.choice(PARTY), rule="points", amount=chance.choice((40, 190)))


def live(table, scene):
    scene()


def twice(table, scene):
    table.repeats = True
    scene()
    table.come_back()
    table.core.reload()
    for message in table.sent:
        table.core.send(message)


def after_a_gap(table, scene):
    table.leave()
    scene()
    table.come_back()


def after_a_gap_in_parts(table, scene):
    table.leave()
    scene()
    table.come_back(cards_at_once=2)


def on_another_computer(table, scene):
    scene()
    table.store_save()
    table.change_computer()


def on_another_computer_before_the_save(table, scene):
    table.store_save()
    scene()
    table.change_computer()


WAYS = (twice, after_a_gap, after_a_gap_in_parts, on_another_computer, on_another_computer_before_the_save)


def evening(open_table, seed, ways):
    chance, route = random.Random(seed), random.Random(seed)
    rules = {"points": {"points_per_damage": 4}, "levels": {"free_rounds": 1}}
    table = open_table("points", "levels", "tiredness", **rules)
    table.begin(*PARTY)
    table.do("strain", actor="ann", rule="points", amount=210)
    seen = []
    for _ in range(6):
        between_scenes(table, chance)
        route.choice(ways)(table, lambda: play_scene(table, chance))
        table.repeats = False
        seen.append({actor: table.conditions[actor] for actor in PARTY})
    assert table.refusals == []
    return seen


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINDED_SIMULATIONS", "10"))))
def test_an_evening_ends_the_same_however_it_is_observed(open_table, monkeypatch, seed):
    monkeypatch.setattr(secrets, "randbits", lambda _: seed)
    as_played = evening(open_table, seed, [live])
    assert as_played[-1]["ann"]["damage"] > 0
    for ways in (*([way] for way in WAYS), WAYS):
        assert evening(open_table, seed, ways) == as_played, [way.__name__ for way in ways]
