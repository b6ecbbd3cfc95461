"""Winded as a GM meets it at a test table: through its macro API, its tab and its journal."""

import json
import subprocess

from playwright.sync_api import expect

from tests.browser.sites import TIMEOUT_SECONDS
from winded_bridge.store.recordings import Recordings

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


def tab(client):
    return client.page.locator("#winded")


def wait_for_link(client, state):
    expect(tab(client).locator(".winded-status")).to_have_attribute("data-state", state)


def join_gm(table, user="gm", state="driving", **options):
    """A GM's browser, once its link is up and all that it sent has been applied."""
    gm = table.join(user, **options)
    wait_for_link(gm, state)
    settle(gm)
    return gm


def settle(gm):
    """Waits until the bridge has answered all that this tab has sent, and the tab has written the actors."""
    script = """
        const { queuedEvents } = await import("/modules/winded/scripts/link/outbox.mjs");
        const { sync } = await import("/modules/winded/scripts/write/writer.mjs");
        const sent = queuedEvents().length;
        await sync([]);
        return !sent && !queuedEvents().length;
    """
    gm.wait_for(lambda: gm.run(script))


def saved(gm):
    """Stores the save that is due in a moment. Returns the world's save."""
    settle(gm)
    gm.run("await (await import('/modules/winded/scripts/link/world-save.mjs')).saveNow()")
    return gm.setting("cursor")


def never_save(gm):
    """Until the page is loaded again, it stays between a reply and its save."""
    gm.run("""
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (frame) { frame.includes('"what":"save"') || send.call(this, frame); };
    """)


def _show_tab(gm):
    """The module tries its link at once when its tab is shown, which spares a wait."""
    gm.run("document.dispatchEvent(new Event('visibilitychange'))")


def cut_link(gm):
    """Takes this tab's link down, and keeps it down, while the bridge runs on."""
    gm.wire(down=True)
    _show_tab(gm)
    wait_for_link(gm, "cannotStart" if gm.table.built_in else "offline")


def mend_link(gm, state="driving"):
    """Ends every fault, and waits until the tab has connected and caught up."""
    gm.wire(down=False, mute=False, deaf=False, echo=False, hold=False)
    _show_tab(gm)
    wait_for_link(gm, state)
    settle(gm)


def reopen(gm):
    """Opens a closed tab again, and waits until it has caught up."""
    gm.open()
    mend_link(gm)


def post(gm, kind, actor, **fields):
    """Sends an event as a macro would, without waiting for the bridge."""
    event = {"type": kind, "actor": gm.uuid(actor), **fields}
    gm.run("game.modules.get('winded').api.send(event).catch(() => {})", event=event)


def strain(gm, who, amount):
    return send(gm, "strain", actor=who, rule="points", amount=amount)


def points(gm, *whom):
    """Their fatigue points, once all that this tab has sent is applied."""
    settle(gm)
    return [condition(gm, who)["points"] for who in whom]


def click(client, name):
    client.run("ui.winded.activate()")
    tab(client).get_by_role("button", name=name, exact=True).click()


def warned(client, words):
    """Waits for a notification with these words, and returns how many there are."""
    return client.wait_for(lambda: sum(words in text for text in client.notifications()))


def set_mode(gm, mode):
    gm.run("await (await import('/modules/winded/scripts/api.mjs')).setMode(mode)", mode=mode)


def send(gm, kind, /, **fields):
    """Sends an event as a macro would, and waits for its effects. Actors may be given by their handles."""
    for name in fields.keys() & {"actor", "target"}:
        fields[name] = gm.uuid(fields[name])
    for name in fields.keys() & {"actors", "masters", "slaves"}:
        fields[name] = [gm.uuid(who) for who in fields[name]]
    result = gm.run("return game.modules.get('winded').api.send(event)", event={"type": kind, **fields})
    settle(gm)
    return result


def use_rules(gm, *rules, **options):
    send(gm, "options", rules=rules, options=options)


def condition(client, who):
    return client.run("return game.modules.get('winded').api.condition(actor(who))", who=who)


def expect_condition(client, who, **wanted):
    """Waits until the actor's condition has these values, such as `points=13`."""

    def matches():
        found = condition(client, who) or {}
        return all(found.get(key) == value for key, value in wanted.items())

    client.table.wait_for(matches, lambda: f"Wanted {wanted} of {condition(client, who)}.")


def announcements(client):
    return [message for message in client.chat() if message.alias == "Winded"]


def download_backup(gm, file):
    """Saves the journal of this browser's built-in bridge, as the button in Setup does."""
    with gm.page.expect_download() as download:
        gm.run("await (await import('/modules/winded/scripts/ui/backups.mjs')).downloadBackup()")
    download.value.save_as(file)


def _data_dir(table):
    """The folder of this table's journal, to which a built-in bridge's is first downloaded."""
    if table.built_in:
        gm = next(client for client in table.clients if client.run("return game.user.isGM"))
        download_backup(gm, table.bridge.data_dir / "journal.sqlite3")
    return table.bridge.data_dir


def command(table, *arguments):
    """The output of `winded`, run on this table's journal."""
    line = [*table.bridge.command, *map(str, arguments), "--data-dir", str(_data_dir(table))]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stdout


def recorded(table, *kinds):
    """The events in the journal's latest session, of these types or of all."""
    with Recordings.in_folder(_data_dir(table)).one(None) as recording:
        _header, *events = map(json.loads, recording.lines())
    return [event for event in events if not kinds or event["type"] in kinds]


def notices(table, key):
    """The values of the journal's notices of one kind, in order."""
    outcomes = [event["outcome"] for event in recorded(table)]
    return [notice["values"] for outcome in outcomes for notice in outcome.get("notices", []) if notice["key"] == key]


def turns(table):
    """The journal's turns, as (round, the actor's UUID)."""
    return [(turn["round"], turn["actor"]) for turn in recorded(table, "turn")]
