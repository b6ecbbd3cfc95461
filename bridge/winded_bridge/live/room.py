"""The connections of one world: one drives, the others watch, and all get every result."""

import sqlite3
import time
from typing import Any

import structlog
from msgspec.structs import replace
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.protocol import State

from winded_bridge.live import wire
from winded_bridge.live.world import World
from winded_rules.errors import RefusedError
from winded_rules.events import NO_OUTCOME, Event

# A watcher with this much unread is dropped. It reconnects, and is welcomed with the whole state.
MAX_UNREAD_BYTES = 8 * 2**20

log: Any = structlog.get_logger()


class Room:
    def __init__(self, world: World) -> None:
        self.world = world
        # Each connection's client, in order of arrival. The first drives.
        self.clients: dict[ServerConnection, str] = {}

    def enter(self, connection: ServerConnection, client: str) -> None:
        self.clients[connection] = client
        self._welcome(connection)

    def leave(self, connection: ServerConnection) -> None:
        drove = self.drives(connection)
        self.clients.pop(connection, None)
        if drove and self.clients:
            self._welcome(next(iter(self.clients)))

    def drives(self, connection: ServerConnection) -> bool:
        return next(iter(self.clients), None) is connection

    def _welcome(self, connection: ServerConnection) -> None:
        # When the bridge stops, every connection is closing, and none of them becomes the last driver.
        if connection.state is not State.OPEN:
            return
        rows, client, driving = self.world.rows, self.clients[connection], self.drives(connection)
        last_driver, since = rows.driver()
        others_drove_until = 0.0
        if last_driver != client:
            others_drove_until = max(since, self.world.last_at) if driving else time.time()
            if driving:
                with rows.db:
                    rows.set_driver(client, time.time())
        broadcast([connection], wire.welcome(self.world, driving, others_drove_until).decode())

    def play(self, sender: ServerConnection, event: Event) -> bytes:
        """Records the event, tells the other connections, and returns the sender's reply."""
        try:
            row = self.world.record(replace(event, outcome=NO_OUTCOME) if event.outcome else event)
        except (RefusedError, sqlite3.Error):
            raise
        except Exception:
            log.exception("bug in the rules: the event is refused", id=event.id)
            self.world.load()
            raise RefusedError("A bug in Winded stopped this event; the bridge's window has the details.") from None
        if row is None:
            return wire.repeat(self.world, event.id or "")
        reply = wire.result(self.world, event, row)
        if len(self.clients) > 1:
            self._tell_others(sender, reply)
        return reply

    def _tell_others(self, sender: ServerConnection, reply: bytes) -> None:
        others = [connection for connection in self.clients if connection is not sender]
        broadcast(others, reply.decode())
        for connection in others:
            if connection.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
                connection.transport.abort()
