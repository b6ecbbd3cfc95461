"""An error in one actor or hook shows in the tab, and stops nothing else."""

from playwright.sync_api import expect

from tests.browser.sidebar.tab import press
from tests.browser.winded import points


def test_errors_show_where_they_happened_and_play_goes_on(table, gm, tab):
    gm.run("""
        Object.defineProperty(actor("ogre").system, "skills", { get() { throw new Error("<b>odd</b> skills"); } });
        Hooks.callAll("deleteActor", null);
    """)
    gm.begin_combat("ogre", "wizard")
    gm.cast("wizard", "Fireball")

    gm.run("ui.winded.activate()")
    card = tab.root.locator(".winded-trouble")
    expect(card.locator("li")).to_contain_text(["deleteActor: ", "Ogre: <b>odd</b> skills"])
    press(card, "Dismiss")
    expect(card).to_have_count(0)
    table.errors.clear()
    assert points(gm, "wizard") == [13]
