"""What one measure has to work with: folders, a browser, and its sizes."""

import os
import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import Table
from tests.run import chromium_on_path


class Bench:
    def __init__(self, scratch, is_quick):
        self._scratch, self._is_quick = scratch, is_quick
        self._cleanup = ExitStack()

    def size(self, full, quick):
        return quick if self._is_quick else full

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self._scratch))

    @cached_property
    def _browser(self):
        playwright = self._cleanup.enter_context(sync_playwright())
        return playwright.chromium.launch(executable_path=os.environ.get("WINDED_CHROMIUM") or chromium_on_path())

    def open_table(self, **options):
        """Takes the options of `Table`. The table closes when the measure ends."""
        return self._cleanup.enter_context(Table(self._browser, self.new_folder(), **options))

    def close(self):
        self._cleanup.close()
