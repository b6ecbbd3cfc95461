"""The synchronous core: frames in, actions out.

The caller reports what happens to each connection, and carries out the actions that come back:

    connect       a socket has opened; it is a stranger until its `hello`
    receive       a frame has come
    give_up_on    the stranger has said nothing for too long
    finish        a `Job`'s work is done
    disconnect    the socket has closed, for whatever reason

No call waits for anything but the journal, and a result is handed out only after its commit.
Once a peer has been sent `Close` or `Drop`, its frames are ignored.
"""

import logging
import sqlite3
from collections.abc import Callable, Container
from typing import Any

from winded_bridge.errors import UserError
from winded_bridge.live.actions import Action, Close, Job, Peer, Send, SlowAnswer
from winded_bridge.live.admission import Admission, TurnedAwayError
from winded_bridge.live.asks import read_ask
from winded_bridge.live.asks.saves import TakeOtherSide
from winded_bridge.live.messages import Answer, AskHeader, BadFrameError, CloseCode, Decoder, Error, Hello, encode
from winded_bridge.live.plain_words import in_plain_words
from winded_bridge.live.room import Room
from winded_bridge.live.world import World
from winded_bridge.store.recordings import Recordings
from winded_bridge.store.save import DamagedSaveError, NewerSaveError, unpack
from winded_bridge.store.world_rows import WorldRows
from winded_rules import RefusedError, Registry
from winded_rules.words import plain, say

log = logging.getLogger(__name__)


class Bridge:
    def __init__(self, db: sqlite3.Connection, recordings: Recordings, key: str, registry: Registry) -> None:
        self._db = db
        self._recordings = recordings
        self._registry = registry
        self._decode = Decoder(registry).decode
        self._admission = Admission(key)
        # A world is in memory for as long as a peer is in its room.
        self._room_of: dict[Peer, Room] = {}

    def connect(self, peer: Peer) -> list[Action]:
        return self._admission.arrive(peer)

    def receive(self, peer: Peer, frame: bytes) -> list[Action]:
        room = self._room_of.get(peer)
        try:
            if room:
                return self._handle(room, peer, frame)
            return self._admit(peer, frame) if self._admission.stop_waiting(peer) else []
        except sqlite3.Error as error:
            room = self._room_of.get(peer)
            return self._storage_failed(list(room.clients) if room else [peer], error)
        except Exception:
            log.exception("bug in the bridge: the connection is closed")
            return [Close(peer, CloseCode.BUG, "A bug in Winded closed the link."), *self.disconnect(peer)]

    def give_up_on(self, peer: Peer) -> list[Action]:
        waiting = self._admission.stop_waiting(peer)
        return self._turn_away(peer, CloseCode.BAD_HELLO, "No `hello` came.") if waiting else []

    def finish(self, job: Job, worked_out: Callable[[], Any]) -> list[Action]:
        """`worked_out` returns what the job's work returned, or raises what it raised."""
        if job.peer not in self._room_of:
            return []
        return self._answer(job.peer, job.ask, lambda: job.answer.value(worked_out()))

    def disconnect(self, peer: Peer, closing: Container[Peer] = ()) -> list[Action]:
        """`closing` holds the peers that are on their way out too, and so must not be made the driver."""
        self._admission.stop_waiting(peer)
        room = self._room_of.pop(peer, None)
        if room is None:
            return []
        log.info("disconnected", extra={"world": room.title})
        try:
            return room.leave(peer, closing)
        except sqlite3.Error as error:
            return self._storage_failed(list(room.clients), error)

    def _admit(self, peer: Peer, frame: bytes) -> list[Action]:
        try:
            return self._enter(peer, self._admission.read_hello(frame, len(self._room_of)))
        except TurnedAwayError as refusal:
            return self._turn_away(peer, refusal.code, refusal.reason)
        except (DamagedSaveError, NewerSaveError) as refusal:
            log.warning("turned away", extra={"reason": str(refusal)})
            code = CloseCode.NEWER_SAVE if isinstance(refusal, NewerSaveError) else CloseCode.DAMAGED_SAVE
            return self._turn_away(peer, code, str(refusal))

    def _enter(self, peer: Peer, hello: Hello) -> list[Action]:
        save = unpack(hello.save) if hello.save else None
        with self._db:
            rows = WorldRows.of_world(self._db, hello.world, hello.title)
        rooms = (room for room in self._room_of.values() if room.world.rows.number == rows.number)
        room = next(rooms, None) or Room(World(rows, self._registry), hello.title or hello.world)
        actions = room.enter(peer, hello, save)
        self._room_of[peer] = room
        log.info("connected", extra={"world": room.title, "role": "driving" if room.drives(peer) else "watching"})
        return actions

    def _handle(self, room: Room, peer: Peer, frame: bytes) -> list[Action]:
        try:
            message = self._decode(frame)
        except BadFrameError as refusal:
            return self._refuse(peer, refusal.frame_id, refusal.reason)
        if isinstance(message, Hello):
            return self._refuse(peer, None, "This connection has said `hello` already.")
        try:
            if not isinstance(message, AskHeader):
                return room.play(peer, message)
            ask = read_ask(message, frame)
            if isinstance(ask, TakeOtherSide):
                return [*room.take_other_side(ask.about), *room.send([peer], Answer(message.id, None))]
            return self._answer(peer, message, lambda: ask.answer(room.world, self._recordings))
        except RefusedError as refusal:
            return self._refuse(peer, message.id, refusal.reason)

    def _answer(self, peer: Peer, ask: AskHeader, find_value: Callable[[], Any]) -> list[Action]:
        try:
            value = find_value()
            if isinstance(value, SlowAnswer):
                return [Job(peer, ask, value)]
            return self._room_of[peer].send([peer], Answer(ask.id, value))
        except (RefusedError, UserError) as refusal:
            reason = refusal.args[0]
        except sqlite3.Error as error:
            reason = self._recordings.trouble(error)
        except Exception:
            log.exception("bug in the bridge: the ask is refused", extra={"what": ask.what})
            reason = say("A bug in Winded stopped this. See the bridge's window or the browser's console.")
        return self._error(peer, ask.id, reason)

    def _storage_failed(self, peers: list[Peer], error: sqlite3.Error) -> list[Action]:
        """Forgets the peers' world, whose memory may be ahead of the journal, and closes their links so they resend."""
        log.error(self._recordings.trouble(error))
        for peer in peers:
            self._room_of.pop(peer, None)
        return [Close(peer, CloseCode.STORAGE_FAILED, f"The bridge cannot use its journal: {error}") for peer in peers]

    def _turn_away(self, peer: Peer, code: CloseCode, reason: str) -> list[Action]:
        return [*self._error(peer, None, reason), Close(peer, code, reason)]

    def _refuse(self, peer: Peer, frame_id: str | None, reason: str) -> list[Action]:
        log.warning("refused a message", extra={"reason": reason})
        return self._error(peer, frame_id, reason)

    def _error(self, peer: Peer, frame_id: str | None, reason: str) -> list[Action]:
        error, room = Error(frame_id, plain(reason), in_plain_words(self._registry, reason)), self._room_of.get(peer)
        return room.send([peer], error) if room else [Send((peer,), encode(error))]
