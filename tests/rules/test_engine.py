"""Outcomes: who changed, and why."""

from tests.rules.table import ALL, Table
from winded_rules.words import to_builtins


def test_a_condition_has_the_shape_that_the_wire_promises():
    table = Table("points")
    table.set("hero", 57)
    assert table["hero"] == {
        "points": 57, "level": 0, "tiredness": 0, "exhaustion": 0, "fatigued": 0, "damage": 0, "statuses": ["exposed"],
        "modifiers": {"attack": -2, "defense": -5, "rolls": 0, "speed": 0, "speed_factor": 1},
        "tracks": [{
            "rule": "points", "label": "Fatigue points", "value": 57, "max": 200, "name": "Exposed",
            "marks": [{"value": 50, "name": "Exposed"}, {"value": 100, "name": "Unconscious"}],
            "next": "unconscious at 100", "notes": ["hits may defeat armor"], "penalizes": True,
        }],
    }  # fmt: skip


def test_an_outcome_holds_only_the_actors_that_changed():
    table = Table("points")
    table.fight("hero", "foe")
    table.attack("hero")
    assert list(table.next_round().actors) == ["hero"]


def test_a_failed_save_carries_the_event_that_overrules_it():
    table = Table("levels", levels={"free_rounds": 0})
    table.fight("hero")
    table.attack("hero")
    table.next_round(dice=[4], id="end")
    notice = to_builtins(table.told("levels.save")[0])
    assert notice["text"] == "CON save 4 against 10, failed (a long fight): one level more"
    assert notice["fix"] == {
        "type": "overrule", "overrules": "end", "actor": "hero", "ruling": "levels.a_long_fight",
        "at": 1, "result": True,
    }  # fmt: skip


def test_a_new_condition_is_announced_once():
    table = Table(*ALL)
    table.set("hero", 49)
    table.strain("hero", 1)
    assert [notice.text for notice in table.told("new_condition")] == ["Fatigue points: now Exposed (was Winded)"]
    table.strain("hero", 1)
    assert table.told("new_condition") == []


def test_an_undo_says_what_it_changed():
    table = Table("points")
    table.set("hero", 200)
    table.strain("hero", 50, id="hit")
    assert [notice.text for notice in table.undo("hit").notices] == ["Damage from fatigue: 1 → 0, after the undo"]


def test_new_rules_say_whose_penalties_they_change():
    table = Table("points")
    table.set("hero", 45)
    table.set("foe", 5)
    outcome = table.send("options", rules=["points"], preset="d20")
    assert [(notice.actor, notice.text) for notice in outcome.notices] == [("hero", "Changed by the new rules")]


def test_a_name_is_only_text():
    table = Table("points")
    table.fight("hero")
    assert table.cast("hero", 0, name="{level.__class__}").notices[0].text.startswith("{level.__class__}: ")


def test_a_redo_and_a_free_second_attack_say_what_they_are():
    table = Table("points")
    table.fight("hero")
    table.attack("hero", id="first")
    table.undo("first", id="undo")
    assert [notice.text for notice in table.undo("undo").notices] == ["Fatigue points: 0 → 3, after the redo"]
    assert [notice.key for notice in table.attack("hero").notices] == ["points.charged_already"]


def test_an_actor_is_first_helpless_where_the_past_now_says():
    table = Table("points")
    for event_id, amount in {"slight": 50, "faint": 50, "worse": 50, "waking": -150}.items():
        table.strain("hero", amount, id=event_id)
    assert table.engine.first_helpless({"hero": 1, "stranger": 1}) == {"hero": 2}
    assert table.engine.first_helpless({"hero": 4}) == {}
    table.undo("slight")
    assert table.engine.first_helpless({"hero": 1}) == {"hero": 3}


def test_a_house_rules_condition_can_make_an_actor_helpless():
    stages = {"poisoned": 10, "incapacitated": 20}
    table = Table(
        "points", rows=[{"kind": "stage", "rule": "points", "at": at, "condition": name} for name, at in stages.items()]
    )
    for value in stages.values():
        table.set("hero", value)
    assert table.engine.first_helpless({"hero": 1}) == {"hero": 2}
