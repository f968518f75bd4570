"""The coded grid: rows of numbers, in a file or in a student's program."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from damier.core.arguments import as_array, whole_number
from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.grid.shapes import new_grid
from damier.maze.formats.codes import (
    EMPTY,
    EXIT,
    MAX_CODE,
    START,
    WALKER,
    WALL,
    Blame,
    Codes,
    blame_cell,
    block_maze,
    to_codes,
)
from damier.maze.model import Maze, Position


@dataclass(frozen=True, eq=False, init=False, repr=False)
class CodedGrid:
    """Rows of codes that never change: `with_cell` returns another grid.

    It may be a maze in the making, with two starts or none; `to_maze` checks it.
    """

    codes: Codes

    def __init__(self, rows: ArrayLike) -> None:
        object.__setattr__(self, "codes", checked_codes(rows))
        self.codes.flags.writeable = False

    @classmethod
    def filled(cls, rows: int, cols: int, code: int = EMPTY) -> Self:
        """Make a grid whose cells are all alike."""
        new_grid("square", rows, cols)
        return cls(np.broadcast_to(code, (rows, cols)))

    @classmethod
    def from_maze(cls, maze: Maze) -> Self:
        """Make the grid that a square maze is saved as."""
        return cls(to_codes(maze))

    def to_maze(self) -> Maze:
        """Return the maze, to be solved, drawn or saved."""
        return block_maze(self.codes)

    def with_cell(self, row: int, col: int, code: int) -> Self:
        """Return a grid that differs in one cell."""
        codes = self.codes.astype(np.result_type(np.int64, np.asarray(code)))
        codes[self._inside(row, col)] = code
        return type(self)(codes)

    def is_empty(self, row: int, col: int) -> bool:
        """Tell whether a cell holds nothing at all."""
        return self[row, col] == EMPTY

    def is_wall(self, row: int, col: int) -> bool:
        """Tell whether a cell is wall, as all is outside the grid."""
        return bool(self[row, col] & WALL)

    def is_start(self, row: int, col: int) -> bool:
        """Tell whether a cell is the start."""
        return bool(self[row, col] & START)

    def is_exit(self, row: int, col: int) -> bool:
        """Tell whether a cell is an exit."""
        return bool(self[row, col] & EXIT)

    def is_walker(self, row: int, col: int) -> bool:
        """Tell whether the walker stands in a cell."""
        return bool(self[row, col] & WALKER)

    def __getitem__(self, position: Position) -> int:
        return int(self.codes[position]) if self._holds(*position) else WALL

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CodedGrid) and np.array_equal(self.codes, other.codes)

    def __hash__(self) -> int:
        return hash((self.codes.shape, self.codes.tobytes()))

    def __repr__(self) -> str:
        return f"CodedGrid({self.codes.tolist()})"

    def __str__(self) -> str:
        return write_coded(self.codes).rstrip()

    def _holds(self, row: int, col: int) -> bool:
        rows, cols = self.codes.shape
        return 0 <= whole_number(row) < rows and 0 <= whole_number(col) < cols

    def _inside(self, row: int, col: int) -> Position:
        if not self._holds(row, col):
            raise InputError(_("{row},{col} is outside the maze", row=row, col=col))
        return row, col


def checked_codes(rows: ArrayLike, blame: Blame = blame_cell) -> Codes:
    """Return a copy of rows of numbers, if each is a code."""
    given = as_array(rows)
    if given.ndim != 2 or given.dtype.kind not in "biuf":
        raise InputError(_("expected rows of numbers, all of the same length"))
    new_grid("square", *given.shape)
    known = np.isin(given, np.arange(MAX_CODE + 1))
    if not known.all():
        row, col = divmod(int(known.argmin()), given.shape[1])
        raise blame(unknown_code(given[row, col]), row, col)
    return given.astype(np.uint8)


def write_coded(codes: Codes) -> str:
    """Return rows of numbers, a space between them."""
    text = np.full((len(codes), 2 * codes.shape[1]), ord(" "), np.uint8)
    text[:, ::2], text[:, -1] = codes + ord("0"), ord("\n")
    written = text.tobytes().decode("ascii")
    for code in range(10, MAX_CODE + 1):
        written = written.replace(chr(ord("0") + code), str(code))
    return written


def unknown_code(code: object) -> Phrase:
    """Say that something is no code, and what the codes are."""
    return _(
        'unknown code "{code}": expected a sum of wall 1, start 2, exit 4 and walker 8',
        code=code,
    )
