"""A GM's own rules: entered in the tab, acting in play, and the same in a second world and in replay."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, fill, press
from tests.browser.sidebar.test_editors import mark
from tests.browser.winded import (
    click,
    command,
    condition,
    cut_link,
    expect_condition,
    join_gm,
    mend_link,
    points,
    recorded,
    send,
    settle,
    use_rules,
    wait_for_link,
    warned,
)

USE, EQUIPPED, WHEN = "Using an item, feat or spell…", "While an item is equipped…", "When something happens…"
STATUS, CIRCUMSTANCE = "While an actor has a status…", "While a circumstance is on or off…"
STAGE = "From a stage on, a condition…"
RULES = {
    "Using Dash costs 5 fatigue points": (USE, {"Item, feat or spell": " dash", "Amount": 5}),
    "Using Longbow costs 2 fatigue points": (USE, {"Item, feat or spell": "Longbow", "Amount": 2}),
    "While Girdle is equipped, Reinvigoration changes by +3": (
        EQUIPPED, {"Equipment": "Girdle", "Profile field": "Reinvigoration", "Change": 3},
    ),
    "When an actor takes a critical hit, add 10 fatigue points": (
        WHEN, {"What happens": "takes a critical hit", "Amount": 10},
    ),
    "When an actor drops to 0 HP, add 20 fatigue points": (WHEN, {"What happens": "drops to 0 HP", "Amount": 20}),
    "When an actor sleeps a night in heavy armor, add 30 fatigue points": (
        WHEN, {"What happens": "sleeps a night", "Armor": "in heavy armor", "Amount": 30}, "Only in some armor",
    ),
    "While Heat is switched on, costs double": (CIRCUMSTANCE, {"Circumstance": "Heat", "What follows": "costs double"}),
    "While an actor has Rage, penalties are suspended": (
        STATUS, {"Status or effect": "Rage", "What follows": "penalties are suspended"},
    ),
    "While an actor has Curse, recovery is blocked": (
        STATUS, {"Status or effect": "curse", "What follows": "recovery is blocked"},
    ),
    "From 20 fatigue points on, also apply exhaustion": (STAGE, {"Stage": "20", "Condition": "Exhaustion"}),
}  # fmt: skip
LESSON = {"card": "", "as": "action", "like": [["flags.shove.kind", "shove"]], "after": 0}


def add_rule(page, kind, blanks, *clauses):
    fill(page, {"Add a rule": kind})
    form = page.get_by_role("form", name="Add this rule")
    if clauses:
        form.get_by_text("Add to the sentence").click()
    for clause in clauses:
        form.get_by_role("checkbox", name=clause, exact=True).check()
    for label, value in blanks.items():
        blank = form.locator(f"label:has(> span:text-is('{label}')) :is(input, select)")
        if blank.evaluate("element => element.tagName") == "SELECT":
            blank.select_option(label=value)
        else:
            blank.fill(str(value))
    press(form, "Add this rule")


def import_rules(gm, path):
    page = Tab(gm).go("Rules")
    with gm.page.expect_file_chooser() as chooser:
        press(page, "Import rules…")
    chooser.value.set_files(path)
    return page.locator(".winded-import")


def furnish(gm):
    """Dash as a bonus action, a girdle in the pack, and two effects that are switched off."""
    script = """
        const { activity } = await import("/dnd5e/party.mjs");
        const activities = activity("utility", undefined, { activation: { type: "bonus" } });
        await actor("fighter").createEmbeddedDocuments("Item", [
          { name: "Dash", type: "feat", system: { activities } },
          { name: "Girdle", type: "equipment", system: { equipped: false, type: { value: "trinket" } } },
        ]);
        await actor("fighter").createEmbeddedDocuments("ActiveEffect", [{ name: "Rage", disabled: true }]);
        await actor("rogue").createEmbeddedDocuments("ActiveEffect", [{ name: "Curse", disabled: true }]);
    """
    gm.run(script)


def switch(gm, who, effect, on):
    gm.run("await actor(who).effects.getName(effect).update({ disabled: !on })", who=who, effect=effect, on=on)


def expect_exhaustion(gm, who, level):
    gm.wait_for(lambda: gm.run("return actor(who).system.attributes.exhaustion", who=who) == level)


def play(gm):
    """An evening in which every rule acts. Returns the conditions at its end."""
    tab = Tab(gm)
    gm.update_actor("fighter", {"system.attributes.exhaustion": 1})
    gm.begin_combat("fighter", "rogue", "ogre")
    gm.use("fighter", "Dash")
    gm.attack("fighter", "Longbow")
    assert points(gm, "fighter") == [5 + 2]
    expect(tab.entry("uses Dash")).to_contain_text("House rule: Using Dash costs 5 fatigue points")

    tab.go("Roster").get_by_role("checkbox", name="Heat").check()
    gm.use("fighter", "Dash")
    tab.go("Roster").get_by_role("checkbox", name="Heat").uncheck()
    gm.attack("ogre", target="fighter", d20=20)
    expect_condition(gm, "fighter", points=7 + 10 + 10)
    gm.expect("fighter", ac=16)
    expect_exhaustion(gm, "fighter", 2)

    switch(gm, "fighter", "Rage", True)
    gm.expect("fighter", ac=18)
    expect_exhaustion(gm, "fighter", 1)
    switch(gm, "fighter", "Rage", False)
    expect_exhaustion(gm, "fighter", 2)

    gm.hurt("rogue", 1000)
    switch(gm, "rogue", "Curse", True)
    gm.run("await actor('fighter').items.getName('Girdle').update({ 'system.equipped': true })")
    gm.next_round()
    assert points(gm, "fighter", "rogue") == [27 - 1 - 3, 20]

    gm.end_combat()
    expect_exhaustion(gm, "fighter", 1)
    gm.rest("fighter", "long")
    assert points(gm, "fighter", "rogue") == [30, 20]
    # The rest took the fighter's own level, and the night in armor gave one of Winded's.
    expect_exhaustion(gm, "fighter", 1)
    return {gm.uuid(who): condition(gm, who) for who in ("fighter", "rogue")}


def test_each_rule_acts_in_play_and_the_same_in_a_second_world_and_in_replay(table, gm, tab, open_table, tmp_path):
    furnish(gm)
    page = tab.go("Rules")
    for count, steps in enumerate(RULES.values(), 1):
        add_rule(page, *steps)
        expect(page.locator(".winded-own-rules li > span")).to_have_text(list(RULES)[:count])
    mark(tab, "wizard", "Fireball", {"Listed fatigue": 100})
    gm.set_setting("lessons", [LESSON])
    with gm.page.expect_download() as download:
        press(tab.go("Rules"), "Export rules")
    download.value.save_as(file := tmp_path / "rules.json")
    ending = play(gm)

    replayed = json.loads(command(table, "replay", "--json"))["actors"]
    assert {key: replayed[key] for key in ending} == ending
    (plain := tmp_path / "plain.json").write_text('{"rules": ["points"]}')
    for rules, wanted in ((file, [30, 20]), (plain, [0, 0])):
        what_if = json.loads(command(table, "replay", "--json", "--rules-file", rules))["actors"]
        assert [what_if[key]["points"] for key in ending] == wanted

    other = join_gm(open_table(13, "dnd5e-5.3"))
    furnish(other)
    card = import_rules(other, file)
    expect(card.locator("li")).to_have_count(len(RULES) + 2)
    expect(card).to_contain_text("Added: Using Dash costs 5 fatigue points")
    press(card, "Use these rules")
    other.wait_for(lambda: other.setting("lessons"))
    assert other.setting("marks") == gm.setting("marks")
    assert other.setting("lessons") == [LESSON]
    assert play(other) == ending
    expect(import_rules(other, file)).to_contain_text("would change nothing")


def test_a_mistake_is_told_where_it_was_made_and_changes_nothing(gm, tab, tmp_path):
    page = tab.go("Rules")
    for blanks, cause in [
        ({"Item, feat or spell": "Dodge"}, "Fill in “Amount”."),
        ({"Item, feat or spell": "Doge", "Amount": 5}, "called “Doge”. Did you mean “Dodge”?"),
        ({"Item, feat or spell": "Dodge", "Amount": 500}, "“Amount” is 500, but the track of Fatigue points ends"),
    ]:
        add_rule(page, USE, blanks)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    add_rule(page, USE, {"Amount": 5})
    expect(page.locator(".winded-own-rules li")).to_have_count(1)

    (file := tmp_path / "rules.json").write_text('{"rules": ["levels"], "options": {"levels": {"dc": "x"}}}', "utf-16")
    card = import_rules(gm, file)
    expect(card).to_contain_text("“levels.dc” must be")
    expect(card.get_by_role("button")).to_have_text(["Close"])
    expect(page.get_by_role("checkbox", name="Fatigue points")).to_be_checked()

    press(page, "Remove: Using Dodge costs 5 fatigue points")
    expect(page.locator(".winded-own-rules li")).to_have_count(0)
    gm.use("fighter", "Dodge")
    assert points(gm, "fighter") == [0]
    add_rule(page, USE, {"Amount": 4})
    expect(page.locator(".winded-own-rules li > span")).to_have_text(["Using Dodge costs 4 fatigue points"])


def offer_import(gm, folder, rows=()):
    """The preview of a file with other rules, a mark and a lesson."""
    marks = [{"actor": gm.actor("wizard").name, "item": "Fireball", "marks": {"fatigue": 100}}]
    lessons = [{"as": LESSON["as"], "like": LESSON["like"]}]
    content = {"rules": ["points", "levels"], "rows": rows, "marks": marks, "lessons": lessons}
    (file := folder / "rules.json").write_text(json.dumps(content))
    card = import_rules(gm, file)
    expect(card).to_contain_text("Added: the mark")
    return card


def has_rules(gm):
    return "levels" in recorded(gm.table, "options")[-1]["rules"]


def imported(gm):
    """Whether the world has that file's rules, its mark and its lesson."""
    settle(gm)
    return [has_rules(gm), bool(gm.setting("marks")), bool(gm.setting("lessons"))]


@pytest.mark.parametrize("reloads", [False, True])
def test_an_import_that_the_bridge_refuses_after_its_preview_changes_nothing(gm, tmp_path, reloads):
    # Each rule that holds for an actor counts towards a session's limit, and a preview looks at no actors.
    names = [f"Charm {number}" for number in range(100)]
    charms = [{"name": name, "type": "equipment", "system": {"equipped": True, "type": {}}} for name in names]
    gm.run("await actor('goblin').createEmbeddedDocuments('Item', charms)", charms=charms)
    gm.begin_combat(*gm.add_tokens("goblin", 70))
    settle(gm)
    rows = [{"kind": "equipped", "item": name, "field": "reinvigoration", "amount": 1} for name in names]
    card = offer_import(gm, tmp_path, rows)
    gm.wire(mute=reloads)
    press(card, "Use these rules")
    if reloads:
        gm.reload()
        cut_link(gm)
        mend_link(gm)
    warned(gm, "too many items")
    assert imported(gm) == [False] * 3


@pytest.mark.parametrize(
    ("lost", "goes_on_in"),
    [("mute", "the-same-page"), ("mute", "a-new-page"), ("deaf", "a-new-page"), ("deaf", "another-tab")],
)
def test_an_import_whose_reply_does_not_come_is_finished_once(gm, tmp_path, lost, goes_on_in):
    card = offer_import(gm, tmp_path)
    other = gm.second_tab()
    wait_for_link(other, "watching")
    gm.wire(**{lost: True})
    press(card, "Use these rules")
    gm.wait_for(lambda: lost == "mute" or has_rules(gm))
    if goes_on_in == "another-tab":
        gm.close()
        gm = other
    else:
        other.close()
        cut_link(gm)
    if goes_on_in == "a-new-page":
        gm.reload()
    mend_link(gm)
    gm.wait_for(lambda: imported(gm) == [True] * 3)

    gm.set_setting("marks", [])
    gm.reload()
    mend_link(gm)
    assert imported(gm) == [True, False, True]


def test_an_import_that_is_discarded_with_an_earlier_evening_changes_nothing(gm, tmp_path):
    card = offer_import(gm, tmp_path)
    cut_link(gm)
    gm.run("const now = Date.now; Date.now = () => now() - 7 * 86400_000")
    press(card, "Use these rules")
    gm.reload()
    gm.wire(down=False)
    click(gm, "Discard")
    assert imported(gm) == [False] * 3


def test_an_export_with_the_bridge_down_has_the_gms_own_rules(gm):
    send(gm, "options", rules=["points"], rows=[{"kind": "use", "item": "Dodge", "rule": "points", "amount": 5}])
    gm.table.bridge.stop()
    wait_for_link(gm, "offline")
    gm.reload()
    with gm.page.expect_download() as download:
        press(Tab(gm).go("Rules"), "Export rules")
    assert [row["item"] for row in json.loads(download.value.path().read_bytes())["rows"]] == ["Dodge"]


def test_pf2e_reports_what_is_used_worn_and_had_and_a_critical_hit(open_table):
    gm = join_gm(open_table(14, "pf2e"))
    rows = [
        {"kind": "use", "item": "raise a shield", "rule": "points", "amount": 5},
        {"kind": "when", "happens": "takes_critical_hit", "rule": "points", "amount": 10},
        {"kind": "equipped", "item": "Girdle", "field": "reinvigoration", "amount": 3},
        {"kind": "status", "status": "Rage", "then": "costs_double"},
    ]
    send(gm, "options", rules=["points"], rows=rows)
    gm.begin_combat("fighter", "ogre")
    gm.attack("ogre", target="fighter", d20=20)
    gm.add_item("fighter", {"name": "Effect: Rage", "type": "effect"})
    gm.add_item("fighter", {"name": "Girdle", "type": "armor", "system": {"equipped": {"carryType": "worn"}}})
    gm.use("fighter", "Raise a Shield")
    gm.next_round()
    assert points(gm, "fighter") == [10 + 2 * 5 - 1 - 3]


@pytest.mark.parametrize(("system", "status"), [("pf2e", "fatigued"), ("dnd5e-6", "poisoned")])
def test_a_systems_condition_comes_and_goes_and_sets_off_no_rule(open_table, system, status):
    gm = join_gm(open_table(14, system))
    use_rules(gm, "points")
    add_rule(Tab(gm).go("Rules"), STAGE, {"Stage": "50 (Exposed)", "Condition": status.capitalize()})
    expect(Tab(gm).root.locator(".winded-own-rules li")).to_have_count(1)
    stage = {"kind": "stage", "rule": "points", "at": 50, "condition": status}
    send(gm, "options", rules=["points"], rows=[stage, {"kind": "status", "status": status, "then": "no_penalties"}])
    send(gm, "set", actor="fighter", rule="points", value=50)
    gm.expect("fighter", statuses=lambda statuses: status in statuses)
    assert send(gm, "set", actor="fighter", rule="points", value=51)["actors"][gm.uuid("fighter")]["conditions"]
    send(gm, "set", actor="fighter", rule="points", value=49)
    settle(gm)
    assert status not in gm.actor("fighter").statuses
