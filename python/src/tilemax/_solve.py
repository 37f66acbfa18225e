"""The two ways to solve: a process for one call, which reads .npy, and a process that is kept."""

from __future__ import annotations

import io
import json
import math
import os
import threading
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Size, check_size
from ._boards import Boards
from ._process import Bytes, Process
from ._progress import Progress, reporting
from ._query import Query, check_keys, check_query, query_flags, solver_flags
from ._result import Decoder, Result

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

# Past this many cells, writing JSON takes longer than starting a process that reads .npy.
MAX_JSON_CELLS = 20_000
# Boards are checked as they are sent. A bad one must not wait behind a long search, so a call
# that outlasts this time for each cell checks them all, which then takes a tenth as long.
PATIENCE_SECONDS = 20e-9


def solve(
    boards: ArrayLike,
    *,
    size: Size | None = None,
    exponents: bool | None = None,
    workers: SupportsIndex | None = None,
    memory: SupportsIndex | str | None = None,
    progress: Progress = False,
    **query: Unpack[Query],
) -> Result:
    """Find the largest tile that each board can make in `depth` moves, 5 by default.

    boards: one board (rows x columns) or many (N x rows x columns), in any form that
        numpy takes. A bad board raises ValueError, without waiting for a long search.
    size: 4 or (3, 5). N x cells is then N flat boards. A DataFrame needs a size, and so does
        a table that is 9, 16 or 25 wide.
    exponents: True if a cell n is the tile 2^n, and 0 is empty. Results are still tiles.
        Input with a 1 and no cell over 32 needs True or False.
    workers: the cores to use; all by default.
    memory: bytes for the search, or a size such as "64MiB"; 256 MiB by default.
    progress: True prints a count on standard error. A function is called with (done, total).
    query: depth, target, target_only, moves, each_move, each_steps, timeout. See `Query`.

    Each call starts a process. For many small calls, use a `Solver`.
    """
    flags = solver_flags(workers, memory)
    checked = check_query(query, exponents)
    return _solve_in_new_process(Boards(boards, exponents, size), checked, flags, progress)


class Solver:
    """Keeps one process for many small calls, and takes the keywords of `solve` as defaults.

    The process starts at the first call, and again after `close`, an error or a fork.
    Threads may share a Solver, and then take turns.
    """

    def __init__(
        self,
        *,
        size: Size | None = None,
        exponents: bool | None = None,
        workers: SupportsIndex | None = None,
        memory: SupportsIndex | str | None = None,
        **query: Unpack[Query],
    ) -> None:
        check_keys(query)
        self._size = check_size(size)
        self._exponents = exponents
        self._flags = solver_flags(workers, memory)
        self._query = query
        self._reset()

    def _reset(self) -> None:
        self._process: Process | None = None
        self._lock = threading.Lock()
        self._owner = os.getpid()

    def solve(
        self,
        boards: ArrayLike,
        *,
        size: Size | None = None,
        exponents: bool | None = None,
        progress: Progress = False,
        **query: Unpack[Query],
    ) -> Result:
        """Do as `tilemax.solve` does. A large batch gets a process of its own, which is quicker."""
        exponents = self._exponents if exponents is None else exponents
        checked = check_query({**self._query, **query}, exponents)
        given = Boards(boards, exponents, self._size if size is None else size)
        if math.prod(given.shape) > MAX_JSON_CELLS:
            return _solve_in_new_process(given, checked, self._flags, progress)
        request = list(_as_json_lines(given, checked))  # a bad board does not end the process
        if self._owner != os.getpid():
            self._reset()  # after a fork, the lock may belong to a thread that is gone
        with self._lock:
            if self._process is None or not self._process.suits_this_thread():
                self.close()
                self._process = Process(["--input-format=jsonl", *self._flags])
            return _ask(self._process, request, given, checked, progress)

    def close(self) -> None:
        """End the process."""
        if self._process is not None:
            self._process.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> tuple[Any, ...]:
        return self._size, self._exponents, self._flags, self._query

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._size, self._exponents, self._flags, self._query = state
        self._reset()


def _solve_in_new_process(
    boards: Boards, query: dict[str, Any], flags: list[str], progress: Progress
) -> Result:
    process = Process([*flags, *query_flags(query), f"--exponents={boards.exponents}"])
    try:
        return _ask(process, _as_npy(boards), boards, query, progress)
    finally:
        process.close()


def _ask(
    process: Process,
    request: Iterable[Bytes],
    boards: Boards,
    query: dict[str, Any],
    progress: Progress,
) -> Result:
    decoder = Decoder(query, len(boards))
    check_time = time.monotonic() + math.prod(boards.shape) * PATIENCE_SECONDS

    def tick() -> None:
        if time.monotonic() > check_time:
            boards.check()
        report()

    if len(boards) > 0:
        with reporting(progress, decoder) as report:
            process.exchange(request, decoder, tick)
    return decoder.result(boards.is_single)


def _as_npy(boards: Boards) -> Iterator[Bytes]:
    for start, cells in boards.chunks():
        if start == 0:
            header = io.BytesIO()
            fields = {"descr": cells.dtype.str, "fortran_order": False, "shape": boards.shape}
            np.lib.format.write_array_header_1_0(header, fields)
            yield header.getvalue()
        yield cells.data.cast("B")


def _as_json_lines(boards: Boards, query: dict[str, Any]) -> Iterator[bytes]:
    start = f'{{"query":{json.dumps(query)},"rows":'
    for _, tiles in boards.tiles():
        yield "".join(f"{start}{rows}}}\n" for rows in tiles.tolist()).encode()
