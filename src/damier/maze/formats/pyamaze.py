"""The CSV of pyamaze: a cell a line, `"(row, column)"` from 1, and its open sides."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from damier.core.language import _
from damier.core.notices import notify
from damier.core.rows import Line
from damier.maze.formats.walls import from_cell_list
from damier.maze.model import Maze

_MAX_TITLES = 4
_HEADS = ["CELL", *"ENSW"]
_SEPARATOR = re.compile("[,;\t]")
_ENCLOSED = re.compile(r'"[^"]*"|\([^()]*\)')


def read_pyamaze(lines: Sequence[Line]) -> Maze | None:
    """Read a file headed `cell,E,W,N,S`. The way is from the last cell to the first."""
    filled = (line for line in lines if line.bare and not line.is_rule)
    for heading in islice(filled, _MAX_TITLES + 1):
        if sorted(name for name in _names(heading) if name in _HEADS) == _HEADS:
            break
    else:
        return None
    heading, *rows = _own_columns([heading, *filled])
    names = _names(heading)
    if len(names) > len(_HEADS):
        raise heading.error(_("keep only the columns cell, E, W, N and S"))
    columns = " ".join(names).replace("CELL", "row col").split()

    def cell(numbers: list[int]) -> tuple[int, int, list[int]]:
        named = dict(zip(columns, numbers, strict=True))
        return named["row"] - 1, named["col"] - 1, [1 - named[side] for side in "SENW"]

    maze = from_cell_list(rows or [heading], cell)
    notify(_("read as a maze of pyamaze, from bottom right to top left"))
    return replace(maze, start_cell=maze.grid.size - 1, exit_cells=(0,), trusted=True)


def _names(heading: Line) -> list[str]:
    return [name.upper() for name in Line(0, heading.text[:200]).symbols]


def _own_columns(table: list[Line]) -> list[Line]:
    """Drop the columns that were added, such as notes or the index of pandas."""
    if not (separator := _SEPARATOR.search(table[0].text)):
        return table

    def fields(line: Line) -> list[str]:
        text = _ENCLOSED.sub(lambda each: _SEPARATOR.sub(" ", each[0]), line.text)
        return text.split(separator[0])

    heads = [Line(0, each).bare.upper() for each in fields(table[0])]
    kept = {at for at, head in enumerate(heads) if head in _HEADS}
    if len(kept) != len(_HEADS) or len(heads) == len(_HEADS):
        return table
    return [
        Line(
            line.number, " ".join(v for at, v in enumerate(fields(line)) if at in kept)
        )
        for line in table
    ]
