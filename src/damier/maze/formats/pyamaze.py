"""The CSV of pyamaze: a cell a line, `"(row, column)"` from 1, and its open sides."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from damier.core.language import _
from damier.core.notices import notify
from damier.core.rows import Line
from damier.maze.formats.walls import from_cell_list
from damier.maze.model import Maze


def read_pyamaze(lines: Sequence[Line]) -> Maze | None:
    """Read a file headed `cell,E,W,N,S`. The way is from the last cell to the first."""
    filled = [*islice((line for line in lines if line.bare), 5)]
    for heading in filled:
        names = [
            name.upper() for name in heading._replace(text=heading.text[:200]).symbols
        ]
        if names[:1] == ["CELL"] and sorted(names[1:]) == [*"ENSW"]:
            break
    else:
        return None

    def cell(numbers: list[int]) -> tuple[int, int, list[int]]:
        row, col, *is_open = numbers
        return row - 1, col - 1, [1 - is_open[names.index(side) - 1] for side in "SENW"]

    maze = from_cell_list(
        [line for line in lines[heading.number :] if line.bare] or [heading], cell
    )
    notify(_("read as a maze of pyamaze, from bottom right to top left"))
    return replace(maze, start=maze.grid.size - 1, exits=(0,), trusted=True)
