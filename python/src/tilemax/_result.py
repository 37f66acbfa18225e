"""The result of a call, and its making from the records of `solve --format int64`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# For one board a field holds a plain value. `Any` spares callers a cast in either case.
Numbers: TypeAlias = "NDArray[np.int64] | Any"

# A record is int64 words: see internal/solve/results/int64.go. No other word equals this one.
WORD = np.dtype("<i8")
END_OF_RECORD = -2


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    """An array for each field, with one entry for each board. One board gives plain values.

    A field that was not asked for is None. The fields that start with `each_`
    have four numbers for each board, for the first moves U, D, L, R.
    """

    tile: Numbers = None
    """The largest tile that was found."""
    exact: NDArray[np.bool_] | Any = None
    """Whether everything about the board is proved."""
    bound: Numbers = None
    """No line makes a larger tile than this."""
    moves: NDArray[np.str_] | Any = None
    """The line to the target, or without a target to `tile`, such as "UL"."""
    steps: Numbers = None
    """The fewest moves found to the target, or -1 for no line."""
    min_steps: Numbers = None
    """No line to the target is shorter than this; -1 if it is proved that there is no line."""
    each_move: Numbers = None
    """The largest tile after each first move, or 0 if that move changes nothing."""
    each_bound: Numbers = None
    """`bound` for each first move."""
    each_steps: Numbers = None
    """The fewest moves to the target, or else to `tile`, for each first move; or -1."""
    each_min_steps: Numbers = None
    """`min_steps` for each first move."""

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Result({', '.join(shown)})"


def _field_shapes(query: Mapping[str, Any]) -> dict[str, tuple[int, ...]]:
    """List the numbers of a record in their order, each with its shape for one board."""
    shapes: dict[str, tuple[int, ...]] = {"exact": ()}
    if "target_only" not in query:
        shapes.update(tile=(), bound=())
    if "each_move" in query:
        shapes.update(each_move=(4,), each_bound=(4,))
    if "target" in query:
        shapes.update(steps=(), min_steps=())
    if "each_steps" in query:
        shapes.update(each_steps=(4,), each_min_steps=(4,))
    return shapes


class Decoder:
    """Fills a result's arrays from the command's output, which may be cut anywhere."""

    def __init__(self, query: Mapping[str, Any], total: int) -> None:
        self.total = total
        self.done = 0
        self._rest = b""  # of a record that is not whole yet
        self._numbers = {
            name: np.empty((total, *shape), np.bool_ if name == "exact" else np.int64)
            for name, shape in _field_shapes(query).items()
        }
        self._lines = np.zeros(total, "U1") if "moves" in query else None

    def add(self, data: bytes) -> None:
        data = self._rest + data
        words = np.frombuffer(data, WORD, len(data) // WORD.itemsize)
        ends = (words == END_OF_RECORD).nonzero()[0]
        if len(ends) == 0:
            self._rest = data
            return
        self._rest = data[(ends[-1] + 1) * WORD.itemsize :]
        starts = np.concatenate(([0], ends[:-1] + 1))
        is_record = starts < ends  # an empty record is only a heartbeat
        self._add_records(words, starts[is_record], ends[is_record])

    def _add_records(
        self, words: NDArray[np.int64], starts: NDArray[np.intp], ends: NDArray[np.intp]
    ) -> None:
        places = slice(self.done, self.done + len(starts))
        for array in self._numbers.values():
            if array.ndim == 1:
                array[places] = words[starts]
                starts = starts + 1
            else:
                array[places] = words[starts[:, np.newaxis] + np.arange(4)]
                starts = starts + 4
        if self._lines is not None:
            lines = _letters(words, starts, ends)
            if lines.itemsize > self._lines.itemsize:
                self._lines = self._lines.astype(lines.dtype)
            self._lines[places] = lines
        self.done = places.stop

    def result(self, is_single: bool) -> Result:
        fields: dict[str, Any] = dict(self._numbers)
        if self._lines is not None:
            fields["moves"] = self._lines
        if is_single:
            fields = {name: array.tolist()[0] for name, array in fields.items()}
        return Result(**fields)


def _letters(
    words: NDArray[np.int64], starts: NDArray[np.intp], ends: NDArray[np.intp]
) -> NDArray[np.str_]:
    """Return the text in each range of words, as strings padded to one length."""
    width = int((ends - starts).max(initial=1))
    places = starts[:, np.newaxis] + np.arange(width)
    padded = words.take(places, mode="clip") * (places < ends[:, np.newaxis])
    code_points = padded.view(np.uint8).astype(np.uint32)
    return code_points.view(f"U{width * WORD.itemsize}")[:, 0]
