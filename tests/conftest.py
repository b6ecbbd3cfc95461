"""Fixtures that every test can use."""

import pytest

from tests import packaged


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    """The quick tests must run without npm, which the packaged module needs."""
    for item in items:
        if "packaged_module" in item.fixturenames:
            item.add_marker(pytest.mark.matrix)


@pytest.fixture(scope="session")
def packaged_module():
    """The folder of the module as it is released, with its built-in bridge."""
    return packaged.packaged_module()
