"""Use tilemax from Python, through one long-running process and the standard library alone.

with Solver() as solver:
    solver.solve([[2, 2], [0, 4]], {"depth": 2, "moves": True})  # {"tile": 8, "moves": "LU", ...}
    for result in solver.solve_all({"rows": rows} for rows in boards): ...
"""

from __future__ import annotations

import contextlib
import json
import subprocess
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Literal, TypedDict, cast


class Query(TypedDict, total=False):
    """Each key overrides a flag of `tilemax solve`, for one board."""

    depth: int | Literal["unlimited"]
    target: int
    moves: bool
    each_move: bool
    each_steps: bool
    timeout: str


class Request(TypedDict, total=False):
    id: str | int
    rows: list[list[int]]
    query: Query


class Result(TypedDict, total=False):
    """A record of `tilemax solve --format jsonl`. Check `exact` if the query has a timeout."""

    board: int
    id: str | int
    tile: int | None
    exact: bool
    bound: int
    moves: str
    each_move: dict[str, int | None]
    each_steps: dict[str, int | None]
    steps: int | None
    error: str


class Solver:
    """One `tilemax solve`, with any further flags. Use it from one thread, one call at a time."""

    def __init__(self, *flags: str, program: str = "tilemax") -> None:
        # With these, every line gets one record, even a bad one. Standard error
        # stays ours: a pipe that nobody read would fill, and stop the solver.
        command = [program, "solve", "--input-format=jsonl", "--format=jsonl", "--keep-going"]
        self._process = subprocess.Popen(
            [*command, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def __enter__(self) -> Solver:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()  # whatever it is still searching is not wanted
        with contextlib.suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    def solve(self, rows: list[list[int]], query: Query | None = None) -> Result:
        """Answer one board. A bad board or query raises ValueError, and the Solver goes on."""
        self._send({"rows": rows, "query": query or {}})
        result = self._receive()
        if "error" in result:
            raise ValueError(result["error"])
        return result

    def solve_all(self, requests: Iterable[Request]) -> Generator[Result, None, None]:
        """Answer a stream in order, on all cores. A bad board's result has an "error".

        A thread writes while this one reads, or both pipes would fill and each
        side would wait for the other. To stop early, close the generator.
        """
        due: SimpleQueue[bool] = SimpleQueue()  # True for each request sent, then False
        stop = threading.Event()

        def feed() -> None:
            try:
                for request in requests:
                    if stop.is_set():
                        break
                    self._send(request)
                    due.put(True)
            finally:
                due.put(False)

        with ThreadPoolExecutor(1) as threads:
            feeding = threads.submit(feed)
            try:
                while due.get():
                    yield self._receive()
            except GeneratorExit:
                stop.set()
                while due.get():  # or the next call would get these results
                    self._receive()
                raise
            except BaseException:
                self._process.kill()  # which frees a feeder that is held up in a write
                raise
            feeding.result()

    def _send(self, request: Request) -> None:
        assert self._process.stdin
        self._process.stdin.write(json.dumps(request) + "\n")
        self._process.stdin.flush()

    def _receive(self) -> Result:
        assert self._process.stdout
        line = self._process.stdout.readline()
        if not line.endswith("\n"):
            raise EOFError(f"tilemax ended with status {self._process.wait()}")
        return cast(Result, json.loads(line))


if __name__ == "__main__":
    with Solver() as solver:
        print(solver.solve([[2, 2, 2], [4, 4, 4], [8, 8, 8]], {"moves": True}))
