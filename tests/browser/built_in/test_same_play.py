"""The built-in bridge is the same bridge: an evening has the same outcomes there as in this Python."""

import json
import subprocess
from itertools import islice

from tests.bridge.process import winded
from tests.browser.built_in.journals import back_up, comparable, shared_start
from tests.fixtures.make import first_evening, second_evening
from tests.mixed_play import mixed_play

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
