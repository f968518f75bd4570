"""The `.num` and `.maz` files of Micromouse contests. In both, `y` goes upwards.

A mouse starts at the bottom left, and its goal is the centre.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from damier.core.language import _
from damier.core.notices import notify
from damier.core.rows import Line
from damier.maze.formats.walls import from_cell_list, from_wall_bits
from damier.maze.model import Maze

_SIDES = {256: 16, 1024: 32}
_CELL = re.compile(r"(\d{1,3})[\s,;]+(\d{1,3})(?:[\s,;]+[01]){4}")
_MIN_CELLS = 9


def read_maz(data: bytes) -> Maze | None:
    """Read a byte a cell, column by column: north 1, east 2, south 4 and west 8."""
    side = _SIDES.get(len(data))
    if not side or max(data) > 0xF or not data.strip():
        return None
    columns = np.frombuffer(data, np.uint8).reshape(side, side)
    return _with_ends(from_wall_bits(columns.T[::-1]))


def read_num(lines: Sequence[Line]) -> Maze | None:
    """Read a cell a line: `x y`, then its walls to the north, east, south and west."""
    filled = (line for line in lines if line.bare and not line.has_word())
    head = [_CELL.fullmatch(line.bare) for line in islice(filled, _MIN_CELLS)]
    places = {found.groups() for found in head if found}
    # The rows of a coded grid would not all begin differently.
    if len(places) < _MIN_CELLS:
        return None
    rows = [line for line in lines if line.bare and not line.has_word()]
    top = max(int(found[2]) for row in rows if (found := _CELL.fullmatch(row.bare)))

    def cell(numbers: list[int]) -> tuple[int, int, list[int]]:
        x, y, north, east, south, west = numbers
        return top - y, x, [south, east, north, west]

    return _with_ends(from_cell_list(rows, cell))


def _with_ends(maze: Maze) -> Maze:
    notify(_("read as a Micromouse maze, from bottom left to the centre"))
    rows, cols = ({(side - 1) // 2, side // 2} for side in (maze.rows, maze.cols))
    centre = sorted(maze.cell((row, col)) for row in rows for col in cols)
    start = maze.cell((maze.rows - 1, 0))
    return replace(maze, start_cell=start, exit_cells=tuple(centre), trusted=True)
