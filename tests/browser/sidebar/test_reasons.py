"""Reasons stay true: in a profile, and on a player's own character."""

from playwright.sync_api import expect

from tests.browser.test_privacy import reasons
from tests.browser.winded import send


def test_a_profile_names_its_house_rule_and_an_undo_takes_back_a_players_reason(gm, tab):
    chain = {"kind": "equipped", "item": "Chain Mail", "field": "armor", "amount": 4}
    send(gm, "options", rules=["points", "levels"], rows=[chain])
    expect(tab.unfold("fighter", "Profile")).to_contain_text("Armor changes by +4. It now counts as 7.")

    send(gm, "strain", actor="wizard", rule="levels", amount=6)
    before = gm.actor("wizard").flags["winded"]["view"]
    spare = send(gm, "fate", actor="wizard", dies=False)
    send(gm, "undo", event=spare["id"])
    assert gm.actor("wizard").flags["winded"]["view"] == before

    gems = send(gm, "gems", actor="cleric", gems=2)
    assert reasons(gm, "cleric") == ["The next cast spends 2 gems"]
    send(gm, "undo", event=gems["id"])
    assert reasons(gm, "cleric") == []
