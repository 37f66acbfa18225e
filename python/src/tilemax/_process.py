"""Runs the bundled command. A Go runtime inside Python itself would not survive `fork`."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, TypeAlias, cast

from ._interrupt import command_should_hear, follow_main_thread, main_interrupt
from ._result import Decoder

if sys.platform == "linux":
    import fcntl

Bytes: TypeAlias = bytes | memoryview

PROGRAM = Path(__file__).with_name("bin") / ("tilemax.exe" if os.name == "nt" else "tilemax")
PIPE_BYTES = 1 << 20
READ_BYTES = 1 << 18
# While this many records are to come, a pause lets them gather: each read has a fixed cost.
MANY_RECORDS = 50_000
PAUSE_SECONDS = 0.003
EXIT_BAD_USAGE = 2
EXITS_INTERRUPTED = (130, -signal.SIGINT)
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # only Windows has it


class Process:
    """One `tilemax solve`. It ends when it is closed or collected, or when Python dies."""

    def __init__(self, flags: list[str]) -> None:
        self._hears_ctrl_c = command_should_hear()
        self._child = subprocess.Popen(
            [PROGRAM, "solve", "--format=int64", *flags],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=not self._hears_ctrl_c,
            creationflags=0 if self._hears_ctrl_c and sys.stderr else NO_CONSOLE,
        )
        self._stdin = cast(IO[bytes], self._child.stdin)
        self._stdout = cast(IO[bytes], self._child.stdout)
        self._stderr = cast(IO[bytes], self._child.stderr)
        self._has_wide_pipes = _widen(self._stdin) and _widen(self._stdout)
        self._send_error: BaseException | None = None
        self.close = weakref.finalize(self, _end, self._child)
        _processes.add(self)

    def suits_this_thread(self) -> bool:
        return self._child.poll() is None and self._hears_ctrl_c == command_should_hear()

    def disown(self) -> None:
        """Close a fork's copies of the pipes, and leave the process to the fork's parent."""
        self._child.returncode = 0  # Popen then neither signals the process nor waits for it
        self.close()

    def exchange(
        self, request: Iterable[Bytes], decoder: Decoder, tick: Callable[[], None]
    ) -> None:
        """Send boards and decode their records. Any exception, Ctrl-C too, ends the process."""
        sender = threading.Thread(target=self._send, args=(request,), daemon=True)
        start, earlier_interrupt = time.monotonic(), main_interrupt()
        try:
            # A thread writes while this one reads, or both pipes would fill. One board needs
            # no thread, since the command reads all of a board before it writes.
            if decoder.total > 1:
                sender.start()
            else:
                self._send(request)
            while decoder.done < decoder.total:
                follow_main_thread(start, earlier_interrupt)
                data = self._stdout.read(READ_BYTES)
                if not data:
                    raise self._failure()
                decoder.add(data)
                tick()
                is_drained = self._has_wide_pipes and len(data) < READ_BYTES
                if is_drained and decoder.total - decoder.done > MANY_RECORDS:
                    time.sleep(PAUSE_SECONDS)
        except BaseException:
            self._child.kill()
            self._child.wait()
            raise
        finally:
            if sender.is_alive():
                sender.join()

    def _send(self, request: Iterable[Bytes]) -> None:
        try:
            for data in request:
                rest = memoryview(data)
                with contextlib.suppress(OSError):  # the command has ended, and will say why
                    while rest:
                        rest = rest[self._stdin.write(rest) :]
                if rest:
                    return
        except Exception as error:
            self._send_error = error
            self._child.kill()

    def _failure(self) -> BaseException:
        log = self._stderr.read().decode(errors="replace").strip()
        status = self._child.wait()
        if self._send_error is not None:
            return self._send_error
        if self._hears_ctrl_c and status in EXITS_INTERRUPTED:
            return KeyboardInterrupt()
        if status == EXIT_BAD_USAGE and "\ngoroutine " not in log:  # a crash has that status too
            return ValueError(log.rpartition("\n")[2])
        return RuntimeError(f"the solver ended with status {status}\n{log}".strip())


def _widen(pipe: IO[bytes]) -> bool:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # the user's pipes may have used up their memory
            return fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES) > 0
    return False


def _end(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.__exit__(None, None, None)  # closes the pipes, and waits


def _forget_processes() -> None:
    for process in list(_processes):
        process.disown()


_processes: weakref.WeakSet[Process] = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_processes)
