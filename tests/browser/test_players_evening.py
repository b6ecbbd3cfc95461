"""One evening, played from a player's page with all that players can do."""

import pytest
from playwright.sync_api import expect

from tests.browser.dice import own_dice, prompts, roll
from tests.browser.sidebar.tab import Tab, press, submit
from tests.browser.winded import (
    click,
    command,
    condition,
    cut_link,
    expect_condition,
    join_gm,
    mend_link,
    send,
    settle,
    use_rules,
    wait_for_link,
)

MINUS = "\N{MINUS SIGN}"


def foretold(gm, alice, who, deed, act):
    """Does the deed, and holds its result to both users' previews."""
    preview = "return game.modules.get('winded').api.preview({...deed, actor: actor(who)})"
    settle(gm)
    gms, players = (client.run(preview, deed=deed, who=who) for client in (gm, alice))
    gm.run("""
        globalThis.results = [];
        const { resulted } = await import("/modules/winded/scripts/signals.mjs");
        const { plain } = await import("/modules/winded/scripts/phrases.mjs");
        globalThis.listening ??= resulted.on((result) => results.push(plain(result))) ?? true;
    """)
    act()
    result = gm.wait_for(f"results.find(({{id}}) => id.endsWith(':{deed['type']}'))")
    assert gms == players == {"actors": result["actors"], "notices": result["notices"]}
    settle(gm)


@pytest.mark.both_bridges
def test_a_fight_from_a_players_page_goes_as_foretold_and_replays(table):
    gm, alice = join_gm(table, cards="on"), table.join("alice", cards="on")
    use_rules(gm, "points")
    gm.begin_combat("wizard", "cleric", "ogre")
    wizard, cleric = Tab(alice).row("wizard"), Tab(alice).row("cleric")
    card = alice.page.get_by_role("article", name="Ilsabet Crow")
    dialog = alice.page.locator(".activity-usage")
    fireball = {"type": "cast", "level": 3, "name": "Fireball", "path": "evo"}

    def cast_fireball(line):
        expect(wizard.locator(".winded-prices li", has_text="Fireball:")).to_have_text(line)
        press(card, "Fireball")
        expect(dialog.locator(".winded-price")).to_have_text(line)
        foretold(gm, alice, "wizard", fireball, lambda: press(dialog, "Cast Spell"))

    def choose(row, label, values):
        row.get_by_text(label, exact=True).first.click()
        submit(row, label, values)

    # The dialog follows the slot: at a skill of 5, 10 / 5 + 3 and then 20 / 4 + 3.
    press(card, "Magic Missile")
    expect(dialog.locator(".winded-price")).to_have_text("Magic Missile: +5, to 5")
    dialog.get_by_role("combobox").select_option("spell2")
    expect(dialog.locator(".winded-price")).to_have_text("Magic Missile at level 2: +8, to 8")
    cast_fireball(f"Fireball: +13, to 13: AC {MINUS}1")

    # Two gems make it 30 / 5 + 3.
    choose(wizard, "Ready gems", {"Gems": 2})
    cast_fireball(f"Fireball: +9, to 22: AC {MINUS}2, Attack {MINUS}1")

    # The GM tires the cleric from her token, and she then pays half of 13.
    send(gm, "set", actor="cleric", rule="points", value=90)
    gm.page.get_by_role("article", name="Sister Maren").click(button="right", position={"x": 5, "y": 5})
    hud = gm.page.locator("#token-hud")
    hud.get_by_text("+5", exact=True).click()
    expect(hud.locator(".winded-value")).to_have_text("95")
    alice.expect("cleric", flags=lambda flags: flags["winded"]["values"]["points"] == 95)
    choose(cleric, "Join a communion", {})
    expect(cleric).to_contain_text("communion slave")
    choose(wizard, "Join a communion", {"As": "Master"})
    cast_fireball(f"Fireball: +7, to 29: Attack {MINUS}1Sister Maren will fall unconscious.")
    expect_condition(alice, "cleric", points=102)
    expect(cleric.get_by_role("button")).to_have_count(0)
    press(wizard, "Leave the communion")
    expect(wizard).to_contain_text("Leaves the communion")

    # Her own save, failed.
    use_rules(gm, "points", "levels", "tiredness", levels={"free_rounds": 0})
    own_dice(gm)
    expect(wizard).to_contain_text("strenuous, with a save")
    foretold(gm, alice, "wizard", {"type": "attack", "item": "Dagger"}, lambda: press(card, "Dagger"))
    gm.next_turn()
    expect(prompts(alice)).to_have_count(1)
    assert condition(alice, "wizard")["level"] == 0
    roll(alice, 1)
    expect_condition(alice, "wizard", level=1)
    expect(wizard.locator("[data-key='strain.levels']")).to_contain_text("+1, to 2")
    press(wizard, "Recover action")
    expect_condition(alice, "wizard", level=2)

    # With the bridge away her figures are old; and she does not die unasked, even across a reload.
    cut_link(gm)
    expect(Tab(alice).root).to_contain_text("These figures are old.")
    mend_link(gm)
    send(gm, "strain", actor="wizard", rule="levels", amount=9)
    gm.reload()
    wait_for_link(gm, "driving")
    assert "dead" not in alice.actor("wizard").statuses
    click(gm, "Spare")
    expect(Tab(gm).root.get_by_role("button", name="Spare", exact=True)).to_have_count(0)
    send(gm, "set", actor="wizard", rule="levels", value=0)

    gm.end_combat()
    send(gm, "set", actor="wizard", rule="tiredness", value=3)
    press(wizard, "Meditate for an hour")
    expect(Tab(gm).entry("Ilsabet Crow: 1 h, meditation")).to_be_visible()
    settle(gm)
    assert "every outcome matches" in command(table, "replay", "--check")
