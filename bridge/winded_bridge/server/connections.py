"""Carries frames between WebSockets and the core. It owns the timers and jobs, and decides nothing about play."""

import asyncio
import time
from collections import Counter
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from winded_bridge.errors import UserError
from winded_bridge.live.actions import Action, Close, Drop, Job, Send
from winded_bridge.live.bridge import Bridge
from winded_bridge.server.jobs import run_apart
from winded_bridge.server.log_flusher import LogFlusher
from winded_bridge.store.write_ahead import WriteAheadLog
from winded_rules.words import say

HELLO_SECONDS = 5
MAX_CLOSE_REASON_BYTES = 123
# A connection with this much unread, besides what it asked for, is dropped. It reconnects to the whole state.
MAX_UNREAD_BYTES = 8 * 2**20
# A frame of up to this size, to a connection with nothing unread, is written without waiting.
SMALL_FRAME_BYTES = 2**15
# Neither `recv` nor `send` gives way while frames are queued, so a connection does so this often.
SLICE_SECONDS = 0.01
# One turn of the event loop does not bring another connection's frame from its socket to the core. So after a frame
# that took more than a slice, a connection pauses for several turns.
PAUSE_SECONDS = 0.005
# Each slow job is a process, so only this many run at once, whoever asked.
MAX_RUNNING_JOBS = 3
MAX_JOBS_PER_CONNECTION = 32


class _JobQueue:
    """Holds one connection's slow jobs, which run one at a time and end when it closes."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.tasks: set[asyncio.Task[None]] = set()


class Connections:
    def __init__(self, bridge: Bridge, write_ahead: WriteAheadLog) -> None:
        self._bridge = bridge
        self._flusher = LogFlusher(write_ahead)
        self._jobs: dict[ServerConnection, _JobQueue] = {}
        self._job_slots = asyncio.Semaphore(MAX_RUNNING_JOBS)
        # This counts the bytes of the replies that each connection is still reading, such as a download.
        self._reply_bytes: Counter[ServerConnection] = Counter()
        self._tasks: set[asyncio.Task[None]] = set()

    async def handle(self, connection: ServerConnection) -> None:
        """Serves one connection until it closes."""
        bridge = self._bridge
        self._jobs[connection] = _JobQueue()
        await self._carry_out(bridge.connect(connection))
        timer = asyncio.get_running_loop().call_later(
            HELLO_SECONDS, lambda: self._start(self._carry_out(bridge.give_up_on(connection)))
        )
        try:
            with suppress(ConnectionClosed):
                await self._read(connection)
        finally:
            timer.cancel()
            for task in self._jobs.pop(connection).tasks:
                task.cancel()
            closing = {other for other in self._jobs if other.state is not State.OPEN}
            await self._carry_out(bridge.disconnect(connection, closing))

    async def _read(self, connection: ServerConnection) -> None:
        gave_way = time.perf_counter()
        while True:
            frame = await connection.recv(decode=False)
            started = time.perf_counter()
            await self._carry_out(self._bridge.receive(connection, frame), connection)
            if (now := time.perf_counter()) - gave_way > SLICE_SECONDS:
                await asyncio.sleep(PAUSE_SECONDS if now - started > SLICE_SECONDS else 0)
                gave_way = time.perf_counter()

    async def _carry_out(self, actions: list[Action], asker: ServerConnection | None = None) -> None:
        """Waits for no connection but `asker`, which is not read from until it has taken its replies."""
        self._flusher.schedule()
        for action in actions:
            match action:
                case Send() if asker and asker in action.to and _must_wait(asker, action.frame):
                    self._send_at_once([peer for peer in action.to if peer is not asker], action.frame)
                    await self._reply(asker, action.frame)
                case Send():
                    self._send_at_once(action.to, action.frame)
                case Close():
                    reason = action.reason.encode()[:MAX_CLOSE_REASON_BYTES].decode(errors="ignore")
                    self._start(action.peer.close(action.code, reason))
                case Drop():
                    action.peer.transport.abort()
                case Job():
                    await self._queue(action)

    async def _reply(self, asker: ServerConnection, frame: bytes) -> None:
        size = Counter({asker: len(frame)})
        self._reply_bytes += size
        try:
            with suppress(ConnectionClosed):
                await asker.send(frame, text=True)
        finally:
            self._reply_bytes -= size

    def _send_at_once(self, connections: Sequence[ServerConnection], frame: bytes) -> None:
        reading = []
        for connection in connections:
            if connection.transport.get_write_buffer_size() > MAX_UNREAD_BYTES + self._reply_bytes.get(connection, 0):
                connection.transport.abort()
            elif not connection.transport.is_closing():
                reading.append(connection)
        if reading:
            broadcast(reading, frame.decode())

    async def _queue(self, job: Job) -> None:
        queue = self._jobs[job.peer]
        if len(queue.tasks) >= MAX_JOBS_PER_CONNECTION:
            await self._carry_out(self._bridge.finish(job, _refuse_as_busy), job.peer)
            return
        task = self._start(self._run(job, queue.turn))
        queue.tasks.add(task)
        task.add_done_callback(queue.tasks.discard)

    async def _run(self, job: Job, turn: asyncio.Lock) -> None:
        async with turn:
            async with self._job_slots:
                working = asyncio.create_task(run_apart(job.answer.work))
                with suppress(Exception):  # The core gets it from `result`.
                    await working
            await self._carry_out(self._bridge.finish(job, working.result), job.peer)

    def _start(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _refuse_as_busy() -> NoReturn:
    raise UserError(
        say("This tab is already waiting for {most} slow answers. Ask again in a moment.", most=MAX_JOBS_PER_CONNECTION)
    )


def _must_wait(connection: ServerConnection, frame: bytes) -> bool:
    return len(frame) > SMALL_FRAME_BYTES or connection.transport.get_write_buffer_size() > 0
