"""Plays moves with numpy alone, which is quicker than a trip to the command and back."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Size, as_array
from ._boards import Boards

LETTERS = "UDLR"


def move(
    boards: ArrayLike, moves: ArrayLike, *, size: Size | None = None, exponents: bool | None = None
) -> NDArray[np.int64]:
    """Return the boards after some moves, as a new array of the same shape. No new tile appears.

    `moves` is a line such as "LLU", or one move as a number: 0 to 3 for U, D, L, R.
    It may also be a sequence with a line, or a number, for each board.
    `size` and `exponents` are as in `solve`. With exponents=True, the result holds exponents too.
    """
    given = Boards(boards, exponents, size)
    lines = as_array(moves, "moves")
    if lines.ndim > 0 and lines.shape != (len(given),):
        raise ValueError(
            f"moves must be one line, or one for each of the {len(given)} boards, "
            f"but its shape is {lines.shape}"
        )
    moved = np.empty(given.shape, np.int64)
    for start, tiles in given.tiles():
        end = start + len(tiles)
        if lines.ndim == 0:
            _play(tiles, _parse(lines.item()))
        else:
            _play_each(tiles, lines[start:end])
        moved[start:end] = np.log2(np.maximum(tiles, 1)).round() if exponents else tiles
    return moved.reshape(given.given_shape)


def _parse(line: Any) -> str:
    """Return the capital letters of a line, or the letter of a move's number."""
    is_number = isinstance(line, int | np.integer) and not isinstance(line, bool)
    if is_number and 0 <= line < len(LETTERS):
        return LETTERS[int(line)]
    if isinstance(line, str) and set(line.upper()) <= set(LETTERS):
        return line.upper()
    raise ValueError(f'{line!r:.40} is not a move: use letters such as "ULL", or 0 to 3')


def _play_each(tiles: NDArray[np.int64], lines: NDArray[Any]) -> None:
    """Play a line of its own on each board, in place."""
    if lines.dtype.kind == "O":  # a mix of types cannot be sorted
        lines = np.array([_parse(line) for line in lines])
    different, choices = np.unique(lines, return_inverse=True)
    parsed = [_parse(line) for line in different.tolist()]
    for step in range(max(map(len, parsed))):
        for letter in LETTERS:
            chosen = np.array([line[step : step + 1] == letter for line in parsed])[choices]
            group = tiles[chosen]
            _play(group, letter)
            tiles[chosen] = group


def _play(tiles: NDArray[np.int64], line: str) -> None:
    """Play one line on all boards, in place. Each move is a move left of a turned view."""
    for letter in line:
        view = tiles.swapaxes(1, 2) if letter in "UD" else tiles
        if letter in "DR":
            view = view[:, :, ::-1]
        rows = _close_gaps(view)
        for col in range(rows.shape[2] - 1):
            left, right = rows[:, :, col], rows[:, :, col + 1]
            merging = right * (left == right)
            left += merging
            right -= merging
        view[...] = _close_gaps(rows)


def _close_gaps(rows: NDArray[np.int64]) -> NDArray[np.int64]:
    filled = rows != 0
    closed = np.zeros(rows.shape, np.int64)
    closed[np.arange(rows.shape[2]) < filled.sum(axis=2, keepdims=True)] = rows[filled]
    return closed
