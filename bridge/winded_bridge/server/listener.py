"""Listens on a port until it is told to stop."""

import asyncio
import errno
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from websockets.asyncio.server import ServerConnection, serve

from winded_bridge.errors import UserError
from winded_bridge.live.messages import MAX_FRAME_BYTES
from winded_bridge.server import logs, stopping
from winded_bridge.server.connections import HELLO_SECONDS

Handler = Callable[[ServerConnection], Awaitable[None]]


def listen(handler: Handler, host: str, port: int, announce: Callable[[int], None], **options: Any) -> None:
    """Calls `announce` with the port once it is open, on the printing thread. `options` go to websockets' `serve`."""
    logs.configure()
    # Windows's default loop closes the port if a client gives up while it is accepted, and never finishes
    # closing a connection that was reset. Elsewhere this loop is the default.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_listen(handler, host, port, announce, options))
    logging.getLogger(__name__).info("stopped")


async def _listen(
    handler: Handler, host: str, port: int, announce: Callable[[int], None], options: dict[str, Any]
) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    stopping.when_told(lambda: stop.is_set() or loop.call_soon_threadsafe(stop.set))
    try:
        server = await serve(
            handler,
            host,
            port,
            compression=None,
            max_size=MAX_FRAME_BYTES,
            server_header=None,
            open_timeout=HELLO_SECONDS,
            close_timeout=1,
            # Browsers answer these pings even for a hidden tab, whose own timers are slowed.
            ping_interval=10,
            **options,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(f"Port {port} is in use. Is Winded already running? If not, try another --port.") from None
        raise UserError(f"Cannot listen on {host}, port {port}: {error.strerror or error}.") from None
    async with server:
        logs.printer.submit(announce, next(iter(server.sockets)).getsockname()[1])
        await stop.wait()
        # A second Ctrl-C must not break into the closing of the journal.
        stopping.ignore_from_now()
