import pickle
import subprocess
import sys
import tracemalloc
from collections import deque
from datetime import timedelta
from importlib import metadata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tilemax
from tilemax._result import Decoder

BOARD = [[2, 2, 2], [4, 4, 4], [8, 8, 8]]


def test_the_wheel_is_what_is_tested():
    assert Path(tilemax.__file__).is_relative_to(sys.prefix)
    assert Path(tilemax.__file__).with_name("py.typed").exists()
    assert [need.partition(">")[0] for need in metadata.requires("tilemax")] == ["numpy"]
    subprocess.run([Path(sys.prefix, "bin/tilemax"), "--version"], check=True, env={})


def test_one_board_gives_plain_values(solve):
    r = solve(BOARD, moves=True, each_move=True)
    assert repr(r) == (
        "Result(tile=16, exact=True, bound=16, moves='L', "
        "each_move=[0, 0, 16, 16], each_bound=[0, 0, 16, 16])"
    )
    assert solve(BOARD, depth=np.int64(0), moves=np.True_).moves == ""
    assert solve(BOARD, depth=np.float32(0)).tile == 8
    assert solve(BOARD, depth="unlimited", target=32).steps == -1
    assert solve([[2**52, 2**52]]).tile == 2**53
    assert solve([[1, 1]], exponents=False).tile == 2


def by_move(values, missing):
    return [missing if values[letter] is None else values[letter] for letter in "UDLR"]


@pytest.mark.parametrize("shape", [(300, 4, 4), (40, 3, 7), (1, 5, 5), (30, 1, 32)])
@pytest.mark.parametrize("target", [{}, {"target": 64}, {"target": 64, "target_only": True}])
def test_every_field_is_the_commands(solve, command, random_boards, shape, target):
    boards = random_boards(*shape)
    query = {"depth": 10, "moves": True, "each_move": True, "each_steps": True, **target}
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in query.items()]
    records = command("solve", *flags, boards=boards)
    r = solve(boards, **query)
    assert r.exact.dtype == bool
    assert r.exact.all()
    assert r.each_move.dtype == r.each_steps.dtype == np.int64
    assert r.moves.tolist() == [record.get("moves", "") for record in records]
    assert r.each_move.tolist() == [by_move(record["each_move"], 0) for record in records]
    assert r.each_steps.tolist() == [by_move(record["each_steps"], -1) for record in records]
    assert (r.each_min_steps == r.each_steps).all()
    if "target_only" in target:
        assert r.tile is r.bound is None
    else:
        assert r.tile.tolist() == r.bound.tolist() == [record["tile"] for record in records]
    if target:
        steps = [-1 if record["steps"] is None else record["steps"] for record in records]
        assert r.steps.tolist() == r.min_steps.tolist() == steps


@pytest.mark.parametrize("query", [{"target": 8}, {"target": 8, "moves": True}])
def test_output_may_be_cut_anywhere(query):
    end, heartbeat = np.int64(-2).tobytes(), np.int64(-3).tobytes()
    short = np.array([0x030301, -1, -1], "<i8").tobytes()
    long = np.array([0x050400, 9, 2], "<i8").tobytes()
    if "moves" in query:
        short += end
        long += b"UDLRUDLRU".ljust(16, b"\0") + end
    data = heartbeat + short + heartbeat + heartbeat + long + short
    for size in 1, 13, len(data):
        decoder = Decoder(query, 3)
        for start in range(0, len(data), size):
            decoder.add(data[start : start + size])
        r = decoder.result(is_single=False)
        assert (r.bound.tolist(), r.steps.tolist()) == ([4, 16, 4], [-1, 9, -1])
        assert "moves" not in query or r.moves.tolist() == ["", "UDLRUDLRU", ""]


@pytest.mark.parametrize(
    "timeout", [1e-12, "1ns", timedelta(milliseconds=20), np.timedelta64(10**6, "ns")]
)
def test_a_time_out_is_marked(solve, hard, timeout):
    r = solve(
        [hard, hard], depth=22, timeout=timeout, target=2**15, each_move=True, each_steps=True
    )
    assert not r.exact.any()
    assert (hard.max() <= r.tile).all()
    assert (r.tile < r.bound).all()
    assert (r.each_move < r.each_bound).all()
    assert (r.min_steps >= 0).all()
    assert ((r.steps == -1) | (r.steps > r.min_steps)).all()  # the beam search may find a line


def objects(parts):
    return np.fromiter(parts, object)


@pytest.mark.parametrize(
    "form",
    [
        *(lambda a, t=t: a.astype(t) for t in ["i1", "u2", ">i4", "u8", "f2", ">f8", "O"]),
        np.asfortranarray,
        np.ndarray.tolist,
        list,
        lambda a: np.repeat(a, 2, axis=2)[:, :, ::2],
        lambda a: pd.Series(a.tolist()),
        lambda a: pd.Series(list(a)),
        lambda a: pd.Series([objects(board) for board in a]),  # as pd.read_parquet gives
        lambda a: [np.ma.array(board) for board in a],
        lambda a: [a[0], *a[1:].tolist()],
    ],
)
def test_any_form_of_array(solver, random_boards, form):
    boards = random_boards(20, 3, 4)
    want = solver.solve(boards, moves=True)
    got = tilemax.solve(form(boards), moves=True)
    assert (got.tile == want.tile).all()
    assert (got.moves == want.moves).all()


def test_exponents(solve):
    cells = np.array([[[1, 1, 0]], [[0, 0, 0]], [[40, 0, 40]]], np.uint8)
    assert solve(cells, exponents=True).tile.tolist() == [4, 0, 2**41]
    assert solve([[7.0, 7.0]], exponents=True).tile == 256
    assert cells[2, 0, 0] == 40


def test_tiles_or_exponents_is_decided_once_for_all_boards(solve):
    boards = np.zeros((9000, 4, 4), np.uint8)  # more than one chunk
    boards[0, 0] = 32
    boards[-1, 0] = 1
    for refused in boards, boards[-1] * 1.0, [[1, 3]]:
        for call in solve, lambda given: tilemax.move(given, "L"):
            with pytest.raises(ValueError, match=r"exponents=True .* exponents=False"):
                call(refused)
    assert solve(boards[-1], exponents=True).tile == 8
    boards[5000, 0, 0] = 64
    assert solve(boards).tile[-1] == 4


@pytest.mark.parametrize(
    "form",
    [
        np.asarray,
        np.ndarray.tolist,
        pd.DataFrame,
        lambda a: pd.DataFrame(a, dtype="Int64"),
        lambda a: pd.Series(list(a)),
    ],
)
@pytest.mark.parametrize(("count", "side"), [(1, 3), (16, 4), (40, 5)])
def test_flat_boards_need_a_size(solver, random_boards, form, count, side):
    boards = random_boards(count, side, side)
    flat = form(boards.reshape(count, -1))
    assert solver.solve(flat, size=side).tile.tolist() == solver.solve(boards).tile.tolist()
    with pytest.raises(ValueError, match=rf"size={side} if each row .* size=\(.* one board"):
        solver.solve(flat)


def test_a_size_says_what_one_board_is(solve):
    assert solve(np.full((16, 16), 2), size=16, depth=8).tile == 512
    assert solve(pd.DataFrame(BOARD), size=3).tile == solve(np.ravel(BOARD), size=3).tile == 16
    assert solve([[2, 0, 0, 2, 0, 0]], size=(2, 3), moves=True).moves.tolist() == ["U"]
    with pytest.raises(ValueError, match=r"size=\(3, 3\) if the whole"):
        solve(pd.DataFrame(BOARD))
    for shape in (5, 20), (4, 2, 8), (2, 8), (2, 1, 16):
        with pytest.raises(ValueError, match=r"need the shape \(N, 16\)"):
            solve(np.zeros(shape), size=4)
    for size in 0, 33, 2.5, "4x4", (1, 2, 3):
        with pytest.raises(ValueError, match=r"size must be|1 to 32"):
            solve(BOARD, size=size)


def test_a_solver_keeps_its_size_and_exponents():
    with pickle.loads(pickle.dumps(tilemax.Solver(size=2, exponents=True))) as solver:
        assert solver.solve([[1, 1, 0, 2]]).tile.tolist() == [8]
        assert solver.solve([[1, 1]] * 2, size=(1, 2), exponents=False).tile.tolist() == [2, 2]
        with pytest.raises(ValueError, match="a target is a tile"):
            solver.solve([[1, 1, 0, 2]], target=11)


MASKED = np.ma.masked_equal([[2, 4], [2, 2]], 4)


@pytest.mark.parametrize(
    "boards",
    [
        MASKED,
        [MASKED, MASKED],
        deque([MASKED]),
        (MASKED.data, list(MASKED)),
        [[[2, np.ma.masked]]],
        pd.Series(objects([MASKED.data, MASKED])),
    ],
)
def test_a_mask_is_seen_at_any_level(boards):
    with pytest.raises(ValueError, match=r"^the boards have masked cells"):
        tilemax.solve(boards)


@pytest.mark.parametrize("boards", [[], np.zeros((0, 4, 4)), pd.Series([], dtype=object)])
def test_no_boards(solve, boards):
    r = solve(boards, each_move=True, moves=True)
    assert (r.tile.shape, r.each_move.shape, r.moves.shape) == ((0,), (0, 4), (0,))
    assert tilemax.move(boards, "L").shape == np.shape(boards)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (6, "6 is not a power of two; if the cells are exponents"),
        (100, "100 is not a power of two$"),
        (-2, "-2 is negative"),
        (2.5, "2.5 is not a whole number"),
        (np.nan, "nan is not a whole number"),
        (np.inf, "inf is not a whole number"),
        (2**54, r".* 2\^53 at most"),
        (2**70, r".* 2\^53 at most"),
        (None, "None is not a number"),
        ("2", "'2' is not a number"),
    ],
)
def test_a_bad_cell_is_named(cell, cause):
    boards = [[[2] * 32] * 32] * 129 + np.full((1, 32, 32), 2).tolist()  # more than one chunk
    boards[129][3][1] = cell
    with pytest.raises(
        ValueError, match=rf"^board 129, row 3, column 1 \(counting from 0\): {cause}"
    ):
        tilemax.solve(boards)


def test_a_bad_board_does_not_wait_behind_a_long_search(hard):
    boards = np.repeat([hard], 20_000, axis=0)  # more than the command reads ahead
    boards[-1, 0, 0] = 6
    with pytest.raises(ValueError, match=r"^board 19999, "):
        tilemax.solve(boards, depth=22)


@pytest.mark.parametrize(
    ("boards", "exponents", "message"),
    [
        ([[[2, 2]], [[2**53, 1]]], False, "board 1: the tiles may add up"),
        ([[53, 1]], True, "the board: the tiles may add up"),
        ([[2, 54]], True, "row 0, column 1 .* exponent 54 is over"),
        ([[True]], False, "True is not a number"),
        ([[2, True]], False, "True is not a number"),
        ([[[2], [2]], [[2], [2, 2]]], False, r"boards\[1\]\[1\] has the shape \(2,\)"),
        ([np.ones((1, 2)), np.ones((1, 1))], False, r"boards\[1\] has the shape \(1, 1\)"),
        (pd.Series([objects([[2, 2]]), None]), False, r"boards\[1\] has the shape \(\)"),
        ([2, 2], False, r"the shape is \(2,\)"),
        (np.zeros((100, 36)), False, "pass size=6"),
        ([[]], False, "not 1x0"),
    ],
)
def test_a_bad_board_is_named(boards, exponents, message):
    with pytest.raises(ValueError, match=message):
        tilemax.solve(boards, exponents=exponents)


@pytest.mark.parametrize(
    ("query", "error", "message"),
    [
        ({"dept": 3}, TypeError, "'dept' is not a key"),
        ({"depth": -1}, ValueError, "depth must be 0 or more"),
        ({"depth": 2.5}, TypeError, "whole number"),
        ({"depth": "deep"}, ValueError, "unlimited"),
        ({"target": 0}, ValueError, "target must be 1 or more"),
        ({"target_only": True}, ValueError, "needs a target"),
        ({"moves": "no"}, TypeError, "True or False"),
        ({"exponents": "false"}, TypeError, "True or False"),
        ({"timeout": -1}, ValueError, "timeout"),
        ({"timeout": "soon"}, ValueError, "timeout"),
    ],
)
def test_a_bad_query_spoils_no_later_call(solve, query, error, message):
    with pytest.raises(error, match=message):
        solve(BOARD, **query)
    assert solve(BOARD).tile == 16


def test_a_solver_refuses_an_unknown_key_at_once():
    with pytest.raises(TypeError, match="'dept' is not a key"):
        tilemax.Solver(dept=3)


def test_workers_and_memory(random_boards):
    assert tilemax.solve(BOARD, workers=np.int8(1), memory=1 << 20).tile == 16
    with pytest.raises(ValueError, match="too little"):
        tilemax.solve(random_boards(50_000, 4, 4), memory="1KiB")


def test_a_large_batch_keeps_its_order_in_flat_memory(solve):
    tiles = 2 << np.arange(400_000) % 9
    boards = np.broadcast_to(tiles[:, None, None], (len(tiles), 2, 4))
    tracemalloc.start()
    r = solve(boards, depth=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (r.tile == 2 * tiles).all()
    assert peak < r.tile.nbytes + r.bound.nbytes + r.exact.nbytes + (2 << 20)


def test_a_late_large_tile_is_not_cut_short():
    tiles = np.repeat([2, 2**40, 2**8, 4], 128)  # a chunk of each
    boards = np.broadcast_to(tiles[:, None, None], (len(tiles), 32, 32))
    assert (tilemax.solve(boards, depth=1).tile == 2 * tiles).all()


def test_progress(solve, hard, capsys):
    reports = []
    solve([hard], depth=22, timeout=0.25, progress=lambda *report: reports.append(report))
    assert (reports[0], reports[-1]) == ((0, 1), (1, 1))
    assert capsys.readouterr().err == ""
    solve([BOARD] * 3, progress=True)
    assert "3 of 3 boards" in capsys.readouterr().err
