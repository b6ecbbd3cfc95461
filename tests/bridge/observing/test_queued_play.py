"""What one computer queued while another went on with the campaign."""

from contextlib import closing

from tests.bridge.live.core import Core
from tests.bridge.observing.table import cast

HEAT = {"kind": "circumstance", "circumstance": "Heat", "then": "costs_double"}
START = {"rules": ["points"], "preset": "published", "options": {"points": {"defense_step": 20}}, "rows": []}


def edit(**changes):
    return {"type": "observe", "id": "edit", "event": {"type": "options", **START, **changes}, "was": START}


def rules_after(table, message):
    table.core.send(message)
    welcome = table.core.reload()
    return {name: welcome[name] for name in START}


def test_an_edit_of_one_rule_changes_only_that_rule(table):
    options = {"points": {"defense_step": 25, "attack_step": 30}, "levels": {"dc": 12}}
    table.do("options", rules=["points", "levels"], options=options, rows=[HEAT])
    theirs = {name: table.core.reload()[name] for name in START}
    mine = edit(rules=["points", "tiredness"], options={"points": {"carry_over": True}})
    assert rules_after(table, mine) == theirs | {
        "rules": ["points", "levels", "tiredness"],
        "options": {"points": {"attack_step": 30, "carry_over": True}, "levels": {"dc": 12}},
    }


def test_an_edit_of_rules_that_nobody_else_has_changed_is_taken_whole(table):
    table.do("options", **START)
    assert rules_after(table, edit(rules=["levels"], options={})) == START | {"rules": ["levels"], "options": {}}


def test_an_edit_of_a_profile_keeps_what_was_set_meanwhile(table):
    table.do("actor", actor="ann", profile={"age": 30, "mounted": True})
    table.observe(event={"type": "actor", "actor": "ann", "profile": {"exempt": True}}, was={"profile": {"age": 30}})
    assert table.core.ask("profile", about="ann")["overrides"] == {"mounted": True, "exempt": True}


def test_queued_play_is_put_into_words_unless_it_has_counted_or_would_change_nothing(table):
    def words(message):
        return table.core.ask("describe", data=message)

    table.do("options", **START | {"rows": [HEAT]})
    (change,) = words(edit(options={"points": {"defense_step": 25}}))
    assert "20" in change
    assert "25" in change
    assert words(edit()) == []

    tire = {"type": "observe", "id": "tire", "event": {"type": "set", "actor": "ann", "rule": "points", "value": 7}}
    assert words(tire) == ["ann: Fatigue points set to 7"]
    table.core.send(tire)
    assert words(tire) == []
    assert words(tire | {"id": "undo", "event": {"type": "undo", "event": "tire"}}) == [
        "Undo: ann: Fatigue points set to 7"
    ]

    table.leave()
    card = table.cards[table.post("ann", cast())]
    assert words({"type": "observe", "id": "gone", "card": card}) == ["ann casts a level 3 spell"]


def test_a_cast_whose_card_is_gone_counts_when_the_gm_applies_it(table):
    table.begin("ann", "bob")
    table.store_save()
    table.post("ann", cast())
    queued = table.sent[-1]
    table.cards.clear()
    table.change_computer()
    table.post("bob", cast())
    table.store_save()
    table.change_computer()
    table.core.send(queued)
    assert table.points() == 13


def test_a_browser_is_told_that_it_was_overtaken_even_if_its_first_welcome_is_lost(table, tmp_path):
    table.store_save()
    (tmp_path / "desktop").mkdir()
    with closing(Core(tmp_path / "desktop")) as desktop:
        first = desktop.join(client="desktop", **table.save)["others_drove_until"]
        desktop.leave()
        assert desktop.join(client="desktop", **table.save)["others_drove_until"] == first > 0
