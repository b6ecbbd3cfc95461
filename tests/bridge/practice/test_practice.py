"""The practice table's server gives out its own files only, and only to its own page."""

import json
from http.client import HTTPConnection

import pytest
from websockets import CloseCode, ConnectionClosed
from websockets.sync.client import connect

from tests.browser.sites import serving
from winded_bridge.practice.server import Practice

GM, PLAYER = "g" * 16, "p" * 16


@pytest.fixture
def port(tmp_path):
    module = tmp_path / "module"
    module.mkdir()
    (module / "module.json").write_text("{}")
    (tmp_path / "private.json").write_text("{}")
    with serving(Practice("the-key", module)) as port:
        yield port


def get(port, path, headers=None):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers or {})
    with connection.getresponse() as response:
        return response.status, response.headers["Content-Type"], response.read()


def sit(port, world, user, origin=None):
    address = f"127.0.0.1:{port}"
    return connect(f"ws://{address}/table/{world}/{user}", origin=origin or f"http://{address}", proxy=None)


def next_with(key, connection):
    while key not in (frame := json.loads(connection.recv(timeout=30))):
        pass
    return frame[key]


def test_it_serves_the_page_and_the_module(port):
    assert get(port, "/?user=alice")[:2] == (200, "text/html; charset=utf-8")
    assert get(port, "/main.mjs")[:2] == (200, "text/javascript; charset=utf-8")
    assert get(port, "/modules/winded/module.json") == (200, "application/json", b"{}")


@pytest.mark.parametrize(
    "path", ["/../server.py", "/modules/winded/../private.json", "/modules/winded/%2e%2e/private.json", "/art"]
)
def test_it_serves_nothing_else(port, path):
    assert get(port, path)[0] == 404


@pytest.mark.parametrize("host", ["table.example", "127.0.0.1.example", "localhost@table.example"])
def test_a_host_that_is_not_loopback_is_refused(port, host):
    assert get(port, "/pairing.json", {"Host": host, "Sec-Fetch-Site": "same-origin"})[0] == 403


def test_only_its_own_page_gets_the_pairing(port):
    _, _, body = get(port, "/pairing.json", {"Sec-Fetch-Site": "same-origin"})
    assert json.loads(body) == {"address": f"ws://127.0.0.1:{port}", "key": "the-key"}
    for headers in ({}, {"Sec-Fetch-Site": "same-site"}, {"Sec-Fetch-Site": "cross-site"}):
        assert get(port, "/pairing.json", headers)[0] == 403


def test_a_write_is_stamped_sent_to_its_world_and_kept_for_latecomers(port):
    with sit(port, "one", GM) as gm, sit(port, "one", PLAYER) as player:
        player.send(json.dumps({"data": 1, "userId": GM}))
        entry = next_with("entry", gm)
        assert next_with("entry", player) == entry
    assert (entry["data"], entry["userId"]) == (1, PLAYER)
    with sit(port, "one", GM) as late, sit(port, "two", GM) as elsewhere:
        assert next_with("log", late) == [entry]
        assert next_with("log", elsewhere) == []


def test_everyone_hears_who_leaves(port):
    with sit(port, "one", GM) as gm:
        with sit(port, "one", PLAYER):
            while next_with("online", gm) != [GM, PLAYER]:
                pass
        assert next_with("online", gm) == [GM]


def test_another_origin_learns_nothing_from_the_relay(port):
    with sit(port, "one", GM, "https://table.example") as other, pytest.raises(ConnectionClosed) as closed:
        other.recv(timeout=30)
    assert closed.value.rcvd.code == CloseCode.POLICY_VIOLATION


def test_a_write_that_is_no_object_closes_the_link_and_is_not_kept(port):
    with sit(port, "one", GM) as gm:
        gm.send("[]")
        with pytest.raises(ConnectionClosed, match="JSON object"):
            next_with("entry", gm)
    with sit(port, "one", GM) as late:
        assert next_with("log", late) == []
