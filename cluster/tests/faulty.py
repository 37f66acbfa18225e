"""Stands in for tilemax in the tests: it runs the real one, but some runs break off half way."""

import itertools
import os
import signal
import subprocess
import sys
from pathlib import Path


def take_turn(turns: Path) -> int:
    """Number this run, from 1. Making a directory is atomic across executors."""
    for turn in itertools.count(1):
        try:
            (turns / str(turn)).mkdir()
        except FileExistsError:
            continue
        break
    return turn


def own_executor() -> int:
    """Find the executor that started this process, among its ancestors."""
    pid = os.getppid()
    while b"CoarseGrainedExecutorBackend" not in Path(f"/proc/{pid}/cmdline").read_bytes():
        pid = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])
    return pid


def main(tilemax: str, turns: Path, faults: dict[int, str]) -> None:
    turn = take_turn(turns)
    if turn not in faults:
        os.execv(tilemax, [tilemax, *sys.argv[1:]])
    output = subprocess.run([tilemax, *sys.argv[1:]], stdout=subprocess.PIPE).stdout
    sys.stdout.buffer.write(output[: output.index(b"\n", len(output) // 2) + 1])
    sys.stdout.buffer.flush()
    (turns / faults[turn]).touch()
    if faults[turn] == "panic":
        sys.exit(2)  # as the Go runtime does, and as a bad line does
    os.kill(own_executor() if faults[turn] == "executor" else os.getpid(), signal.SIGKILL)


def install(path: Path, tilemax: Path, faults: dict[int, str]) -> Path:
    """Write the stand-in. Return the directory in which each fault leaves its name."""
    turns = path.with_suffix(".turns")
    turns.mkdir()
    call = f"main({str(tilemax)!r}, Path({str(turns)!r}), {faults!r})"
    path.write_text(f"#!{sys.executable}\n{Path(__file__).read_text()}\n{call}\n")
    path.chmod(0o755)
    return turns
