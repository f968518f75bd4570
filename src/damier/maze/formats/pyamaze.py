"""The CSV of pyamaze: a cell a line, `"(row, column)"` from 1, and its open sides."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from damier.core.language import _
from damier.core.notices import notify
from damier.core.rows import Line
from damier.maze.formats.walls import from_cell_list
from damier.maze.model import Maze

_MAX_TITLES = 4


def read_pyamaze(lines: Sequence[Line]) -> Maze | None:
    """Read a file headed `cell,E,W,N,S`. The way is from the last cell to the first."""
    filled = (line for line in lines if line.bare and not line.is_rule)
    for heading in islice(filled, _MAX_TITLES + 1):
        names = [name.upper() for name in Line(0, heading.text[:200]).symbols]
        if sorted(names) == ["CELL", *"ENSW"]:
            break
    else:
        return None
    columns = " ".join(names).replace("CELL", "row col").split()

    def cell(numbers: list[int]) -> tuple[int, int, list[int]]:
        named = dict(zip(columns, numbers, strict=True))
        return named["row"] - 1, named["col"] - 1, [1 - named[side] for side in "SENW"]

    maze = from_cell_list([*filled] or [heading], cell)
    notify(_("read as a maze of pyamaze, from bottom right to top left"))
    return replace(maze, start_cell=maze.grid.size - 1, exit_cells=(0,), trusted=True)
