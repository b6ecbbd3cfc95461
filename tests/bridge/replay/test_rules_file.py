"""A rules file is read as it was meant, or refused with the cause."""

import json
from base64 import b64encode

import pytest

from tests.rules.table import REGISTRY, Table
from winded_bridge.live.rule_editing import preview_import
from winded_bridge.rules_file import read_rules
from winded_rules import RefusedError, all_rule_sets

TEXT = """{
  "rules": ["points"],
  "rows": [{"kind": "use", "item": "Épée", "rule": "points", "amount": 5}]
}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_file_reads_the_same(encoding):
    assert read_rules(REGISTRY, TEXT.replace("\n", "\r\n").encode(encoding)).rows[0].item == "Épée"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode("cp1252"), "Save the file as UTF-8"),
        (TEXT.replace("5}", "5,}"), "line 3, column .*: a comma too many"),
        (TEXT.replace("5}", '5, "amount": 6}'), "`amount` is given twice"),
        (TEXT.replace("5}", '"5.5"}'), r"`rows\[0\].amount` must be a whole number"),
        (TEXT.replace("5}", "NaN}"), r"`rows\[0\].amount` must be a whole number"),
        ("// Mine\n" + TEXT, "no comments"),
        (TEXT.replace('"use"', "“use”"), "straight double quotes"),
        (TEXT.replace("Épée", r"Sword\nShield"), "control character"),
        (TEXT.replace("amount", "amuont"), r"Did you mean `rows\[0\].amount`"),
        (TEXT.replace('"rows"', '"row"'), "Did you mean `rows`"),
        (TEXT.replace("Épée", r"\ud800"), "Unicode"),
        ('{"rules": [], "marks": [{"actor": "a", "item": "b", "marks": {"fatige": 1}}]}', "Did you mean `fatigue`"),
        ('{"rules": [], "lessons": [{"as": "jump", "like": [["a", "b"]]}]}', r"`lessons\[0\].as` must be one of"),
        ('{"rules": [], "version": 2, "novelty": 1}', "newer Winded"),
        ('{"type": "session", "version": 1, "rules": []}', "no rules file"),
        (TEXT.replace("5}", '5, "remarks": ""}'), r"`rows\[0\].remarks`. Known: kind, item"),
        ('{"rules": [], "version": "0"}', "`version` must be 1."),
        ('{"rules": [], "options": {"levels": {"speed_factor": [1, 1, 1, 1, 1, 1, "nan"]}}}', "from 0 to 1"),
        ('{"rules": [1], "rows": [2]}', r"`rules\[0\]` must be text"),
        ("{}", "`rules` is missing"),
        ("", "Not valid JSON"),
        ("[" * 100_000, "too deeply"),
        (TEXT + " " * 2**19, "512 KiB"),
    ],
    ids=range(23),
)
def test_a_bad_file_is_refused(content, cause):
    with pytest.raises(RefusedError, match=cause):
        read_rules(REGISTRY, content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(("number", "word"), [(float, str.title), (str, str.upper), (int, " {} ".format)])
def test_numbers_and_keywords_are_read_as_meant(number, word):
    def read(number, word):
        row = {"kind": word("when"), "happens": word("is_hit"), "rule": word("points"), "amount": number(5)}
        file = {
            "version": number(1),
            "rules": [word("points")],
            "preset": word("d20"),
            "options": {"points": {"unconscious_at": number(80)}},
            "rows": [row, {"kind": word("status"), "status": "Rage", "then": word("no_costs")}],
            "marks": [{"actor": "Ann", "item": "Wish", "marks": {"fatigue": number(9)}}],
        }
        return read_rules(REGISTRY, json.dumps(file).encode())

    # As text, since 80.0 equals 80.
    assert repr(read(number, word)) == repr(read(int, str))
    assert read(number, word).rows[1].status == "Rage"


def test_the_preview_says_what_changes_and_what_does_not_fit_this_world():
    marks = [{"actor": "Ann", "item": name, "marks": {"fatigue": 9}} for name in ("fireball", "Wish")]
    lessons = [{"as": "melee", "like": [["type", "swing"]]}]
    file = json.loads(TEXT) | {"options": {"points": {"recovery": 2}}, "marks": marks, "lessons": lessons}
    data = {
        "file": b64encode(json.dumps(file | {"system": "pf2e"}).encode()).decode(),
        "names": {"items": ["Epee"]},
        "current": {"rules": ["points"], "system": "dnd5e"},
        "markable": [["Ann", "Fireball"]],
    }
    preview = preview_import(all_rule_sets(), Table("points").state.rules.choice, data)
    assert preview["changes"] == [
        "Fatigue points: Recovery 1 → 2",
        "Added: Using Épée costs 5 fatigue points",
        "Added: the mark on Ann's Fireball (fatigue 9)",
    ]
    row, mark, lesson = preview["warnings"]
    assert row.startswith("Does nothing here yet: Using Épée")
    assert mark.startswith("Left out: the mark on Ann's Wish")
    assert lesson == "Left out: 1 lesson about the cards of pf2e."


@pytest.mark.parametrize(("actors", "ids"), [({"Actor.here": "Ann"}, ("Actor.here",)), ({}, ())])
def test_another_worlds_chosen_actor_is_found_by_name_now_or_later(actors, ids):
    file = json.loads(TEXT)
    file["rows"][0] |= {"actors": ["Ann"], "actor_ids": ["Actor.there"]}
    data = {
        "file": b64encode(json.dumps(file).encode()).decode(),
        "names": {"items": ["Épée"], "actors": actors},
        "current": {"rules": ["points"]},
        "markable": [],
    }
    preview = preview_import(all_rule_sets(), Table("points").state.rules.choice, data)
    assert (preview["house"]["rows"][0].actor_ids, len(preview["warnings"])) == (ids, 0 if actors else 1)


@pytest.mark.parametrize("typed", ["2014", "2014.0", '"2014"'])
def test_an_edition_is_read_however_it_is_typed(typed):
    content = '{"rules": ["exhaustion"], "options": {"exhaustion": {"edition": TYPED}}}'.replace("TYPED", typed)
    assert repr(read_rules(all_rule_sets(), content.encode()).options["exhaustion"]["edition"]) == "2014"
