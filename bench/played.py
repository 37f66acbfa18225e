"""Positions from whole games of ordinary 2048, with new tiles, as data sets hold them."""

import functools
import random
from collections.abc import Iterator

Rows = tuple[tuple[int, ...], ...]


@functools.cache
def slide(row: tuple[int, ...]) -> tuple[int, ...]:
    waiting = [tile for tile in row if tile]
    slid = []
    while waiting:
        tile = waiting.pop(0)
        slid.append(tile + waiting.pop(0) if waiting[:1] == [tile] else tile)
    return (*slid, *[0] * (len(row) - len(slid)))


def moved(rows: Rows, move: str) -> Rows:
    if move in "UD":
        columns = moved(tuple(zip(*rows, strict=True)), "L" if move == "U" else "R")
        return tuple(zip(*columns, strict=True))
    return tuple(slide(row) if move == "L" else slide(row[::-1])[::-1] for row in rows)


def with_new_tile(rows: Rows, rng: random.Random) -> Rows:
    r, c = rng.choice([(r, c) for r in range(4) for c in range(4) if not rows[r][c]])
    tile = 4 if rng.random() < 0.1 else 2
    return (*rows[:r], (*rows[r][:c], tile, *rows[r][c + 1 :]), *rows[r + 1 :])


def positions(seed: int) -> Iterator[Rows]:
    """Yield game after game of a player who prefers left and up."""
    rng = random.Random(f"played/4/{seed}")
    while True:
        rows: Rows | None = with_new_tile(((0,) * 4,) * 4, rng)
        while rows:
            before = with_new_tile(rows, rng)
            yield before
            choices = (moved(before, move) for move in ("LURD" if rng.random() < 0.5 else "ULRD"))
            rows = next((after for after in choices if after != before), None)
