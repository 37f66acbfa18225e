"""The life of the solver's process. These tests read Linux's /proc."""

import contextlib
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tilemax

SHARED = tilemax.Solver(depth=1)


def status(pid):
    """The name, state and parent of a process, or None."""
    with contextlib.suppress(OSError):
        start, _, rest = Path(f"/proc/{pid}/stat").read_text().rpartition(")")
        state, parent = rest.split()[:2]
        return start.partition("(")[2], state, int(parent)


def solvers(parent):
    found = {int(path.name): status(path.name) for path in Path("/proc").glob("[0-9]*")}
    return [pid for pid, s in found.items() if s and (s[0], s[2]) == ("tilemax", parent)]


def wait_for_end(pid):
    deadline = time.monotonic() + 20
    while (s := status(pid)) and s[1] != "Z":
        if time.monotonic() > deadline:
            os.kill(pid, signal.SIGKILL)
            pytest.fail("the solver is still running")
        time.sleep(0.01)


def test_a_solver_keeps_one_process_whatever_is_asked():
    with tilemax.Solver(depth=0, moves=True) as solver:
        assert solver.solve([[2, 2]]).tile == 2
        (pid,) = solvers(os.getpid())
        assert solver.solve([[[4], [4]]] * 9, depth=1).moves.tolist() == ["U"] * 9
        assert solver.solve([[2, 2]], moves=False).moves is None
        with pytest.raises(ValueError, match="power of two"):
            solver.solve([[6]])
        assert solvers(os.getpid()) == [pid]
    assert solvers(os.getpid()) == []


def test_a_solver_that_is_dropped_leaves_no_process():
    assert tilemax.Solver().solve([[2, 2]]).tile == 4
    assert solvers(os.getpid()) == []


def test_a_killed_process_is_an_error_and_is_replaced(solver, hard):
    def kill(*_):
        for pid in solvers(os.getpid()):
            os.kill(pid, signal.SIGKILL)

    with pytest.raises(RuntimeError, match="status -9"):
        solver.solve(hard, depth=22, progress=kill)
    assert solver.solve([[2, 2]]).tile == 4


def test_threads_share_a_solver(solver):
    tiles = [2 << i % 20 for i in range(200)]
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda tile: solver.solve([[tile]]).tile, tiles))
    assert answers == tiles


def solve_three_ways(solver, tile):
    board = [[tile] * 4]
    return tilemax.solve(board).tile, SHARED.solve(board).tile, solver.solve(board).tile


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing(method):
    tiles = [2 << i for i in range(8)]
    with SHARED, tilemax.Solver(depth=0) as solver:
        assert solve_three_ways(solver, 2) == (8, 4, 2)
        before = solvers(os.getpid())
        with multiprocessing.get_context(method).Pool(2) as pool:
            answers = pool.starmap(solve_three_ways, [(solver, tile) for tile in tiles])
        assert answers == [(4 * tile, 2 * tile, tile) for tile in tiles]
        assert solve_three_ways(solver, 4) == (16, 8, 4)
        assert solvers(os.getpid()) == before


LONG_CALL = """
import json, signal, sys, tilemax
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = tilemax.Solver(workers=1)
try:
    solver.solve([json.loads(sys.argv[1])] * int(sys.argv[2]), depth=22,
                 progress=lambda *_: print("searching", flush=True))
except KeyboardInterrupt:
    print("then", solver.solve([[2, 2]]).tile)
"""


@pytest.mark.parametrize("count", [1, 5000])  # the second fills the pipe
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_search_ends_with_the_call(hard, count, stop):
    command = [sys.executable, "-c", LONG_CALL, json.dumps(hard.tolist()), str(count)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as python:
        assert python.stdout.readline() == "searching\n"
        (pid,) = solvers(python.pid)
        python.send_signal(stop)
        wait_for_end(pid)
        assert python.stdout.read().endswith("then 4\n") == (stop == signal.SIGINT)


IN_THREADS = """
import asyncio, json, os, signal, sys, tilemax
from concurrent.futures import ThreadPoolExecutor
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = tilemax.Solver(workers=1)
solver.solve([[2]])
def search(solve=solver.solve, **more):
    return solve(json.loads(sys.argv[1]), depth=22, progress=lambda *_: os.write(1, b"."), **more)
async def two():
    await asyncio.gather(asyncio.to_thread(search), asyncio.to_thread(search))
pool = ThreadPoolExecutor(1)
"""
QUEUED = "[pool.submit(search, tilemax.solve, workers=1) for _ in range(150)][0].result()"
CAUGHT = """
try: pool.submit(search).result()
except KeyboardInterrupt: pass
print(pool.submit(solver.solve, [[2, 2]]).result().tile)
"""
OWN_HANDLER = """
signal.signal(signal.SIGINT, lambda *_: None)
print(pool.submit(search, timeout=0.3).result().exact)
"""


@pytest.mark.parametrize(
    ("program", "send", "printed"),
    [
        (f"with pool: {QUEUED}", os.kill, ""),
        (QUEUED, os.killpg, ""),
        ("asyncio.run(two())", os.kill, ""),
        ("asyncio.run(two())", os.killpg, ""),
        (CAUGHT, os.killpg, "4"),
        (OWN_HANDLER, os.killpg, "False"),
    ],
    ids=["with", "at exit", "asyncio", "asyncio in a terminal", "caught", "own handler"],
)
def test_ctrl_c_and_a_search_in_another_thread(hard, program, send, printed):
    """A terminal signals the whole group of processes, and `kill` only Python."""
    command = [sys.executable, "-c", IN_THREADS + program, json.dumps(hard.tolist())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as python:
        try:
            assert python.stdout.read(1) == b"."
            send(python.pid, signal.SIGINT)
            assert python.wait(20) == (0 if printed else -signal.SIGINT)
        finally:
            python.kill()
        assert python.stdout.read().decode().strip(".\n") == printed


def test_the_line_protocol():
    """Any language can write a line and read a line, as docs/recipes.md says."""
    command = ["tilemax", "solve", "--input-format=jsonl", "--format=jsonl", "--keep-going"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(**request):
            print(json.dumps(request), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        assert ask(id="a", rows=[[2, 2]], query={}) == dict(board=1, id="a", tile=4, exact=True)
        assert "6 is not a power of two" in ask(rows=[[2, 6]])["error"]
        assert "dept" in ask(rows=[[2]], query={"dept": 3})["error"]
        assert ask(rows=[])["tile"] is None
        assert ask(rows=[[2, 2]], query={"moves": True})["moves"] == "L"
        assert ask(rows=[[2, 2]], query={"target": 64})["steps"] is None
