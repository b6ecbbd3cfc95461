"""A refusal names fields for a programmer, and says the same to a GM without them."""

import pytest

from tests.rules.table import Table

POOL = {"kind": "communion", "masters": [], "slaves": ["ann"]}


@pytest.mark.parametrize(
    ("kind", "fields", "field", "words"),
    [
        (
            "options",
            {"rules": [], "options": {"points": {"maximum": 0}}},
            "`points.maximum`",
            "“Top of the track” must",
        ),
        ("actor", {"actor": "a", "profile": {"con_save": 5_000}}, "`profile.con_save`", "“CON save” must be a number"),
        ("massage", {"actor": "a", "target": "a"}, "`target`", "must be someone other"),
        ("undo", {"event": "card:cast"}, "`event` `card:cast`", "is out of reach, so its fatigue stays."),
        ("communion", POOL, "`masters`", "A pool with “Slaves” needs “Masters” too"),
    ],
)
def test_a_refusal_has_both_wordings(core, kind, fields, field, words):
    core.join()
    refusal = core.send({"type": kind, "id": "refused", **fields})
    assert field in refusal["message"]
    assert words in refusal["text"]
    assert not set("`_") & set(refusal["text"])


def test_a_stored_pool_with_no_master_still_runs():
    assert Table("points").send("communion", **POOL).actors.keys() == {"ann"}


def test_a_price_list_is_bounded_as_an_event_is(core):
    core.join()
    crowd = [f"slave {n}" for n in range(500)]
    core.play("turn", combat="c", round=1, actor="ann", combatants=["ann", *crowd])
    core.send({"type": "communion", "id": "pool", "kind": "communion", "masters": ["ann"], "slaves": crowd})
    spell = {"item": "i", "name": "Fireball", "event": {"type": "cast", "level": 3}}
    assert len(core.ask("prices", about="ann", uses=[spell] * 2)["prices"]) == 2
    assert "too many actors" in core.offer("ask", what="prices", about="ann", uses=[spell] * 1_000)["message"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"what": "histroy"}, "Did you mean `history`?"),
        ({}, "`what` is missing."),
        ({"what": "profile"}, "`about` is missing."),
        ({"what": "history", "befor": 5}, "Unknown field `befor`. Did you mean `before`?"),
        ({"what": "history", "about": "ann"}, "Unknown field `about`."),
        ({"what": "new_session", "session": 1}, "Unknown field `session`."),
        ({"what": "sessions", "pages": 0}, "`pages` must be"),
        ({"what": "counting", "data": {}}, "`data.id` is missing."),
        ({"what": "preview", "event": {"type": "cast", "level": 1}, "known": []}, "`about` is missing."),
        ({"what": "profile", "about": "half an emoji \ud83d"}, "Not valid JSON"),
    ],
)
def test_a_wrong_ask_is_refused_by_its_field_and_does_nothing(core, fields, words):
    core.join()
    core.strain(5, id="strain")
    refusal = core.send({"type": "ask", "id": "wrong", **fields})
    assert (refusal["type"], refusal["id"]) == ("error", "wrong")
    assert words in refusal["message"]
    assert core.play("undo", event="strain")["voided"] == {"strain": True}
