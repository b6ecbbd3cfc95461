"""Slow jobs run in a process of their own."""

import asyncio
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from tests.bridge.process import PATIENCE_SECONDS, points
from winded_bridge.errors import UserError
from winded_bridge.server.jobs import run_apart

ENDLESS_JOBS = """
import functools, time
from winded_bridge.live import actions, asks
asks.answer = lambda *_: actions.SlowAnswer(functools.partial(time.sleep, 3600))
"""


def result_of(work):
    """On a thread of its own, as Playwright leaves an event loop running in this one after any browser test."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run_apart(work)).result()


def endless_job(bridge, gm):
    gm.send({"type": "ask", "id": "report", "what": "report"})
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (workers := psutil.Process(bridge.process.pid).children()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return workers[0]


def test_a_job_gives_its_value_or_its_error(tmp_path):
    assert result_of(os.getpid) != os.getpid()
    with pytest.raises(sqlite3.OperationalError):
        result_of(partial(sqlite3.connect, tmp_path))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        result_of(partial(divmod, 1, 0))
    with pytest.raises(UserError, match="stopped before it was done"):
        result_of(partial(os._exit, 9))


def test_neither_play_nor_ctrl_c_waits_for_a_job(start):
    bridge = start(prelude=ENDLESS_JOBS)
    gm = bridge.join()
    worker = endless_job(bridge, gm)
    assert points(gm.strain(5)) == 5
    assert bridge.stop() == 0
    assert not worker.is_running()
    assert "Traceback" not in bridge.log
