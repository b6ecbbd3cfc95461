"""Fixtures for the built-in bridge's own tests, which use its socket on a bare page."""

from contextlib import closing

import pytest

from tests.bridge.live.core import Core
from tests.browser.built_in.browsers import FOUNDRY_HOST, Chromium, Firefox
from tests.browser.built_in.hosting import Site, serving
from tests.run import firefox_on_path


@pytest.fixture
def site(packaged_module):
    with serving(Site(packaged_module, prefix="/games/foundry/")) as site:
        yield site


@pytest.fixture
def page_url(site):
    """It is on plain http, away from localhost, and under a route prefix."""
    return site.url(FOUNDRY_HOST)


@pytest.fixture
def chromium(browser, tmp_path):
    with closing(Chromium(browser.browser_type, tmp_path / "profile")) as started:
        yield started


@pytest.fixture
def firefox(tmp_path):
    if not firefox_on_path():
        pytest.skip("Firefox is not installed.")
    with closing(Firefox(tmp_path / "profile")) as started:
        yield started


@pytest.fixture(params=["chromium", "firefox"])
def either_browser(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def tab(chromium, page_url):
    return chromium.open(page_url)


@pytest.fixture
def native(tmp_path):
    """The core in this Python, as `winded serve` runs it."""
    (tmp_path / "native").mkdir()
    with closing(Core(tmp_path / "native")) as core:
        yield core
