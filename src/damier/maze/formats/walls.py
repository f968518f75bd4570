"""Wall lists: rows of cells, each `[bottom, right, top, left]`, with 1 for a wall."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from damier.core.arguments import as_array, check_type
from damier.core.errors import InputError, OutputError
from damier.core.language import _
from damier.grid.shapes import new_grid
from damier.maze.formats.codes import WALL, Blame, blame_cell, thin_maze, to_codes
from damier.maze.model import Maze


def from_walls(rows: ArrayLike, blame: Blame = blame_cell) -> Maze:
    """Make a maze of wall lists. With a closed border it runs corner to corner."""
    malformed = _("expected rows of equal length, each cell four walls of 0 or 1")
    walls = as_array(rows)
    if walls.ndim != 3 or walls.shape[2] != 4 or walls.dtype.kind not in "biuf":
        raise InputError(malformed)
    grid = new_grid("square", *walls.shape[:2])
    bottom, right, top, left = np.moveaxis(walls, 2, 0)
    for faults, cause in (
        (((walls != 0) & (walls != 1)).any(axis=2), malformed),
        (
            right[:, :-1] != left[:, 1:],
            _("this cell and the next disagree about their shared wall"),
        ),
        (
            bottom[:-1] != top[1:],
            _("this cell and the one below disagree about their shared wall"),
        ),
    ):
        if faults.any():
            raise blame(cause, *divmod(int(faults.argmax()), faults.shape[1]))
    codes = np.full((2 * grid.rows + 1, 2 * grid.cols + 1), WALL, np.uint8)
    codes[1::2, 1::2] = 0
    codes[:-1:2, 1::2], codes[-1, 1::2] = top, bottom[-1]
    codes[1::2, :-1:2], codes[1::2, -1] = left, right[:, -1]
    maze = thin_maze(codes)
    if maze.gates:
        return maze
    return replace(maze, start=0, exits=(grid.size - 1,), trusted=True)


def to_walls(maze: Maze) -> list[list[list[int]]]:
    """Return the walls of a square maze, its gates left open."""
    check_type(maze, Maze)
    walls = to_codes(maze) & WALL
    if not all(side % 2 and side > 1 for side in walls.shape) or (
        maze.blocks and (walls[1::2, 1::2].any() or not walls[::2, ::2].all())
    ):
        raise OutputError(_("these blocks do not line up as cells and thin walls"))
    sides = walls[2::2, 1::2], walls[1::2, 2::2], walls[:-1:2, 1::2], walls[1::2, :-1:2]
    lists: list[list[list[int]]] = np.stack(sides, axis=-1).tolist()
    return lists
