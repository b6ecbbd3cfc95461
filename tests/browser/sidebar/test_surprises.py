"""Where the tab could do nothing, or the wrong thing, without a word."""

from playwright.sync_api import expect

from tests.browser.sidebar.tab import fill, press, submit
from tests.browser.teaching import last_card, teach
from tests.browser.winded import points, recorded, send, settle, strain, use_rules, wait_for_link, warned


def test_the_communion_form_opens_on_the_present_pool_and_nothing_is_cut_off(gm, tab):
    gm.begin_combat("wizard", "cleric", "rogue")
    tab.control("wizard", "Communion or sabbath", {"Slaves": ["Pip Underbough"]})
    warned(gm, "A pool with “Slaves” needs “Masters” too")
    send(gm, "communion", kind="sabbath", name="Coven", masters=["wizard"], slaves=["rogue"])
    send(gm, "gems", actor="wizard", gems=2)
    gm.reload()
    wait_for_link(gm, "driving")
    tab.control("cleric", "Communion or sabbath", {"Slaves": ["Sister Maren"]})
    settle(gm)
    for who, role in (("wizard", "master"), ("rogue", "slave"), ("cleric", "slave")):
        expect(tab.row(who)).to_contain_text(f"sabbath {role}")
    assert [pool["name"] for pool in recorded(gm.table, "communion")] == ["Coven", "Coven"]

    note = tab.row("wizard").locator(".winded-state small")
    assert note.evaluate("note => note.scrollWidth <= note.clientWidth")
    assert tab.row("cleric").locator("select").first.bounding_box()["width"] > 200
    press(tab.open("wizard"), "Reset")
    expect(note).to_have_text("sabbath master; exposed at 50")


def test_history_names_a_deleted_token_and_shows_each_older_entry_once(gm, tab):
    gm.begin_combat("rogue", "goblin1")
    strain(gm, "goblin1", 3)
    gm.next_round()
    gm.delete_token("goblin1")
    expect(tab.go("History")).to_contain_text("Goblin 1: End of round 1")
    gm.run("""
        const { api } = game.modules.get("winded");
        await Promise.all(Array.from({ length: 160 }, () => api.send({ type: "move", actor: actor("rogue") })));
    """)
    gm.reload()
    wait_for_link(gm, "driving")
    page = tab.go("History")
    older = page.get_by_role("button", name="Show older")
    older.click()
    expect(page.locator(".winded-entry")).to_have_count(100)
    # All three are in hand before the next page has come.
    older.evaluate("button => [1, 2, 3].forEach(() => button.click())")
    expect(page).to_contain_text("Goblin 1: End of round 1")
    expect(page.locator(".winded-entry", has_text="Pip Underbough moves")).to_have_count(160)


def test_what_an_earlier_session_left_is_explained_and_said_to_be_out_of_reach(gm, tab):
    use_rules(gm, "points", points={"carry_over": True})
    gm.cast("wizard", "Fireball")
    card = last_card(gm)
    assert points(gm, "wizard") == [13]
    gm.run("await (await import('/modules/winded/scripts/link/link.mjs')).ask('new_session')")
    strain(gm, "rogue", 1)
    gm.reload()
    wait_for_link(gm, "driving")
    reasons = tab.open("wizard").locator(".winded-latest")
    expect(reasons).to_contain_text("Carried over from earlier play")
    expect(reasons).to_contain_text("Fireball: 30 / 3 + 3 encumbrance = 13")

    gm.page.locator(f'[data-message-id="{card}"] [data-do="refund"]').click()
    warned(gm, "undo no longer reaches that chat card, so fatigue stays")
    teach(gm, "Melee attack", card)
    gm.wait_for(lambda: warned(gm, "undo no longer reaches that chat card") == 2)
    assert not any("now counts" in text for text in gm.notifications())
    assert points(gm, "wizard") == [13]


def test_fatigue_dealt_to_nobody_is_said(gm, tab):
    marks = tab.unfold("fighter", "Spells and weapons")
    fill(marks, {"Item": "Longsword"})
    submit(marks, "Save item", {"Deals fatigue": "Points"})
    expect(marks.locator(".winded-overruled")).to_have_count(1)
    gm.roll_damage("fighter", "Longsword", 7)
    assert warned(gm, "Longsword deals fatigue, but its damage roll had no target") == 1
