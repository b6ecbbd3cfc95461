"""What the job worker does, so that the bridge's own worker need not wait for it."""

from pathlib import Path
from typing import Any

from winded_bridge.browser import journal_file
from winded_bridge.live import slow_work


def run(work: Any) -> bytes:
    """`work` is JavaScript's array of the bytes that `Connections` gave out."""
    return slow_work.carry_out(work.to_bytes())


def fault_of_backup(path: str, world_id: str) -> journal_file.Failure | None:
    return journal_file.fault_of_backup(Path(path), world_id)
