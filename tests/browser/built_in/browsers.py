"""Chromium and Firefox with a profile on disk, so that they can be killed and started again.

Playwright's usual contexts keep IndexedDB in memory, and Playwright drives only its own build of Firefox.

    tab = browser.open(site.url())
    welcome = tab.run("return client.connect(world)", world="w")
"""

import json
import os
import re
import subprocess
from contextlib import ExitStack, suppress
from itertools import count

import psutil
from playwright.sync_api import Error as PlaywrightError
from websockets.sync.client import connect

from tests.bridge.process import have_ended
from tests.browser.table import TIMEOUT_SECONDS, wait_for
from tests.run import chromium_on_path, firefox_on_path

# The browsers are told that these names are this computer, and can look up no other.
# Unlike a page at 127.0.0.1, a page there is no secure context.
FOUNDRY_HOST, ASSET_HOST = "foundry.test", "assets.test"
SCRIPT_SECONDS = 4 * TIMEOUT_SECONDS


class Tab:
    def __init__(self, evaluate, close, page=None):
        self._evaluate, self.close = evaluate, close
        # Only Chromium's tabs have a Playwright page.
        self.page = page

    def run(self, body, **values):
        """Runs an async function's body, with `values` and what `page.mjs` defines in scope."""
        call = f"(async ({{{', '.join(values)}}}) => {{ {body} }})(JSON.parse({json.dumps(json.dumps(values))}))"
        timeout = f"new Promise((_, fail) => setTimeout(fail, {SCRIPT_SECONDS * 1000}, new Error('Timed out.')))"
        return json.loads(self._evaluate(f"Promise.race([{call}, {timeout}]).then((it) => JSON.stringify(it ?? null))"))

    def connect(self, world="world", **hello):
        """Returns the welcome, or else the `code` and `reason` with which the socket closed."""
        return self.run("return client.connect(world, hello)", world=world, hello=hello)

    def send(self, *messages):
        """Returns their replies."""
        return self.run("return client.sendAll(messages)", messages=messages)

    def ask(self, what, **details):
        answer = self.run("return client.ask(what, details)", what=what, details=details)
        assert answer.get("type") == "answer", answer
        return answer["value"]

    def closed(self):
        return self.run("return client.closed")

    def devtools(self, method, **parameters):
        return self.page.context.new_cdp_session(self.page).send(method, parameters)


def processes_using(profile):
    """The browser that this process has started on that profile, and all of its children."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if any(argument.endswith(str(profile)) for argument in process.cmdline()):
                return [process, *process.children(recursive=True)]
    return []


def kill_all(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    assert have_ended(processes)


def kill_tabs(browser):
    """Kills the processes in which Chromium or Firefox runs pages."""
    tabs = []
    for process in processes_using(browser.profile):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()) or process.name().startswith("Isolated Web"):
                tabs.append(process)
    assert tabs
    kill_all(tabs)


class Chromium:
    def __init__(self, browser_type, profile):
        self._browser_type, self.profile = browser_type, profile
        self.start()

    def start(self):
        self._context = self._browser_type.launch_persistent_context(
            self.profile,
            executable_path=os.environ.get("WINDED_CHROMIUM") or chromium_on_path(),
            args=[
                "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--no-proxy-server",
            ],
        )

    def open(self, url):
        page = self._context.new_page()
        page.goto(url)
        return Tab(page.evaluate, page.close, page)

    def kill(self):
        kill_all(processes_using(self.profile))
        self.close()

    def close(self):
        with suppress(PlaywrightError):
            self._context.close()


class Firefox:
    """It is driven through WebDriver BiDi, which it has built in."""

    def __init__(self, profile):
        self.profile = profile
        self._ids = count(1)
        self._cleanup = ExitStack()
        preferences = {
            "network.dns.localDomains": f"{FOUNDRY_HOST},{ASSET_HOST}",
            "network.proxy.type": 0,
            "dom.security.https_first": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
        }
        profile.mkdir(exist_ok=True)
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
        (profile / "user.js").write_text("".join(lines))
        self.start()

    def start(self):
        log = self.profile / "output.txt"
        command = [firefox_on_path(), "--headless", "--remote-debugging-port=0", "--profile", self.profile]
        with log.open("wb") as output:
            self._process = subprocess.Popen(
                command, stdout=output, stderr=output, env=os.environ | {"HOME": str(self.profile)}
            )
        address = wait_for(lambda: re.search(r"BiDi listening on (ws://\S+)", log.read_text()), log.read_text)[1]
        self._socket = self._cleanup.enter_context(connect(f"{address}/session", proxy=None, max_size=None))
        self._command("session.new", capabilities={})

    def open(self, url):
        context = self._command("browsingContext.create", type="tab")["context"]
        self._command("browsingContext.navigate", context=context, url=url, wait="complete")

        def evaluate(script):
            outcome = self._command(
                "script.evaluate", expression=script, target={"context": context}, awaitPromise=True
            )
            assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
            return outcome["result"]["value"]

        return Tab(evaluate, lambda: self._command("browsingContext.close", context=context))

    def kill(self):
        kill_all(processes_using(self.profile))
        self._process.wait()
        self._cleanup.close()

    close = kill

    def _command(self, method, **parameters):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv(2 * SCRIPT_SECONDS))
        assert reply["type"] == "success", reply
        return reply["result"]
