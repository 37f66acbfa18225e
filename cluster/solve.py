"""Solve JSON Lines boards on a Spark cluster.

    spark-submit cluster/solve.py --tilemax BINARY INPUT OUTPUT

Spark splits the input, retries failures and commits the output. Each partition
goes through one `tilemax solve`. See docs/cluster.md.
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
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, NamedTuple
from urllib.parse import unquote, urlparse

from pyspark import AccumulatorParam, SparkFiles, TaskContext
from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, Row, SparkSession
from pyspark.sql import functions as sql

PARQUET_SCHEMA = """
    board long, file string, line long, id string, tile long, exact boolean, bound long,
    moves string, each_move map<string, long>, each_bound map<string, long>,
    steps long, min_steps long, expected long, error string"""

OUTCOMES = ("exact", "unproved", "bad", "wrong")

# Several tasks for each slot even out boards of unequal cost. The limit on a
# task's boards bounds the work that a failure throws away.
TASKS_PER_SLOT = 8
BOARDS_PER_TASK = 100_000

Record = dict[str, Any]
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


class Sent(NamedTuple):
    """A line whose record is still to come."""

    place: Place
    line: bytes
    fault: str  # why a stand-in was sent instead


# One partition, on an executor.


def solve_lines(
    command: Sequence[str], lines: Iterable[tuple[Place, bytes]]
) -> Generator[Record, None, None]:
    """Pipe lines through one solver. Yield one record for each, or raise."""
    waiting: deque[Sent] = deque()
    bad = 0
    with tempfile.TemporaryFile() as log, ThreadPoolExecutor(1) as threads:
        solver = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log
        )
        assert solver.stdin
        assert solver.stdout
        feeding = threads.submit(feed, solver.stdin, lines, waiting)
        try:
            for number, text in enumerate(solver.stdout, 1):
                if not text.endswith(b"\n"):
                    break  # it died in the middle of a record
                record = json.loads(text)
                if not waiting or record["board"] != number:
                    raise SolverError(f"record {number} is out of step: {text[:200]!r}")
                bad += "error" in record
                yield placed(record, waiting.popleft())
            status = solver.wait()
        finally:
            solver.kill()
            solver.wait()
            solver.stdout.close()
        # Statuses 1 to 3 stand for outcomes that the records show. But a crash
        # of the Go runtime exits 2 as well, so the count of records decides.
        explained = status in (0, 1, 3) or (status == 2 and bad > 0)
        if not feeding.result() or waiting or not explained:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 2000))
            said = log.read().decode(errors="replace").strip()
            raise SolverError(f"tilemax stopped early with status {status}: {said}")


def feed(pipe: IO[bytes], lines: Iterable[tuple[Place, bytes]], waiting: deque[Sent]) -> bool:
    """Write the lines and close the pipe. Return whether the solver took them all."""
    with contextlib.suppress(BrokenPipeError), pipe:
        for place, raw in lines:
            line = raw.removeprefix(b"\xef\xbb\xbf").strip()
            fault = fault_in(line)
            waiting.append(Sent(place, line, fault))
            pipe.write(b"{}\n" if fault else line + b"\n")
        return True
    return False


def fault_in(line: bytes) -> str:
    """Say why a line must not reach the solver, if so.

    The solver tells compression and encoding from the bytes that it gets, so
    one stray line could change how it reads the rest of a partition.
    """
    try:
        line.decode()
    except UnicodeDecodeError:
        return "the line is not UTF-8"
    if not line.startswith((b"[", b"{")) or b"\0" in line:
        return "the line is not a JSON board"
    return ""


def placed(record: Record, sent: Sent) -> Record:
    """Replace the solver's places, which count within a partition, by the input's."""
    record.update(sent.place._asdict())
    if "error" in record:
        record["error"] = sent.fault or re.sub(r"^[^:]*:\d+: ", "", record["error"])
    elif b'"expected"' in sent.line:  # the solver reports a difference only in its log
        with contextlib.suppress(ValueError, KeyError, TypeError):
            record["expected"] = int(json.loads(sent.line)["expected"])
    return record


def encode(record: Record) -> str:
    """Keep an id readable, unless it holds characters that a terminal would act on."""
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    return text if text.isprintable() else json.dumps(record, separators=(",", ":"))


def outcome(record: Record) -> str:
    """Name the column of the summary that a record counts in."""
    if "error" in record:
        return "bad"
    if not record["exact"]:
        return "unproved"
    return "exact" if record.get("expected") in (None, record["tile"]) else "wrong"


class Tally(AccumulatorParam[Counter[str]]):
    """Adds up outcomes. Spark counts a task that writes output once, however often it ran."""

    def zero(self, value: Counter[str]) -> Counter[str]:
        return Counter()

    def addInPlace(self, value1: Counter[str], value2: Counter[str]) -> Counter[str]:  # noqa: N802
        return value1 + value2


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


def check_output(spark: SparkSession, output: str, overwrite: bool, inputs: list[str]) -> None:
    """Refuse an output that exists, before any work. Never let --overwrite delete the input."""
    session: Any = spark  # only the JVM knows every file system that Spark can write
    path = session._jvm.org.apache.hadoop.fs.Path(output)
    system = path.getFileSystem(session._jsparkSession.sessionState().newHadoopConf())
    if not system.exists(path):
        return
    if not overwrite:
        raise UsageError(f"{output} exists: add --overwrite to replace it")
    doomed = canonical(system.makeQualified(path).toUri().toString())
    if any(canonical(file).startswith(doomed) for file in inputs):
        raise UsageError(f"{output} holds the input, which --overwrite would delete")


def canonical(uri: str) -> str:
    parts = urlparse(uri)
    path = unquote(parts.path)
    if parts.scheme == "file":
        path = os.path.realpath(path)
    return f"{parts.scheme}://{parts.netloc}{path.rstrip('/')}/"


def solver_flags(args: argparse.Namespace) -> list[str]:
    flags = ["solve", "--input-format=jsonl", "--format=jsonl", "--keep-going"]
    for name in ("depth", "target", "timeout", "memory", "moves", "each-move"):
        if value := getattr(args, name.replace("-", "_")):
            flags.append(f"--{name}" if value is True else f"--{name}={value}")
    return flags


def run(spark: SparkSession, args: argparse.Namespace) -> Counter[str]:
    """Solve the input, commit the output, and return the count of each outcome."""
    context = spark.sparkContext
    # Left alone, this follows the executors as they come and go, and each pass
    # over the input could split it differently.
    readers = "spark.sql.files.minPartitionNum"
    spark.conf.set(readers, spark.conf.get(readers, None) or str(context.defaultParallelism))
    spark.conf.set("spark.sql.shuffle.partitions", "1")  # only for the small table of splits
    text = spark.read.text(args.input)
    check_output(spark, args.output, args.overwrite, text.inputFiles())
    rows, boards, board_shifts, line_shifts = number_boards(text)
    if boards == 0:
        raise UsageError(f"{args.input}: no board was found")

    context.addFile(args.tilemax)
    binary, flags = os.path.basename(args.tilemax), solver_flags(args)
    shifts = context.broadcast((board_shifts, line_shifts))
    tally = context.accumulator(Counter[str](), Tally())

    def solve_partition(partition: Iterable[Row]) -> Iterator[tuple[str]]:
        task = TaskContext.get()
        assert task
        to_board, to_line = shifts.value
        lines = (
            (Place(board + to_board[file, at], file, line + to_line[file, at]), bytes(value))
            for file, at, line, board, value in partition
        )
        counts: Counter[str] = Counter()
        for record in solve_lines(
            [SparkFiles.get(binary), *flags, f"--workers={task.cpus()}"], lines
        ):
            counts[outcome(record)] += 1
            yield (encode(record),)
        tally.add(counts)

    slots = max(1, context.defaultParallelism // int(context.getConf().get("spark.task.cpus", "1")))
    dealt = rows.repartition(partitions_for(boards, slots, args.partitions))
    results = spark.createDataFrame(
        dealt.rdd.mapPartitions(solve_partition), "value string", verifySchema=False
    )
    mode = "overwrite" if args.overwrite else "errorifexists"
    if args.format == "parquet":
        columns = results.select(sql.from_json("value", PARQUET_SCHEMA).alias("record"))
        columns.select("record.*").write.mode(mode).parquet(args.output)
    else:
        results.write.mode(mode).text(args.output)
    return tally.value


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

    parser = argparse.ArgumentParser(description="Solve JSON Lines boards on a Spark cluster.")
    add = parser.add_argument
    add("input", metavar="INPUT", help="a file, directory or glob of JSON Lines boards")
    add("output", metavar="OUTPUT", help="the directory to write")
    add("--tilemax", required=True, metavar="BINARY", help="a static build for the executors")
    add("--format", choices=["jsonl", "parquet"], default="jsonl", help="default: jsonl")
    add("--overwrite", action="store_true", help="delete OUTPUT first, if it exists")
    add("--partitions", type=lambda text: int(positive(text)), help="default: by boards and cores")
    add = parser.add_argument_group("passed to tilemax solve").add_argument
    add("--depth", type=depth, help="moves allowed (default: 5)")
    add("--moves", action="store_true", help="add the best line")
    add("--each-move", action="store_true", help="add the answer for each first move")
    add("--target", type=positive, metavar="TILE", help="find the fewest moves to this tile")
    add("--timeout", type=duration, help="for each board, such as 2s")
    add("--memory", type=size, help="for each task, outside the JVM's heap, such as 64MiB")

    args = parser.parse_args(argv)
    if "://" not in args.tilemax and not os.path.isfile(args.tilemax):
        parser.error(f"--tilemax: {args.tilemax} is not a file")
    return args


def main() -> int:
    args = parse_args(sys.argv[1:])
    with SparkSession.builder.appName("tilemax").getOrCreate() as spark:
        start = time.monotonic()
        try:
            counts = run(spark, args)
        except (UsageError, AnalysisException) as error:
            print(error, file=sys.stderr)
            return 2
        outcomes = ", ".join(f"{counts[name]} {name}" for name in OUTCOMES)
        seconds = time.monotonic() - start
        print(f"{sum(counts.values())} boards in {seconds:.1f} s: {outcomes}", file=sys.stderr)
    return 1 if counts["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
