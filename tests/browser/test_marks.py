"""The GM's marks outlast an importer. The wizard's Fireball costs a third of its listed fatigue, and 3 more."""

import json
from pathlib import Path

from tests.browser.winded import expect_condition, join_gm, points, reopen, saved

RELEASED = Path(__file__).parents[1] / "fixtures" / "0.2.0" / "world" / "writes.jsonl"
MARKS = "const { mark, marksOf } = await import('/modules/winded/scripts/world/marks.mjs');"


def reimport(client, who):
    script = """
        const items = actor(who).items.map((item) => item.toObject());
        await actor(who).deleteEmbeddedDocuments("Item", items.map(({ _id }) => _id));
        const made = await actor(who).createEmbeddedDocuments("Item", items.map(({ _id, ...data }) => data));
        return made.some(({ id }) => items.some(({ _id }) => _id === id));
    """
    assert not client.run(script, who=who)


def mark(gm, who, name, marks):
    gm.run(f"{MARKS} await mark(actor(who).items.getName(name), marks)", who=who, name=name, marks=marks)


def marks_of(gm, who, name):
    return gm.run(f"{MARKS} return marksOf(actor(who).items.getName(name)).set", who=who, name=name)


def rename(client, who, name, to):
    client.run("await actor(who).items.getName(name).update({ name: to })", who=who, name=name, to=to)


def test_a_mark_holds_through_imports_and_new_names_and_for_no_other_hero(table):
    gm, alice = join_gm(table), table.join("alice")
    gm.begin_combat("wizard", "ogre")
    mark(gm, "wizard", "Fireball", {"fatigue": 90})
    saved(gm)
    gm.close()
    reimport(alice, "wizard")
    alice.cast("wizard", "Fireball")
    reopen(gm)
    assert points(gm, "wizard") == [90 // 3 + 3]

    reimport(alice, "wizard")
    rename(alice, "wizard", "Fireball", "Boom")
    reimport(alice, "wizard")
    alice.cast("wizard", "Boom")
    assert points(gm, "wizard") == [2 * (90 // 3 + 3)]
    gm.add_item("cleric", gm.run("return actor('wizard').items.getName('Boom').toObject()"))
    assert marks_of(gm, "cleric", "Boom") == {}
    mark(gm, "wizard", "Boom", {})
    assert gm.setting("marks") == []


def test_a_mark_on_an_item_that_only_a_token_has_stays_there(table):
    gm = join_gm(table)
    knife = gm.run("const { _id, ...data } = actor('wizard').items.getName('Dagger').toObject(); return data")
    knife["name"] = "Knife"
    gm.add_item("goblin1", knife)
    mark(gm, "goblin1", "Knife", {"drain": "full"})
    gm.add_item("goblin", knife | {"_id": "TemplatesKnife00"})
    assert marks_of(gm, "goblin", "Knife") == {}
    assert [values for _, values, _ in gm.setting("marks")] == [{"drain": "full"}]


def test_a_mark_that_release_0_2_stored_outlasts_an_import(open_table):
    table = open_table()
    table.restore(json.loads(line) for line in RELEASED.read_text(encoding="utf-8").splitlines())
    gm = join_gm(table)
    reimport(gm, "wizard")
    gm.cast("wizard", "Fireball")
    # That world's heat doubles it.
    expect_condition(gm, "wizard", points=2 * (90 // 3 + 3))
