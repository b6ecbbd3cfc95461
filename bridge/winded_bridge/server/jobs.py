"""Slow jobs run in a process of their own, which takes its memory with it and can be stopped at any moment."""

import asyncio
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from winded_bridge.errors import UserError
from winded_bridge.live import slow_work
from winded_rules.words import say


async def run_apart(work: Callable[[], Any]) -> Any:
    """Returns what `work` returns, or raises what it raises. Cancelling it ends the process."""
    request, process = slow_work.pack(work), _start_worker()
    # A thread waits for it, as the selector loop has no subprocesses on Windows.
    exchange = asyncio.get_running_loop().run_in_executor(None, process.communicate, request)
    try:
        reply, _ = await asyncio.shield(exchange)
    finally:
        process.kill()
        await exchange
    if process.returncode:
        raise UserError(say("The work was stopped before it was done. The computer may be short of memory."))
    return slow_work.unpack(reply)


def _start_worker() -> subprocess.Popen[bytes]:
    # -P: nothing is imported from the folder that the bridge was started in.
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)


def _serve_one() -> None:
    # On Windows, Ctrl-C reaches every process of the console. The bridge ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    reply = slow_work.carry_out(sys.stdin.buffer.read())
    # The bridge may have been killed meanwhile.
    with suppress(OSError), os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as out:
        out.write(reply)


if __name__ == "__main__":
    _serve_one()
