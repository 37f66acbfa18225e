"""One partition's pipe and the job's arguments, with no cluster."""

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
        b"[[2,6],[0,0]]",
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
    ],
)
def test_a_bad_line_is_one_record_and_spoils_no_other(tilemax: Path, bad: bytes) -> None:
    records = list(solve.solve_lines(command(tilemax), numbered(bad, BOARD, bad, BOARD)))
    assert [solve.outcome(record) for record in records] == ["bad", "exact", "bad", "exact"]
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
    assert (record["tile"], record["moves"]) == (8, "")


def test_expected_answers_are_compared(tilemax: Path) -> None:
    lines = [b'{"rows":%s,"expected":%d}' % (BOARD, tile) for tile in (16, 32)]
    records = solve.solve_lines(command(tilemax), numbered(*lines))
    assert [solve.outcome(record) for record in records] == ["exact", "wrong"]


def test_an_id_stays_text() -> None:
    assert solve.encode({"id": "판"}) == '{"id":"판"}'
    assert solve.encode({"id": "\u202e\x9b"}) == r'{"id":"\u202e\u009b"}'


def test_an_empty_partition_is_no_failure(tilemax: Path) -> None:
    assert list(solve.solve_lines(command(tilemax), [])) == []


@pytest.mark.parametrize(
    ("output", "status"),
    [
        ('{"board":1}\n', 0),
        ('{"board":1,"error":"bad"}\n', 2),
        ('{"board":1}\n{"board":2', 2),
        ('{"board":1}\n{"board":2}\n', 2),
        ('{"board":1}\n{"board":2}\n', 130),
        ('{"board":1}\n{"board":3}\n', 0),
        ('{"board":1}\n{"board":2}\n{"board":3}\n', 0),
    ],
)
def test_a_short_or_crashed_run_fails_the_task(output: str, status: int) -> None:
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
    ["--depth=-1", "--depth=5 -o x", "--timeout=2", "--memory=lots", "--partitions=0"],
)
def test_a_mistyped_flag_is_refused_at_once(tilemax: Path, flag: str) -> None:
    with pytest.raises(SystemExit, match="2"):
        command(tilemax, flag)


def test_partitions_follow_boards_and_cores() -> None:
    assert solve.partitions_for(boards=5, slots=100, asked=None) == 5
    assert solve.partitions_for(boards=5000, slots=100, asked=None) == 800
    assert solve.partitions_for(boards=10**9, slots=100, asked=None) == 10_000
    assert solve.partitions_for(boards=5000, slots=100, asked=7) == 7
