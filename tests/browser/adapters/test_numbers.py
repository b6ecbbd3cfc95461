"""A track that is the system's own condition with levels: dnd5e's exhaustion, or pf2e's Fatigued."""

import pytest

from tests.browser.adapters.setups import setups_of
from tests.browser.sidebar.tab import Tab, press, submit
from tests.browser.winded import (
    condition,
    cut_link,
    join_gm,
    mend_link,
    recorded,
    send,
    set_mode,
    settle,
    use_rules,
    wait_for_link,
)

SETUPS = [*setups_of("dnd5e-5.3", "dnd5e-6"), setups_of("pf2e")[-1]]
RULE = "own_weariness"


class Levels:
    """One hero's levels. pf2e has only one."""

    def __init__(self, game, setup):
        self.gm, self.is_5e = game.gm, setup.system.startswith("dnd5e")
        self.name, self.start = ("exhaustion", 2) if self.is_5e else ("fatigued", 1)
        self.who = game.new("fighter")

    def track(self, *rows):
        options = {RULE: {"label": "Weariness", "maximum": 6 if self.is_5e else 1, "number": self.name}}
        send(self.gm, "options", rules=[RULE], options=options, rows=[{"rule": RULE} | row for row in rows])

    def shown(self, who=None):
        read = "system.attributes.exhaustion" if self.is_5e else "itemTypes.condition.length"
        return self.gm.run(f"return actor(who).{read}", who=who or self.who)

    def strain(self, amount):
        return send(self.gm, "strain", actor=self.who, rule=RULE, amount=amount)["id"]

    def expect(self, level):
        self.gm.wait_for(lambda: self.shown() == level == condition(self.gm, self.who)[RULE])
        settle(self.gm)
        assert self.shown() == level == condition(self.gm, self.who)[RULE]


@pytest.fixture
def levels(game, setup):
    yield Levels(game, setup)
    send(game.gm, "options", rules=["points"], rows=[])


def test_a_level_by_another_hand_is_the_starting_point_and_a_copy_keeps_what_it_has(game, levels):
    levels.track()
    levels.gm.do("addCondition", levels.who, levels.name)
    levels.expect(1)
    relief = levels.strain(-1)
    levels.expect(0)
    send(game.gm, "undo", event=relief)
    levels.expect(1)

    levels.strain(1)
    levels.expect(levels.start)
    copy = game.gm.duplicate_actor(levels.who)
    send(game.gm, "strain", actor=copy, rule=RULE, amount=-1)
    game.gm.wait_for(lambda: levels.shown(copy) == levels.start - 1)


def test_a_night_removes_a_level_once_however_it_is_reported(game, levels):
    levels.track({"kind": "when", "happens": "long_rest", "amount": -1})
    levels.strain(levels.start)
    levels.expect(levels.start)
    cut_link(game.gm)
    game.player.rest(levels.who, "long")
    mend_link(game.gm)
    levels.expect(levels.start - 1)
    rest = recorded(game.table, "take_time")[-1]
    assert rest["removed"][levels.name] == 1

    send(game.gm, "undo", event=rest["id"])
    levels.expect(levels.start)
    set_mode(game.gm, "paused")
    game.player.rest(levels.who, "long")
    set_mode(game.gm, "on")
    levels.expect(levels.start - 1)


def test_a_night_removes_a_level_once_though_another_module_drops_our_notes(game, levels):
    levels.track({"kind": "when", "happens": "long_rest", "amount": -1})
    levels.strain(levels.start)
    levels.expect(levels.start)
    game.player.run('Hooks.once("preCreateChatMessage", (card) => void delete card._source.flags.winded)')
    game.player.rest(levels.who, "long")
    levels.expect(levels.start - 1)
    rest = recorded(game.table, "take_time")[-1]
    assert (rest["actors"], rest["removed"][levels.name]) == ([levels.who], 1)


def test_a_house_rule_replaces_the_systems_rest_for_any_number(game, levels):
    who, path = game.new("wizard"), "system.spells.spell1" if levels.is_5e else "system.resources.focus"
    game.gm.update_actor(who, {f"{path}.value": 0, f"{path}.max": 4})
    track = {"label": "Weariness", "counts": "down", "maximum": 4, "number": f"{path}.value"}
    relief = {"kind": "when", "happens": "long_rest", "rule": RULE, "amount": -1}
    send(game.gm, "options", rules=[RULE], options={RULE: track}, rows=[relief])
    game.player.do("rest", who, "long", {"chat": False})
    game.gm.wait_for(lambda: game.gm.run(f"return actor(who).{path}.value", who=who) == 0 + 1)


def test_a_level_comes_back_if_the_rules_allow_no_recovery(game, levels):
    levels.track({"kind": "circumstance", "circumstance": "Safe haven", "on": False, "then": "no_recovery"})
    levels.strain(1)
    levels.expect(1)
    game.player.rest(levels.who, "long")
    game.gm.wait_for(lambda: condition(game.gm, levels.who)["numbers"][levels.name]["total"] == 2)
    levels.expect(1)


def test_a_level_that_a_reload_cut_off_is_written_once(game, levels):
    levels.track()
    game.gm.run("CONFIG[type].documentClass.prototype._preCreate = () => new Promise(() => {})",
                type="ActiveEffect" if levels.is_5e else "Item")  # fmt: skip
    event = {"type": "strain", "actor": levels.who, "rule": RULE, "amount": 1}
    game.gm.run("await game.modules.get('winded').api.send(event)", event=event)
    game.gm.expect(levels.who, flags=lambda flags: flags.get("winded", {}).get("damage"))
    assert levels.shown() == 0
    game.gm.reload()
    wait_for_link(game.gm, "driving")
    levels.expect(1)


def test_a_stages_level_goes_while_winded_only_keeps_score(game, levels):
    stage = {"kind": "stage", "rule": "points", "at": 50, "condition": levels.name}
    send(game.gm, "options", rules=["points"], rows=[stage])
    game.set(levels.who, "points", 50)
    for mode, level in (("on", 1), ("score", 0), ("on", 1)):
        set_mode(game.gm, mode)
        game.gm.wait_for(lambda level=level: levels.shown() == level)
        settle(game.gm)
    game.set(levels.who, "points", 0)
    game.gm.wait_for(lambda: levels.shown() == 0)


def test_score_only_writes_nothing_later_but_an_undo_still_takes_back_what_was_written(game, levels):
    levels.track()
    written = levels.strain(1)
    levels.expect(1)
    set_mode(game.gm, "score")
    send(game.gm, "undo", event=written)
    levels.expect(0)
    levels.strain(1)
    set_mode(game.gm, "on")
    levels.expect(0)


def test_removing_effects_takes_a_stages_level_and_it_comes_back_once(game, levels):
    stage = {"kind": "stage", "rule": "points", "at": 50, "condition": levels.name}
    send(game.gm, "options", rules=["points"], rows=[stage])
    game.set(levels.who, "points", 50)
    game.gm.wait_for(lambda: levels.shown() == 1)
    set_mode(game.gm, "paused")
    game.gm.run("await (await import('/modules/winded/scripts/write/writer.mjs')).removeTraces()")
    game.gm.wait_for(lambda: levels.shown() == 0)
    set_mode(game.gm, "on")
    game.gm.wait_for(lambda: levels.shown() == 1)
    game.set(levels.who, "points", 0)
    game.gm.wait_for(lambda: levels.shown() == 0)


def test_a_shape_changer_keeps_a_level_that_it_gains_in_another_shape(game, levels):
    if not levels.is_5e:
        pytest.skip("Only dnd5e changes shape by becoming another actor.")
    levels.track()
    game.gm.do("wildShape", levels.who, "wolf")
    wolf = game.gm.run("return game.actors.contents.at(-1).uuid")
    levels.strain(2)
    game.gm.wait_for(lambda: levels.shown(wolf) == 2)
    levels.expect(2)
    game.gm.do("revertShape", wolf)
    levels.strain(1)
    levels.expect(3)


def test_an_unlinked_token_changes_back_with_the_levels_that_it_has_gained(game, levels):
    if not levels.is_5e:
        pytest.skip("Only dnd5e gives a token its old sheet back.")
    levels.track()
    levels.who = game.new("ogre")
    for level in (2, 4):
        levels.strain(1)
        levels.expect(level - 1)
        game.gm.do("wildShape", levels.who, "wolf")
        levels.strain(1)
        levels.expect(level)
        game.gm.do("revertShape", levels.who)
        levels.who = game.gm.run("return canvas.scene.tokens.contents.at(-1).actor.uuid")
        levels.expect(level)


def test_a_party_rest_needs_no_write_and_a_night_in_the_tab_beside_it_removes_no_second_level(open_table):
    gm, heroes = join_gm(open_table(14, "dnd5e-6")), ["fighter", "wizard"]

    def expect_levels(level):
        read = "return heroes.map((who) => actor(who).system.attributes.exhaustion)"
        gm.wait_for(lambda: gm.run(read, heroes=heroes) == [level, level])
        settle(gm)
        assert [condition(gm, who)["exhaustion"] for who in heroes] == gm.run(read, heroes=heroes) == [level, level]

    use_rules(gm, "exhaustion")
    for who in heroes:
        gm.update_actor(who, {"system.attributes.exhaustion": 4})
    expect_levels(4)
    gm.do("groupRest", "fighter", ["wizard"], "long")
    expect_levels(3)
    assert not any("damage" in gm.actor(who).flags["winded"] for who in heroes)

    for hours in (6, 6, 4):
        gm.advance_time(hours * 3600)
    page = Tab(gm).go("Time")
    press(page, "Sleep")
    submit(page, "Apply: Sleep")
    expect_levels(2)
    for who in heroes:
        gm.rest(who, "long")
    expect_levels(2)
