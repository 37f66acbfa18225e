import json
import subprocess

import numpy as np
import pytest

import tilemax


@pytest.fixture
def solver():
    with tilemax.Solver() as running:
        yield running


@pytest.fixture(params=["function", "Solver"])
def solve(request, solver):
    """Each way to solve."""
    return tilemax.solve if request.param == "function" else solver.solve


@pytest.fixture(scope="session")
def command():
    """Runs the `tilemax` that the wheel has installed, and returns its JSON lines."""

    def run(*args, boards=()):
        text = "".join(f"{board.tolist()}\n" for board in boards)
        done = subprocess.run(
            ["tilemax", *args, "--format=jsonl"], input=text, capture_output=True, text=True
        )
        assert done.returncode in (0, 3), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def hard(command):
    """A board that depth 22 cannot prove in any time that a test has."""
    return np.array(command("gen", "--family=dense20")[0]["rows"])


@pytest.fixture
def random_boards():
    def make(*shape):
        exponents = np.random.default_rng(1).integers(0, 5, shape)
        return np.where(exponents > 0, 2**exponents, 0)

    return make
