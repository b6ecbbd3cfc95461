"""Shares the runs out among the computer's cores."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import active_children, parent_process

from winded_bridge.errors import UserError
from winded_bridge.odds.reruns import Counts, Reruns


def on_every_core(reruns: Reruns, shares: list[range]) -> Iterator[Counts]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Windows can wait for no more processes than 61.
    workers = min(cores, len(shares), 61)
    if workers == 1:
        yield from map(reruns.count, shares)
        return
    with ProcessPoolExecutor(workers, initializer=_prepare_worker) as pool:
        try:
            # `pool.map` would cancel the rest on the way out, and Python 3.11 then fails when the workers are killed.
            for future in [pool.submit(reruns.count, share) for share in shares]:
                yield future.result()
        except BrokenExecutor:
            raise UserError(
                "The runs were stopped before they were done. The computer may be short of memory."
            ) from None
        except BaseException:
            # The pool would wait for all the shares, which can take minutes.
            for worker in active_children():
                worker.kill()
            raise


def _prepare_worker() -> None:
    """Makes a worker end at once and without a word, on a signal or when its parent is killed."""

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
