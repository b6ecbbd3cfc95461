"""Who gets in: a connection is a stranger until its first frame shows the pairing key."""

import hmac
import logging
import time

import msgspec

from winded_bridge.live.actions import Action, Drop, Peer
from winded_bridge.live.messages import PROTOCOL, UNREADABLE, CloseCode, Greeting, Hello
from winded_rules import RefusedError, checked

MAX_STRANGERS = 32
MAX_CONNECTIONS = 128
# Any web page can send wrong keys as fast as it likes, and must not fill the GM's window.
WRONG_KEY_LOG_SECONDS = 60

log = logging.getLogger(__name__)


class TurnedAwayError(Exception):
    def __init__(self, code: CloseCode, reason: str) -> None:
        self.code, self.reason = code, reason


class Admission:
    def __init__(self, key: str) -> None:
        self._key = key.encode()
        # These are the connections that have not said `hello` yet, oldest first.
        self._strangers: list[Peer] = []
        self._quiet_until = 0.0

    def arrive(self, peer: Peer) -> list[Action]:
        """Drops the oldest stranger if there are too many, so that no web page can lock the GM out."""
        self._strangers.append(peer)
        return [Drop(self._strangers.pop(0))] if len(self._strangers) > MAX_STRANGERS else []

    def stop_waiting(self, peer: Peer) -> bool:
        """Returns whether it was still a stranger."""
        if waiting := peer in self._strangers:
            self._strangers.remove(peer)
        return waiting

    def read_hello(self, frame: bytes, already_in: int) -> Hello:
        """Raises `TurnedAwayError`. A client without the key learns only that its key is wrong."""
        try:
            greeting = msgspec.json.decode(frame, type=Greeting)
        except UNREADABLE:
            raise TurnedAwayError(CloseCode.BAD_HELLO, "The first message must be a `hello`.") from None
        if not hmac.compare_digest(greeting.token.encode(), self._key):
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + WRONG_KEY_LOG_SECONDS
                log.warning("turned away: wrong pairing key")
            raise TurnedAwayError(CloseCode.WRONG_KEY, "Wrong pairing key (`token`).")
        if greeting.protocol != PROTOCOL:
            log.warning("turned away: the module and the bridge are different versions")
            raise TurnedAwayError(CloseCode.WRONG_PROTOCOL, f"Wrong `protocol` version: this bridge speaks {PROTOCOL}.")
        if already_in >= MAX_CONNECTIONS:
            raise TurnedAwayError(
                CloseCode.TOO_MANY, f"The bridge already has its limit of {MAX_CONNECTIONS} connections."
            )
        try:
            return checked(msgspec.json.decode(frame), Hello)
        except (RefusedError, *UNREADABLE) as refusal:
            raise TurnedAwayError(CloseCode.BAD_HELLO, str(refusal)) from None
