"""A file's tests share one table for each setup. Each test plays with its own copies of the roster's actors."""

import pytest

from tests.browser.table import Table

pytest.register_assert_rewrite("tests.browser.adapters.game")

from tests.browser.adapters.game import Game  # noqa: E402


def pytest_generate_tests(metafunc):
    """Runs the tests of a file on each of its `SETUPS`."""
    if "setup" in metafunc.fixturenames:
        metafunc.parametrize("setup", metafunc.module.SETUPS, ids=str, scope="module")


def pytest_collection_modifyitems(items):
    """Leaves out the variants of `one_version` tests here, so that a file's tests still share each setup's table."""
    items[:] = [
        item for item in items if not (hasattr(item.obj, "one_version") and item.callspec.params["setup"].is_variant)
    ]


@pytest.fixture(scope="module")
def shared_game(browser, tmp_path_factory, setup):
    with Table(browser, tmp_path_factory.mktemp("table"), setup.generation, setup.system) as table:
        yield Game(table)


@pytest.fixture
def game(shared_game, setup):
    with shared_game.playing(setup.settings):
        yield shared_game
