"""The journal in IndexedDB: who may write it, backups, a full or cleared storage, and its versions."""

from itertools import islice
from pathlib import Path

import pytest

from tests.browser.built_in import records
from tests.browser.built_in.journals import back_up, restore, strain
from tests.mixed_play import mixed_play

FIXTURES = Path(__file__).parents[2] / "fixtures"
RECONNECT, STORAGE_FAILED, CANNOT_START = 1001, 4004, 4007


def points(message):
    return message["actors"]["ann"]["points"]


def test_a_second_tab_watches_through_the_first_and_takes_over_from_it(either_browser, page_url):
    first, second = either_browser.open(page_url), either_browser.open(page_url)
    first.run("globalThis.welcome = client.connect('world'); await new Promise((go) => setTimeout(go, 200))")
    # The first is still starting.
    welcomes = {second: second.connect(), first: first.run("return welcome")}
    watcher, driver = sorted(welcomes, key=lambda tab: welcomes[tab]["driver"])
    assert [welcomes[tab]["driver"] for tab in (watcher, driver)] == [False, True]

    driver.send(strain("a"))
    watcher.send(strain("b"))

    for tab in (watcher, driver):
        tab.ask("sessions")  # Its answer comes after both results.
        assert [points(each) for each in tab.run("return client.heard") if each["type"] == "result"] == [10, 20]
    driver.close()
    assert watcher.closed()["code"] == RECONNECT
    welcome = watcher.connect()
    assert (welcome["driver"], points(welcome)) == (True, 20)


def test_a_bridge_stores_nothing_once_another_has_claimed_its_journal_and_other_worlds_are_apart(chromium, page_url):
    tab, other_world = chromium.open(page_url), chromium.open(page_url)
    tab.connect()
    tab.send(strain("a"))
    assert other_world.connect("another")["driver"]
    assert points(other_world.send(strain("a", 3))[0]) == 3
    # This goes round the lock, as a tab would that the browser had wrongly let in.
    tab.run("""const { Database } = await import(moduleFile("scripts/built-in/database.mjs"));
        await Database.briefly("world", (database) => database.claim());""")
    before = records.dump(tab)

    assert tab.send(strain("b"))[0]["code"] == RECONNECT

    assert records.dump(tab) == before
    assert points(other_world.send(strain("b", 3))[0]) == 6


def test_a_backup_of_either_bridge_is_restored_and_a_bad_one_changes_nothing(tab, native, tmp_path):
    tab.connect()
    tab.send(strain("a"))
    backup = back_up(tab, tmp_path / "backup.sqlite3").read_bytes()
    tab.send(strain("b"))

    assert "damaged" in restore(tab, backup[: len(backup) // 2])
    assert points(tab.send(strain("c"))[0]) == 30
    assert restore(tab, backup) is None
    assert tab.closed()["code"] == RECONNECT
    assert points(tab.connect()) == 10

    native.join()
    native.send(strain("elsewhere", 7))
    native.close()
    assert restore(tab, (tmp_path / "native" / "journal.sqlite3").read_bytes()) is None
    assert points(tab.connect()) == 7
    assert points(tab.send(strain("d"))[0]) == 17


def test_a_full_storage_answers_nothing_that_it_has_not_stored_and_a_cleared_one_takes_up_the_save(tab):
    origin = tab.run("return location.origin")
    tab.devtools("Storage.overrideQuotaForOrigin", origin=origin, quotaSize=500_000)
    tab.connect()
    events = [strain("a"), *islice(mixed_play(seed=2), 1_000)]
    script = "for (const event of events) if ((await client.send(event)).code) break; return client.heard.at(-1)"

    last = tab.run(script, events=events)

    assert 0 < last["seq"] < len(events)
    assert tab.closed()["code"] == STORAGE_FAILED
    assert "no room left" in tab.closed()["reason"]
    assert tab.run("return (await (await builtIn()).backUp('world')).size")
    tab.devtools("Storage.overrideQuotaForOrigin", origin=origin)
    assert tab.connect()["stamp"] == last["stamp"]
    assert tab.send(*events)[-1]["seq"] == len(events)

    (before,) = tab.send(strain("b", 1))
    save = tab.ask("save")["save"]
    tab.devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="indexeddb")

    assert tab.closed()["code"] == RECONNECT
    welcome = tab.connect(save=save)
    assert welcome["adoption"] == {"cause": "elsewhere", "offer": False}
    assert points(welcome) == points(before)


def test_a_damaged_journal_says_so_and_can_be_erased_even_when_the_storage_is_full(tab):
    tab.run("await (await builtIn()).erase('world')")
    stored = records.dump(tab)
    stored["stores"] |= {"facts": [{"key": "size", "value": 600_000}], "chunks": [{"key": 0, "blob": "beef" * 200_000}]}
    stored["name"] = "winded-journal-spoiled"
    records.load(tab, stored)
    assert "is damaged" in tab.connect("spoiled")["reason"]
    tab.devtools("Storage.overrideQuotaForOrigin", origin=tab.run("return location.origin"), quotaSize=500_000)

    tab.run("await (await builtIn()).erase('spoiled')")

    assert tab.connect("spoiled")["seq"] == 0


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("**/built-in-*.json.gz")), ids=lambda path: path.name)
def test_what_a_release_has_stored_opens_whole(tab, fixture):
    records.load(tab, records.read(fixture))

    osric = tab.connect()["actors"]["Actor.osric"]

    # The evening ends with the GM setting these.
    assert (osric["points"], osric["level"], osric["tiredness"]) == (12, 1, 2)
    assert "Ilvanë" in tab.ask("session_file", session=1)["text"]


def test_what_a_newer_release_has_stored_is_refused_and_left_alone(tab):
    newer = {"name": "winded-journal-world", "version": 2, "stores": {"unknown": [{"key": 1, "value": "kept"}]}}
    records.load(tab, newer)

    closed = tab.connect()

    assert closed["code"] == CANNOT_START
    assert "newer Winded" in closed["reason"]
    assert "newer Winded" in tab.run("return (await builtIn()).erase('world').catch((error) => error.message)")
    assert records.dump(tab) == newer
