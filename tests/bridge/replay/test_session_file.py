import json

import pytest

from tests.bridge.replay.command import EXAMPLES, HEADER, ROOT, attack, named, refusal, replayed, strain, turn, undo

EXPECTED = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))
TEXT = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in (HEADER, named("ann", "Zoë"), strain(7)))


def part_of(found, wanted):
    return {key: part_of(found[key], each) for key, each in wanted.items()} if isinstance(wanted, dict) else found


@pytest.mark.parametrize("example", EXPECTED)
def test_each_example_gives_its_expected_values(example):
    assert part_of(replayed(EXAMPLES / f"{example}.jsonl")["actors"], EXPECTED[example]) == EXPECTED[example]


@pytest.mark.parametrize(
    "saved",
    ["\ufeff" + TEXT, TEXT.replace("\n", "\r\n"), "\n \t\n" + TEXT.replace("\n", "\n\n"), TEXT.rstrip()],
    ids=["byte order mark", "CRLF", "blank lines", "no final newline"],
)
def test_a_file_as_people_save_it_replays_like_a_clean_one(tmp_path, saved):
    (path := tmp_path / "saved.jsonl").write_bytes(saved.encode())
    result = replayed(path)
    assert (result["actors"]["ann"]["points"], result["names"], result["events"]) == (7, {"ann": "Zoë"}, 2)


def test_a_dash_is_standard_input():
    assert replayed("-", input="\ufeff" + TEXT)["actors"]["ann"]["points"] == 7


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("utf-16-le", 1), ("utf-16-be", 1), ("cp1252", 2)])
def test_another_encoding_is_told_to_save_as_utf8(tmp_path, encoding, line):
    (path := tmp_path / "saved.jsonl").write_bytes(TEXT.encode(encoding))
    assert f"line {line}: This is not UTF-8 text. Save the file as UTF-8." in refusal("replay", path)


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (attack(rangd=True), "Unknown field `rangd`. Did you mean `ranged`?"),
        ({"type": "atack", "actor": "ann"}, "Did you mean `attack`?"),
        ({"type": "cast", "actor": "ann"}, "`level` is missing"),
        (named("ann", "Ann", armour=2), "profile.armour"),
        ({"type": "options", "rules": ["points"], "options": {"points": {"recovry": 2}}}, "points.recovry"),
        (undo("never"), "Unknown `event` `never`"),
        ([1], "An event is a JSON object"),
    ],
)
def test_a_mistake_gets_file_line_and_field(session, event, words):
    path = session(strain(1), event)
    path.write_text(path.read_text().replace("\n", "\n\n"))
    message = refusal("replay", path, "--json")
    assert f"{path}, line 5: " in message
    assert words in message


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ({"sead": 1}, "Did you mean `seed`?"),
        ({"rules": ["ponts"]}, "Did you mean `points`?"),
        ({"options": {"points": {"defence_step": 2}}}, "Did you mean `points.defense_step`?"),
        ({"version": 99, "unheard_of": 1}, "from a newer Winded"),
        ({"type": "attack"}, "must be a header"),
        ({"state": {"actors": {"ann": {"name": "Ann", "combat": "c"}}}}, "Unknown `combat` `c`"),
    ],
)
def test_a_mistake_in_the_header_is_on_line_one(session, header, words):
    message = refusal("replay", session(attack(), **header))
    assert "line 1: " in message
    assert words in message


def test_what_is_no_session_file_is_refused(tmp_path):
    assert "Cannot read" in refusal("replay", tmp_path / "missing.jsonl")
    assert "Cannot read" in refusal("replay", tmp_path)
    assert "standard input is empty" in refusal("replay", "-", input="\n")
    assert "line 1: " in refusal("replay", "-", input=json.dumps(HEADER, indent=2))
    assert "line 3: Not valid JSON" in refusal("replay", "-", input=TEXT[:-9])


def test_a_repeated_id_changes_nothing(session):
    assert replayed(session(turn(1), strain(7, id="a"), strain(7, id="a")))["actors"]["ann"]["points"] == 7


def test_the_manuals_example_ends_as_it_says():
    manual = (ROOT / "docs/reference/replay.md").read_text(encoding="utf-8")
    example, after = manual.split("```json\n")[1].split("```\n")
    assert f"Ann ends on {replayed('-', input=example)['actors']['ann']['points']} points" in after


@pytest.mark.parametrize("actor", [{"damge": 1}, {"tracks": {"points": {"pionts": 1}}}, {"tracks": {"pionts": {}}}])
def test_a_misspelling_in_the_starting_state_is_a_mistake(session, actor):
    assert "Did you mean" in refusal("replay", session(state={"actors": {"ann": {"name": "Ann", **actor}}}))


def test_numbers_with_a_point_or_in_quotes_are_read_as_meant(session):
    def played(number):
        options = {"type": "options", "rules": ["points"], "options": {"points": {"recovery": number(3)}}}
        rounds = turn(number(1)), attack(), turn(number(2)), options, turn(number(3))
        header = {"version": number(1), "options": {"points": {"recovery": number(2)}}}
        return replayed(session(named("ann", "Ann", armor=number(2)), strain(number(7)), *rounds, **header))

    clean = played(int)
    assert played(float) == played(str) == clean
    assert clean["actors"]["ann"]["points"] == 7 + 5 - 2 - 3


def test_both_spellings_of_an_accent_name_one_actor():
    lines = (HEADER, strain(1, "zo\u00eb"), strain(2, "zoe\u0308"))
    actors = replayed("-", input="\n".join(json.dumps(line, ensure_ascii=False) for line in lines))["actors"]
    assert {name: actor["points"] for name, actor in actors.items()} == {"zo\u00eb": 3}
