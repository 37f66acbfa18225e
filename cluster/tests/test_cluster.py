"""The job on real Spark, with two executor processes."""

import functools
import gzip
import http.server
import json
import re
import shutil
import subprocess
import threading
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import faulty
import pytest
import trial
from py4j.protocol import Py4JJavaError
from pyspark import SparkConf
from pyspark.sql import SparkSession

import solve

BOARDS = 40_000
FLAGS = ["--depth", "6", "--moves"]

Record = dict[str, Any]


class Batch(NamedTuple):
    directory: Path
    results: list[Record]  # of one local run, with each board's file and line


def generate(tilemax: Path, family: str, count: int) -> list[str]:
    command = [str(tilemax), "gen", "--format=jsonl", f"--family={family}", f"--count={count}"]
    return subprocess.check_output(command, text=True).splitlines()


@pytest.fixture(scope="module")
def batch(tilemax: Path, tmp_path_factory: pytest.TempPathFactory) -> Batch:
    """Two files, one compressed, with blank lines, bad lines, and ids on some boards."""
    lines = generate(tilemax, "classic4", BOARDS)
    for i in range(0, BOARDS, 7):
        lines[i] = json.dumps(json.loads(lines[i]) | {"id": f"판 {i}"}, ensure_ascii=False)
    for i in range(5, BOARDS, BOARDS // 10):
        lines[i] = "[[2,100],[0,0]]"
    for i in range(0, BOARDS, 1_999):
        lines.insert(i, " " * (i % 2))
    directory = tmp_path_factory.mktemp("boards")
    files = {directory / "a.jsonl": lines[:30_000], directory / "b.jsonl.gz": lines[30_000:]}
    for path, part in files.items():
        data = "".join(line + "\n" for line in part).encode()
        path.write_bytes(gzip.compress(data, 1) if path.suffix == ".gz" else data)

    command = [str(tilemax), "solve", "--format=jsonl", "--keep-going", *FLAGS, *map(str, files)]
    local = subprocess.run(command, capture_output=True).stdout.splitlines()
    places = [
        {"file": f"file:{path}", "line": number}
        for path, part in files.items()
        for number, line in enumerate(part, 1)
        if line.strip()
    ]
    results = [json.loads(text) | place for text, place in zip(local, places, strict=True)]
    for result in results:
        if "error" in result:
            result["error"] = result["error"].partition(f":{result['line']}: ")[2]
    assert len(results) == BOARDS
    return Batch(directory, results)


def committed(output: Path) -> list[Record]:
    assert (output / "_SUCCESS").exists()
    lines = [line for part in output.glob("part-*") for line in part.read_bytes().splitlines()]
    return sorted(map(json.loads, lines), key=lambda record: record["board"])


def assert_same(got: list[Record], want: list[Record]) -> None:
    for record, result in zip(got, want, strict=True):  # a diff of the whole lists takes minutes
        assert record == result


def test_killed_executor_and_dying_binary_lose_nothing(
    tilemax: Path, batch: Batch, tmp_path: Path
) -> None:
    faults = {3: "killed", 6: "panic", 10: "executor"}
    turns = faulty.install(tmp_path / "faulty", tilemax, faults)
    log = trial.submit("--tilemax", tmp_path / "faulty", *FLAGS, batch.directory, tmp_path / "out")
    assert all((turns / fault).exists() for fault in faults.values())
    assert "Lost executor" in log
    assert f"{BOARDS - 10} exact, 0 unproved, 10 bad" in log
    assert_same(committed(tmp_path / "out"), batch.results)


@pytest.fixture(scope="module")
def spark() -> Iterator[SparkSession]:
    """One cluster for the remaining tests, since starting it takes longer than they do."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in trial.ENVIRONMENT.items():
            patch.setenv(name, value)
        settings = SparkConf().setMaster(trial.MASTER).setAll(list(trial.SETTINGS.items()))
        settings.set("spark.sql.files.maxPartitionBytes", "140k")  # splits in the middle of lines
        with SparkSession.builder.config(conf=settings).getOrCreate() as session:
            session.sparkContext.addPyFile(solve.__file__)
            yield session


def run(spark: SparkSession, tilemax: str | Path, *args: str | Path) -> Counter[str]:
    return solve.run(spark, solve.parse_args(["--tilemax", str(tilemax), *map(str, args)]))


def test_results_are_those_of_one_local_run(
    spark: SparkSession, tilemax: Path, batch: Batch, tmp_path: Path
) -> None:
    counts = run(spark, tilemax, *FLAGS, "--partitions=5", batch.directory, tmp_path / "out")
    assert counts == {"exact": BOARDS - 10, "bad": 10}
    assert_same(committed(tmp_path / "out"), batch.results)


def test_parquet_with_a_bad_line_and_a_timeout(
    spark: SparkSession, tilemax: Path, tmp_path: Path
) -> None:
    [hard] = generate(tilemax, "dense20", 1)
    boards, output = tmp_path / "boards", tmp_path / "out"
    first = b'{"id":1.10,"rows":[[2,2]],"query":{"each_steps":true},"x":1e999}'
    boards.write_bytes(first + b"\r\n\xff\r\n" + hard.encode())
    output.mkdir()
    (output / "part-old").touch()
    flags = ["--format=parquet", "--overwrite", "--depth=25", "--timeout=300ms", "--each-move"]
    flags += ["--with=rows,nodes,seconds,extra"]
    assert run(spark, tilemax, *flags, boards, output) == {"exact": 1, "bad": 1, "unproved": 1}
    easy, bad, unproved = spark.read.parquet(str(output)).orderBy("board").collect()
    assert (easy.id, easy.tile, easy.exact, easy.each_move["L"]) == ("1.10", 4, True, 4)
    assert (easy.rows, easy.extra, easy.each_steps["L"]) == ([[2, 2]], '{"x":1e999}', 1)
    assert unproved.nodes > 0
    assert unproved.seconds > 0
    assert (bad.line, bad.tile) == (2, None)
    assert "UTF-8" in bad.error
    assert not unproved.exact
    assert unproved.tile < unproved.bound
    assert len(list(output.glob("part-*"))) == 3, "a few deep boards should still be spread out"


def test_a_binary_that_always_dies_commits_nothing(
    spark: SparkSession, tilemax: Path, tmp_path: Path
) -> None:
    faulty.install(tmp_path / "broken", tilemax, dict.fromkeys(range(1, 20), "panic"))
    (tmp_path / "boards").write_text("[[2,2]]\n" * 10)
    with pytest.raises(Py4JJavaError, match="stopped early with status 2"):
        run(spark, tmp_path / "broken", "--partitions=1", tmp_path / "boards", tmp_path / "out")
    assert not [*tmp_path.glob("out/part-*"), *tmp_path.glob("out/_SUCCESS")]


def test_refusals_leave_files_alone(spark: SparkSession, tilemax: Path, tmp_path: Path) -> None:
    boards = tmp_path / "my data" / "boards"
    boards.parent.mkdir()
    boards.write_text("\n")
    (tmp_path / "old").mkdir()
    (tmp_path / "link").symlink_to(boards.parent)
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(solve.UsageError, match="add --overwrite"):
        run(spark, tilemax, boards, tmp_path / "old")
    for source, inner in [("", "old"), ("", "new"), ("*", "old/new"), ("my data", "link/new")]:
        with pytest.raises(solve.UsageError, match="is inside the input"):
            run(spark, tilemax, "--overwrite", tmp_path / source, tmp_path / inner)
    for output in (boards, boards.parent):
        with pytest.raises(solve.UsageError, match="holds the input"):
            run(spark, tilemax, "--overwrite", boards, output)
    with pytest.raises(solve.UsageError, match="no board was found"):
        run(spark, tilemax, boards, tmp_path / "out")
    assert sorted(tmp_path.rglob("*")) == before


def test_every_file_is_read_or_refused(spark: SparkSession, tilemax: Path, tmp_path: Path) -> None:
    read = ["day=1/a", "day=1/value=2/b;c#d%20", "depth=5/t=1:2/e f", "old/deep/g", "top.jsonl"]
    skipped = [".a", "_b c", "_metadata.jsonl", "_old/d", "day=1/_common_metadata", "e._COPYING_"]
    skipped.append("old/f 10:00.jsonl")
    source, output = tmp_path / "in", tmp_path / "out"
    for name in [*read, *skipped, "_SUCCESS", "old/_committed_1", "old/.gone.crc"]:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(json.dumps({"id": name, "rows": [[2, 2]]}))
    (source / "_empty").touch()
    (source / "empty.gz").write_bytes(gzip.compress(b""))

    for pattern in (source / "*", source):
        with pytest.raises(solve.UsageError, match=r"_metadata\.jsonl") as refusal:
            run(spark, tilemax, pattern, output)
    assert re.findall(r'/in/(.*)"', str(refusal.value)) == skipped
    assert not output.exists()
    for name in skipped:
        (source / name).unlink()
    run(spark, tilemax, "--partitions=1", source, output)
    assert [record["id"] for record in committed(output)] == read


@pytest.mark.parametrize("scheme", ["local://", "local:", "file:", ""])
def test_ways_to_name_the_binary(
    spark: SparkSession, tilemax: Path, tmp_path: Path, scheme: str
) -> None:
    binary = str(shutil.copy(tilemax, tmp_path / f"solver #{len(scheme)}"))
    (tmp_path / "in").write_text("[[2,2]]\n")
    name = scheme + quote(binary) if scheme else binary
    assert run(spark, name, tmp_path / "in", tmp_path / "out") == {"exact": 1}


def test_a_url_with_a_query(spark: SparkSession, tilemax: Path, tmp_path: Path) -> None:
    """This comes last: an executor that has not fetched the URL yet would fail a later job."""
    (tmp_path / "in").write_text("[[2,2]]\n")
    shutil.copy(tilemax, tmp_path / "solver v1")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/solver%20v1?key=a/b"
        assert run(spark, url, tmp_path / "in", tmp_path / "out") == {"exact": 1}
        server.shutdown()
