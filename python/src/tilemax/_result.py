"""The result of a call, and its making from the records of `solve --format int64`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# For one board a field holds a plain value. `Any` spares callers a cast in either case.
Numbers: TypeAlias = "NDArray[np.int64] | Any"

# A record is int64 words: see internal/solve/results/int64.go.
WORD = np.dtype("<i8")
END_OF_LINE = -2
HEARTBEAT = -3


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


def _record_type(query: Mapping[str, Any]) -> np.dtype[np.void]:
    """Describe the words of a record that come before its line."""
    fields: list[Any] = [("exact", "?"), ("tile", "u1"), ("bound", "u1"), ("padding", "V5")]
    if "each_move" in query:
        fields += [("each_move", "u1", 4), ("each_bound", "u1", 4)]
    if "target" in query:
        fields += [("steps", WORD), ("min_steps", WORD)]
    if "each_steps" in query:
        fields += [("each_steps", WORD, 4), ("each_min_steps", WORD, 4)]
    return np.dtype(fields)


class Decoder:
    """Fills a result's arrays from the command's output, which may be cut anywhere."""

    def __init__(self, query: Mapping[str, Any], total: int) -> None:
        self.total = total
        self.done = 0
        self._rest = b""  # of a record that is not whole yet
        self._type = _record_type(query)
        unused = ("padding", "tile", "bound") if "target_only" in query else ("padding",)
        self._numbers = {
            name: np.empty((total, *self._type[name].shape), bool if name == "exact" else np.int64)
            for name in self._type.names or ()
            if name not in unused
        }
        self._lines = np.zeros(total, "U1") if "moves" in query else None

    def add(self, data: bytes) -> None:
        data = self._rest + data
        words = np.frombuffer(data, WORD, len(data) // WORD.itemsize)
        odd_bytes = data[words.nbytes :]
        words = words[words != HEARTBEAT]
        width = self._type.itemsize // WORD.itemsize
        if self._lines is None:
            used = len(words) - len(words) % width
            self._add_numbers(words[:used])
        else:
            ends = (words == END_OF_LINE).nonzero()[0]
            edges = np.concatenate(([0], ends + 1))
            starts, used = edges[:-1], edges[-1]
            lines = _letters(words, starts + width, ends)
            self._lines = self._lines.astype(np.result_type(self._lines, lines), copy=False)
            self._lines[self.done : self.done + len(lines)] = lines
            self._add_numbers(words[starts[:, np.newaxis] + np.arange(width)])
        self._rest = words[used:].tobytes() + odd_bytes

    def _add_numbers(self, words: NDArray[np.int64]) -> None:
        records = words.ravel().view(self._type)
        places = slice(self.done, self.done + len(records))
        for name, array in self._numbers.items():
            field, part = records[name], array[places]
            part[...] = field
            if field.dtype == np.uint8:  # a tile's length in bits
                np.left_shift(1, part, out=part)
                part >>= 1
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
