"""Runs the blocks of the docs in order, and checks what they make."""

import doctest
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import tilemax

DOCS = next(folder / "docs" for folder in Path(__file__).parents if (folder / "docs").is_dir())


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The variables that the recipes' Python leaves, in the folder where their commands ran."""
    variables = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("recipes"))
        for language, code in blocks("recipes.md"):
            if language == "python":
                exec(code, variables)
            else:
                subprocess.run(["bash", "-eo", "pipefail", "-c", code], check=True)
        yield variables


def records(name):
    found = [json.loads(line) for line in Path(name).read_text().splitlines()]
    assert found
    return found


def test_labels_go_back_into_the_frame(made, command):
    cells = [
        [[2, 0, 0, 2], [0, 4, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
        [[16, 8, 2, 0], [0, 4, 2, 0], [0, 2, 0, 0], [0, 0, 0, 0]],
        [[2, 4, 8, 16], [0, 2, 4, 8], [0, 0, 2, 4], [0, 0, 0, 2]],
    ]
    want = command("solve", "--depth=10", "--each-move", "--each-steps", boards=np.array(cells))
    for row, record in zip(made["df"].to_dict("records"), want, strict=True):
        assert row["tile"] == record["tile"]
        for move in "UDLR":
            assert row[f"tile_{move}"] == (record["each_move"][move] or 0)
            assert row[f"steps_{move}"] == (record["each_steps"][move] or -1)


def test_results_load(made):
    assert made["boards"].shape == (1000, 4, 4)
    assert (tilemax.solve(made["boards"]).tile == made["results"]["tile"]).all()


def test_puzzles_need_exactly_four_moves(made, solver):
    for puzzle in records("puzzles.jsonl"):
        three, four = (solver.solve(puzzle["rows"], depth=n).tile for n in (3, 4))
        assert three < 128 <= four
        assert len(puzzle["moves"]) == 4


def test_a_request_gets_its_record(made):
    assert records("answer.jsonl") == [{"board": 1, "tile": 8, "exact": True, "moves": "LU"}]


def test_the_package_does_what_its_docs_show():
    text = "\n".join(code for language, code in blocks("python.md") if language == "pycon")
    test = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    for failed, attempted in doctest.DocTestRunner().run(test), doctest.testmod(tilemax):
        assert attempted > 0
        assert failed == 0
