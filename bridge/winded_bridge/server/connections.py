"""Carries frames between WebSockets and the core. It owns the timers and threads, and decides nothing about play."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from winded_bridge.live.actions import Action, Close, Drop, Job, Send
from winded_bridge.live.bridge import Bridge

HELLO_SECONDS = 5
MAX_CLOSE_REASON_BYTES = 123
# A connection with this much unread is dropped. It reconnects, and is welcomed with the whole state.
MAX_UNREAD_BYTES = 8 * 2**20
# One turn of the event loop does not bring another's frame from its socket to the core, so after a frame
# that took this long the connection sits out several.
HEAVY_FRAME_SECONDS = 0.02
PAUSE_SECONDS = 0.005


class Connections:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        # Each connection's slow jobs take turns.
        self._job_turns: dict[ServerConnection, asyncio.Lock] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def handle(self, connection: ServerConnection) -> None:
        """Serves one connection until it closes."""
        bridge = self._bridge
        self._job_turns[connection] = asyncio.Lock()
        await self._carry_out(bridge.connect(connection))
        timer = asyncio.get_running_loop().call_later(
            HELLO_SECONDS, lambda: self._start(self._carry_out(bridge.give_up_on(connection)))
        )
        try:
            with suppress(ConnectionClosed):
                while True:
                    frame = await connection.recv(decode=False)
                    started = time.perf_counter()
                    actions = bridge.receive(connection, frame)
                    heavy = time.perf_counter() - started > HEAVY_FRAME_SECONDS
                    await self._carry_out(actions, connection)
                    # Neither `recv` nor `send` gives way while frames are queued.
                    await asyncio.sleep(PAUSE_SECONDS if heavy else 0)
        finally:
            timer.cancel()
            del self._job_turns[connection]
            closing = {other for other in self._job_turns if other.state is not State.OPEN}
            await self._carry_out(bridge.disconnect(connection, closing))

    async def _carry_out(self, actions: list[Action], asker: ServerConnection | None = None) -> None:
        """Only `asker` is waited for: it is not read from until it has taken its reply."""
        for action in actions:
            match action:
                case Send():
                    if others := [peer for peer in action.to if peer is not asker]:
                        _send_unasked(others, action.frame)
                    if asker and len(others) < len(action.to):
                        with suppress(ConnectionClosed):
                            await asker.send(action.frame, text=True)
                case Close():
                    reason = action.reason.encode()[:MAX_CLOSE_REASON_BYTES].decode(errors="ignore")
                    self._start(action.peer.close(action.code, reason))
                case Drop():
                    action.peer.transport.abort()
                case Job():
                    self._start(self._run(action, self._job_turns[action.peer]))

    async def _run(self, job: Job, turn: asyncio.Lock) -> None:
        async with turn:
            if job.peer.state is State.OPEN:
                working = asyncio.get_running_loop().run_in_executor(None, job.answer.work)
                with suppress(Exception):  # The core gets it from `result`.
                    await working
                await self._carry_out(self._bridge.finish(job, working.result), job.peer)

    def _start(self, coroutine: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _send_unasked(connections: list[ServerConnection], frame: bytes) -> None:
    for connection in connections:
        if connection.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            connection.transport.abort()
    broadcast([connection for connection in connections if not connection.transport.is_closing()], frame.decode())
