"""A combat, played from the players' own pages through the real module and the real bridge."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.adapters.setups import DATA_PATHS
from tests.browser.table import DND5E, PF2E
from tests.browser.teaching import D20_IS_MELEE
from tests.browser.winded import command, condition, expect_condition, join_gm, recorded, send, settle, tab


def with_quick(setups, quick):
    assert quick in setups
    return [pytest.param(setup, marks=pytest.mark.quick if setup == quick else (), id=str(setup)) for setup in setups]


def assert_replays(gm, folder, *monsters):
    """The recording gives the conditions that the table has."""
    command(gm.table, "export", "-o", folder / "evening.jsonl")
    replayed = json.loads(command(gm.table, "replay", folder / "evening.jsonl", "--json", "--check"))["actors"]
    assert replayed == {gm.uuid(who): condition(gm, who) for who in ("wizard", "fighter", "cleric", "rogue", *monsters)}


@pytest.fixture
def installed_module(tmp_path):
    """The folder that `winded install` makes in an empty Foundry, with a file that the checkout lacks."""
    data = tmp_path / "FoundryVTT" / "Data"
    (data / "modules").mkdir(parents=True)
    install = [sys.executable, "-m", "winded_bridge", "install", "--data-path", data, "--no-launcher"]
    subprocess.run(install, check=True)
    (data / "modules" / "winded" / "installed.json").write_text("true")
    return data / "modules" / "winded"


@pytest.mark.parametrize("setup", with_quick(DND5E, (14, "dnd5e-6")))
def test_a_dnd5e_combat_tires_its_actors_with_no_click_from_the_gm(open_table, setup, tmp_path):
    table = open_table(*setup)
    gm, alice, bob = join_gm(table), table.join("alice"), table.join("bob")
    gm.begin_combat("wizard", "fighter", "goblin1", "goblin2")

    alice.cast("wizard", "Fireball")
    expect_condition(gm, "wizard", points=13)  # 30 / (1 + 5 - 3) + 3
    gm.expect("wizard", ac=11, attack=7, icons=["Winded"])
    alice.next_turn()
    bob.attack("fighter", target="goblin1")
    bob.attack("fighter", target="goblin1")
    bob.next_turn()
    gm.attack("goblin1", target="fighter")
    gm.next_turn()
    gm.attack("goblin2", "Shortbow")
    gm.next_turn()
    expect_condition(gm, "fighter", points=5)  # 3 + heavy armor 2 + shield 1, once; less the round's 1
    assert [condition(gm, who)["points"] for who in ("wizard", "goblin1", "goblin2")] == [12, 2, 0]

    alice.cast("wizard", "Fireball")
    alice.expect("wizard", ac=10, attack=6)  # 25 points
    send(gm, "strain", actor="wizard", rule="points", amount=275)
    alice.expect("wizard", hp=30, speed=0, statuses=lambda statuses: "unconscious" in statuses)  # 100 past 200

    assert_replays(gm, tmp_path, "goblin1", "goblin2")

    gm.end_combat()
    settle(gm)
    alice.expect("wizard", ac=12, attack=7, speed=30, hp=30, effects=[], statuses=[])


@pytest.mark.parametrize("setup", with_quick(PF2E, (14, "pf2e")))
def test_a_pf2e_combat_on_the_installed_copy_of_the_module(open_table, setup, installed_module, tmp_path):
    table = open_table(*setup, module_folder=installed_module)
    gm, alice = join_gm(table), table.join("alice")
    assert gm.run("return (await fetch('/modules/winded/installed.json')).json()") is True
    gm.begin_combat("wizard", "fighter", "goblin1")

    alice.show("wizard", "Fireball")
    alice.cast("wizard", "Fireball")
    expect_condition(gm, "wizard", points=13)  # 30 / (1 + 5 - 3) + 3
    alice.expect("wizard", ac=18, attack=7, icons=["Winded"])
    alice.next_turn()
    gm.attack("fighter", target="goblin1")
    gm.attack("fighter", target="goblin1")
    gm.next_turn()
    gm.attack("goblin1", target="fighter")
    gm.next_turn()
    expect_condition(gm, "fighter", points=5)  # 3 + heavy armor 2 + shield 1, once; less the round's 1
    assert [condition(gm, who)["points"] for who in ("wizard", "goblin1")] == [12, 2]

    alice.cast("wizard", "Haste")
    alice.expect("wizard", ac=17, attack=6)  # 25 points
    send(gm, "strain", actor="wizard", rule="points", amount=275)
    alice.expect("wizard", hp=30, speed=5, statuses=["blinded", "prone", "unconscious"])  # 100 past 200
    assert_replays(gm, tmp_path, "goblin1")

    gm.end_combat()
    settle(gm)
    alice.expect("wizard", ac=19, attack=7, speed=25, hp=30, effects=[], statuses=[])


def fight_four_rounds(gm, bob):
    """Each round costs the fighter 3 points, and gives back 1."""
    gm.set_setting("lessons", D20_IS_MELEE)
    gm.begin_combat("fighter", "goblin1")
    for _ in range(4):
        bob.attack("fighter")
        bob.roll_damage("fighter", None, 6)
        bob.next_turn()
        gm.next_turn()
    bob.attack("fighter")
    expect_condition(gm, "fighter", points=4 * 2 + 3)


@pytest.mark.quick
def test_a_combat_in_an_unknown_system_needs_only_its_attack_taught(open_table, tmp_path):
    table = open_table(14, "homemade")
    gm, bob = join_gm(table), table.join("bob")

    fight_four_rounds(gm, bob)
    bob.expect("fighter", icons=["Winded"], ac=12)
    bob.move("fighter")
    send(gm, "strain", actor="fighter", rule="points", amount=289)
    bob.expect("fighter", hp=49, statuses=lambda statuses: "unconscious" in statuses)
    assert any("Torvald Stane takes 2 damage" in text for text in gm.notifications())
    assert [event["actor"] for event in recorded(table, "move")] == [gm.uuid("fighter")]
    expect(tab(gm)).to_contain_text("Torvald Stane")
    assert_replays(gm, tmp_path, "goblin1")

    gm.end_combat()
    bob.expect("fighter", effects=[], statuses=[])


@pytest.mark.quick
def test_a_worldbuilding_combat_changes_the_numbers_that_the_gm_names(open_table):
    table = open_table(13, "generic")
    gm, bob = join_gm(table), table.join("bob")
    for setting in ("attackPath", "defensePath", "speedPath"):
        gm.set_setting(setting, DATA_PATHS[setting])

    fight_four_rounds(gm, bob)
    bob.expect("fighter", icons=["Winded"], ac=11, attack=4)
    send(gm, "strain", actor="fighter", rule="points", amount=289)
    bob.expect("fighter", hp=47, ac=12 - 20, attack=4 - 10, speed=0)  # 100 past 200

    gm.end_combat()
    bob.expect("fighter", hp=47, ac=12, attack=4, speed=30, effects=[], statuses=[])
