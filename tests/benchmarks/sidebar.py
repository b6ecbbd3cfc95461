"""What players feel, in Chromium on the stand-in: requests to Foundry, and the time that the tab takes to draw."""

import os
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import Figure
from tests.browser.sidebar.tab import Tab, press
from tests.browser.table import Table
from tests.browser.winded import join_gm, send, settle, use_rules
from tests.mixed_play import ALL_RULES
from tests.run import chromium_on_path
from winded_rules.limits import REACH

HEROES = ("wizard", "fighter", "cleric", "rogue")
ROUNDS = 4
# Longer than the module waits before it stores the world's save.
QUIET_MS = 1_500
REDRAW = """
    const started = performance.now();
    await ui.winded.render();
    ui.winded.element.offsetHeight;
    return (performance.now() - started) / 1000;
"""


@contextmanager
def _fight(bench, combatants):
    """A GM's page in round 1, under all three rule sets, with everyone part of the way to a penalty."""
    path = os.environ.get("WINDED_CHROMIUM") or chromium_on_path()
    with (
        sync_playwright() as playwright,
        Table(playwright.chromium.launch(executable_path=path), bench.new_folder()) as table,
    ):
        gm = join_gm(table)
        use_rules(gm, *ALL_RULES)
        order = [*HEROES, *gm.add_tokens("goblin", combatants - len(HEROES))]
        gm.begin_combat(*order)
        for number, who in enumerate(order):
            send(gm, "set", actor=who, rule="points", value=10 + number % 10)
        yield gm


def _requests(gm, act):
    """Those that the GM's browser makes, less the tracker's own."""
    gm.page.wait_for_timeout(QUIET_MS)
    before = gm.writes()
    act()
    settle(gm)
    gm.page.wait_for_timeout(QUIET_MS)
    made = gm.writes() - before
    return made.total() - made["Combat"]


def requests(bench):
    for combatants in (12, 40):
        with _fight(bench, combatants) as gm:
            alice = gm.table.join("alice")
            acts = {
                "cast": lambda alice=alice: alice.cast("wizard", "Magic Missile"),
                "turn": gm.next_turn,
                "round's end": gm.next_round,
            }
            rounds = [{name: _requests(gm, act) for name, act in acts.items()} for _ in range(ROUNDS)]
        for name in acts:
            mean = sum(counts[name] for counts in rounds) / ROUNDS
            yield Figure(f"Foundry requests for a {name}, {combatants} combatants", mean, unit="requests")


def redraw(bench):
    with _fight(bench, 40) as gm:

        def seconds():
            return median(gm.run(REDRAW) for _ in range(bench.sizes.samples))

        gm.run(
            "for (let n = 0; n < count; n++) await game.modules.get('winded').api"
            ".send({type: 'strain', actor: actor('ogre'), rule: 'points', amount: n % 2 ? 1 : -1})",
            count=REACH,
        )
        Tab(gm).go("Roster")
        yield Figure("Redrawing the Roster, 40 combatants", seconds())
        page = Tab(gm).go("History")
        yield Figure(f"Redrawing History, the first page of {REACH:,} entries", seconds())
        while page.locator(".winded-entry").count() < REACH:
            press(page, "Show older")
            gm.page.wait_for_timeout(600)
        yield Figure(f"Redrawing History, all {REACH:,} entries shown", seconds())
