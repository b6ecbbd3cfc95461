"""What one measure has to work with: folders, a browser, and its sizes."""

import os
import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import Table
from tests.run import chromium_on_path


def _chromium():
    return os.environ.get("WINDED_CHROMIUM") or chromium_on_path()


class _BrowsersOnDisk:
    """Gives each person a browser with a profile. In an ordinary context, IndexedDB would never wait for the disk."""

    def __init__(self, browser_type, new_folder):
        self._browser_type, self._new_folder = browser_type, new_folder

    def new_context(self, **options):
        return self._browser_type.launch_persistent_context(self._new_folder(), executable_path=_chromium(), **options)


class Bench:
    def __init__(self, scratch, is_quick):
        self._scratch, self._is_quick = scratch, is_quick
        self._cleanup = ExitStack()

    def size(self, full, quick):
        return quick if self._is_quick else full

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self._scratch))

    @cached_property
    def browser_type(self):
        return self._cleanup.enter_context(sync_playwright()).chromium

    @cached_property
    def _browser(self):
        return self.browser_type.launch(executable_path=_chromium())

    def open_table(self, on_disk=False, **options):
        """Takes the options of `Table`. The table closes when the measure ends."""
        browser = _BrowsersOnDisk(self.browser_type, self.new_folder) if on_disk else self._browser
        return self._cleanup.enter_context(Table(browser, self.new_folder(), **options))

    def close(self):
        self._cleanup.close()
