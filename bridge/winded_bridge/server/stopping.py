"""The ways in which a bridge is told to stop: Ctrl-C, the system, and closing its window."""

import signal
import sys
import time
from collections.abc import Callable

# Windows ends a process this long after its console is closed.
CLOSING_SECONDS = 5
# These are CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.
_CONSOLE_GOES = (2, 5, 6)
# Windows calls these, so they must outlive their registration.
_console_handlers: list[object] = []


def when_told(stop: Callable[[], object]) -> None:
    """Calls `stop`, from any thread, when the bridge is told to stop."""
    _on_signals(lambda *_: stop())
    if sys.platform == "win32":
        import ctypes

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(lambda event: on_console_event(event, stop))
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def ignore_from_now() -> None:
    _on_signals(signal.SIG_IGN)


def on_console_event(event: int, stop: Callable[[], object]) -> bool:
    """Ctrl-C is taken here too, as on Windows a signal does not wake an idle selector loop."""
    stop()
    if event in _CONSOLE_GOES:
        # Windows ends the process as soon as this returns, so it waits for the bridge to end by itself.
        time.sleep(CLOSING_SECONDS)
    return True


def _on_signals(action: Callable[..., object] | signal.Handlers) -> None:
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, action)
    # Under `nohup` the bridge is meant to outlast its terminal.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, action)
