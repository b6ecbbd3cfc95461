"""Drives the real module, on the stand-in for Foundry, against a real bridge.

    table = open_table(13, "dnd5e-5.3")
    gm, alice = table.join("gm"), table.join("alice")
    gm.begin_combat("wizard", "goblin1")
    alice.cast("wizard", "Fireball", level=4)
    gm.expect("wizard", ac=11)

Users are gm, gm2, alice (who owns wizard and cleric) and bob (fighter and rogue). The unlinked tokens are
goblin1, goblin2, ogre and skeleton, and wolf on a second scene; "goblin" is the actor that two of them share.
Wherever an actor is named, its UUID will do. An action returns once every page has seen its writes.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from tests.browser.sites import STANDIN, TIMEOUT_SECONDS, site_for
from winded_bridge.practice.server import Practice

DND5E = [(13, "dnd5e-5.2"), (13, "dnd5e-5.3"), (14, "dnd5e-5.3"), (14, "dnd5e-6")]
PF2E = [(14, "pf2e"), (14, "pf2e-8.4")]
GENERIC = [(13, "generic"), (14, "generic")]

KEY = "a-pairing-key-for-browser-tests"


def wait_for(condition, describe=lambda: "", pause=time.sleep):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {TIMEOUT_SECONDS} s. {describe()}"
        pause(0.025)
    return value


class Bridge:
    """`winded serve` in a process of its own. It keeps its port and its data from one start to the next."""

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.address = f"ws://127.0.0.1:{self.port}"
        self.key = KEY
        self.data_dir = folder / "data"
        self.command = [sys.executable, "-m", "winded_bridge"]
        self.process = None
        self._output = folder / "bridge.out"

    def start(self):
        command = [*self.command, "serve", "--port", str(self.port), "--data-dir", str(self.data_dir)]
        environment = os.environ | {"WINDED_TOKEN": self.key, "PYTHONUNBUFFERED": "1"}
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(command, stdout=output, env=environment)
        wait_for(lambda: self.address.encode() in self._output.read_bytes() or self.process.poll() is not None)
        assert self.process.poll() is None, "The bridge did not start: see its standard error."

    def stop(self):
        self.process.terminate()
        self.process.wait(TIMEOUT_SECONDS)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait(TIMEOUT_SECONDS)

    def restart(self):
        self.stop()
        self.start()


def needs_separate_bridge(*_):
    pytest.skip("This needs a separate bridge.")


class BuiltInBridge(Bridge):
    """Stands in the place of the process at a table whose GMs use the built-in bridge."""

    start = stop = needs_separate_bridge

    def __init__(self, folder, clients=()):
        super().__init__(folder)
        self._clients = clients

    def restart(self):
        for client in self._clients:
            client.reconnect()


class Table:
    """A fresh world.

    `bridge=False` leaves the bridge unstarted. `built_in=True` pairs no GM, and needs a packaged module.
    `module_folder` loads another copy of the module, and
    `modules` names others that are active. `clock="before"` moves the clock ahead of a round's own hooks.
    `cards="on"`, here or in `join`, draws the tokens' cards, which makes each action three times as dear.
    Any other keyword goes into the page's address, for a stand-in to read. `system` may name any
    `standin/<system>.mjs`.
    """

    def __init__(self, browser, folder, generation=14, system="dnd5e-6", *, bridge=True, module_folder=None, **query):
        self.generation, self.system, self.built_in = generation, system, query.pop("built_in", False)
        self.clients = []
        self.bridge = BuiltInBridge(folder, self.clients) if self.built_in else Bridge(folder)
        self.errors = []
        self._browser, self._module_folder = browser, module_folder
        self._starts_bridge = bridge and not self.built_in
        self._practice = Practice(KEY, module_folder, {"/standin/": STANDIN})
        modules = query.pop("modules", [])
        self._query = {"generation": generation, "system": system, "module": modules, "cards": "off", **query}
        self._cleanup = ExitStack()

    def __enter__(self):
        with self._cleanup:
            self._site = self._cleanup.enter_context(site_for(self._browser, self._practice, self._module_folder))
            self.url = f"{self._site.origin}/"
            self._cleanup.callback(self.bridge.kill)
            if self._starts_bridge:
                self.bridge.start()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()
        assert not self.errors, "\n".join(self.errors)

    def join(self, user="gm", *, key=KEY, address=None, storage=None, **query):
        """Opens a browser of its own, with this local `storage`. A GM's is paired, unless `key` is None."""
        if self.built_in and (key != KEY or address):
            needs_separate_bridge()
        is_gm = user.startswith("gm")
        profile = self._cleanup.enter_context(self._site.profile(is_gm, self.errors))
        if is_gm and not self.built_in:
            pairing = {"winded.address": address or self.bridge.address, "winded.key": key}
            profile.store({name: json.dumps(value) for name, value in pairing.items() if value is not None})
        if storage:
            profile.store(storage)
        query = self._query | {"user": user, "pair": "off"} | query
        return Client(self, profile, f"{self.url}?{urlencode(query, doseq=True)}")

    def _world(self, name):
        return self._practice._worlds[f"{name}.{self.generation}.{self.system}"]

    def backup(self, world="practice"):
        """The world as it is now, for `restore`."""
        return list(self._world(world).log)

    def restore(self, backup, world="practice"):
        """As in Foundry, no page may be open on that world. Under a new name, it makes a duplicate."""
        self._world(world).log = list(backup)

    def another_bridge(self):
        """That of another computer, started."""
        bridge = type(self.bridge)(Path(tempfile.mkdtemp(dir=self.bridge.data_dir.parent)))
        self._cleanup.callback(bridge.kill)
        bridge.start()
        return bridge

    def sync(self):
        """Waits until every page has applied every write that any page has."""
        if len(self.clients) < 2:
            return
        positions = [client.call("position") for client in self.clients]
        behind = [client for client, position in zip(self.clients, positions, strict=True) if position < max(positions)]
        self.wait_for(lambda: all(client.call("position") >= max(positions) for client in behind))

    def wait_for(self, condition, describe=lambda: ""):
        """Returns the condition's first true value. A page's error ends the wait at once."""

        def pause(seconds):
            assert not self.errors, "\n".join(self.errors)
            if self.clients:
                self.clients[0].page.wait_for_timeout(seconds * 1000)  # Lets Playwright deliver events.
            else:
                time.sleep(seconds)

        return wait_for(condition, describe, pause)


class Client:
    """One tab. `page` is its Playwright page."""

    def __init__(self, table, profile, url):
        self.table, self._profile, self._url = table, profile, url
        self.open()

    def open(self, world=None):
        """Opens the tab, which after `close` finds its browser's storage as it left it."""
        if world:
            self._url = f"{re.sub('&world=[^&]*', '', self._url)}&world={world}"
        self.page = self._profile.take_tab()
        self.table.clients.append(self)
        self.page.goto(self._url)
        self._wait_until_ready()

    def _wait_until_ready(self):
        self.table.wait_for(lambda: self.page.evaluate("'standin' in globalThis"))

    def reload(self):
        self.page.reload()
        self._wait_until_ready()

    def close(self):
        self.table.clients.remove(self)
        self.page.close()

    def second_tab(self):
        """The same user in the same browser, and so with the same localStorage."""
        return Client(self.table, self._profile, self._url)

    def wire(self, **faults):
        """Switches faults of a GM's link.

        `down`, `mute` (frames are lost), `deaf` (replies are), `echo` (frames go twice) and `hold` (they wait).
        """
        if self.table.built_in and any(is_on for fault, is_on in faults.items() if fault != "down"):
            needs_separate_bridge()
        self.page.evaluate("(faults) => setWire(faults)", faults)
        if self.table.built_in:
            self.reconnect()

    def reconnect(self):
        """Drops the link and opens another. For the built-in bridge, that is a fresh start."""
        self.run("(await import('/modules/winded/scripts/link/link.mjs')).connect()")

    def call(self, name, *arguments):
        """Calls a function of `standin/driver.mjs`."""
        script = "async ([name, args]) => (await import('/standin/driver.mjs'))[name](...args)"
        return self.page.evaluate(script, [name, list(arguments)])

    def _act(self, name, *arguments):
        result = self.call(name, *arguments)
        self.table.sync()
        return result

    def run(self, body, **values):
        """Runs an async function's body in the page, with `values` and `actor(who)` in scope."""
        script = f"""async ({{{", ".join(values)}}}) => {{
            const {{ actor }} = await import("/standin/driver.mjs");
            {body}
        }}"""
        result = self.page.evaluate(script, values)
        self.table.sync()
        return result

    # Reading

    def actor(self, who):
        """uuid, name, ac, attack, save, speed, hp, temp_hp, max_hp, statuses, effects, icons and flags."""
        return SimpleNamespace(**self.call("read", who))

    def uuid(self, who):
        return self.actor(who).uuid

    def expect(self, who, **wanted):
        """Waits until the actor has these values. A function stands for any value that it accepts."""

        def matches():
            found = vars(self.actor(who))
            return all(want(found[key]) if callable(want) else found[key] == want for key, want in wanted.items())

        self.table.wait_for(matches, lambda: f"Wanted {wanted} of {self.actor(who)}.")

    def wait_for(self, condition):
        """Waits for a Python function or a JavaScript expression to be true, and returns its value."""
        check = condition if callable(condition) else lambda: self.page.evaluate(condition)
        return self.table.wait_for(check, lambda: f"Wanted {condition}.")

    def chat(self):
        """The messages that this user can see: id, alias, text, content, whisper, type, flags and system."""
        return [SimpleNamespace(**message) for message in self.call("chat")]

    def notifications(self):
        return self.call("notifications")

    def writes(self):
        """The requests that this page has sent since it loaded, counted by document type."""
        return Counter(write["type"] for write in self.call("writes"))

    def setting(self, key, namespace="winded"):
        return self.run("return game.settings.get(namespace, key)", namespace=namespace, key=key)

    def set_setting(self, key, value, namespace="winded"):
        self.run("await game.settings.set(namespace, key, value)", namespace=namespace, key=key, value=value)

    # The tracker. `combat` is an id; by default, the latest combat.

    def create_combat(self, *order):
        return self._act("createCombat", order)

    def begin_combat(self, *order):
        combat = self.create_combat(*order)
        self.start_combat(combat)
        return combat

    def start_combat(self, combat=None):
        self._act("step", "startCombat", combat)

    def next_turn(self, combat=None):
        self._act("step", "nextTurn", combat)

    def previous_turn(self, combat=None):
        self._act("step", "previousTurn", combat)

    def next_round(self, combat=None):
        self._act("step", "nextRound", combat)

    def previous_round(self, combat=None):
        self._act("step", "previousRound", combat)

    def set_turn(self, turn, **options):
        """Puts the latest combat's marker on an index, or on nobody, as a system with free turn order does."""
        self.run("await game.combats.contents.at(-1).update({turn}, options)", turn=turn, options=options)

    def end_combat(self, combat=None):
        self._act("step", "delete", combat)

    def add_combatant(self, who, initiative, combat=None):
        self._act("addCombatant", who, initiative, combat)

    def update_combatant(self, who, combat=None, **changes):
        """initiative, defeated or hidden."""
        self._act("updateCombatant", who, changes, combat)

    def remove_combatant(self, who, combat=None):
        self._act("removeCombatant", who, combat)

    # Sheets

    def do(self, action, who, *arguments):
        """Any of the system's `actions`, or of those in `standin/dnd5e-depth.mjs`."""
        self._act("act", action, who, *arguments)

    def attack(self, who, weapon=None, *, target=None, d20=15, **choices):
        """With its first weapon by default. dnd5e: `mode="thrown"`; `roll=False` posts the card alone."""
        self.target(*filter(None, [target]))
        self.do("attack", who, weapon, {"d20": d20, **choices})

    def cast(self, who, spell, *, target=None, d20=15, **choices):
        """`level` upcasts. dnd5e: `consume=False` re-uses a running spell; `activity` picks one by index."""
        self.target(*filter(None, [target]))
        self.do("cast", who, spell, {"d20": d20, **choices})

    def use(self, who, item):
        """An action that is neither: the fighter has Dodge in dnd5e, and Raise a Shield in pf2e."""
        self.do("use", who, item)

    def show(self, who, item):
        self.do("show", who, item)

    def roll_damage(self, who, item, total):
        self.do("rollDamage", who, item, total)

    def hurt(self, who, amount):
        self.do("hurt", who, amount)

    def rest(self, who, kind, *, advance_time=False):
        self.do("rest", who, kind, {"advanceTime": advance_time})

    def update_actor(self, who, changes):
        self.run("await actor(who).update(changes)", who=who, changes=changes)

    def toggle_status(self, who, status, active):
        self.run("await actor(who).toggleStatusEffect(id, {active})", who=who, id=status, active=active)

    def add_actor(self, stored, *, owner=None):
        """Imports an actor's JSON, and places a token. Returns the UUID of the token's actor."""
        return self._act("addActor", stored, owner)

    def add_item(self, who, stored):
        self._act("addItem", who, stored)

    def duplicate_actor(self, who):
        return self.run("return (await actor(who).clone({name: 'Copy'}, {save: true})).uuid", who=who)

    def delete_actor(self, who):
        self.run("await actor(who).delete()", who=who)

    # The canvas and the clock

    def move(self, who):
        self._act("moveToken", who)

    def target(self, *whom):
        self.call("target", whom)

    def select(self, *whom):
        self.call("select", whom)

    def add_tokens(self, who, count=1):
        """Places tokens of a world actor. Returns their actors' UUIDs."""
        return self._act("addTokens", who, count)

    def copy_token(self, who):
        """Pastes a copy, with all that the original has gained. Returns its actor's UUID."""
        return self._act("copyToken", who)

    def update_token(self, who, **changes):
        self._act("updateToken", who, changes)

    def delete_token(self, who):
        self._act("deleteToken", who)

    def view_scene(self, name):
        """The scenes are The Ford and The Cave."""
        self.run("await game.scenes.getName(name).view()", name=name)

    def advance_time(self, seconds):
        self.run("await game.time.advance(seconds)", seconds=seconds)
