"""The WebSocket side of the bridge: who gets in, and what becomes of each frame."""

import asyncio
import hmac
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import structlog
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from winded_bridge.errors import UserError
from winded_bridge.live import questions, wire
from winded_bridge.live.room import Room
from winded_bridge.live.world import World
from winded_bridge.store import journal
from winded_bridge.store.world_rows import WorldRows
from winded_rules.errors import RefusedError, checked
from winded_rules.rulebook import Rulebook

HELLO_SECONDS = 5
MAX_STRANGERS = 32
MAX_CONNECTIONS = 128
# Any web page can send wrong keys as fast as it likes, and must not fill the GM's window.
WRONG_KEY_LOG_SECONDS = 60
MAX_CLOSE_REASON_BYTES = 123

log: Any = structlog.get_logger()


class TurnedAwayError(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code, self.reason = code, reason


class Bridge:
    def __init__(self, db: sqlite3.Connection, folder: Path, key: str, book: Rulebook) -> None:
        self._db = db
        self._folder = folder
        self._key = key.encode()
        self._book = book
        self._rooms: dict[str, Room] = {}
        # Connections that have not yet shown the key, oldest first.
        self._strangers: list[ServerConnection] = []
        self._quiet_until = 0.0
        self._downloads: set[asyncio.Task[None]] = set()

    async def handle(self, connection: ServerConnection) -> None:
        """Serves one connection until it closes."""
        try:
            hello = await self._admit(connection)
        except TurnedAwayError as refusal:
            broadcast([connection], wire.error(None, refusal.reason).decode())
            await _close(connection, refusal.code, refusal.reason)
            return
        except ConnectionClosed:
            return
        try:
            await self._attend(connection, hello)
        except sqlite3.Error as error:
            await self._storage_failed(connection, hello.world, error)

    async def _admit(self, connection: ServerConnection) -> wire.Hello:
        frame = await self._first_frame(connection)
        try:
            greeting = msgspec.json.decode(frame, type=wire.Greeting)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise TurnedAwayError(wire.BAD_HELLO, "The first message must be a `hello`.") from None
        if not hmac.compare_digest(greeting.token.encode(), self._key):
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + WRONG_KEY_LOG_SECONDS
                log.warning("turned away: wrong pairing key")
            raise TurnedAwayError(wire.WRONG_KEY, "Wrong pairing key (`token`).")
        if greeting.protocol != wire.PROTOCOL:
            log.warning("turned away: the module and the bridge are different versions")
            raise TurnedAwayError(wire.WRONG_PROTOCOL, f"Wrong `protocol` version: this bridge speaks {wire.PROTOCOL}.")
        if sum(len(room.clients) for room in self._rooms.values()) >= MAX_CONNECTIONS:
            raise TurnedAwayError(wire.TOO_MANY, f"The bridge already has its limit of {MAX_CONNECTIONS} connections.")
        try:
            return checked(msgspec.json.decode(frame), wire.Hello)
        except (RefusedError, msgspec.DecodeError, UnicodeError, RecursionError) as refusal:
            raise TurnedAwayError(wire.BAD_HELLO, str(refusal)) from None

    async def _first_frame(self, connection: ServerConnection) -> bytes:
        # The oldest stranger makes way, so that a page holding connections open cannot lock the GM out.
        for stranger in self._strangers[: 1 - MAX_STRANGERS]:
            stranger.transport.abort()
        self._strangers.append(connection)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                return await connection.recv(decode=False)
        except TimeoutError:
            raise TurnedAwayError(wire.BAD_HELLO, "No `hello` came.") from None
        finally:
            self._strangers.remove(connection)

    async def _attend(self, connection: ServerConnection, hello: wire.Hello) -> None:
        with self._db:
            rows = WorldRows.of_world(self._db, hello.world, hello.title)
        room = self._rooms[hello.world] = self._rooms.get(hello.world) or Room(World(rows, self._book))
        title = hello.title or hello.world
        try:
            room.enter(connection, hello.client)
            log.info("connected", world=title, role="driving" if room.drives(connection) else "watching")
            await self._converse(room, connection)
        except sqlite3.Error:
            raise
        except ConnectionClosed:
            log.info("disconnected", world=title)
        except Exception:
            log.exception("bug in the bridge: the connection is closed", world=title)
        room.leave(connection)
        if not room.clients and self._rooms.get(hello.world) is room:
            del self._rooms[hello.world]

    async def _converse(self, room: Room, connection: ServerConnection) -> None:
        while True:
            frame = await connection.recv(decode=False)
            # After a storage failure the room is given up, but frames may still be waiting.
            if connection not in room.clients:
                return
            try:
                reply = room.play(connection, self._book.decode(frame))
            except RefusedError as refusal:
                envelope = wire.envelope(frame)
                if envelope.type == "ask":
                    await self._take_question(room.world, connection, envelope.id, frame)
                    continue
                log.warning("refused an event", reason=str(refusal))
                reply = wire.error(envelope.id, str(refusal))
            await connection.send(reply, text=True)

    async def _take_question(
        self, world: World, connection: ServerConnection, frame_id: str | None, frame: bytes
    ) -> None:
        try:
            question = questions.decode(frame)
        except RefusedError as refusal:
            await connection.send(wire.error(frame_id, str(refusal)), text=True)
            return
        answering = self._answer(world, connection, question)
        if question.what in questions.DOWNLOADS:
            # A long download holds up no event. All else keeps its place among them.
            task = asyncio.create_task(answering)
            self._downloads.add(task)
            task.add_done_callback(self._downloads.discard)
        else:
            await answering

    async def _answer(self, world: World, connection: ServerConnection, question: questions.Question) -> None:
        try:
            reply = wire.answer(question.id, await questions.answer(world, self._folder, question))
        except (RefusedError, UserError) as refusal:
            reply = wire.error(question.id, str(refusal))
        except sqlite3.Error as error:
            reply = wire.error(question.id, journal.trouble(self._folder / journal.FILE_NAME, error))
        except Exception:
            log.exception("bug in the bridge: the question is refused", what=question.what)
            reply = wire.error(question.id, "A bug in Winded stopped this; the bridge's window has the details.")
        with suppress(ConnectionClosed):
            await connection.send(reply, text=True)

    async def _storage_failed(self, connection: ServerConnection, world_id: str, error: sqlite3.Error) -> None:
        """Forgets the world, whose memory may be ahead of the journal, and closes its links so they resend."""
        log.error(journal.trouble(self._folder / journal.FILE_NAME, error))
        connections = {connection}
        if room := self._rooms.pop(world_id, None):
            connections.update(room.clients)
            room.clients.clear()
        reason = f"The bridge cannot use its journal: {error}"
        await asyncio.gather(*(_close(each, wire.STORAGE_FAILED, reason) for each in connections))


async def _close(connection: ServerConnection, code: int, reason: str) -> None:
    await connection.close(code, reason.encode()[:MAX_CLOSE_REASON_BYTES].decode(errors="ignore"))
