"""Runs the bundled command. A Go runtime inside Python itself would not survive `fork`."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, cast

from ._result import Decoder

PROGRAM = Path(__file__).with_name("bin") / ("tilemax.exe" if os.name == "nt" else "tilemax")
READ_BYTES = 1 << 16
EXIT_BAD_USAGE = 2

if sys.platform == "win32":
    CREATION_FLAGS = subprocess.CREATE_NO_WINDOW
else:
    CREATION_FLAGS = 0


class Process:
    """One `tilemax solve`. It ends when it is closed or collected, or when Python dies."""

    def __init__(self, flags: list[str]) -> None:
        # The command gets no Ctrl-C from the terminal: Python decides what that key means.
        self._child = subprocess.Popen(
            [PROGRAM, "solve", "--format=int64", *flags],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=CREATION_FLAGS,
        )
        self._stdin = cast(IO[bytes], self._child.stdin)
        self._stdout = cast(IO[bytes], self._child.stdout)
        self._stderr = cast(IO[bytes], self._child.stderr)
        self._send_error: BaseException | None = None
        self.close = weakref.finalize(self, _end, self._child)
        _processes.add(self)

    def is_running(self) -> bool:
        return self._child.poll() is None

    def disown(self) -> None:
        """Close a fork's copies of the pipes, and leave the process to the fork's parent."""
        self._child.returncode = 0  # Popen then neither signals the process nor waits for it
        self.close()

    def exchange(
        self, request: Iterable[bytes], decoder: Decoder, tick: Callable[[], None]
    ) -> None:
        """Send boards and decode their records. Any exception, Ctrl-C too, ends the process."""
        sender = threading.Thread(target=self._send, args=(request,), daemon=True)
        try:
            # A thread writes while this one reads, or both pipes would fill. One board needs
            # no thread, since the command reads all of a board before it writes.
            if decoder.total > 1:
                sender.start()
            else:
                self._send(request)
            while decoder.done < decoder.total:
                data = self._stdout.read(READ_BYTES)
                if not data:
                    raise self._failure()
                decoder.add(data)
                tick()
        except BaseException:
            self._child.kill()
            self._child.wait()
            raise
        finally:
            if sender.is_alive():
                sender.join()

    def _send(self, request: Iterable[bytes]) -> None:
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
        if status == EXIT_BAD_USAGE and "\ngoroutine " not in log:  # a crash has that status too
            return ValueError(log.rpartition("\n")[2])
        return RuntimeError(f"the solver ended with status {status}\n{log}".strip())


def _end(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.__exit__(None, None, None)  # closes the pipes, and waits


def _forget_processes() -> None:
    for process in list(_processes):
        process.disown()


_processes: weakref.WeakSet[Process] = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_processes)
