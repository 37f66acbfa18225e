"""Tells the caller how far a call has come."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TypeAlias

from ._result import Decoder

Progress: TypeAlias = bool | Callable[[int, int], object]

EVERY_SECONDS = 0.1


@contextlib.contextmanager
def reporting(progress: Progress, decoder: Decoder) -> Iterator[Callable[[], None]]:
    """Give a function that reports progress if a report is due. The last report always is."""
    start = due = time.monotonic()

    def tick() -> None:
        nonlocal due
        if not progress or (time.monotonic() < due and decoder.done < decoder.total):
            return
        due = time.monotonic() + EVERY_SECONDS
        if callable(progress):
            progress(decoder.done, decoder.total)
        else:
            line = f"{decoder.done:,} of {decoder.total:,} boards, {time.monotonic() - start:.0f} s"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield tick
    finally:
        if progress and not callable(progress):
            print(file=sys.stderr)
