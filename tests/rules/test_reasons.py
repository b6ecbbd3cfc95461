"""What the GM is told where a number would otherwise surprise."""

from tests.rules.table import Table
from winded_rules.config.schemas import form_schemas


def test_a_value_past_the_end_of_the_track_is_not_offered_and_is_never_changed_in_silence():
    table = Table("points", points={"maximum": 150})
    table.set("hero", 500)
    assert [(notice.kind, notice.text) for notice in table.told("not_as_set")] == [
        ("warning", "Fatigue points cannot be set to 500: the nearest is 150")
    ]
    table.set("hero", 150)
    assert table.told("not_as_set") == []
    setters = [rule["set"]["schema"]["properties"]["value"] for rule in form_schemas(table.state.rules)["rules"]]
    assert [setter["maximum"] for setter in setters[:2]] == [150, 6]


def test_a_level_from_age_says_so_and_cannot_be_set_away():
    table = Table("levels")
    table.meet("elder", age=91)
    assert table["elder"]["tracks"][0]["notes"][0] == "2 levels from age"
    table.set("elder", 0)
    assert table.told("not_as_set")[0].values["value"] == 2


def test_a_reset_clears_what_was_counting_too_and_is_undone_as_one():
    table = Table("points", "levels")
    table.fight("hero", "foe")
    table.send("communion", kind="communion", masters=["hero"], slaves=["foe"])
    for _ in range(3):
        table.attack("hero")
        table.next_round()
    table.send("gems", actor="hero", gems=2)
    table.set("hero", 2, "levels", lasting=True)
    before = table["hero"]
    assert [track["next"] for track in before["tracks"]] == [
        "communion master; 2 gems ready; exposed at 50",
        "saves in 4 rounds",
    ]
    table.send("reset", actor="hero", id="reset")
    assert [(track["value"], track["next"]) for track in table["hero"]["tracks"]] == [
        (0, "communion master; exposed at 50"),
        (0, "saves in 7 rounds"),
    ]
    table.undo("reset")
    assert table["hero"] == before


def test_a_hero_who_is_down_is_not_announced_as_getting_better():
    table = Table("points")
    table.fight("hero", "foe")
    table.set("hero", 100)
    table.read_sheet("hero", down=True)
    notices = table.next_round().notices
    assert table.points("hero") == 95
    assert {notice.kind for notice in notices} == {"detail"}
    assert notices[-1].text == "Fatigue points: eased from Unconscious to Exposed, but still down"


def test_a_deleted_actor_keeps_its_name_in_later_titles():
    table = Table("points")
    table.send("actor", actor="Token.x", name="Goblin 2")
    table.attack("Token.x", id="blow")
    assert table.send("forget", actor="Token.x").names == {"Token.x": "Goblin 2"}
    table.restart()
    assert table.undo("blow").text == "Undo: Goblin 2 attacks"
