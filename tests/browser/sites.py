"""Practice servers and browser tabs that serve one test after another.

Loading the stand-in and the module takes some 160 requests, which was most of what a test cost. A tab that has
loaded them before, from the same address, has them in its memory and starts in under a third of the time.
"""

import asyncio
import threading
from collections import defaultdict
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from pathlib import Path

from playwright.sync_api import Error
from websockets.asyncio.server import serve

from tests import packaged

STANDIN = Path(__file__).parent / "standin"
TIMEOUT_SECONDS = 30
BLANK = "/blank"
# Emptying a browser's storage does not undo these, so a browser on which a test calls one is not used again.
LASTING = (
    *("add_init_script", "expose_binding", "expose_function", "on", "once", "route", "route_web_socket"),
    *("emulate_media", "grant_permissions", "new_cdp_session", "set_default_timeout", "set_extra_http_headers"),
    *("set_offline", "set_viewport_size", "install", "pause_at", "set_fixed_time", "set_system_time"),
)

_idle_sites = defaultdict(list)


@contextmanager
def serving(practice):
    """Runs a practice server on a thread of its own, and gives its port."""
    started = Future()

    async def run():
        async with serve(practice.relay, "127.0.0.1", 0, process_request=practice.process_request) as server:
            stop = asyncio.Event()
            started.set_result((server.sockets[0].getsockname()[1], asyncio.get_running_loop(), stop))
            await stop.wait()

    thread = threading.Thread(target=lambda: asyncio.run(run()), daemon=True)
    thread.start()
    port, loop, stop = started.result(TIMEOUT_SECONDS)
    try:
        yield port
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()


@contextmanager
def site_for(browser, practice, module_folder):
    """Lends an address to one practice server. The repository's own files never change in a run, so they are cached."""
    is_shared = module_folder is None or any(map(module_folder.is_relative_to, (STANDIN, packaged.CACHE)))
    idle = _idle_sites[browser, module_folder]
    site = idle.pop() if idle else Site(browser, is_shared)
    site.practice = practice
    try:
        yield site
    finally:
        if is_shared:
            idle.append(site)
        else:
            site.close()


class Site:
    """An address, and the browsers that have been there and are free."""

    def __init__(self, browser, is_cached):
        self.practice = None
        self._browser, self._is_cached = browser, is_cached
        self._idle = {True: [], False: []}
        self._cleanup = ExitStack()
        self.origin = f"http://127.0.0.1:{self._cleanup.enter_context(serving(self))}"

    def process_request(self, connection, request):
        if request.path == BLANK:
            return connection.respond(HTTPStatus.OK, "")
        response = self.practice.process_request(connection, request)
        if self._is_cached and response and response.status_code == HTTPStatus.OK and request.path != "/pairing.json":
            del response.headers["Cache-Control"]
            response.headers["Cache-Control"] = "max-age=86400, immutable"
        return response

    async def relay(self, connection):
        await self.practice.relay(connection)

    @contextmanager
    def profile(self, is_gm, errors):
        """Lends a browser with nothing stored, whose pages add their errors to the list."""
        idle = self._idle[is_gm]
        profile = idle.pop() if idle else Profile(self._browser, self.origin, is_gm)
        profile.errors = errors
        try:
            yield profile
        finally:
            if profile.empty():
                idle.append(profile)
            else:
                profile.context.close()

    def close(self):
        for profile in (*self._idle[True], *self._idle[False]):
            profile.context.close()
        self._cleanup.close()


class Profile:
    """One person's browser. Between tests it has one blank tab."""

    def __init__(self, browser, origin, is_gm):
        self.errors = []
        self.context = browser.new_context(viewport={"width": 1440, "height": 900})
        self.context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        self.context.on("weberror", lambda failed: self.errors.append(failed.error.stack or failed.error.message))
        self.context.on("console", self._on_console)
        if is_gm:
            self.context.add_init_script(path=STANDIN / "wire.mjs")
        self._origin = origin
        self._is_changed = False
        self._new_session = self.context.new_cdp_session
        self._watch(self.context)
        self._watch(self.context.clock)
        self._blank = self._new_page()
        self._blank.goto(origin + BLANK)

    def _on_console(self, message):
        # Chromium itself logs each failed connection, and tests stop the bridge on purpose.
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _watch(self, target):
        def noticing(method):
            def call(*arguments, **options):
                self._is_changed = True
                return method(*arguments, **options)

            return call

        for name in LASTING:
            if hasattr(target, name):
                setattr(target, name, noticing(getattr(target, name)))

    def _new_page(self):
        page = self.context.new_page()
        self._watch(page)
        return page

    def store(self, items):
        """Fills localStorage before the first tab is taken."""
        self._blank.evaluate("(items) => void Object.assign(localStorage, items)", items)

    def take_tab(self):
        page, self._blank = self._blank or self._new_page(), None
        return page

    def empty(self):
        """Leaves one blank tab and no stored data. Returns whether the browser is as good as new."""
        if self._is_changed:
            return False
        try:
            page, *others = self.context.pages or [self._new_page()]
            for other in others:
                other.close()
            page.goto(self._origin + BLANK)
            page.evaluate("sessionStorage.clear(); localStorage.clear()")
            session = self._new_session(page)
            session.send("Storage.clearDataForOrigin", {"origin": self._origin, "storageTypes": "all"})
            session.detach()
        except Error:
            return False
        self._blank = page
        return True
