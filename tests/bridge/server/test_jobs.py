"""Slow jobs run in a process of their own."""

import asyncio
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.bridge.process import children_of, have_ended, points
from winded_bridge.errors import UserError
from winded_bridge.server.connections import MAX_JOBS_PER_CONNECTION, MAX_RUNNING_JOBS
from winded_bridge.server.jobs import run_apart

ENDLESS_JOBS = """
import functools, time
from winded_bridge.live import actions, asks
asks.sessions.AskReport.answer = lambda *_: actions.SlowAnswer(functools.partial(time.sleep, 3600))
"""
REPORT = {"type": "ask", "id": "report", "what": "report"}


def result_of(work):
    """On a thread of its own, as Playwright leaves an event loop running in this one after any browser test."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run_apart(work)).result()


def endless_job(bridge, gm):
    gm.send(REPORT)
    return children_of(bridge.process, 1)[0]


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


def test_jobs_are_limited_across_tabs_and_each_ends_with_its_tab(start):
    bridge = start(prelude=ENDLESS_JOBS)
    tabs = [bridge.join(f"world {number}") for number in range(MAX_RUNNING_JOBS + 1)]
    for tab in tabs:
        tab.send(REPORT)
        tab.strain(1)
    running = children_of(bridge.process, MAX_RUNNING_JOBS)
    for tab in tabs[:-1]:
        tab.cut()
    assert have_ended(running)
    (waited,) = children_of(bridge.process, 1)
    tabs[-1].close()
    assert have_ended([waited])
    assert bridge.stop() == 0
    assert "Traceback" not in bridge.log


def test_a_tab_that_asks_for_too_much_is_told_so_and_plays_on(start):
    bridge = start(prelude=ENDLESS_JOBS)
    gm = bridge.join()
    for _ in range(MAX_JOBS_PER_CONNECTION):
        gm.send(REPORT)
    refused = gm.offer("ask", what="report", id="last")
    assert (refused["id"], "Ask again" in refused["message"]) == ("last", True)
    assert points(gm.strain(5)) == 5
    assert bridge.stop() == 0
