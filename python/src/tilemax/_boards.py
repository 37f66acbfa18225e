"""Checks the caller's boards, and hands them out as tiles, a small chunk at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Size, as_array, boards_shape, refuse_table

MAX_LIKELY_EXPONENT = 32
MAX_EXPONENT = 53
MAX_SUM = 2**MAX_EXPONENT
CHUNK_CELLS = 1 << 16  # a chunk stays in the processor's cache


class Boards:
    """Boards of one size that are known to be valid. The caller's array is not copied."""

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
        self._cells = cells.reshape(self.shape)
        self._exponents = bool(exponents)
        if cells.size and cells.dtype.kind not in "iuf":
            self._refuse_cell(0, self._cells)
        if exponents is None and self._may_be_exponents():
            raise ValueError(
                "the boards have a 1 and no cell over 32: pass exponents=True if a cell n "
                "is the tile 2^n, or exponents=False if the cells are tiles"
            )
        self.largest = max((self._check(*chunk) for chunk in self._chunks()), default=0)

    def __len__(self) -> int:
        return len(self._cells)

    def tiles(self, dtype: np.dtype[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
        """Yield each chunk's first index, and a copy of its tiles in C order."""
        for start, chunk in self._chunks():
            tiles = chunk.astype(dtype, order="C")
            yield start, _powers_of_two(tiles) if self._exponents else tiles

    def _chunks(self) -> Iterator[tuple[int, NDArray[Any]]]:
        count, rows, cols = self.shape
        step = CHUNK_CELLS // (rows * cols)
        for start in range(0, count, step):
            yield start, self._cells[start : start + step]

    def _may_be_exponents(self) -> bool:
        is_small = all(chunk.max() <= MAX_LIKELY_EXPONENT for _, chunk in self._chunks())
        return is_small and any((chunk == 1).any() for _, chunk in self._chunks())

    def _check(self, start: int, chunk: NDArray[Any]) -> int:
        """Return the chunk's largest tile, or raise ValueError for its first fault."""
        largest = self._largest_if_valid(chunk)
        if largest is None:
            self._refuse_cell(start, chunk)
        if largest * chunk[0].size > MAX_SUM:
            tiles = chunk.astype(np.uint64)  # 1024 tiles of 2^53 do not overflow
            sums = (_powers_of_two(tiles) if self._exponents else tiles).sum(axis=(1, 2))
            too_large = np.flatnonzero(sums > np.uint64(MAX_SUM))
            if len(too_large):
                name = self._name(start + int(too_large[0]))
                raise ValueError(f"{name}: the tiles may add up to 2^53 at most")
        return largest

    def _largest_if_valid(self, chunk: NDArray[Any]) -> int | None:
        limit = MAX_EXPONENT if self._exponents else MAX_SUM
        least, most = chunk.min(), chunk.max()
        if not 0 <= least <= most < np.inf or int(most) > limit:  # NaN compares false
            return None
        largest = int(most)
        whole = chunk.astype(np.min_scalar_type(largest))
        if chunk.dtype.kind == "f" and (whole != chunk).any():
            return None
        if self._exponents:
            return 1 << largest if largest else 0
        return None if (whole & (whole - 1)).any() else largest

    def _refuse_cell(self, start: int, chunk: NDArray[Any]) -> NoReturn:
        for (index, row, col), cell in np.ndenumerate(chunk):
            cause = _fault(cell, self._exponents)
            if cause:
                place = f"{self._name(start + index)}, row {row}, column {col} (counting from 0)"
                raise ValueError(f"{place}: {cause}")
        raise ValueError(f"the cells must be integers or floats, not {chunk.dtype}")

    def _name(self, index: int) -> str:
        return "the board" if self.is_single else f"board {index}"


def _powers_of_two(exponents: NDArray[Any]) -> NDArray[Any]:
    """Turn exponents into tiles, in place. An exponent of 0 is an empty cell."""
    np.left_shift(exponents != 0, exponents, out=exponents)
    return exponents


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
