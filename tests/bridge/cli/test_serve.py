"""`winded serve` as a program: its key, its address, its folder and its end."""

import os
import socket
import ssl
import stat

import pytest
import trustme
from websockets.exceptions import InvalidMessage

from tests.bridge.process import points, refusal

# As on Windows: the default loop is not to be used, the selector loop has no subprocesses, the first accept
# fails, and so does shutting down a socket.
WINDOWS_FAULTS = """
import asyncio, socket
asyncio.events.new_event_loop = asyncio.SelectorEventLoop._make_subprocess_transport = None
accept = socket.socket.accept
def reset(*_):
    raise ConnectionResetError(10054, "The connection was reset")
def fail_once(_):
    socket.socket.accept = accept
    raise OSError(22, "The network name is no longer available")
socket.socket.accept, socket.socket.shutdown = fail_once, reset
"""


def certify(authority, folder):
    certificate = authority.issue_cert("127.0.0.1")
    folder.mkdir()
    certificate.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    return folder / "cert.pem", folder / "key.pem"


def test_the_key_is_made_once_and_differs_between_folders(start, bridge):
    first = start()
    first.stop()
    assert len(first.key) >= 32
    assert start().key == first.key != bridge.key


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's folders private by itself")
def test_the_key_and_a_new_folder_are_private(start, tmp_path):
    start("--data-dir", tmp_path / "new")
    assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == 0o700
    assert stat.S_IMODE((tmp_path / "new" / "key").stat().st_mode) == 0o600


def test_a_key_file_saved_by_notepad_works(start, tmp_path):
    (tmp_path / "key").write_bytes(b"\xef\xbb\xbfopen-sesame\r\n")
    assert start().key == "open-sesame"


def test_winded_token_sets_the_key_and_is_not_stored(start, tmp_path):
    bridge = start(WINDED_TOKEN="open-sesame")
    assert bridge.connect().exchange(bridge.hello(token="open-sesame"))["type"] == "welcome"
    assert not any(b"open-sesame" in path.read_bytes() for path in tmp_path.iterdir() if path.stat().st_size)


def test_the_key_is_in_no_log(start):
    bridge = start()
    for wrong in ({"token": bridge.key + "x"}, {"protocol": 2}, {"world": ""}):
        bridge.connect().exchange(bridge.hello(**wrong))
    assert bridge.join().exchange(bridge.hello())["type"] == "error"
    bridge.stop()
    assert "wrong pairing key" in bridge.log
    assert bridge.key not in bridge.log


def test_wrong_keys_do_not_flood_the_log(start):
    bridge = start()
    for _ in range(20):
        bridge.connect().exchange(bridge.hello(token="guess"))
    bridge.stop()
    assert bridge.log.count("wrong pairing key") == 1


def test_users_text_cannot_command_the_terminal(start):
    bridge = start()
    link = bridge.connect()
    link.exchange(bridge.hello(title="Red\x1b[31m\nworld"))
    link.offer("\x1b]0;title\x07")
    bridge.stop()
    assert "Red" in bridge.log
    assert "\x1b" not in bridge.log
    assert "\nworld" not in bridge.log


def test_a_log_that_cannot_be_written_fails_no_event(start):
    bridge = start(prelude="import os; out, into = os.pipe(); os.close(out); os.dup2(into, 2)")
    assert points(bridge.join().strain(5)) == 5


def test_ctrl_c_closes_the_links_and_leaves_one_whole_file(start, tmp_path):
    bridge = start()
    gm = bridge.join()
    gm.strain(5)
    assert bridge.stop() == 0
    assert gm.until_closed()[1].code == 1001
    assert "Traceback" not in bridge.log
    assert [path.name for path in tmp_path.glob("journal*")] == ["journal.sqlite3"]


def test_a_failed_accept_and_a_reset_stop_neither_listening_nor_ctrl_c(start):
    bridge = start(prelude=WINDOWS_FAULTS)
    bridge.join().cut()
    gm = bridge.join("another world")
    gm.strain(5)
    assert gm.ask("session_file")
    assert bridge.stop() == 0
    assert "ConnectionResetError" not in bridge.log


def test_it_listens_on_loopback_by_default(bridge):
    assert bridge.address.startswith("ws://127.0.0.1:")


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "table.invalid"])
def test_beyond_loopback_needs_a_certificate_and_is_refused_before_binding(tmp_path, host):
    no_network = "import socket; socket.socket.bind = socket.getaddrinfo = None"
    assert "--cert and --key" in refusal(tmp_path / "unmade", "--host", host, prelude=no_network)
    assert not (tmp_path / "unmade").exists()


def test_a_certificate_gives_wss_and_only_wss(start, tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    cert, key = certify(authority, tmp_path / "tls")
    bridge = start("--cert", cert, "--key", key)
    assert bridge.address.startswith("wss://")
    gm, watcher = bridge.join(ssl=trust), bridge.join(client="second", ssl=trust)
    assert points(gm.strain(5)) == points(watcher.receive()) == 5

    bridge.address = bridge.address.replace("wss", "ws")
    with pytest.raises((InvalidMessage, OSError)):
        bridge.connect()
    assert bridge.stop() == 0
    assert "Traceback" not in bridge.log


def test_a_certificate_needs_its_own_key(tmp_path):
    (cert, _), (_, other_key) = certify(trustme.CA(), tmp_path / "one"), certify(trustme.CA(), tmp_path / "two")
    assert "go together" in refusal(tmp_path, "--cert", cert)
    assert "PEM files that match" in refusal(tmp_path, "--cert", cert, "--key", other_key)


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", port)


def test_a_second_bridge_on_the_folder_gets_one_line_and_the_first_plays_on(start, tmp_path):
    gm = start().join()
    assert "already running" in refusal(tmp_path)
    assert points(gm.strain(5)) == 5


def test_a_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data folder" in refusal(tmp_path / "file" / "below")
