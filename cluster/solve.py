"""Solve JSON Lines boards on a Spark cluster.

    spark-submit cluster/solve.py --tilemax BINARY INPUT OUTPUT

Spark splits the input, retries failures and commits the output. Each partition
goes through one `tilemax solve`. See docs/cluster.md. The job is one file, since
spark-submit ships no other by itself.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import unquote, urlsplit

from pyspark import SparkFiles, TaskContext
from pyspark.errors import AnalysisException, IllegalArgumentException
from pyspark.sql import DataFrame, Row, SparkSession
from pyspark.sql import functions as sql

PARQUET_SCHEMA = """
    board long, file string, line long, id string, tile long, exact boolean, bound long,
    moves string, each_move map<string, long>, each_bound map<string, long>,
    steps long, min_steps long, expected long, error string"""
WITH_TYPES = {"rows": "array<array<long>>", "nodes": "long", "seconds": "double", "extra": "string"}

PASSED_ON = ("size", "depth", "target", "timeout", "memory", "moves", "each-move", "each-steps")
OUTCOMES = ("exact", "unproved", "bad", "wrong")

# Several tasks for each slot even out boards of unequal cost. The limit on a
# task's boards bounds the work that a failure throws away.
TASKS_PER_SLOT = 8
BOARDS_PER_TASK = 100_000

# What Hadoop and its kin write beside data.
MARKER = re.compile(r"/(_SUCCESS|_(started|committed)_(vacuum)?\d+|\.[^/]*\.crc)$")
# Spark lists some of these files, but then skips them, or fails on the colon.
UNREADABLE = re.compile(r"/[_.][^/]*$|^file:.*:[^/]*$")

# Read subfolders, and take none for a column, as Spark would a folder named day=1. Leave out
# no file that fails, whatever the cluster's settings say.
READ_OPTIONS = {
    "recursiveFileLookup": True,
    "ignoreCorruptFiles": False,
    "ignoreMissingFiles": False,
}

STRING = r'"(?:[^"\\]|\\.)*"'
# The solver's record is edited as text, since decoding it would respell a user's numbers.
RECORD = re.compile(
    rf'\{{"board":(?P<board>\d+)(?:,"id":(?P<id>{STRING}|[^,]+))?'
    r'(?P<answer>(?:,"tile":(?P<tile>\w+))?,"exact":(?P<exact>\w+))'  # target_only has no tile
    rf'(?:,"error":(?P<error>{STRING}))?'
    r'(?P<rest>.*?)(?:,"extra":(?P<extra>.*))?\}\n'
)

# The solver tells compression and encoding from the first bytes that it gets. So a board of
# ours goes first, and no stray line changes how the rest of a partition is read.
FIRST_LINE = b"[[0]]\n"

Split = tuple[str, int]  # a file, and the byte at which one reader starts


class UsageError(Exception):
    """The job cannot start as it was asked to."""


class SolverError(Exception):
    """The binary did not answer every board. Raised in a task, it makes Spark retry."""


class Place(NamedTuple):
    """Where a board is, however the input was split."""

    board: int  # from 1, across the files in order of name, as a local run counts
    file: str
    line: int


Line = tuple[Place, bytes]


class Record(NamedTuple):
    """The result for one line."""

    text: str  # a JSON object
    outcome: str  # one of OUTCOMES


# One partition, on an executor.


def solve_lines(
    command: Sequence[str], lines: Iterable[Line], parquet: bool = False
) -> Generator[Record, None, None]:
    """Pipe lines through one solver. Yield one record for each, or raise."""
    waiting: deque[Line] = deque()
    bad = 0
    with tempfile.TemporaryFile() as log, ThreadPoolExecutor(1) as threads:
        with started(command, log) as solver:
            assert solver.stdin
            assert solver.stdout
            feeding = threads.submit(feed, solver.stdin, lines, waiting)
            for number, text in enumerate(solver.stdout, 1):
                if not text.endswith(b"\n"):
                    break  # it died in the middle of a record
                parts = RECORD.fullmatch(text.decode())
                if not parts or int(parts["board"]) != number or (number > 1 and not waiting):
                    raise SolverError(f"record {number} is out of step: {text[:200]!r}")
                bad += bool(parts["error"])
                if number > 1:
                    yield placed(parts, *waiting.popleft(), parquet)
            status = solver.wait()
        # Statuses 1 to 3 stand for outcomes that the records show. But a crash
        # of the Go runtime exits 2 as well, so the count of records decides.
        explained = status in (0, 1, 3) or (status == 2 and bad > 0)
        if not feeding.result() or waiting or not explained:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 2000))
            said = log.read().decode(errors="replace").strip()
            raise SolverError(f"tilemax stopped early with status {status}: {said}")


@contextlib.contextmanager
def started(command: Sequence[str], log: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    """Run the solver for no longer than the block, or than this process.

    Spark cancels a task with SIGKILL, which no handler sees. So a guard waits
    for the end of a pipe that only we hold, and then kills the solver's group.
    """
    pipe = subprocess.PIPE
    solver = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, start_new_session=True)
    assert solver.stdout
    with solver.stdout, contextlib.ExitStack() as stack:
        stack.callback(solver.wait)
        stack.callback(solver.kill)
        if os.name == "posix":
            guard = ["/bin/sh", "-c", f"read _; kill -9 -{solver.pid} 2>/dev/null"]
            stack.enter_context(subprocess.Popen(guard, stdin=pipe, start_new_session=True))
        yield solver


def feed(pipe: IO[bytes], lines: Iterable[Line], waiting: deque[Line]) -> bool:
    """Write the lines and close the pipe. Return whether the solver took them all."""
    with contextlib.suppress(BrokenPipeError), pipe:
        pipe.write(FIRST_LINE)
        for place, raw in lines:
            line = raw.removeprefix(b"\xef\xbb\xbf").strip() or b"{}"  # a blank gets no record
            waiting.append((place, line))
            pipe.write(line + b"\n")
        return True
    return False


def expected_in(line: bytes) -> int | None:
    """Find the expected answer in a line that the solver took: its record does not show it."""

    def tidy(match: re.Match[str]) -> str:
        """Outside strings, the solver also takes None, odd spaces and full-width signs."""
        usual = unicodedata.normalize("NFKC", match[0]).replace("None", "null")
        return match[1] or re.sub("[^ -~]", "", usual)

    if b"expected" not in line and b"\\u" not in line:
        return None
    text = re.sub(f"({STRING})|None|[^ -~]+", tidy, line.decode())
    value = json.loads(text, parse_int=str, parse_float=str)
    expected = value.get("expected") if isinstance(value, dict) else None
    return None if expected is None else int(Decimal(expected))


def placed(parts: re.Match[str], place: Place, line: bytes, parquet: bool) -> Record:
    """Replace the solver's places, which count within a partition, by the input's."""
    name, error, extra = parts.group("id", "error", "extra")
    expected = None if error else expected_in(line)
    if error:
        outcome = "bad"
        error = re.sub(r'^"[^:]*:\d+: ', '"', error)
    elif parts["exact"] == "false":
        outcome = "unproved"
    elif expected is None or parts["tile"] is None:
        outcome = "exact"
    else:
        outcome = "exact" if expected == int(parts["tile"]) else "wrong"
    if parquet:  # whose columns hold these as strings
        name = quoted(name) if name and name[0] != '"' else name
        extra = extra and quoted(extra)

    def member(key: str, value: object) -> str:
        return "" if value is None else f',"{key}":{value}'

    return Record(
        f'{{"board":{place.board}{member("id", name)}{parts["answer"]}{member("error", error)}'
        f"{parts['rest']}{member('extra', extra)}"
        f',"file":{quoted(place.file)},"line":{place.line}{member("expected", expected)}}}',
        outcome,
    )


def quoted(text: str) -> str:
    """Keep a string readable, unless it holds characters that a terminal would act on."""
    return json.dumps(text, ensure_ascii=not text.isprintable())


# The whole job, on the driver.


class Input(NamedTuple):
    """The boards, with serial numbers that a shift for each split turns into places."""

    rows: DataFrame
    boards: int
    board_shifts: dict[Split, int]
    line_shifts: dict[Split, int]


def number_boards(text: DataFrame) -> Input:
    """Number the lines without sorting them: a split's first follows the last of the one before."""
    lines = text.select(
        sql.col("_metadata.file_path").alias("file"),
        sql.col("_metadata.file_block_start").alias("start"),
        sql.monotonically_increasing_id().alias("line"),
        "value",
    )
    rows = lines.where(sql.col("value").rlike(r"\S")).select(
        "file",
        "start",
        "line",
        sql.monotonically_increasing_id().alias("board"),
        sql.col("value").cast("binary"),
    )
    line_shifts: dict[Split, int] = {}
    lines_before: Counter[str] = Counter()
    for file, start, first, count in extents(lines, "line"):
        line_shifts[file, start] = lines_before[file] + 1 - first
        lines_before[file] += count
    board_shifts: dict[Split, int] = {}
    boards = 0
    for file, start, first, count in extents(rows, "board"):
        board_shifts[file, start] = boards + 1 - first
        boards += count
    return Input(rows, boards, board_shifts, line_shifts)


def extents(rows: DataFrame, serial: str) -> list[Row]:
    """Return each split's file, start, first serial number and count of rows, in input order."""
    return sorted(rows.groupBy("file", "start").agg(sql.min(serial), sql.count("*")).collect())


def partitions_for(boards: int, slots: int, asked: int | None) -> int:
    """Go by boards and cores, since the size of a board says nothing of its cost."""
    return min(boards, asked or max(slots * TASKS_PER_SLOT, math.ceil(boards / BOARDS_PER_TASK)))


def locate(spark: SparkSession, name: str) -> tuple[Any, Any]:
    """Return Hadoop's file system and path for a name: only the JVM knows every file system."""
    session: Any = spark
    path = session._jvm.org.apache.hadoop.fs.Path(name)
    return path.getFileSystem(session._jsparkSession.sessionState().newHadoopConf()), path


def walk(spark: SparkSession, pattern: str) -> dict[str, int]:
    """Return the address and size of each file and folder of the input. A folder's size is 0."""
    system, path = locate(spark, pattern)
    sizes = {}
    entries = list(system.globStatus(path) or [])
    while entries:
        entry = entries.pop()
        uri = entry.getPath().toUri().toString()
        if entry.isDirectory():
            sizes[uri] = 0
            entries.extend(system.listStatus(entry.getPath()))
        else:
            sizes[uri] = entry.getLen()
    return sizes


def check_all_read(sizes: dict[str, int], listed: Iterable[str]) -> None:
    """Refuse files that Spark would not read."""
    read = {canonical(uri) for uri in listed if not UNREADABLE.search(uri)}
    wanted = (uri for uri, size in sizes.items() if size and not MARKER.search(uri))
    skipped = sorted(quoted(unquote(uri)) for uri in wanted if canonical(uri) not in read)
    if skipped:
        raise UsageError(
            "Spark cannot read names that start with _ or a dot, hold a colon, or end in "
            "._COPYING_. Rename these files, or move them out of INPUT:\n" + "\n".join(skipped)
        )


def check_output(spark: SparkSession, output: str, overwrite: bool, inputs: Iterable[str]) -> None:
    """Refuse an output that exists, before any work. Never let --overwrite delete any input."""
    system, path = locate(spark, output)
    if not overwrite and not system.exists(path):
        return
    doomed = canonical(system.makeQualified(path).toUri().toString())
    for name in map(canonical, inputs):
        if name.startswith(doomed) or doomed.startswith(name):
            how = "holds" if len(name) >= len(doomed) else "is inside"
            raise UsageError(
                f"{output} {how} the input, so it is never overwritten: choose another"
            )
    if not overwrite:
        raise UsageError(f"{output} exists: add --overwrite to replace it")


def canonical(uri: str) -> str:
    parts = urlsplit(uri)
    path = unquote(parts.path)
    if parts.scheme == "file":
        path = os.path.realpath(path)
    return f"{parts.scheme}://{parts.netloc}{path.rstrip('/')}/"


def solver_flags(args: argparse.Namespace) -> list[str]:
    flags = ["solve", "--input-format=jsonl", "--format=jsonl", "--keep-going"]
    if args.exponents is not None:
        flags.append(f"--exponents={str(args.exponents).lower()}")
    for name in PASSED_ON:
        if value := getattr(args, name.replace("-", "_")):
            flags.append(f"--{name}" if value is True else f"--{name}={value}")
    return flags + [f"--with={field}" for field in args.fields]


def is_url(binary: str) -> bool:
    """Hadoop writes both file:///path and file:/path. One letter before the colon is a drive."""
    return bool(re.match(r"[A-Za-z][A-Za-z0-9+.-]+:/", binary)) and not os.path.isfile(binary)


def ship(spark: SparkSession, binary: str) -> Callable[[], str]:
    """Make the binary available to the executors. Return a function that gives its path there."""
    url = binary if is_url(binary) else Path(binary).resolve().as_uri()
    parts = urlsplit(url)
    path = unquote(parts.path)
    if parts.scheme == "local":  # every executor has the file already, and addFile ignores it
        return lambda: path
    spark.sparkContext.addFile(url)
    return lambda: SparkFiles.get(path.rpartition("/")[2])


def parquet_schema(args: argparse.Namespace, text: DataFrame) -> str:
    """Add columns for what the flags, or a board's own query, ask for."""
    columns = [PARQUET_SCHEMA]
    if args.each_steps or not text.where(sql.col("value").contains('"each_steps"')).isEmpty():
        columns += ["each_steps map<string, long>", "each_min_steps map<string, long>"]
    columns += [f"{name} {kind}" for name, kind in WITH_TYPES.items() if name in args.fields]
    return ",".join(columns)


def run(spark: SparkSession, args: argparse.Namespace) -> Counter[str]:
    """Solve the input, commit the output, and return the count of each outcome."""
    context = spark.sparkContext
    # Left alone, this follows the executors as they come and go, and each pass
    # over the input could split it differently.
    readers = "spark.sql.files.minPartitionNum"
    spark.conf.set(readers, spark.conf.get(readers, None) or str(context.defaultParallelism))
    spark.conf.set("spark.sql.shuffle.partitions", "1")  # only for the small table of splits
    sizes = walk(spark, args.input)
    check_output(spark, args.output, args.overwrite, sizes)
    text = spark.read.options(**READ_OPTIONS).text(args.input)
    check_all_read(sizes, text.inputFiles())
    rows, boards, board_shifts, line_shifts = number_boards(text)
    if boards == 0:
        raise UsageError(f"{args.input}: no board was found")

    binary_path = ship(spark, args.tilemax)
    flags = solver_flags(args)
    parquet = args.format == "parquet"
    shifts = context.broadcast((board_shifts, line_shifts))
    # Spark counts a task that writes output once, however often it ran.
    counts = {outcome: context.accumulator(0) for outcome in OUTCOMES}

    def solve_partition(partition: Iterable[Row]) -> Iterator[tuple[str]]:
        task = TaskContext.get()
        assert task
        to_board, to_line = shifts.value
        lines = (
            (Place(board + to_board[file, at], file, line + to_line[file, at]), bytes(value))
            for file, at, line, board, value in partition
        )
        command = [binary_path(), *flags, f"--workers={task.cpus()}"]
        for record in solve_lines(command, lines, parquet):
            counts[record.outcome].add(1)
            yield (record.text,)

    slots = max(1, context.defaultParallelism // int(context.getConf().get("spark.task.cpus", "1")))
    dealt = rows.repartition(partitions_for(boards, slots, args.partitions))
    results = spark.createDataFrame(
        dealt.rdd.mapPartitions(solve_partition), "value string", verifySchema=False
    )
    mode = "overwrite" if args.overwrite else "errorifexists"
    if parquet:
        columns = results.select(sql.from_json("value", parquet_schema(args, text)).alias("record"))
        columns.select("record.*").write.mode(mode).parquet(args.output)
    else:
        results.write.mode(mode).text(args.output)
    return Counter({outcome: count.value for outcome, count in counts.items() if count.value})


def matching(pattern: str, wanted: str) -> Callable[[str], str]:
    """Catch a mistyped flag here, before every task fails on it."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise argparse.ArgumentTypeError(f"{text!r} is not {wanted}")
        return text

    return check


def parse_args(argv: Sequence[str]) -> argparse.Namespace:
    positive = matching(r"[1-9]\d*", "a positive number")
    depth = matching(r"\d+|unlimited", 'a number of moves, or "unlimited"')
    duration = matching(r"0|(\d*\.?\d+(ns|us|µs|ms|s|m|h))+", "a time such as 2s")
    size = matching(r"(?i)\d*\.?\d+ ?([kmgt]i?)?b?", "a size such as 64MiB")
    field = matching("|".join(WITH_TYPES), "one of " + ", ".join(WITH_TYPES))

    def fields(text: str) -> list[str]:
        return [field(name.strip()) for name in text.split(",")]

    parser = argparse.ArgumentParser(description="Solve JSON Lines boards on a Spark cluster.")
    add = parser.add_argument
    add("input", metavar="INPUT", help="a file, directory or glob of JSON Lines boards")
    add("output", metavar="OUTPUT", help="the directory to write")
    add("--tilemax", required=True, metavar="BINARY", help="a static build for the executors")
    add("--format", choices=["jsonl", "parquet"], default="jsonl", help="default: jsonl")
    add("--overwrite", action="store_true", help="delete OUTPUT first, if it exists")
    add("--partitions", type=lambda text: int(positive(text)), help="default: by boards and cores")
    add = parser.add_argument_group("passed to tilemax solve").add_argument
    add("--size", type=matching(r"\d+(x\d+)?", "a size such as 4 or 3x5"), help="of flat boards")
    add("--depth", type=depth, help="moves allowed (default: 5)")
    add("--moves", action="store_true", help="add the best line")
    add("--each-move", action="store_true", help="add the answer for each first move")
    add("--each-steps", action="store_true", help="add the fewest moves after each first move")
    add("--with", dest="fields", action="extend", type=fields, help="add " + ",".join(WITH_TYPES))
    add("--target", type=positive, metavar="TILE", help="find the fewest moves to this tile")
    add("--timeout", type=duration, help="for each board, such as 2s")
    add("--memory", type=size, help="for each task, outside the JVM's heap, such as 64MiB")
    # Each spelling is a flag of its own, since an optional value would swallow INPUT.
    add("--exponents", "--exponents=true", action="store_true", help="a cell n is the tile 2^n")
    add("--exponents=false", dest="exponents", action="store_false", help="the cells are tiles")
    parser.set_defaults(exponents=None, fields=[])

    args = parser.parse_args(argv)
    if args.exponents and int(args.target or 1).bit_count() > 1:
        parser.error(f"--target: {args.target} is not a power of two: give a tile, such as 2048")
    if not is_url(args.tilemax) and not os.path.isfile(args.tilemax):
        parser.error(f"--tilemax: {args.tilemax} is not a file")
    return args


def main() -> int:
    args = parse_args(sys.argv[1:])
    with SparkSession.builder.appName("tilemax").getOrCreate() as spark:
        start = time.monotonic()
        try:
            counts = run(spark, args)
        except (UsageError, AnalysisException, IllegalArgumentException) as error:
            print(error, file=sys.stderr)
            return 2
        outcomes = ", ".join(f"{counts[name]} {name}" for name in OUTCOMES)
        seconds = time.monotonic() - start
        print(f"{sum(counts.values())} boards in {seconds:.1f} s: {outcomes}", file=sys.stderr)
    return 1 if counts["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
