"""A terminal or a tab that is slow to read holds up no play, and a download is not mistaken for a backlog."""

import json
import socket

from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tests.bridge.process import PATIENCE_SECONDS, points
from winded_bridge.server.connections import MAX_UNREAD_BYTES
from winded_bridge.server.logs import MAX_WAITING_LINES

# Standard error takes nothing until the file `sign` exists.
BLOCKED_TERMINAL = """
import os, sys, time
class Blocked:
    def write(self, text):
        while not os.path.exists({sign!r}):
            time.sleep(0.01)
        return sys.__stderr__.write(text)
    def flush(self):
        sys.__stderr__.flush()
sys.stderr = Blocked()
"""
LARGE_DOWNLOAD = f"""
import functools, operator
from winded_bridge.live import actions, asks
work = functools.partial(operator.mul, "x", {3 * MAX_UNREAD_BYTES})
asks.sessions.AskSessionFile.answer = lambda *_: actions.SlowAnswer(work)
"""


def test_play_goes_on_while_the_terminal_is_blocked(start, tmp_path):
    sign = tmp_path / "unblocked"
    bridge = start(prelude=BLOCKED_TERMINAL.format(sign=str(sign)))
    gm = bridge.join()
    for _ in range(MAX_WAITING_LINES + 100):
        assert gm.exchange("not JSON")["type"] == "error"
    assert points(gm.strain(5)) == 5

    sign.touch()
    assert bridge.stop() == 0
    assert "connected" in bridge.log.splitlines()[0]
    assert bridge.log.count("refused a message") == MAX_WAITING_LINES


def test_a_watchers_large_download_arrives_while_the_driver_plays(start):
    bridge = start(prelude=LARGE_DOWNLOAD)
    gm = bridge.join()
    gm.strain(1)
    with socket.create_connection(("127.0.0.1", bridge.port), PATIENCE_SECONDS) as wire:
        watcher = ByHand(wire, bridge.address)
        watcher.send(bridge.hello(client="other"))
        assert watcher.receive()["type"] == "welcome"
        watcher.send({"type": "ask", "id": "file", "what": "session_file"})
        assert wire.recv(1, socket.MSG_PEEK)
        result = gm.strain(1)
        assert len(watcher.receive()["value"]) == 3 * MAX_UNREAD_BYTES
        assert watcher.receive() == result


class ByHand:
    """A client that reads only when it is told to."""

    def __init__(self, wire, address):
        self.wire, self.protocol, self.events = wire, ClientProtocol(parse_uri(address), max_size=None), []
        self.protocol.send_request(self.protocol.connect())
        self._next_event()

    def send(self, message):
        self.protocol.send_text(json.dumps(message).encode())
        self.wire.sendall(b"".join(self.protocol.data_to_send()))

    def receive(self):
        event = self._next_event()
        return json.loads(event.data) if event.opcode is Opcode.TEXT else self.receive()

    def _next_event(self):
        self.wire.sendall(b"".join(self.protocol.data_to_send()))
        while not self.events:
            data = self.wire.recv(2**20)
            assert data, "The link was dropped."
            self.protocol.receive_data(data)
            self.events += self.protocol.events_received()
        return self.events.pop(0)
