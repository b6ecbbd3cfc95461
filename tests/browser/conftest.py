"""Fixtures for tests in Chromium. `table.py` has the API."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.table import Table, needs_separate_bridge
from tests.packaged import packaged_module
from tests.run import chromium_on_path


def pytest_generate_tests(metafunc):
    """WINDED_BUILT_IN=1 moves each test to the built-in bridge, or skips it if it spoils frames or stops a bridge."""
    if "built_in" not in metafunc.fixturenames:
        return
    on_built_in = pytest.param(True, id="built-in", marks=pytest.mark.matrix)  # It needs npm.
    if os.environ.get("WINDED_BUILT_IN"):
        metafunc.parametrize("built_in", [on_built_in])
    elif metafunc.definition.get_closest_marker("both_bridges"):
        metafunc.parametrize("built_in", [pytest.param(False, id="separate"), on_built_in])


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
def built_in():
    """Whether GMs use the built-in bridge."""
    return False


@pytest.fixture
def open_table(browser, tmp_path_factory, built_in):
    """Opens tables, with the arguments of `Table`. An error on any of their pages fails the test."""
    with ExitStack() as tables:

        def open_table(*setup, **options):
            if built_in and options.keys() & {"module_folder", "bridge"}:
                needs_separate_bridge()
            if built_in:
                options = {"module_folder": packaged_module(), "built_in": True, **options}
            return tables.enter_context(Table(browser, tmp_path_factory.mktemp("table"), *setup, **options))

        yield open_table


@pytest.fixture
def table(open_table):
    """Foundry v14 with dnd5e 6, and a running bridge."""
    return open_table()
