import contextlib
import itertools

import pytest

from client import Solver

BOARD = [[2, 2, 2], [4, 4, 4], [8, 8, 8]]


@pytest.fixture
def solver():
    with Solver() as running:
        yield running


def test_one_call_at_a_time(solver):
    assert solver.solve(BOARD)["tile"] == 16
    assert solver.solve(BOARD, {"depth": 0})["tile"] == 8
    assert solver.solve(BOARD, {"moves": True})["moves"] == "L"
    assert solver.solve(BOARD, {"target": 64})["steps"] is None


def test_a_batch_far_larger_than_the_pipes(solver):
    count = 30_000
    results = solver.solve_all({"id": i, "rows": [[2 << i % 9] * 2]} for i in range(count))
    assert [(r["id"], r["tile"]) for r in results] == [(i, 4 << i % 9) for i in range(count)]


def test_a_bad_board_spoils_no_other(solver):
    with pytest.raises(ValueError, match="6 is not a power of two"):
        solver.solve([[2, 6]])
    with pytest.raises(ValueError, match="dept"):
        solver.solve(BOARD, {"dept": 3})
    bad, good = solver.solve_all([{"rows": []}, {"rows": BOARD}])
    assert "error" in bad
    assert good["tile"] == 16


def test_a_batch_that_ends_early_leaves_the_solver_in_step(solver):
    with contextlib.closing(solver.solve_all(itertools.repeat({"rows": BOARD}))) as results:
        assert next(results)["tile"] == 16
    with pytest.raises(TypeError):
        list(solver.solve_all([{"rows": BOARD}, {"rows": object()}]))
    assert solver.solve([[2, 2]])["tile"] == 4


def test_a_solver_that_ends_raises():
    with Solver("--no-such-flag") as solver, pytest.raises((EOFError, BrokenPipeError)):
        list(solver.solve_all(itertools.repeat({"rows": BOARD})))
