"""Turns what the caller gives into one array, and finds the boards in it."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Iterable, MutableSequence, Sequence
from typing import Any, NoReturn, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]

MAX_SIDE = 32
MAX_DIMENSIONS = 3
FLAT_WIDTHS = (9, 16, 25)  # the cells of the usual boards


def as_array(given: Any, name: str) -> NDArray[Any]:
    """Do as np.asarray does, but refuse masks at any level, and open arrays of objects too."""
    parts = [given if isinstance(given, MutableSequence | tuple) else np.asanyarray(given)]
    shape: list[int] = []  # of the levels that are open; `parts` is what they hold
    while True:
        kinds = set(map(type, parts))
        if _includes(kinds, np.ma.MaskedArray) and any(map(np.ma.is_masked, parts)):
            raise ValueError(f"the {name} have masked cells: fill them first")
        if len(shape) == MAX_DIMENSIONS or not _is_nested(parts, kinds):
            break
        if len(set(map(operator.length_hint, parts))) > 1:  # the hint for a number is 0
            _refuse_uneven(parts, shape, name)
        shape.append(operator.length_hint(parts[0]))
        parts = list(itertools.chain.from_iterable(parts)) if shape[-1] else []
    if not shape:
        return np.asarray(parts[0])
    # numpy would turn 2 into "2" beside text, and True into 1 beside numbers.
    is_mixed = len(kinds) > 1 and _includes(kinds, str | bool)
    try:
        flat = np.array(parts, object if is_mixed else None)
    except ValueError:
        _refuse_uneven(parts, shape, name)
    return flat.reshape(*shape, *flat.shape[1:])


def _includes(kinds: set[type], wanted: Any) -> bool:
    return any(issubclass(kind, wanted) for kind in kinds)


def _is_nested(parts: list[Any], kinds: set[type]) -> bool:
    if _includes(kinds, MutableSequence | tuple):
        return True
    return _includes(kinds, np.ndarray) and any(
        isinstance(part, np.ndarray) and part.dtype.hasobject and part.ndim for part in parts
    )


def _refuse_uneven(parts: list[Any], shape: list[int], name: str) -> NoReturn:
    """Name the first part whose shape is not that of the first part of all."""
    first = np.array(parts[0], object).shape
    for place, part in zip(np.ndindex(*shape), parts, strict=True):
        found = np.array(part, object).shape
        if found != first:
            path = name + "".join(f"[{index}]" for index in place)
            raise ValueError(f"{path} has the shape {found}, but the first has {first}") from None
    raise ValueError(f"the {name} differ in shape")


def check_size(size: Size | None) -> tuple[int, int] | None:
    if size is None:
        return None
    try:
        rows, cols = map(operator.index, size if isinstance(size, Iterable) else (size, size))
    except (TypeError, ValueError):
        raise ValueError(f"size must be like 4 or (3, 5), not {size!r}") from None
    if min(rows, cols) < 1 or max(rows, cols) > MAX_SIDE:
        raise ValueError(f"a board has 1 to 32 rows and columns, not {rows}x{cols}")
    return rows, cols


def boards_shape(shape: tuple[int, ...], size: Size | None) -> tuple[int, ...]:
    """Return the shape to read an array in: (rows, columns), or (N, rows, columns)."""
    sides = check_size(size)
    if sides is None:
        if len(shape) == 2 and (shape[1] in FLAT_WIDTHS or max(shape) > MAX_SIDE):
            refuse_table(shape)
        if shape == (0,):
            return 0, 1, 1
        if len(shape) not in (2, 3):
            raise ValueError(
                f"boards must be rows x columns, or N x rows x columns, but the shape is {shape}"
            )
        check_size(shape[-2:])
        return shape
    rows, cols = sides
    if shape == (0,) or shape[1:] in (sides, (rows * cols,)):
        return shape[0], rows, cols
    if shape in (sides, (rows * cols,)):
        return sides
    raise ValueError(
        f"boards of size {rows}x{cols} need the shape (N, {rows * cols}) or (N, {rows}, {cols}), "
        f"but the shape is {shape}: pass only the cells"
    )


def refuse_table(shape: tuple[int, ...]) -> NoReturn:
    side = math.isqrt(shape[-1])
    flat = side if side * side == shape[-1] else "(rows, columns)"
    whole = shape if max(shape) <= MAX_SIDE else "(rows, columns), up to 32 each,"
    raise ValueError(
        f"a table of shape {shape} needs a size: pass size={flat} if each row holds just the cells "
        f"of a board, or size={whole} if the whole table is one board"
    )
