#!/usr/bin/env python3
"""Remake the tables of docs/performance.md, the README's chart, and the profiles.

It needs Go, g++ and Graphviz, and under four minutes of an idle machine with two cores or more.
With --trial it takes a hundredth of the boards, and only prints what it measures.
"""

import array
import functools
import itertools
import json
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chart
import played

ROOT = Path(__file__).resolve().parent.parent
TRIAL = sys.argv[1:] == ["--trial"]
PLAYED = "played 4x4"
PPROF = "go tool pprof -symbolize=none"
ROUNDS = 3
# tilemax solves the baseline's boards this many times over, or it would mostly be starting up.
COPIES = 20
# The boards that the baseline solves in about a second, at depth 5 and at depth 10.
COUNTS = {
    "dense20": (2500, 12),
    "half20": (3000, 16),
    "sparse20": (7000, 160),
    "low20": (2000, 14),
    "apart20": (900, 2),
    "mixed8": (12000, 180),
    "classic4": (50000, 40000),
    PLAYED: (50000, 20000),
}


def run(command: str, cwd: Path | None = None) -> str:
    return subprocess.check_output(command.split(), text=True, cwd=cwd)


@functools.cache
def boards(name: str, count: int, seed: int = 1) -> str:
    count = count // 100 + 1 if TRIAL else count
    if name != PLAYED:
        return run(f"./tilemax gen --family {name} --count {count} --seed {seed}")
    positions = itertools.islice(played.positions(seed), count)
    return "".join(("4\n" + "{} {} {} {}\n" * 4).format(*sum(rows, ())) for rows in positions)


def cpu_time(command: str, file: str) -> tuple[float, bytes]:
    """Return the user and system time of a command that reads a file, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with open(file) as stdin, open("answers", "w") as stdout:
        subprocess.run(command.split(), stdin=stdin, stdout=stdout, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), Path("answers").read_bytes()


def wall_time(flags: str, cores: int, runs: int = 1) -> float:
    """Return the time of some runs side by side, each with that many cores."""
    env = {**os.environ, "GOMAXPROCS": str(cores)}
    command = f"./tilemax solve {flags}".split()
    start = time.perf_counter()
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env) for _ in range(runs)]
    if any(process.wait() for process in running):
        sys.exit(f"solve {flags} failed")
    return time.perf_counter() - start


def duration(seconds: float) -> str:
    unit, size = ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g}{unit}"


def publish(section: str, text: str) -> None:
    """Replace what stands between <!--SECTION--> and <!--/SECTION--> in the page."""
    print(text, end="\n\n", flush=True)
    page = ROOT / "docs/performance.md"
    before, _, after = re.split(f"<!--/?{section}-->", page.read_text())
    if not TRIAL:
        page.write_text(f"{before}<!--{section}-->\n\n{text}\n\n<!--/{section}-->{after}")


def publish_table(section: str, head: list[str], rows: list[list[str]]) -> None:
    head_line, *lines = ("| " + " | ".join(row) + " |" for row in [head, *rows])
    publish(section, "\n".join([head_line, "|---|" + "--:|" * (len(head) - 1), *lines]))


def against_baseline(name: str, count: int, depth: int, kernels: list[str]) -> list[float]:
    """Return how many times as fast as the baseline each kernel is."""
    theirs, ours = 0.0, dict.fromkeys(kernels, 0.0)
    for seed in range(1, ROUNDS + 1):
        Path("once").write_text(boards(name, count, seed))
        Path("copies").write_text(boards(name, count, seed) * COPIES)
        seconds, want = cpu_time(f"./baseline {depth}", "once")
        theirs += seconds * COPIES
        for kernel in kernels:
            flags = f"--workers 1 --no-cache --depth {depth} --kernel {kernel}"
            seconds, got = cpu_time(f"./tilemax solve {flags}", "copies")
            ours[kernel] += seconds
            if got != want * COPIES:
                sys.exit(f"the answers differ for {name}, seed {seed}, with {flags}")
    return [theirs / seconds for seconds in ours.values()]


def headline() -> None:
    facts = run("./tilemax bench --family classic4 --count 1")
    processor, build, best = re.findall(r"(?m)^(?:processor|build|kernel) +(.+)", facts)
    kernels = [best, *{"avx512": ["avx2", "portable"], "portable": []}.get(best, ["portable"])]
    ratios = {}
    for name, (shallow, deep) in COUNTS.items():
        ratios[name] = against_baseline(name, shallow, 5, [best])
        ratios[name] += against_baseline(name, deep, 10, kernels)
    real = ratios.pop(PLAYED)
    mean = [statistics.geometric_mean(column) for column in zip(*ratios.values(), strict=True)]
    ratios |= {"geometric mean": mean, PLAYED: real}
    columns = [f"Depth 5, {best}"] + [f"Depth 10, {kernel}" for kernel in kernels]
    rows = [[name, *(f"{int(ratio)}x" for ratio in row)] for name, row in ratios.items()]
    publish_table("baseline", ["Boards", *columns], rows)
    publish("machine", f"Measured on {processor}, with {build}.")
    Path("headline.svg").write_text(chart.draw(columns, ratios, processor))


def queries() -> None:
    flags = ["", "--moves", "--each-move", "--each-steps"]
    rows = []
    for name in [PLAYED, "mixed8", "dense20"]:
        Path("copies").write_text(boards(name, COUNTS[name][0]) * 8)
        seconds = dict.fromkeys(flags, 0.0)
        for flag in flags * ROUNDS:
            used, answers = cpu_time(f"./tilemax solve --workers 1 {flag}", "copies")
            seconds[flag] += used / answers.count(b"\n") / ROUNDS
        rows.append([name, *map(duration, seconds.values())])
    publish_table("queries", ["Boards", "Tile alone", *(f"`{flag}`" for flag in flags[1:])], rows)


def depths() -> None:
    all_depths = ["10", "12", "14", "16", "18", "unlimited"]
    solve = "./tilemax solve --workers 1 --timeout 2s --format jsonl --with seconds once --depth"
    rows = []
    for name in ["dense20", "apart20", "sparse20", "mixed8"]:
        Path("once").write_text(boards(name, 3))
        rows.append([name])
        for depth in all_depths:
            done = subprocess.run([*solve.split(), depth], capture_output=True)  # 3 is no failure
            records = map(json.loads, done.stdout.splitlines())
            seconds, exact = statistics.median_low((r["seconds"], r["exact"]) for r in records)
            rows[-1].append(duration(seconds) if exact else "over")
    publish_table("depths", ["Depth", *all_depths], rows)


def forms(name: str, side: int, copies: int) -> dict[str, bytes]:
    """Return the same boards in each form of input."""
    Path("once").write_text(boards(name, COUNTS[name][0]))
    flat = run("./tilemax convert --format flat once")
    cells = array.array("i", map(int, flat.split())) * copies
    header = {"descr": "<i4", "fortran_order": False, "shape": (len(cells) // side**2, side, side)}
    return {
        "text": Path("once").read_bytes() * copies,
        "CSV": flat.replace(" ", ",").encode() * copies,
        "JSON": run("./tilemax convert --format jsonl once").encode() * copies,
        "`.npy`": b"\x93NUMPY\x01\x00\x76\x00" + f"{header!s:117}\n".encode() + cells.tobytes(),
    }


def cores() -> None:
    rows = []
    for name, side in [(PLAYED, 4), ("dense20", 20)]:
        for form, data in forms(name, side, 40).items():
            Path("batch").write_bytes(data)
            flags = "batch batch" + (f" --size {side}" if form == "CSV" else "")
            one = two = separate = 0.0
            for i in range(ROUNDS):
                one += wall_time(flags, cores=1)
                two += wall_time(flags, cores=2)
                separate += wall_time(flags, cores=1, runs=2) / 2
                wall_time(f"{flags} --cpuprofile {i}.raw", cores=2)
            tags = run(f"{PPROF} -tags " + " ".join(f"{i}.raw" for i in range(ROUNDS)))
            serial = tags.partition(" serial:")[2].partition("\n\n")[0]
            share = {end: float(n) for n, end in re.findall(r"([\d.]+)%\): (\w+)", serial)}
            shares = [f"{share.get(end, 0):.1f}%" for end in ["read", "write"]]
            rows.append([f"{name}, {form}", *shares, f"{one / two:.2f}x", f"{one / separate:.2f}x"])
    publish_table("cores", ["Input", "Reader", "Writer", "Two workers", "Two runs"], rows)


def calls() -> None:
    report = run("go test -trimpath -run ^$ -bench OneCall -benchtime 0.5s .", cwd=ROOT)
    found = re.findall(r"family=(\w+).*\s(\S+) µs/board-in-a-batch\s+(\S+) µs/call", report)
    rows = [[name, *(duration(float(n) / 1e6) for n in times)] for name, *times in found]
    publish_table("calls", ["Boards", "`Batch`", "`Solve`"], rows)


def profiles() -> None:
    mix = "".join(boards(name, count) for name, (count, _) in COUNTS.items())
    Path("batch").write_text(mix * 20)
    Path("deep").write_text(boards("dense20", 12))
    for name, depth in [("batch", 5), ("deep", 16)]:
        wall_time(f"--depth {depth} --cpuprofile cpu.raw --memprofile heap.raw {name}", cores=1)
        for kind in ["cpu", "heap"]:
            # pprof records the program under the name given here, in place of its full path.
            run(f"{PPROF} -proto -output {name}-{kind}.pprof tilemax {kind}.raw")
    run(f"{PPROF} -dot -nodecount 10 -taghide . -output deep.dot deep-cpu.pprof")
    run("dot -Tsvg -o deep-cpu.svg deep.dot")


def main() -> None:
    if sys.argv[1:] and not TRIAL:
        sys.exit(__doc__)
    os.environ["CGO_ENABLED"] = "0"  # as in a release
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        subprocess.check_call(["go", "build", "-trimpath", "-o", work, "./cmd/tilemax"], cwd=ROOT)
        shutil.copy(ROOT / "bench/baseline.cpp", work)
        run("g++ -std=c++17 -O3 -march=native -o baseline baseline.cpp")
        for measure in [profiles, headline, queries, depths, cores, calls]:
            measure()
        if not TRIAL:
            shutil.copy("headline.svg", ROOT / "docs")
            for file in ["deep-cpu.svg", *map(str, Path().glob("*.pprof"))]:
                shutil.copy(file, ROOT / "profiles")


if __name__ == "__main__":
    main()
