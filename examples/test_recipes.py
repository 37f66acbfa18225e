"""Runs the blocks of docs/recipes.md in order, and checks what they make."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from client import Solver

PAGE = Path(__file__).parents[1] / "docs/recipes.md"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The variables that the page's Python leaves, in the folder where its commands ran."""
    variables = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("recipes"))
        for language, code in re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(), re.DOTALL):
            if language == "python":
                exec(code, variables)
            else:
                subprocess.run(["bash", "-eo", "pipefail", "-c", code], check=True)
        yield variables


def records(name):
    found = [json.loads(line) for line in Path(name).read_text().splitlines()]
    assert found
    return found


def test_results_load(made):
    assert made["boards"].shape == (1000, 4, 4)
    assert (made["boards"] == made["cells"]).all()
    assert (made["tiles"] >= made["boards"].max(axis=(1, 2))).all()
    assert made["mean_nodes"].index.tolist() == sorted(set(made["tiles"]))


def test_one_best_first_move(made):
    with Solver("--each-move") as solver:
        for record in records("one-best.jsonl"):
            result = solver.solve(record["rows"])
            best = [move for move, tile in result["each_move"].items() if tile == result["tile"]]
            assert best == [record["best"]]


def test_puzzles_need_exactly_four_moves(made):
    with Solver() as solver:
        for puzzle in records("puzzles.jsonl"):
            three, four = (solver.solve(puzzle["rows"], {"depth": n})["tile"] for n in (3, 4))
            assert three < 128 <= four
            assert len(puzzle["moves"]) == 4


def test_a_query_for_each_board(made):
    assert [record["tile"] for record in records("by-depth.jsonl")] == [4, 4, 8]
    assert made["answer"]["tile"] == 8
