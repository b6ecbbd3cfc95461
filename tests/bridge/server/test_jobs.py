"""Slow jobs run in a process of their own."""

import asyncio
import os
import sqlite3
import time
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


def endless_job(bridge, gm):
    gm.send({"type": "ask", "id": "report", "what": "report"})
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (workers := psutil.Process(bridge.process.pid).children()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return workers[0]


def test_a_job_gives_its_value_or_its_error(tmp_path):
    assert asyncio.run(run_apart(os.getpid)) != os.getpid()
    with pytest.raises(sqlite3.OperationalError):
        asyncio.run(run_apart(partial(sqlite3.connect, tmp_path)))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        asyncio.run(run_apart(partial(divmod, 1, 0)))
    with pytest.raises(UserError, match="stopped before it was done"):
        asyncio.run(run_apart(partial(os._exit, 9)))


def test_neither_play_nor_ctrl_c_waits_for_a_job(start):
    bridge = start(prelude=ENDLESS_JOBS)
    gm = bridge.join()
    worker = endless_job(bridge, gm)
    assert points(gm.strain(5)) == 5
    assert bridge.stop() == 0
    assert not worker.is_running()
    assert "Traceback" not in bridge.log
