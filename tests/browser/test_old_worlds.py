"""Worlds that releases since 0.2.0 wrote. `tests/fixtures/make_world.py` has what was played in them."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.dice import prompts, roll
from tests.browser.sidebar.tab import Tab
from tests.browser.winded import (
    click,
    condition,
    expect_condition,
    join_gm,
    points,
    send,
    set_mode,
    strain,
    wait_for_link,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"
HOUR = 3600
on_either_computer = pytest.mark.parametrize(
    "has_journal", [True, False], ids=["with its journal", "on another computer"]
)


def each_release(name):
    return pytest.mark.parametrize("world", sorted(FIXTURES.glob(f"*/{name}")), ids=lambda path: path.parent.name)


def restored(open_table, world, has_journal):
    table = open_table(bridge=False)
    table.restore(json.loads(line) for line in (world / "writes.jsonl").read_text(encoding="utf-8").splitlines())
    if has_journal:
        table.bridge.data_dir.mkdir()
        shutil.copy(world / "journal.sqlite3", table.bridge.data_dir)
    table.bridge.start()
    return table


@on_either_computer
@each_release("world")
def test_a_world_of_every_later_release_opens_whole(open_table, world, has_journal):
    gm = join_gm(restored(open_table, world, has_journal))
    assert points(gm, "fighter", "ogre") == [200, 200]
    assert (gm.actor("fighter").hp, gm.actor("ogre").hp) == (49 - 2, 59 - 2)
    assert (condition(gm, "wizard")["level"], gm.run("return actor('wizard').system.attributes.exhaustion")) == (1, 1)
    assert (gm.setting("dice"), gm.setting("closed")) == ("own", ["gems"])
    expect(Tab(gm).go("Roster").get_by_role("checkbox", name="Heat")).to_be_checked()

    strain(gm, "fighter", 100)
    assert gm.actor("fighter").hp == 49 - 4
    # The marked spell and the taught card, each doubled by the heat.
    gm.cast("wizard", "Fireball")
    expect_condition(gm, "wizard", points=2 * (90 // 3 + 3))
    strain(gm, "fighter", -200)
    gm.next_round()
    gm.use("fighter", "Dodge")
    expect_condition(gm, "fighter", points=2 * (3 + 3))

    click(gm, "Apply")
    expect_condition(gm, "rogue", level=6)
    expect(prompts(gm)).to_have_count(1)
    roll(gm, 1)
    expect_condition(gm, "cleric", level=2)  # The heat doubles that too.

    # The level that the release gave is Winded's to take back.
    send(gm, "set", actor="wizard", rule="levels", value=0)
    gm.wait_for(lambda: gm.run("return actor('wizard').system.attributes.exhaustion") == 0)
    assert "levels" not in gm.actor("wizard").flags["winded"]


@on_either_computer
@each_release("road")
def test_a_world_that_was_left_on_the_road_opens_whole(open_table, world, has_journal):
    storage = json.loads((world / "storage.json").read_text(encoding="utf-8"))
    gm = restored(open_table, world, has_journal).join("gm", storage=storage if has_journal else None)
    wait_for_link(gm, "driving")
    if has_journal:
        click(gm, "Apply")
    # Fireball's three levels, and two more that waited in the browser's queue.
    expect_condition(gm, "wizard", own_stamina=3 + 2 * has_journal)
    assert "malnutrition" in gm.actor("rogue").statuses

    click(gm, "Failed")
    gm.wait_for(lambda: gm.run("return actor('fighter').system.attributes.exhaustion") == 1 + 1)
    click(gm, "Camp here")
    gm.wait_for(f"game.time.worldTime === {24 * HOUR}")
    gm.wait_for(lambda: gm.run("return actor('fighter').system.attributes.exhaustion") == 1)
    assert len([card for card in gm.chat() if "travel" in card.flags.get("winded", {})]) == 1


def test_a_fatigued_that_an_earlier_release_granted_becomes_the_real_condition(open_table):
    gm = join_gm(open_table(14, "pf2e"))
    send(gm, "options", rules=["points"], rows=[{"kind": "stage", "rule": "points", "at": 5, "condition": "fatigued"}])
    set_mode(gm, "paused")
    grant = {"key": "GrantItem", "uuid": "Compendium.pf2e.conditionitems.Item.HL2l2VRSaQHu9lUw", "inMemoryOnly": True}
    effect = {"type": "effect", "name": "Fatigue", "system": {"rules": [grant]}}
    effect["flags"] = {"winded": {"key": "fatigue", "asked": json.dumps(effect)}}
    send(gm, "set", actor="fighter", rule="points", value=5)
    gm.run("await actor('fighter').createEmbeddedDocuments('Item', [effect])", effect=effect)
    gm.reload()
    wait_for_link(gm, "driving")
    set_mode(gm, "on")
    gm.wait_for(lambda: gm.run("return actor('fighter').itemTypes.condition.length"))
    send(gm, "set", actor="fighter", rule="points", value=0)
    gm.wait_for(lambda: not gm.run("return actor('fighter').hasCondition('fatigued')"))
