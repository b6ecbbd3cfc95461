"""The built-in bridge is the same bridge: an evening has the same outcomes there as in this Python."""

import json
import subprocess
from base64 import b64encode
from itertools import islice

from tests.bridge.process import winded
from tests.browser.built_in.journals import back_up, comparable, shared_start
from tests.fixtures.make import first_evening, second_evening
from tests.mixed_play import mixed_play
from winded_rules.sets.starting_points import STAGES, STAMINA
from winded_rules.words import to_builtins

EVENING_EVENTS = 1_500
HERO = {"description": {"type": "actor", "actor": "ann", "name": "Ann", "sheet": {"armor": "heavy"}}}


def test_an_evening_has_identical_outcomes_on_both_bridges_and_its_backup_replays(tab, native, tmp_path):
    save = shared_start(native)
    assert comparable(tab.connect(save=save, client="gm")) == comparable(native.inbox["gm"][-1])
    every_kind = [{"id": f"kind-{n}", **event} for n, event in enumerate([*first_evening(), *second_evening()])]
    evening = [*islice(mixed_play(seed=7), EVENING_EVENTS), *every_kind]

    expected = [comparable(native.send(event)) for event in evening]

    assert {reply["type"] for reply in expected} == {"result"}
    assert list(map(comparable, tab.send(*evening))) == expected
    for what, details in {"history": {}, "forecast": {"party": [HERO]}}.items():
        assert tab.ask(what, **details) == native.ask(what, **details)
    # The header and the adoption come first, and say when and where they were made.
    ours, theirs = (bridge.ask("session_file")["text"].splitlines()[2:] for bridge in (tab, native))
    assert len(ours) == len(evening)
    assert ours == theirs

    report = {"type": "ask", "id": "report", "what": "report"}
    tab.send(report, {"type": "move", "id": "meanwhile", "actor": "ann"})
    meanwhile, answer = tab.run("return client.heard.slice(-2)")
    assert meanwhile["id"] == "meanwhile"
    assert "Brenna" in answer["value"]["text"]

    backup = back_up(tab, tmp_path / "backup.sqlite3")
    replayed = subprocess.run(winded("replay", backup, "--check", "--json"), capture_output=True, check=True)
    assert json.loads(replayed.stdout)["actors"]["Actor.osric"]["points"] == 12


def test_travel_own_tracks_and_keyed_sentences_are_the_same_on_both_bridges(tab, native):
    save = shared_start(native)
    native.leave()
    native.join(keyed=True)
    tab.connect(save=save, client="gm", keyed=True)

    def play(kind, **fields):
        event = {"type": kind, "id": f"{kind}-{len(native.inbox['gm'])}"} | fields
        result = comparable(native.send(event))
        assert (result["type"], comparable(tab.send(event)[0])) == ("result", result)
        return result

    tracks = {"own_stamina": STAMINA, "own_weariness": STAGES}
    rules = {
        "rules": ["exhaustion", "fatigued", *tracks],
        "options": {name: to_builtins(track.options) for name, track in tracks.items()},
        "rows": [row | {"rule": name} for name, track in tracks.items() for row in track.house_rules],
    }
    day = {"actors": ["ann", "bob"], "hours": 11, "camp": "sound"}
    play("options", **rules)
    play("actor", actor="ann", name="Ann")
    play("actor", actor="bob", name="Bob", profile={"con_save": -50})
    (halt,) = play("travel", id="day", now=0, **day)["questions"]
    assert "$" in json.dumps(halt)
    assert tab.ask("travel_odds") == native.ask("travel_odds")
    pushing_on = next(choice["event"] for choice in halt["choices"] if choice["label"]["text"] == "Push on to the end")
    play(pushing_on.pop("type"), **pushing_on)

    file = b64encode(json.dumps({"version": 1} | rules).encode()).decode()
    asks = {
        "travel": {"about": "day"},
        "prices": {"about": "ann"},
        "journey": {"event": day, "days": 1},
        "read_rules": {"data": {"file": file, "names": {}, "current": {"rules": []}, "markable": []}},
    }
    for what, details in asks.items():
        assert tab.ask(what, **details) == native.ask(what, **details), what
    # The oldest entry is the adoption, whose id each journal makes up.
    assert tab.ask("history")["entries"][:-1] == native.ask("history")["entries"][:-1]
    for what in ("what_if", "party_report"):
        assert "Bob" in tab.ask(what, rules=rules | {"rows": []}, known=["bob"])["text"]["values"]["markup"]

    # This would overflow the browser's stack, which Python does not survive.
    deep = '{"type": "options", "id": "deep", "rules": [], "options": {"points": %s}}' % ("[" * 20_000 + "]" * 20_000)
    tab.run("client.socket.send(deep)", deep=deep)
    play("action", actor="ann")
    assert tab.run("return client.heard.at(-2)")["id"] == "deep"
