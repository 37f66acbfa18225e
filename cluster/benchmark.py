"""Time the Spark job against `tilemax solve` on the same two cores, and compare the answers."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import trial


def answers(files: Iterable[Path]) -> list[tuple[int, int]]:
    records = (json.loads(line) for file in files for line in file.read_bytes().splitlines())
    return sorted((record["board"], record["tile"]) for record in records)


def measure(work: Path, args: argparse.Namespace) -> None:
    tilemax, depth = args.tilemax or trial.build_tilemax(work), f"--depth={args.depth}"
    boards, results = work / "boards.jsonl", work / "local.jsonl"

    def solve_locally(count: int) -> float:
        flags = ["--format=jsonl", f"--family={args.family}", f"--count={count}"]
        with boards.open("wb") as file:
            subprocess.run([tilemax, "gen", *flags], stdout=file, check=True)
        with results.open("wb") as file:
            start = time.monotonic()
            flags = ["--format=jsonl", "--workers=2", depth]
            subprocess.run([tilemax, "solve", *flags, boards], stdout=file, check=True)
            return time.monotonic() - start

    def submit(source: Path) -> tuple[float, float]:
        """Return the seconds of spark-submit, and those after the session was made."""
        start = time.monotonic()
        log = trial.submit("--tilemax", tilemax, depth, source, source.with_suffix(".out"))
        return time.monotonic() - start, float(re.findall(r"boards in ([\d.]+) s", log)[-1])

    count = args.count
    while (local := solve_locally(count)) < args.seconds:
        count = int(count * (3 if local < args.seconds / 20 else 1.2 * args.seconds / local))
    whole, in_session = submit(boards)
    if answers(boards.with_suffix(".out").glob("part-*")) != answers([results]):
        sys.exit("the answers differ")
    (work / "trivial.jsonl").write_text("[[2]]\n[[2]]\n")  # one for each executor
    start_up, _ = submit(work / "trivial.jsonl")

    print(f"{count} {args.family} boards at depth {args.depth}; all answers agree")
    for name, seconds in {
        "tilemax solve --workers 2": local,
        "spark-submit, start to exit": whole,
        "  from the session's start": in_session,
        "  less a job of two trivial boards": whole - start_up,
    }.items():
        print(f"{name:36}{seconds:6.1f} s {seconds / local:7.3f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tilemax", type=Path, help="default: build it")
    parser.add_argument("--family", default="dense20")
    parser.add_argument("--depth", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=60, help="the least local solving time")
    parser.add_argument("--count", type=int, default=100, help="the number of boards to try first")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        measure(Path(work), args)


if __name__ == "__main__":
    main()
