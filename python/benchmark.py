"""Times the installed package against the command on the same array, in alternating runs."""

from __future__ import annotations

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilemax
from tilemax._process import PROGRAM

PAIRS = 11


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(boards: NDArray[Any], **options: Any) -> None:
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards.npy")
        np.save(file, boards)
        command = [PROGRAM, "solve", file, *flags]
        theirs = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
        ours = partial(tilemax.solve, boards, **options)
        pairs = [(seconds(ours), seconds(theirs)) for _ in range(PAIRS)]
    ratio = statistics.median(a / b for a, b in pairs)
    took = statistics.median(a for a, _ in pairs)
    print(f"{boards.dtype} {' '.join(flags)}: {took:.2f} s, {ratio:.2f} times the command")


def main() -> None:
    flags = ["--family=classic4", "--count=1000000", "--format=flat"]
    text = subprocess.check_output([PROGRAM, "gen", *flags], text=True)
    boards = np.loadtxt(text.splitlines(), np.int64).reshape(-1, 4, 4)
    compare(boards)
    compare(np.log2(boards.clip(1)).astype(np.uint8), exponents=True)
    compare(boards, each_move=True, moves=True)


if __name__ == "__main__":
    main()
