from contextlib import ExitStack, closing

import pytest

from tests.bridge.live.core import Core
from tests.bridge.process import BridgeProcess
from tests.bridge.replay.command import HEADER, write_lines


@pytest.fixture
def start(tmp_path):
    """Starts a bridge on the test's own folder, as often as it is called."""
    with ExitStack() as bridges:
        yield lambda *arguments, **options: bridges.enter_context(BridgeProcess(tmp_path, *arguments, **options))


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    """One bridge for a whole file of tests, each of which keeps to a world of its own."""
    with BridgeProcess(tmp_path_factory.mktemp("bridge")) as running:
        yield running


@pytest.fixture
def world(request):
    return request.node.name[:200]


@pytest.fixture
def gm(bridge, world):
    """The link that drives the test's world."""
    link = bridge.join(world)
    yield link
    link.close()


@pytest.fixture
def session(tmp_path):
    """Writes a session file of these events, with these header fields."""
    return lambda *events, **header: write_lines(tmp_path / "evening.jsonl", [HEADER | header, *events])


@pytest.fixture
def folder(tmp_path):
    """A data folder that does not exist yet."""
    return tmp_path / "data"


@pytest.fixture
def core(tmp_path):
    """The synchronous core on the test's own folder."""
    with closing(Core(tmp_path)) as made:
        yield made


@pytest.fixture
def laptop(tmp_path):
    """A second core with a journal of its own, as on another computer."""
    (tmp_path / "laptop").mkdir()
    with closing(Core(tmp_path / "laptop")) as made:
        yield made
