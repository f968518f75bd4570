import pickle
from itertools import permutations

import numpy as np
import pytest
from slide_oracle import distances

from damier import DamierError, slide
from damier.slide.model import GOALS, reverse


def test_goals():
    rows = {goal: slide.solved_board(3, 4, goal).tiles.tolist() for goal in GOALS}
    assert rows == {
        "blank-last": [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 0]],
        "blank-first": [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]],
        "snail": [[1, 2, 3, 4], [10, 11, 0, 5], [9, 8, 7, 6]],
    }


def test_a_move_is_named_by_the_way_the_tile_goes():
    board = slide.parse("1 2 3/4 0 5/6 7 8")
    assert [board.moved_tiles(move) for move in "UDLR"] == [[7], [2], [5], [4]]
    assert board.apply("U") == slide.parse("1 2 3/4 7 5/6 0 8")
    assert board.possible_moves() == "UDLR"
    assert board.target.possible_moves() == "DR"
    assert board.apply("ULD").apply(reverse("ULD")) == board


def test_an_impossible_move_is_named():
    with pytest.raises(DamierError, match=r"move 3 \(D\)"):
        slide.solved_board(3, 3).apply("DDD")


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 2)])
def test_solvable_means_reachable(size, goal):
    reachable = distances(*size, goal)
    for tiles in permutations(range(size[0] * size[1])):
        board = slide.Board(np.reshape(tiles, size), goal)
        assert board.solvable == (tiles in reachable)
        assert board.solved == (reachable.get(tiles) == 0)
        assert board.manhattan <= reachable.get(tiles, 99)


@pytest.mark.parametrize(
    ("tiles", "message"),
    [
        ([[1, 2], [2, 0]], "tile 2 is repeated, and tile 3 is missing"),
        ([[1, 2], [3, 4]], "no tile 4, and the blank is missing"),
        ([[1, 2], [65539, 0]], "no tile 65539"),
        ([[1, 2], [-1, 0]], "no tile -1"),
        ([[1, 2], [0]], "all as long"),
        ([[1.5, 2], [3, 0]], "whole numbers"),
        ([[1, 2, 3, 0]], "not 1x4"),
        (np.arange(202).reshape(2, 101), "not 2x101"),
    ],
)
def test_bad_tiles(tiles, message):
    with pytest.raises(DamierError, match=message):
        slide.Board(tiles)


def test_boards_are_values():
    board = slide.generate(3, scramble=9, seed=1)
    copy = pickle.loads(pickle.dumps(board))
    assert (copy, hash(copy), copy.scramble) == (board, hash(board), board.scramble)
    assert not copy.tiles.flags.writeable
    assert board != slide.Board(board.tiles, "snail")
    assert slide.parse("1 2 3/4 5 0") != slide.parse("1 2/3 4/5 0")
    assert board._repr_svg_().startswith("<svg")


@pytest.mark.parametrize("notation", ["letters", "blank", "tiles"])
def test_notations_read_back(notation):
    board = slide.solved_board(4, 4)
    spelled = slide.spell_moves(board, "RRDDL", notation)
    assert spelled == {"letters": "RRDDL", "blank": "LLUUR"}.get(
        notation, "15 14 10 6 7"
    )
    assert slide.read_moves(board, spelled, notation) == "RRDDL"


def test_repeats():
    board = slide.solved_board(4, 4)
    assert slide.read_moves(board, "r2, d3\nL") == "RRDDDL"
    for text in ("R2X", "2R", "R 2", "R99999999", "15 1", "R" + "9" * 5000):
        with pytest.raises(DamierError):
            slide.read_moves(board, text)
