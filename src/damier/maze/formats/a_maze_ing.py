"""What the 42 school's A-Maze-ing project writes.

A hex digit a cell adds up its walls: north 1, east 2, south 4 and west 8. Below the
rows come the entry and the exit, as `x,y`, and a route in the letters `NESW`.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from damier.core.errors import located
from damier.core.language import _
from damier.core.notices import notify
from damier.core.rows import Alphabet, Line, clean_line
from damier.grid.lattice import MAX_CELLS
from damier.maze.formats.walls import from_wall_bits
from damier.maze.model import Maze

_HEX = Alphabet(
    {digit: int(digit, 16) for digit in "0123456789ABCDEFabcdef"},
    lambda found: _("{found} is not a hex digit, 0 to F", found=repr(found)),
)
_FIRST_ROW = re.compile(r"[9BDF][13579BDF]*", re.IGNORECASE)  # Walled to the north.
_PLACE = re.compile(r"\D{0,20}(\d{1,9})\D{1,5}(\d{1,9})\D{0,5}")
_ROUTE = re.compile(r"[NESW]+")


def read_a_maze_ing(lines: Sequence[Line]) -> Maze | None:
    """Read a file of hex rows, with two places below them."""
    filled = (line for line in map(clean_line, lines) if line.bare)
    first = next((line for line in filled if not line.has_word("ABCDEFabcdef")), None)
    if not first or not _FIRST_ROW.fullmatch(first.bare):
        return None
    below = [first, *filled]
    rows = [*takewhile(lambda line: line.bare.isalnum(), below)]
    places = [_PLACE.fullmatch(line.bare) for line in below[len(rows) :][:2]]
    ends = [(int(place[2]), int(place[1])) for place in places if place]
    if len(ends) != 2:
        return None
    for extra in below[len(rows) + 2 :][:1]:
        if _PLACE.fullmatch(extra.bare):
            raise extra.error(_("expected only two places: the entry and the exit"))
    walls = _HEX.read(rows, [row.bare for row in rows], MAX_CELLS)
    maze = from_wall_bits(walls, lambda cause, row, col: rows[row].error_at(cause, col))
    route = below[-1].bare if _ROUTE.fullmatch(below[-1].bare) else ""
    down, along = (route.count(a) - route.count(b) for a, b in ("SN", "EW"))
    # Some pupils write the row first, which their own route gives away.
    if down != along and (ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]) == (
        along,
        down,
    ):
        ends = [(row, col) for col, row in ends]
    with located(None, below[len(rows)].number):
        start, goal = map(maze.cell, ends)
    notify(_("read as a maze of the 42 school's A-Maze-ing"))
    return replace(maze, start_cell=start, exit_cells=(goal,), trusted=True)
