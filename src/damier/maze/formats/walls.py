"""Wall lists: rows of cells, each `[bottom, right, top, left]`, with 1 for a wall."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from damier.core.arguments import as_array, check_type
from damier.core.errors import InputError, OutputError
from damier.core.language import _
from damier.core.rows import Line, plain
from damier.grid.shapes import new_grid
from damier.maze.formats.codes import (
    WALL,
    Blame,
    Codes,
    blame_cell,
    thin_maze,
    to_codes,
)
from damier.maze.model import Maze, Position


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
    return replace(maze, start_cell=0, exit_cells=(grid.size - 1,), trusted=True)


def from_wall_bits(bits: Codes, blame: Blame = blame_cell) -> Maze:
    """Make a maze of sums of walls: north 1, east 2, south 4, west 8."""
    return from_walls(bits[..., None] >> np.array([2, 1, 0, 3], np.uint8) & 1, blame)


def from_cell_list(
    lines: Sequence[Line], cell: Callable[[list[int]], tuple[int, int, list[int]]]
) -> Maze:
    """Make a maze of lines that each give a row, a column and four walls."""
    cells: dict[Position, tuple[Line, list[int]]] = {}
    for line in lines:
        words = map(plain, line.symbols)
        numbers = [int(each) for each in words if each.isdecimal() and not each[9:]]
        if len(line.symbols) > 6:
            raise line.error_at(_("expected nothing after a cell's four sides"), 6)
        if not len(numbers) == len(line.symbols) == 6:
            raise line.error(
                _("expected a cell's two coordinates, then its four sides")
            )
        row, col, walls = cell(numbers)
        if cells.setdefault((row, col), (line, walls))[0] is not line:
            raise line.error(_("this cell is listed twice"))
    rows, cols = (max(each) + 1 for each in zip(*cells, strict=True))
    if rows * cols != len(cells) or min(map(min, cells)) < 0:
        cause = _(
            "{count} cells do not fill {rows} rows of {cols}",
            count=len(cells),
            rows=rows,
            cols=cols,
        )
        raise lines[-1].error(cause)
    grid = [[cells[row, col][1] for col in range(cols)] for row in range(rows)]
    maze = from_walls(grid, lambda cause, row, col: cells[row, col][0].error(cause))
    for gate in maze.gates:  # These formats have none: the last cells are missing.
        cause = _("this cell opens onto none that is listed: is the file cut short?")
        raise cells[maze.position(gate.cell)][0].error(cause)
    return maze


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
