"""Fixtures for tests in Chromium. `table.py` has the API."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.table import Table
from tests.run import chromium_on_path


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("quick"):
            item.add_marker(pytest.mark.matrix)


@pytest.fixture(scope="session")
def browser():
    """WINDED_CHROMIUM, else Chromium from the PATH, else Playwright's own."""
    path = os.environ.get("WINDED_CHROMIUM") or chromium_on_path()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def open_table(browser, tmp_path_factory):
    """Opens tables, with the arguments of `Table`. An error on any of their pages fails the test."""
    with ExitStack() as tables:

        def open_table(*setup, **options):
            return tables.enter_context(Table(browser, tmp_path_factory.mktemp("table"), *setup, **options))

        yield open_table


@pytest.fixture
def table(open_table):
    """Foundry v14 with dnd5e 6, and a running bridge."""
    return open_table()
