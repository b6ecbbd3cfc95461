""" "Check this world" passes on every stand-in, writes nothing, and names what a test has broken."""

import pytest
from playwright.sync_api import expect

from tests.browser.adapters import setups
from tests.browser.adapters.game import ADAPTER
from tests.browser.adapters.setups import one_version
from tests.browser.sidebar.tab import Tab, copied, press
from tests.browser.winded import settle

SETUPS = setups.SETUPS


def check(game):
    """Runs the check from Setup, and returns the report that it copies."""
    game.gm.run("ui.winded.activate()")
    page = Tab(game.gm).go("Setup")
    page.locator(".winded-findings").evaluate_all("found => found.forEach((stale) => stale.remove())")
    press(page, "Check this world")
    return copied(game.gm, page, "Copy report")


def failures(report):
    return {line.removeprefix("    ✗ ") for line in report.splitlines() if line.startswith("    ✗")}


@pytest.fixture
def tamper(game):
    """Rewrites the text of the effects that the adapter asks for."""

    def rewrite(pattern, replacement):
        script = f"""
            const host = {ADAPTER};
            const effects = globalThis.soundEffects ??= host.effects;
            host.effects = async (...all) => JSON.parse(
                JSON.stringify(await effects(...all)).replace(new RegExp(pattern, "g"), replacement));
        """
        game.gm.run(script, pattern=pattern, replacement=replacement)

    yield rewrite
    game.gm.run(f"{ADAPTER}.effects = globalThis.soundEffects")


def test_it_passes_and_writes_nothing(game, setup):
    game.set("fighter", "points", 100)  # Its own penalties and statuses must not hide a trial.
    game.gm.wait_for(lambda: game.gm.actor("fighter").icons)
    game.table.sync()
    before = [write for write in game.gm.writes() if "Setting" not in str(write)]

    report = check(game)

    settle(game.gm)
    assert [write for write in game.gm.writes() if "Setting" not in str(write)] == before
    assert report.startswith("Nothing failed.")
    trials = 10 if setup.incapacitated else 9
    assert report.count(f"{trials} of {trials} passed") >= 4
    assert report.count("✓ Monster") == 3
    assert f"Foundry {setup.generation}." in report
    assert "\nwinded 0." in report
    game.set("fighter", "points", 0)


@one_version
def test_it_names_a_bonus_that_goes_astray(game, tamper):
    tamper(r'system\.attributes\.(ac\.\w+|defense\.value)|(?<=\[")ac(?="\])', "flags.world.moved")
    [kind] = {failure.split(":")[0] for failure in failures(check(game))}
    assert kind == "Defense penalty"
    expect(Tab(game.gm).root.get_by_text("stayed at").first).to_be_visible()


@one_version
def test_it_names_a_status_that_does_not_arrive(game, tamper):
    tamper(r'(?<=")unconscious(?=")(?!":)|(?<=Item\.)fBnFDH2MTzgFijKf', "XgEqL1kFApUbl5Z2")
    assert failures(check(game)) == {"Unconscious: did not arrive"}
