import subprocess

import numpy as np
import pytest

import tilemax


def test_the_rules():
    rows = [[2, 2, 4, 0], [2, 2, 2, 2], [4, 4, 8, 8], [2, 0, 2, 2]]
    moved = [[4, 4, 0, 0], [4, 4, 0, 0], [8, 16, 0, 0], [4, 2, 0, 0]]
    assert tilemax.move(rows, "l").tolist() == tilemax.move(rows, np.int8(2)).tolist() == moved
    assert tilemax.move(np.array([[128, 128]], np.uint8), "R").tolist() == [[0, 256]]
    assert tilemax.move([[1, 0, 1, 52]], "L", exponents=True).tolist() == [[2, 52, 0, 0]]


@pytest.mark.parametrize("shape", [(200, 4, 4), (50, 3, 7), (20, 9, 1), (70, 32, 32)])
@pytest.mark.parametrize("line", ["U", "D", "L", "R", "LLDRU"])
def test_moves_are_the_commands(random_boards, shape, line):
    boards = random_boards(*shape) // 2  # with tiles of 1
    before = boards.copy()
    text = "".join(f"{board.tolist()}\n" for board in boards)
    command = ["tilemax", "move", "--exponents=false", "--input-format=jsonl", "--moves", line]
    want = [int(word) for word in subprocess.check_output(command, input=text, text=True).split()]
    assert tilemax.move(boards, line, exponents=False).ravel().tolist() == want
    assert (boards == before).all()


def test_each_board_may_have_its_own_moves(random_boards):
    boards = random_boards(5000, 4, 4)
    r = tilemax.solve(boards, moves=True)
    assert (tilemax.move(boards, r.moves).max(axis=(1, 2)) == r.tile).all()
    moved = tilemax.move(boards, np.arange(5000) % 4)
    for number, letter in enumerate("UDLR"):
        assert (moved[number::4] == tilemax.move(boards[number::4], letter)).all()


@pytest.mark.parametrize("shape", [(15,), (3, 5), (1, 15), (7, 15), (7, 3, 5), (0, 15)])
def test_the_shape_is_kept(random_boards, shape):
    boards = random_boards(*shape)
    moved = tilemax.move(np.asfortranarray(boards), "UL", size=(3, 5))
    assert moved.shape == shape
    assert (moved.reshape(-1, 3, 5) == tilemax.move(boards.reshape(-1, 3, 5), "UL")).all()


@pytest.mark.parametrize(
    "moves",
    [np.ma.masked_equal([0, 3], 3), np.ma.array(["L", "R"], mask=[0, 1]), ["L", np.ma.masked]],
)
def test_masked_moves(moves):
    with pytest.raises(ValueError, match="the moves have masked"):
        tilemax.move([[[2, 0]], [[4, 0]]], moves)


def test_a_column_of_objects():
    boards = [[[2, 0]], [[4, 0]]]
    moves = np.array(["R", np.int8(2)], object)
    assert tilemax.move(boards, moves).tolist() == [[[0, 2]], [[4, 0]]]
    with pytest.raises(ValueError, match="None is not a move"):
        tilemax.move(boards, ["L", None])


@pytest.mark.parametrize("moves", ["LX", "up", 4, -1, 1.5, None, ["L", "U"]])
def test_bad_moves(moves):
    with pytest.raises(ValueError, match="move"):
        tilemax.move([[2, 2]], moves)
