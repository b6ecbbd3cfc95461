"""Slow jobs run in a process of their own, which takes its memory with it and can be stopped at any moment."""

import asyncio
import ctypes
import os
import pickle
import signal
import sqlite3
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from winded_bridge.errors import UserError
from winded_rules import RefusedError


async def run_apart(work: Callable[[], Any]) -> Any:
    """Returns what `work` returns, or raises what it raises. Cancelling it ends the process."""
    request, process = pickle.dumps(work), _start_worker()
    # A thread waits for it, as the selector loop has no subprocesses on Windows.
    exchange = asyncio.get_running_loop().run_in_executor(None, process.communicate, request)
    try:
        reply, _ = await asyncio.shield(exchange)
    finally:
        process.kill()
        await exchange
    if process.returncode:
        raise UserError("The work was stopped before it was done. The computer may be short of memory.")
    value, error = pickle.loads(reply)
    if error:
        raise error
    return value


def _start_worker() -> subprocess.Popen[bytes]:
    # -P: nothing is imported from the folder that the bridge was started in.
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)


def give_back_memory() -> None:
    """Once a large answer has passed through, glibc would keep megabytes of freed memory for good."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _serve_one() -> None:
    # On Windows, Ctrl-C reaches every process of the console. The bridge ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    reply: tuple[Any, Exception | None]
    try:
        reply = pickle.load(sys.stdin.buffer)(), None
    except (UserError, RefusedError) as refusal:
        reply = None, UserError(str(refusal))
    except sqlite3.Error as error:
        reply = None, error
    except Exception:
        reply = None, RuntimeError(traceback.format_exc())
    # The bridge may have been killed meanwhile.
    with suppress(OSError), os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as out:
        pickle.dump(reply, out)


if __name__ == "__main__":
    _serve_one()
