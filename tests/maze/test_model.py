import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from damier.core.errors import DamierError, InputError
from damier.grid.lattice import SOLID
from damier.grid.shapes import SHAPES, new_grid
from damier.maze import generate
from damier.maze.model import Gate, Maze

PAIR = new_grid("square", 1, 2)


def test_a_maze_is_an_immutable_value():
    cells = np.array([[8, 2]])
    maze = Maze(PAIR, cells, 0, (1,), (Gate(0, 0),))
    cells[0, 0] = 0
    copy = pickle.loads(pickle.dumps(maze))
    assert maze.cells.tolist() == [8, 2]
    assert not maze.cells.flags.writeable
    assert not copy.cells.flags.writeable
    assert (copy, hash(copy)) == (maze, hash(maze))
    assert maze != replace(maze, start_cell=1)
    assert maze._repr_svg_().startswith("<svg")


def test_blocks_open_onto_free_neighbours():
    maze = Maze.from_blocks([[0, 1], [0, 0]], 0, [3])
    assert maze.cells.tolist() == [4, SOLID, 1 + 8, 2]
    assert maze.solid.tolist() == [[False, True], [False, False]]
    assert replace(maze) == maze


def test_positions_and_cells_correspond():
    maze = generate(3, 4)
    assert (maze.cell((2, 1)), maze.position(9)) == (9, (2, 1))
    with pytest.raises(InputError, match="0,4 is outside"):
        maze.cell((0, 4))


@pytest.mark.parametrize(
    ("cells", "rest", "cause"),
    [
        ([0], {}, "expected 2 cells"),
        ([0.5, 0], {}, "expected 2 cells"),
        ([256, 0], {}, "0,0 is not a valid cell"),
        ([0, 8], {}, "0,1 opens onto no cell"),
        ([SOLID + 8, 2], {}, "0,0 opens onto no cell"),
        ([8, 0], {}, "0,0 and its neighbour disagree"),
        ([8, SOLID], {}, "0,0 and its neighbour disagree"),
        ([0, 0], {"blocks": True}, "0,0 is not a valid cell"),
        ([0, 0], {"start_cell": 2}, "the start is outside"),
        ([0, 0], {"walker_cell": -1}, "the walker is outside"),
        ([0, SOLID], {"exit_cells": (1,)}, "an exit is inside a wall, at 0,1"),
        ([0, 0], {"gates": ((0, 3),)}, "not in the outer wall"),
        ([0, 0], {"gates": ((0, 9),)}, "not in the outer wall"),
    ],
)
def test_what_could_mislead_a_kernel_is_refused(cells, rest, cause):
    with pytest.raises(InputError, match=cause):
        Maze(PAIR, np.array(cells), **rest)


@given(st.sampled_from(list(SHAPES)), st.integers(0, 15), st.integers(1, 255))
def test_no_single_cell_of_a_maze_can_change_unnoticed(shape, place, flipped):
    maze = generate(4, shape=shape, seed=1)
    cells = maze.cells.copy()
    assert replace(maze, cells=cells) == maze
    cells[place] ^= flipped
    with pytest.raises(DamierError):
        replace(maze, cells=cells)


def test_public_positions_are_rows_and_columns():
    blocks = Maze.from_blocks(np.zeros((2, 3)), 1, [5], 3)
    assert (blocks.start, blocks.exits, blocks.walker) == ((0, 1), ((1, 2),), (1, 0))
