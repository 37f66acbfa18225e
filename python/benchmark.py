"""Measures the installed package against the command, and the command's serial share.

    python benchmark.py package [FAMILY]   a call's time over the command's, and a single call
    python benchmark.py share [FAMILY]     the CPU share of reading and writing; needs Go

One goroutine reads and one writes, beside the workers. So if the busier of the two
takes a share s of the CPU time, n cores gain at most min(n, 1/s). That is a model.
"""

from __future__ import annotations

import argparse
import math
import re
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

COUNTS = {"classic4": 1_000_000, "mixed8": 200_000, "sparse20": 50_000, "dense20": 50_000}
PAIRS = 11
PROFILED_REPEATS = 20  # of the input, so that a profile has over a thousand samples


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def generate(family: str, folder: Path) -> NDArray[np.int64]:
    """Write a family's boards as boards.txt and boards.npy, and return them."""
    gen: list[str | Path] = [PROGRAM, "gen", f"--family={family}", f"--count={COUNTS[family]}"]
    (folder / "boards.txt").write_text(run(*gen))
    flat = np.loadtxt(run(*gen, "--format=flat").splitlines(), np.int64)
    side = math.isqrt(flat.shape[1])
    boards = flat.reshape(-1, side, side)
    np.save(folder / "boards.npy", boards)
    return boards


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare_package(family: str, folder: Path) -> None:
    boards = generate(family, folder)
    queries: list[tuple[dict[str, Any], list[str]]] = [
        ({}, []),
        ({"each_move": True, "moves": True}, ["--each-move", "--moves"]),
    ]
    for query, flags in queries:
        command = [PROGRAM, "solve", folder / "boards.npy", *flags]
        theirs = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
        ours = partial(tilemax.solve, boards, **query)
        pairs = [(seconds(ours), seconds(theirs)) for _ in range(3 if query else PAIRS)]
        ratio = statistics.median(a / b for a, b in pairs)
        took = statistics.median(a for a, _ in pairs)
        print(f"{len(boards)} {family} {flags}: {took:.2f} s, {ratio:.2f} times the command")
    with tilemax.Solver() as solver:
        calls = [seconds(partial(solver.solve, board)) for board in boards[:2000]]
    print(f"one {family} board with a Solver: {statistics.median(calls) * 1e6:.0f} µs")


def phase_seconds(profile: Path, *filters: str) -> float:
    top = run("go", "tool", "pprof", "-top", "-unit=ms", "-nodefraction=0", *filters, profile)
    return float(re.findall(r"accounting for ([\d.]+)", top)[0]) / 1000


def measure_share(family: str, folder: Path) -> None:
    generate(family, folder)
    profile = folder / "cpu.pprof"
    for name in "boards.npy", "boards.txt":
        inputs = [folder / name] * PROFILED_REPEATS
        with (folder / "results.txt").open("wb") as results:
            subprocess.run(
                [PROGRAM, "solve", f"--cpuprofile={profile}", *inputs], check=True, stdout=results
            )
        total = phase_seconds(profile)
        # The reading goroutine's helpers share its phase, but work in parallel and do not count.
        read = phase_seconds(profile, r"-focus=solve\.\(\*feed\)\.run") / total
        write = phase_seconds(profile, "-tagfocus=phase=write") / total
        print(
            f"{family} {name}: read {read:.1%}, write {write:.1%} of {total:.1f} s; "
            f"the model allows a gain of {1 / max(read, write):.0f}"
        )


def main() -> None:
    measurements = {"package": compare_package, "share": measure_share}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=measurements)
    parser.add_argument("family", nargs="?", choices=COUNTS, default="classic4")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measurements[args.what](args.family, Path(folder))


if __name__ == "__main__":
    main()
