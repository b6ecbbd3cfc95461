"""What the built-in bridge has answered is stored, whenever it is killed. WINDED_SIMULATIONS=20 tries more seeds."""

import os
import random
import sqlite3
import time
from contextlib import closing
from itertools import islice

import pytest

from tests.browser.built_in.browsers import kill_tabs
from tests.browser.built_in.journals import back_up, comparable, shared_start, strain
from tests.mixed_play import mixed_play

# After this many the loose pages are near their limit, so a kill may also come while they are folded.
OPENING_EVENTS = 700
EVENTS_PER_KILL = 300
# Several are under way at any time, so that the worker is never idle. It goes on after the test has had its answer.
PLAY = """
    const waiting = events.values();
    return new Promise((resolve) => {
      const player = async () => {
        for (const event of waiting) {
          if ((await client.send(event)).id !== events[until].id) continue;
          if (killsWorker) client.socket.close();
          setTimeout(() => resolve(client.heard.at(-1)), delay);
        }
      };
      for (let players = 0; players < 8; players++) player();
    });
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINDED_SIMULATIONS", 1))))
def test_no_answered_event_is_lost_or_doubled_by_a_killed_worker_tab_or_browser(
    either_browser, page_url, native, tmp_path, seed
):
    chance, save, tab = random.Random(seed), shared_start(native), either_browser.open(page_url)
    victims = chance.sample(["worker", "tab", "browser"], 3)
    events = list(islice(mixed_play(seed), OPENING_EVENTS + EVENTS_PER_KILL * len(victims)))
    expected = {event["id"]: comparable(native.send(event)) for event in events}
    first_seq = tab.connect(save=save)["seq"] + 1
    answered = tab.send(*events[:OPENING_EVENTS])[-1]

    for victim in victims:
        sent = events[answered["seq"] - first_seq + 1 :][:EVENTS_PER_KILL]
        moment = {"until": chance.randrange(len(sent) // 2), "delay": chance.uniform(0, 20)}
        last = tab.run(PLAY, events=sent, killsWorker=victim == "worker", **moment)
        # A repeat has no stamp.
        answered = last if last.get("stamp") else answered
        if victim == "browser":
            either_browser.kill()
            either_browser.start()
        elif victim == "tab":
            kill_tabs(either_browser)
        tab = tab if victim == "worker" else either_browser.open(page_url)

        assert tab.connect()["seq"] >= last["seq"], victim
        assert tab.ask("stamp", about=answered["stamp"]), victim

    for reply in tab.send(*events):
        wanted = expected[reply["id"]]
        assert reply["seq"] == wanted["seq"]
        assert reply.get("repeat") or comparable(reply) == wanted
    with closing(sqlite3.connect(back_up(tab, tmp_path / "backup.sqlite3"))) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT id, event, outcome FROM events ORDER BY position DESC LIMIT ?"
        assert db.execute(query, [len(events)]).fetchall() == native.db.execute(query, [len(events)]).fetchall()


def test_a_result_waits_for_its_transaction(tab):
    tab.connect()
    tab.run(
        """const database = await new Promise((resolve) => {
          indexedDB.open("winded-journal-world").onsuccess = ({ target }) => resolve(target.result);
        });
        const pages = database.transaction("pages", "readwrite").objectStore("pages");
        globalThis.isBlocking = true;
        const block = () => (pages.count().onsuccess = () => isBlocking && block());
        block();
        globalThis.reply = client.send(event);""",
        event=strain("held"),
    )
    time.sleep(0.5)

    assert tab.run("return client.heard.map(({ type }) => type)") == ["welcome"]
    assert tab.run("isBlocking = false; return reply")["actors"]["ann"]["points"] == 10
