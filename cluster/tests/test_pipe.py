"""One partition's pipe and the job's arguments, with no cluster."""

import json
import os
import re
import select
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

import solve

BOARD = b"[[2,2,2],[4,4,4],[8,8,8]]"


def numbered(*lines: bytes) -> list[tuple[solve.Place, bytes]]:
    return [(solve.Place(100 + i, "boards", 200 + i), line) for i, line in enumerate(lines)]


def command(tilemax: Path, *flags: str) -> list[str]:
    args = solve.parse_args(["--tilemax", str(tilemax), *flags, "in", "out"])
    return [str(tilemax), *solve.solver_flags(args)]


@pytest.mark.parametrize(
    "bad",
    [
        b"[[2,100],[0,0]]",
        b"[[2,2],",
        b"[]",
        b"{}",
        b'{"id": "open',
        b"[[[2]],[[4]]]",
        b"[[2]] [[4]]",
        b"# a title",
        "\u3000".encode(),
        b"\x1f\x8b\x08",
        b"\xff\xfe[\x00",
        b"[\x00[\x00",
        b"\xef\xbb\xbf",
        b"\x93NUMPY\x01",
        b"board,id,tile,rows",
        b"=> 16",
        b"[[1,1],[0,2]]",
        b"[2,2,2,2,2,2,2,2,2]",
        b'{"rows":[[2]],"depth":3}',
        b'{"boards":[[[2]]]}',
        pytest.param(b"[" + b" " * 2**21 + b"[2]]", id="long"),
    ],
)
def test_a_bad_line_is_one_record_and_spoils_no_other(tilemax: Path, bad: bytes) -> None:
    solved = list(solve.solve_lines(command(tilemax), numbered(bad, BOARD, bad, BOARD)))
    assert [record.outcome for record in solved] == ["bad", "exact", "bad", "exact"]
    records = [json.loads(record.text) for record in solved]
    assert [(record["board"], record["line"], record["tile"]) for record in records] == [
        (100, 200, None),
        (101, 201, 16),
        (102, 202, None),
        (103, 203, 16),
    ]
    assert records[0]["error"] == records[2]["error"], "the error names a place in the partition"


def test_flags_reach_the_solver(tilemax: Path) -> None:
    flags = ["--depth", "0", "--moves", "--memory", "8MiB", "--timeout", "1m30s"]
    [record] = solve.solve_lines(command(tilemax, *flags), numbered(BOARD))
    assert '"tile":8,"exact":true,"moves":""' in record.text


@pytest.mark.parametrize(
    ("flag", "tile"), [("--exponents", 8), ("--exponents=true", 8), ("--exponents=false", 4)]
)
def test_exponents_are_passed_on(tilemax: Path, flag: str, tile: int) -> None:
    [record] = solve.solve_lines(command(tilemax, flag), numbered(b"[[1,1],[0,2]]"))
    assert json.loads(record.text)["tile"] == tile


def test_a_size_is_passed_on(tilemax: Path) -> None:
    [record] = solve.solve_lines(command(tilemax, "--size=2"), numbered(b"[2,2,0,4]"))
    assert json.loads(record.text)["tile"] == 8


def test_a_target_is_a_tile_even_with_exponents(tilemax: Path) -> None:
    assert "--target=2048" in command(tilemax, "--exponents", "--target=2048")
    with pytest.raises(SystemExit, match="2"):
        command(tilemax, "--exponents", "--target=11")


@pytest.mark.parametrize(
    "form",
    [
        '{"rows":%s,"expected":%d}',
        '{"rows":%s,"expected":%d,"None":None}',
        '\u00a0{"id":"\u00a0","rows":%s,\u00a0"expected":\u200b%d.0}\u3000',
        '{"rows":%s\uff0c"\\u0065xpected":%d,"note":{"expected":4}}',
    ],
)
def test_expected_answers_are_compared(tilemax: Path, form: str) -> None:
    lines = [(form % (BOARD.decode(), tile)).encode() for tile in (16, 32)]
    records = solve.solve_lines(command(tilemax), numbered(*lines))
    assert [(record.outcome, json.loads(record.text)["expected"]) for record in records] == [
        ("exact", 16),
        ("wrong", 32),
    ]


def test_a_query_may_leave_out_the_tile(tilemax: Path) -> None:
    line = b'{"rows":[[2,2]],"expected":8,"query":{"target":4,"target_only":true}}'
    [record] = solve.solve_lines(command(tilemax), numbered(line))
    assert record.outcome == "exact"
    assert record.text.startswith('{"board":100,"exact":true,"steps":1,')


@pytest.mark.parametrize("value", ["1.10", "1e999", "-0", '"판"', r'"\u202e,\"extra\":"'])
def test_a_users_values_pass_unchanged(tilemax: Path, value: str) -> None:
    line = f'{{"id":{value},"rows":[[2,2]],"query":{{"depth":0}},"error":{value}}}'
    flags = ["--with=extra", "--with=rows"]
    [record] = solve.solve_lines(command(tilemax, *flags), numbered(line.encode()))
    assert record.text == (
        f'{{"board":100,"id":{value},"tile":2,"exact":true,"rows":[[2,2]],'
        f'"extra":{{"error":{value}}},"file":"boards","line":200}}'
    )


def test_the_solver_ends_with_a_killed_task(tmp_path: Path) -> None:
    """The solver holds a named pipe open, so its end is the pipe's."""
    os.mkfifo(pipe := tmp_path / "alive")
    solver = ["sh", "-c", 'exec >"$0"; sleep 1; echo; sleep 60', str(pipe)]
    program = f"import solve; list(solve.solve_lines({solver!r}, []))"
    task = subprocess.Popen([sys.executable, "-c", program], cwd=Path(solve.__file__).parent)
    with pipe.open("rb", buffering=0) as alive:
        assert alive.read(1) == b"\n"
        task.kill()
        task.wait()
        assert select.select([alive], [], [], 20)[0], "the solver runs on"


def test_an_empty_partition_is_no_failure(tilemax: Path) -> None:
    assert list(solve.solve_lines(command(tilemax), [])) == []


@pytest.mark.parametrize(
    ("output", "status"),
    [
        ("1\n2\n", 0),
        ('1\n2,"error":"bad"\n', 2),
        ("1\n2\n3", 2),
        ("1\n2\n3\n", 2),
        ("1\n2\n3\n", 130),
        ("1\n2\n4\n", 0),
        ("1\n2\n3\n4\n", 0),
    ],
)
def test_a_short_or_crashed_run_fails_the_task(output: str, status: int) -> None:
    """Two lines need three records, for the job's own first line gets one too."""
    output = re.sub(r"(\d)(.*)", r'{"board":\1,"tile":2,"exact":true\2}', output)
    program = f"import sys; sys.stdin.read(); print({output!r}, end=''); sys.exit({status})"
    with pytest.raises(solve.SolverError):
        list(solve.solve_lines([sys.executable, "-c", program], numbered(BOARD, BOARD)))


def test_a_solver_that_reads_nothing_fails_with_its_message(tilemax: Path) -> None:
    with pytest.raises(solve.SolverError, match="the least is 1MiB"):
        list(solve.solve_lines(command(tilemax, "--memory", "1KiB"), numbered(*[BOARD] * 50_000)))


def test_a_failed_read_fails_the_task(tilemax: Path) -> None:
    def lines() -> Iterator[tuple[solve.Place, bytes]]:
        yield from numbered(BOARD)
        raise ConnectionError

    with pytest.raises(ConnectionError):
        list(solve.solve_lines(command(tilemax), lines()))


@pytest.mark.parametrize(
    "flag",
    ["--depth=-1", "--depth=5 -o x", "--timeout=2", "--memory=lots", "--partitions=0", "--with=x"],
)
def test_a_mistyped_flag_is_refused_at_once(tilemax: Path, flag: str) -> None:
    with pytest.raises(SystemExit, match="2"):
        command(tilemax, flag)


def test_partitions_follow_boards_and_cores() -> None:
    assert solve.partitions_for(boards=5, slots=100, asked=None) == 5
    assert solve.partitions_for(boards=5000, slots=100, asked=None) == 800
    assert solve.partitions_for(boards=10**9, slots=100, asked=None) == 10_000
    assert solve.partitions_for(boards=5000, slots=100, asked=7) == 7
