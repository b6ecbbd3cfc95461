"""A client that says `keyed` is sent no English that its language files cannot replace. Any other gets plain text."""

import json
import re
from base64 import b64encode

import pytest

from tests import catalogue
from tests.bridge.forecast.page import words
from tests.bridge.forecast.parties import LEVEL_8
from tests.bridge.live.mixed_play import ACTORS, HEROES, MixedPlay
from tests.rules.strategies import ROWS
from winded_rules import all_rule_sets
from winded_rules.words.phrases import DISTANCE, JOIN, LIST, STATUS, key_of

# Every string under these fields is shown. Elsewhere, one with a space or a capital is taken to be.
SHOWN = {"text", "label", "labels", "title", "description", "hint", "next", "notes", "warning", "columns", "values"}
# These are for programs.
UNSHOWN = {"message", "event", "fix", "id", "stamp", "line", "voided", "combats", "enum", "formula", "circumstances"}
# People typed these in the play below.
TYPED = {"Heat", "Puff", "Low", "Dagger", "Dash", "Dosh", "Dragon", *ACTORS, *map(str.title, ACTORS)}
RULE_SETS = list(all_rule_sets().kinds)
STAGE = {"name": "Low", "at": 2, "rolls": -1, "speed": -5}
OWN_TRACK = {"own_puff": {"label": "Puff", "counts": "down", "maximum": 6, "stages": [STAGE]}}
OWN_ROWS = [
    {"kind": "when", "happens": "attacks", "rule": "own_puff", "amount": 1, "save": "con", "dc": 12, "dc_per_level": 1},
    {"kind": "cast", "rule": "own_puff", "amount": 1, "lowest": 1, "per_level": True, "actors": ["Ann", "Bob"]},
    {"kind": "circumstance", "circumstance": "Heat", "on": False, "then": "costs_halve", "rule": "own_puff"},
]
USES = [
    {"item": "a", "name": "Dagger", "event": {"type": "attack"}},
    {"item": "b", "name": "Dragon", "event": {"type": "cast", "level": 3}},
    {"item": "b", "name": "Dragon", "event": {"type": "cast", "level": 9}},
]


@pytest.fixture(scope="module")
def known():
    return {*catalogue.sentences(), JOIN, LIST, STATUS, DISTANCE}


def english_in(part, known, is_shown=False):
    """Yields each string that a browser would have to show as it came."""
    if isinstance(part, str):
        is_prose = re.search("[a-z]{2}", part) if is_shown else re.search(" [a-z]|^[A-Z][a-z]", part)
        if is_prose and part not in TYPED and not re.fullmatch(r"({\w+} ?)+", part):
            yield part
    elif isinstance(part, list):
        for each in part:
            yield from english_in(each, known, is_shown)
    elif isinstance(part, dict) and "$" in part:
        if part["$"] not in known and not (part["$"] == key_of(part["text"]) and part["text"] in TYPED):
            yield part["text"]
        if part["$"] != STATUS:
            yield from english_in(list(part.get("values", {}).values()), known, is_shown=True)
    elif isinstance(part, dict):
        # A notice's own values are for programs too.
        for name in part.keys() - UNSHOWN - {"values"}:
            yield from english_in(part[name], known, name in SHOWN)


def sent_in_english(core, known):
    # The house rules of the mixed play name their items and statuses after rule sets.
    return "\n".join(set(english_in(core.inbox["gm"], known)) - {*RULE_SETS, "own_puff"})


def as_plain_text(part):
    if isinstance(part, dict):
        return part["text"] if "$" in part else {name: as_plain_text(each) for name, each in part.items()}
    return [*map(as_plain_text, part)] if isinstance(part, list) else part


class PlayUnderEveryRule(MixedPlay):
    controls = ()

    def hear(self, message):
        super().hear(message)
        if "schemas" in message:
            self.controls = message["schemas"]["controls"]

    def options(self):
        event = super().options()
        rules = [*self.random.sample(RULE_SETS, self.pick(1, 3, len(RULE_SETS))), "own_puff"]
        stage = STAGE | self.pick({}, {"attack": -1, "speed_factor": 0.5, "conditions": ["prone"]})
        track = {"own_puff": OWN_TRACK["own_puff"] | {"stages": [stage]}}
        changes = {"options": event["options"] | track, "rows": [*event["rows"], *OWN_ROWS]}
        return event | changes | {"rules": rules, "preset": self.pick("published", "d20")}

    def next_event(self):
        return self.pick(super().next_event, super().next_event, self.control)()

    def control(self):
        control = self.pick(*self.controls)
        values = {name: self.value_of(field) for name, field in control["schema"]["properties"].items()}
        subject = {"actor": {"actor": self.pick(*ACTORS)}, "actors": {"actors": HEROES}}.get(control["subject"], {})
        return {name: value for name, value in values.items() if value is not None} | control["event"] | subject

    def value_of(self, field):
        if "enum" in field:
            return self.pick(*field["enum"])
        if "minimum" in field:
            return min(max(field["minimum"], self.pick(1, 2, 10)), field["maximum"])
        return {"actor": self.pick(*ACTORS), "actors": [self.pick(*ACTORS)], "boolean": True}.get(field.get("widget"))


def play_an_evening(core, seed):
    play = PlayUnderEveryRule(seed)
    play.hear(core.join(keyed=True))
    core.join("plain")
    for event in play.opening():
        play.hear(core.offer(event["type"], **event))
    for number in range(200):
        reply = core.send(play.next_event() | {"id": f"e{number}"})
        assert "bug" not in reply.get("message", "")
        play.hear(reply)
        if number % 20 == 0:
            core.ask("prices", about="ann", uses=USES, known=HEROES)
            core.ask("profile", about="bob")
            core.ask("day", known=HEROES)
    return play


@pytest.mark.parametrize("seed", range(6))
def test_all_that_a_tab_shows_of_an_evening_can_be_translated(core, known, seed):
    play_an_evening(core, seed)
    core.leave("plain")
    core.leave()
    core.join(keyed=True)
    assert core.ask("history")["entries"]
    assert sent_in_english(core, known) == ""


def test_a_client_that_does_not_ask_for_keys_gets_the_same_in_plain_text(core):
    play_an_evening(core, 0)
    keyed, plain = ([each for each in core.inbox[peer] if each.get("notices")] for peer in ("gm", "plain"))
    assert '"$"' in json.dumps(keyed)
    for worded, result in zip(as_plain_text(keyed), plain, strict=True):
        assert worded == result


def test_a_recording_from_before_there_were_keys_shows_its_stored_text(core):
    core.join(keyed=True)
    core.offer("actor", actor="ann", name="Ann", sheet={})
    result = core.offer("strain", actor="ann", rule="points", amount=10)
    with core.db:
        core.db.execute("UPDATE events SET outcome = CAST(json_remove(CAST(outcome AS TEXT), '$.words') AS BLOB)")
    entry = core.ask("history")["entries"][0]
    assert entry["text"] == "Ann: Fatigue points +10"
    assert [notice["text"] for notice in entry["notices"]] == [notice["text"]["text"] for notice in result["notices"]]


def test_a_roll_that_waits_keeps_its_keys_when_the_world_is_loaded_again(core, known):
    core.join(keyed=True)
    rows = [{"kind": "use", "item": "Dash", "rule": "points", "amount": 1, "save": "called"}]
    core.offer("options", rules=["points"], rows=rows)
    core.offer("actor", actor="ann", name="Ann", sheet={})
    core.offer("use", actor="ann", item="Dash")
    core.leave()
    (question,) = core.join(keyed=True)["questions"]
    assert core.send(question["choices"][1]["event"] | {"id": "failed"})["notices"]
    assert sent_in_english(core, known) == ""


def english_on(page, known):
    """Finds the words in the page's markup and its sentences."""
    markup, sentences = "<body" + page["values"]["markup"].partition("<body")[2], page["values"]["sentences"]
    titles = re.sub(r"<\d+>", "", " ".join(re.findall('(?:title|label)="([^"]*)"', markup)))
    shown = words(re.sub(r"<\d+>", "", markup)) + " " + titles
    return {*re.findall("[A-Za-z]{2,}", shown), *english_in(sentences, known, is_shown=True)}


def test_the_forecast_can_be_translated(core, known):
    core.join(keyed=True)
    rules = {"rules": RULE_SETS, "options": {"levels": {"dc": 15}}, "rows": ROWS[:1]}
    page = core.ask("forecast", party=LEVEL_8[:3], rules=rules)["page"]
    typed = json.dumps(LEVEL_8)
    assert {word for word in english_on(page, known) if f'"{word}"' not in typed} == set()


@pytest.mark.parametrize("what", ["report", "party_report", "what_if"])
def test_a_report_can_be_translated(core, known, what):
    play_an_evening(core, 1)
    core.offer("travel", actors=HEROES, hours=12, camp="sound", halts=False)
    page = core.ask(what, known=HEROES, rules={"rules": RULE_SETS, "rows": []})["text"]
    assert len(page["values"]["sentences"]) > 20
    # Why a what-if left an event out is told as to a macro's author, with the field's name.
    left = {text for text in english_on(page, known) if "`" not in text}
    assert left - TYPED - {*RULE_SETS, "own_puff", "world"} == set()


def test_the_plan_of_a_journey_can_be_translated(core, known):
    core.join(keyed=True)
    core.offer("options", rules=RULE_SETS)
    core.offer("actor", actor="ann", name="Ann", sheet={})
    day = {"type": "travel", "actors": ["ann"], "hours": 14, "circumstances": ["Extreme heat"]}
    assert english_on(core.ask("journey", event=day, days=3)["page"], known) == {"Ann"}


@pytest.mark.parametrize(
    "rows",
    [
        [{"kind": "use", "item": "Dosh", "rule": "points", "amount": 1}],
        [{"kind": "use", "item": "Dash", "rule": "points", "amount": 0}],
        [{"kind": "use", "item": "Dash", "rule": "levels", "amount": 99}],
        [{"kind": "use", "item": "Dash", "rule": "points", "amount": 1, "save": "con"}],
        [{"kind": "use", "item": "Dash", "rule": "points", "amount": 1, "actors": ["Dragon"]}],
        [{"kind": "cast", "rule": "points", "amount": 1, "lowest": 3, "highest": 2}],
        [ROWS[0], ROWS[0]],
    ],
)
def test_the_refusal_of_a_house_rule_can_be_translated(core, known, rows):
    core.join(keyed=True)
    data = {"house": {"rules": ["points"], "rows": rows}, "names": {"items": ["Dash"]}}
    assert core.offer("ask", what="check_rules", data=data)["type"] == "error"
    assert sent_in_english(core, known) == ""


@pytest.mark.parametrize(
    "file",
    [
        "[1,]",
        "[]",
        json.dumps({"rules": ["points"], "version": 2}),
        json.dumps(
            {
                "rules": ["levels"],
                "preset": "d20",
                "options": OWN_TRACK,
                "rows": [{"kind": "use", "item": "Dosh", "rule": "levels", "amount": 1}],
                "marks": [{"actor": "Ann", "item": "Dragon", "marks": {"drain": "full"}}],
                "lessons": [{"as": "shortRest", "like": [["1", "Dash"]]}],
            }
        ),
    ],
    ids=["comma", "list", "newer", "changes"],
)
def test_the_preview_of_a_rules_file_can_be_translated(core, known, file):
    core.join(keyed=True)
    data = {"file": b64encode(file.encode()).decode(), "names": {}, "current": {"rules": []}, "markable": []}
    preview = core.ask("read_rules", data=data)
    shown = [preview.get(name) for name in ("refusal", "changes", "warnings")]
    assert any(shown)
    assert set(english_in(shown, known, is_shown=True)) <= {"version", "1 Dash"}
