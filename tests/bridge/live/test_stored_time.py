"""Time as it is stored: in a save that another bridge adopts, and as Winded 0.2.0 wrote it."""

import base64
import json
import zlib

import pytest

from tests.bridge.process import sql

HOUR = 3600
PARTY = ["ann", "bob", "mule"]


def tiredness(message):
    return {key: condition["tiredness"] for key, condition in message["actors"].items()}


def begin(core):
    core.join(save="")
    core.play("options", rules=["tiredness"])
    for actor in ("ann", "ogre"):
        core.play("set", actor=actor, rule="tiredness", value=5)


def test_a_bridge_that_adopts_a_save_rests_outsiders_as_the_first_does(core, laptop):
    begin(core)
    core.play("spend", actors=["ann", "bob"], activity="idle", hours=24)
    save = core.ask("save")["save"]
    core.ask("new_session")
    assert tiredness(laptop.join(save=save)) == tiredness(core.reload()) == {"ann": 5, "bob": 0, "ogre": 5 - 2}


@pytest.mark.parametrize("sheet_is_read", [False, True])
@pytest.mark.parametrize(("missed", "left"), [(2, {"ann": 5, "ogre": 5}), (3, {"ann": 5})])
def test_the_sessions_that_an_outsider_has_missed_travel_with_the_save(core, laptop, missed, left, sheet_is_read):
    begin(core)
    for _ in range(missed):
        core.ask("new_session")
        core.play("move", actor="ann")
    if sheet_is_read:
        core.ask("new_session")
        core.play("actor", actor="ann", name="Ann")
    save = core.ask("save")["save"]
    core.ask("new_session")
    assert tiredness(laptop.join(save=save)) == tiredness(core.reload()) == left


def old_actor(name, **fields):
    return {"name": name, "clock": 8 * HOUR, "lived": 8 * HOUR, "tracks": {"tiredness": {"level": 6}}, **fields}


NIGHT = {"sleep": 8 * HOUR}
OLD_CLOCK = {"reading": 8 * HOUR, "party": PARTY, "counted": [[0, 8 * HOUR]], "elapsed": 8 * HOUR}
OLD_ACTORS = {
    # Eight idle hours have passed. Ann has taken her long rest, and the mule with her.
    "ann": old_actor("Ann", account={"rested": NIGHT, "own": NIGHT}, asleep=8 * HOUR),
    "bob": old_actor("Bob", account={"unclaimed": {"idle": 8 * HOUR}}),
    "mule": old_actor("Mule", account={"rested": NIGHT}),
    # The clock has yet to show this one's.
    "cy": old_actor("Cy", account={"ahead": NIGHT, "rested": NIGHT, "own": NIGHT}),
}


def from_old_save(core, folder):
    state = {"combats": {}, "ended": [], "actors": OLD_ACTORS, "clock": OLD_CLOCK}
    fields = {"world": "w", "stamp": "9-a", "driver": None, "at": 0, "seed": 1, "counted": []}
    data = json.dumps(fields | {"house": {"rules": ["tiredness"]}, "state": state}).encode()
    return core.join(save=f"winded-save-1:{base64.b64encode(zlib.compress(data)).decode()}")


def from_old_journal(core, folder):
    core.join()
    core.play("options", rules=["tiredness"])
    core.ask("new_session")
    for kind, key, value in (("clock", "", OLD_CLOCK), *(("actor", *each) for each in OLD_ACTORS.items())):
        sql(folder, f"REPLACE INTO state VALUES (1, '{kind}', '{key}', CAST('{json.dumps(value)}' AS BLOB))")
    return core.reload()


@pytest.mark.parametrize("opened", [from_old_save, from_old_journal])
def test_a_night_that_0_2_0_had_half_counted_is_finished_and_counts_once(core, tmp_path, opened):
    def rest(hero, **fields):
        return core.play("take_time", actors=[hero], activity="sleep", hours=8, party=PARTY, **fields)

    def day(actor):
        return [block["text"] for block in core.ask("day", known=[actor])["blocks"]]

    assert tiredness(opened(core, tmp_path)) == dict.fromkeys(OLD_ACTORS, 6)
    assert tiredness(rest("bob", id="rest", companions=["mule"])) == {"bob": 6 - 2}
    assert (day("bob"), day("cy")) == (["8 h sleep"], ["8 h sleep, not on the clock"])
    core.reload()
    assert tiredness(core.play("undo", event="rest")) == {"bob": 6}
    assert tiredness(rest("ann", companions=["mule"])) == {"ann": 6 - 2, "mule": 6 - 2}
    assert tiredness(core.play("clock", was=8 * HOUR, now=16 * HOUR, activity="sleep", actors=["cy"])) == {}
    assert day("cy") == ["8 h sleep"]
