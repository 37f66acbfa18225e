"""Checks what the caller asks for, and spells it as the command's JSON and flags."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Literal, SupportsIndex, TypedDict

import numpy as np


class Query(TypedDict, total=False):
    """What to find out about each board. These are keywords of `solve`; None is the default."""

    depth: SupportsIndex | Literal["unlimited"] | None  # moves allowed; 5 by default
    target: SupportsIndex | None  # find the fewest moves to a tile this large
    target_only: bool | None  # do not search for the largest tile as well
    moves: bool | None  # find the shortest line
    each_move: bool | None  # find the largest tile for each first move
    each_steps: bool | None  # find the fewest moves for each first move
    timeout: float | timedelta | str | None  # for each board: seconds, or such as "50ms"


def check_keys(query: Mapping[str, Any]) -> None:
    for key in query:
        if key not in Query.__annotations__:
            known = ", ".join(Query.__annotations__)
            raise TypeError(f"{key!r} is not a key of a query: use {known}")


def check_query(query: Mapping[str, Any], exponents: bool | None) -> dict[str, Any]:
    """Return the query as the command reads it from JSON, without the keys that are off."""
    check_keys(query)
    checked: dict[str, Any] = {}
    for key, value in query.items():
        if value is None:
            continue
        if key == "depth":
            checked[key] = _depth(value)
        elif key == "target":
            checked[key] = _whole(key, value, least=1)
        elif key == "timeout":
            checked[key] = _duration(value)
        elif not isinstance(value, numbers.Integral | np.bool_):
            raise TypeError(f"{key} must be True or False, not {value!r}")
        elif value:
            checked[key] = True
    if "target_only" in checked and "target" not in checked:
        raise ValueError("target_only needs a target")
    if exponents and checked.get("target", 1).bit_count() > 1:
        raise ValueError(
            f"target={checked['target']} is not a power of two: a target is a tile, "
            "such as 2048, even with exponents=True"
        )
    return checked


def query_flags(checked: Mapping[str, Any]) -> list[str]:
    return [f"--{key.replace('_', '-')}={value}" for key, value in checked.items()]


def solver_flags(workers: SupportsIndex | None, memory: SupportsIndex | str | None) -> list[str]:
    flags = []
    if workers is not None:
        flags.append(f"--workers={_whole('workers', workers, least=0)}")
    if memory is not None:
        size = memory if isinstance(memory, str) else _whole("memory", memory, least=1 << 20)
        flags.append(f"--memory={size}")
    return flags


def _depth(value: Any) -> int | str:
    if not isinstance(value, str):
        return _whole("depth", value, least=0)
    if value != "unlimited":
        raise ValueError(f'depth must be a number of moves or "unlimited", not {value!r}')
    return value


def _whole(name: str, value: Any, least: int) -> int:
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} must be {least} or more, not {number}")
    return number


def _duration(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, np.timedelta64):
        value = value / np.timedelta64(1, "s")  # float() would count in the value's own unit
    seconds = value.total_seconds() if isinstance(value, timedelta) else float(value)
    if not 0 <= seconds < np.inf:
        raise ValueError(f"timeout must be 0 seconds or more, and finite, not {value!r}")
    return f"{int(np.ceil(seconds * 1e9))}ns"
