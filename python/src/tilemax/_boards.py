"""Checks the caller's boards and hands them out, a small chunk at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Size, as_array, boards_shape, refuse_table

MAX_LIKELY_EXPONENT = 32
MAX_EXPONENT = 53
MAX_SUM = 2**MAX_EXPONENT
CHUNK_CELLS = 1 << 17  # a chunk stays in the processor's cache


class Boards:
    """Hands out boards of one size, and only valid ones. The caller's array is not copied."""

    def __init__(self, given: ArrayLike, exponents: bool | None, size: Size | None) -> None:
        if exponents not in (None, True, False):
            raise TypeError(f"exponents must be True or False, not {exponents!r}")
        if size is None and hasattr(type(given), "columns"):  # a data frame, of any library
            refuse_table(np.shape(given))
        cells = as_array(given, "boards")
        shape = boards_shape(cells.shape, size)
        self.given_shape = cells.shape
        self.is_single = len(shape) == 2
        self.shape = (1, *shape) if self.is_single else shape
        self._cells = cells.reshape(self.shape) if cells.size else np.zeros(self.shape)
        self.exponents = bool(exponents)
        self._is_checked = False
        if self._cells.dtype.kind not in "iuf":
            self._refuse_cell(0, self._cells)
        if exponents is None and self._may_be_exponents():
            raise ValueError(
                "the boards have a 1 and no cell over 32: pass exponents=True if a cell n "
                "is the tile 2^n, or exponents=False if the cells are tiles"
            )

    def __len__(self) -> int:
        return len(self._cells)

    def chunks(self) -> Iterator[tuple[int, NDArray[Any]]]:
        """Yield each chunk's first index, and its cells, in the smallest type that suits all."""
        limit = MAX_EXPONENT if self.exponents else MAX_SUM
        most = self._cells.max(initial=0).item()
        is_in_range = most <= limit  # NaN compares false
        for start, chunk in self._unchecked_chunks():
            if chunk.min() < 0 or not (is_in_range or chunk.max().item() <= limit):
                self._refuse_cell(start, chunk)
            yield start, self._checked(start, chunk, int(most) if is_in_range else limit)
        self._is_checked = True

    def tiles(self) -> Iterator[tuple[int, NDArray[np.int64]]]:
        """Yield each chunk's first index, and a copy of its tiles."""
        for start, cells in self.chunks():
            yield start, self._as_tiles(cells)

    def check(self) -> None:
        """Raise ValueError for the first bad board, without waiting for its turn."""
        if not self._is_checked:
            for _ in self.chunks():
                pass

    def _unchecked_chunks(self) -> Iterator[tuple[int, NDArray[Any]]]:
        count, rows, cols = self.shape
        step = CHUNK_CELLS // (rows * cols)
        for start in range(0, count, step):
            yield start, self._cells[start : start + step]

    def _may_be_exponents(self) -> bool:
        is_small = all(chunk.max() <= MAX_LIKELY_EXPONENT for _, chunk in self._unchecked_chunks())
        return is_small and any((chunk == 1).any() for _, chunk in self._unchecked_chunks())

    def _checked(self, start: int, chunk: NDArray[Any], most: int) -> NDArray[Any]:
        """Narrow a chunk of cells from 0 to `most`, or raise ValueError for its first fault."""
        cells = chunk.astype(np.min_scalar_type(most), order="C")
        if chunk.dtype.kind == "f" and (cells != chunk).any():
            self._refuse_cell(start, chunk)
        if not self.exponents and (cells & (cells - 1)).max():
            self._refuse_cell(start, chunk)
        largest = 1 << most if self.exponents else most
        if largest * cells[0].size > MAX_SUM:
            sums = self._as_tiles(cells).sum(axis=(1, 2), dtype=np.uint64)  # 2^63 at most
            too_large = np.flatnonzero(sums > np.uint64(MAX_SUM))
            if len(too_large):
                name = self._name(start + int(too_large[0]))
                raise ValueError(f"{name}: the tiles may add up to 2^53 at most")
        return cells

    def _as_tiles(self, cells: NDArray[Any]) -> NDArray[np.int64]:
        wide = cells.astype(np.int64)
        return np.left_shift(wide != 0, wide) if self.exponents else wide

    def _refuse_cell(self, start: int, chunk: NDArray[Any]) -> NoReturn:
        for (index, row, col), cell in np.ndenumerate(chunk):
            cause = _fault(cell, self.exponents)
            if cause:
                place = f"{self._name(start + index)}, row {row}, column {col} (counting from 0)"
                raise ValueError(f"{place}: {cause}")
        raise ValueError(f"the cells must be integers or floats, not {chunk.dtype}")

    def _name(self, index: int) -> str:
        return "the board" if self.is_single else f"board {index}"


def _fault(cell: Any, exponents: bool) -> str | None:
    """Say why a cell is invalid, if it is."""
    value: Any = cell.item() if isinstance(cell, np.generic) else cell
    if not isinstance(value, int | float | np.floating) or isinstance(value, bool):
        return f"{value!r:.40} is not a number"
    if value % 1 != 0:
        return f"{value} is not a whole number"
    if value < 0:
        return f"{value} is negative"
    if exponents:
        return f"the exponent {value} is over the limit of 53" if value > MAX_EXPONENT else None
    if int(value) > MAX_SUM:
        return "the tile is too large: the tiles may add up to 2^53 at most"
    if int(value).bit_count() > 1:
        advice = "; if the cells are exponents, pass exponents=True"
        return f"{value} is not a power of two{advice if value <= MAX_EXPONENT else ''}"
    return None
