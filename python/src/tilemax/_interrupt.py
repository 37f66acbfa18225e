"""Brings Ctrl-C to a search in another thread: Python raises it in the main thread only.

Importing the package must not replace the program's signal handler. So the command hears the
terminal for such a thread. The thread also watches the main thread, which covers a signal that
only Python gets, and the searches that a pool still starts after Ctrl-C.
"""

from __future__ import annotations

import signal
import sys
import threading
import time

GRACE_SECONDS = 0.2


def is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def command_should_hear() -> bool:
    """Tell whether this thread would miss a Ctrl-C that is meant to interrupt the program."""
    if is_main_thread():
        return False
    handler = signal.getsignal(signal.SIGINT)
    module = getattr(getattr(handler, "func", None), "__module__", None)
    return handler is signal.default_int_handler or module == "asyncio.runners"


def main_interrupt() -> KeyboardInterrupt | None:
    """Tell another thread the interrupt that the main thread is handling, or has ended with."""
    if is_main_thread():
        return None
    error: object = sys._current_exceptions().get(threading.main_thread().ident or 0)
    if isinstance(error, tuple):  # before Python 3.12
        error = error[1]
    if getattr(threading, "_SHUTTING_DOWN", False):
        error = getattr(sys, "last_value", None)
    return error if isinstance(error, KeyboardInterrupt) else None


def follow_main_thread(call_start: float, earlier: KeyboardInterrupt | None) -> None:
    """Raise the main thread's interrupt here too. `earlier` was there when the call began.

    A handler of Ctrl-C may still make short calls. A long call shows that a pool is working
    through its queue instead, so the calls after it get no grace.
    """
    error = main_interrupt()
    if error is None:
        return
    if error is earlier:
        if time.monotonic() < call_start + vars(error).get("tilemax_grace", GRACE_SECONDS):
            return
        vars(error)["tilemax_grace"] = 0
    raise KeyboardInterrupt
