"""Carries a slow job's work to another Python, and its outcome back. Both travel as bytes."""

import pickle
import sqlite3
import traceback
from collections.abc import Callable
from typing import Any

from winded_bridge.errors import UserError
from winded_rules import RefusedError


def pack(work: Callable[[], Any]) -> bytes:
    return pickle.dumps(work)


def carry_out(packed: bytes) -> bytes:
    """Runs the work, and returns its outcome, whether that is a value or an error."""
    outcome: tuple[Any, Exception | None]
    try:
        outcome = pickle.loads(packed)(), None
    except (UserError, RefusedError) as refusal:
        outcome = None, UserError(refusal.args[0])
    except sqlite3.Error as error:
        outcome = None, error
    except Exception:
        outcome = None, RuntimeError(traceback.format_exc())
    return pickle.dumps(outcome)


def unpack(outcome: bytes) -> Any:
    """Returns what the work returned, or raises what it raised."""
    value, error = pickle.loads(outcome)
    if error:
        raise error
    return value
