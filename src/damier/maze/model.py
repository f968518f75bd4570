"""The maze: a byte of open sides for each cell of a grid, and where it is entered."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier.core.arguments import as_array, check_type, whole_number, whole_pair
from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.grid.lattice import BOTTOM, LEFT, RIGHT, SOLID, TOP, Lattice, Sides
from damier.grid.shapes import Grid, new_grid
from damier.grid.shapes.base import Cells
from damier.grid.shapes.woven import bridges_of, woven
from damier.grid.silhouette import Silhouette
from damier.maze.backdrop import Backdrop, PixelBackdrop
from damier.maze.labels import Labels
from damier.maze.options import Style
from damier.maze.themes import Theme

Position = tuple[int, int]
"""A row and a column, from 0."""


class Gate(NamedTuple):
    """An opening in the outer wall. It is drawn, but nobody walks through it."""

    cell: int
    side: int


@dataclass(frozen=True, eq=False)
class Maze:
    """An immutable maze of any shape. A "cell" is the index `row * cols + column`.

    An open side always leads to a cell of the maze, which is open on that side
    too, so kernels need no bounds. A `SOLID` cell lies outside the maze's outline,
    or, if `blocks` is set, is a block of wall. A `WovenGrid` gives the maze bridges.
    """

    grid: Grid
    cells: Sides = field(repr=False)
    start_cell: int | None = None
    exit_cells: tuple[int, ...] = ()
    gates: tuple[Gate, ...] = ()
    walker_cell: int | None = None
    blocks: bool = False
    style: Style = field(default=Style(), repr=False)
    """How it was made."""
    silhouette: Silhouette | None = field(default=None, repr=False)
    """The curve that is drawn round its cells, in place of their own edges."""
    theme: Theme | None = field(default=None, repr=False)
    backdrop: Backdrop | None = field(default=None, repr=False, kw_only=True)
    """The picture that it was read from. No file keeps it."""
    labels: Labels | None = field(default=None, repr=False)
    trusted: InitVar[bool] = False
    """Set by code that made `cells` and `gates` valid, and keeps no hold on them."""

    def __post_init__(self, trusted: bool) -> None:
        cells = self.cells if trusted else self._checked_cells()
        cells = cells.reshape(-1)
        cells.flags.writeable = False
        vars(self).update(
            cells=cells,
            start_cell=None
            if self.start_cell is None
            else whole_number(self.start_cell),
            exit_cells=tuple(dict.fromkeys(map(whole_number, self.exit_cells))),
            gates=tuple(sorted({Gate(*whole_pair(gate)) for gate in self.gates})),
            walker_cell=None
            if self.walker_cell is None
            else whole_number(self.walker_cell),
        )
        self._check_place(self.start_cell, _("the start"))
        self._check_place(self.walker_cell, _("the walker"))
        for cell in self.exit_cells:
            self._check_place(cell, _("an exit"))
        for cell in self.labels.cells() if self.labels else ():
            self._check_place(cell, _("a label"))
        if self.gates and not trusted:
            self._check_gates()
        self.style.check_shape(self.shape)

    @classmethod
    def from_blocks(
        cls,
        solid: ArrayLike,
        start_cell: int | None = None,
        exit_cells: Sequence[int] = (),
        walker_cell: int | None = None,
    ) -> Self:
        """Make a block grid from rows that are true where there is wall."""
        walls = as_array(solid)
        if walls.ndim != 2 or walls.dtype.kind not in "biuf":
            raise InputError(_("expected rows of numbers, all of the same length"))
        grid = new_grid("square", *walls.shape)
        if walls.dtype.kind == "f" and (walls != walls.round()).any():
            raise InputError(_("a block is wall or free, never a fraction"))
        cells = _block_sides(walls.astype(np.bool_, copy=False))
        ends = start_cell, tuple(exit_cells)
        return cls(grid, cells, *ends, (), walker_cell, True, trusted=True)

    @property
    def shape(self) -> str:
        """The shape of the grid: square, hex, triangle or circle."""
        return self.grid.shape

    @property
    def rows(self) -> int:
        """The number of rows, or of rings."""
        return self.grid.rows

    @property
    def cols(self) -> int:
        """The number of cells in the longest row."""
        return self.grid.cols

    @property
    def in_pixels(self) -> bool:
        """Whether its blocks are the pixels of a picture that has no square grid."""
        return isinstance(self.backdrop, PixelBackdrop)

    @property
    def start(self) -> Position | None:
        """The row and column of the start, if there is one."""
        return None if self.start_cell is None else self.position(self.start_cell)

    @property
    def exits(self) -> tuple[Position, ...]:
        """The row and column of each exit."""
        return tuple(map(self.position, self.exit_cells))

    @property
    def walker(self) -> Position | None:
        """The row and column of the walker that a file marked, if it did."""
        return None if self.walker_cell is None else self.position(self.walker_cell)

    @property
    def bridges(self) -> tuple[Position, ...]:
        """The row and column of each bridge."""
        return tuple(map(self.position, self.bridge_cells))

    @property
    def lattice(self) -> Lattice:
        """The grid as kernels read it."""
        return self.grid.lattice

    @property
    def bridge_cells(self) -> Cells:
        """The cells that another passage runs under. To pass under is one move."""
        return bridges_of(self.grid)

    @property
    def woven(self) -> bool:
        """Whether the maze has any bridge."""
        return len(self.bridge_cells) > 0

    @property
    def solid(self) -> NDArray[np.bool_]:
        """`[row, column]`: whether a cell is wall, or outside the outline."""
        return np.equal(self.cells, SOLID).reshape(self.rows, self.cols)

    @property
    def mask(self) -> NDArray[np.bool_] | None:
        """Whether each cell is within the outline; `None` if that is the whole grid."""
        present = self.cells != SOLID
        whole = self.blocks or np.count_nonzero(present) == self.grid.cell_count
        return None if whole else present

    def require_cells(self) -> None:
        """Refuse a maze of pixels, for work that goes cell by cell."""
        if self.in_pixels:
            raise InputError(_("this needs a maze of cells, not of pixels"))

    def position(self, cell: int) -> Position:
        """Return a cell's row and column."""
        return divmod(whole_number(cell), self.cols)

    def cell(self, position: Position) -> int:
        """Return the cell at a row and column, which must be within the grid."""
        row, col = whole_pair(position)
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise InputError(_("{row},{col} is outside the maze", row=row, col=col))
        return row * self.cols + col

    def cells_at(self, positions: NDArray[np.integer]) -> NDArray[np.int64]:
        """Return the cells at rows of `[row, column]`, such as a result's path."""
        given = as_array(positions)
        if given.shape[1:] != (2,) or given.dtype.kind not in "iu":
            raise InputError(_("expected rows of two whole numbers"))
        try:
            cells = np.ravel_multi_index(tuple(given.T), (self.rows, self.cols))
        except ValueError:
            cause = _("{what} is outside the maze", what=_("a position"))
            raise InputError(cause) from None
        return np.asarray(cells, np.int64)

    def _facts(self) -> tuple[Any, ...]:
        return (
            self.start_cell,
            self.exit_cells,
            self.gates,
            self.walker_cell,
            self.blocks,
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Maze)
            and (self.grid, self._facts()) == (other.grid, other._facts())
            and (self.theme, self.labels) == (other.theme, other.labels)
            and np.array_equal(self.cells, other.cells)
        )

    def __hash__(self) -> int:
        return hash((self.grid, self._facts(), self.cells.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        looks = self.style, self.silhouette, self.theme, self.labels
        fields = self.grid, self.cells, *self._facts(), *looks, True
        return type(self), fields, {"backdrop": self.backdrop}

    def _checked_cells(self) -> Sides:
        check_type(self.grid, Grid)
        given = as_array(self.cells).ravel()
        if given.size != self.grid.size or given.dtype.kind not in "iu":
            cause = _("expected {count} cells, each a number", count=self.grid.size)
            raise InputError(cause)
        cells = given.astype(np.uint8)
        invalid = _("{row},{col} is not a valid cell")
        self._refuse(cells != given, invalid)
        if self.woven and (self.blocks or woven(self.grid, cells) != self.grid):
            raise InputError(_("the bridges do not match the cells' open sides"))
        if self.blocks:
            if self.shape != "square" or self.gates:
                raise InputError(_("a block grid is square, and has no gates"))
            expected = _block_sides((cells == SOLID).reshape(self.rows, self.cols))
            self._refuse(cells != expected.ravel(), invalid)
            return cells
        links = self.grid.links()
        self._refuse(
            (cells != SOLID) & ((cells & ~links != 0) | (links == SOLID)),
            _("{row},{col} opens onto no cell"),
        )
        disagree = _("{row},{col} and its neighbour disagree about their wall")
        for index in self.grid.batches():
            first = int(index[0])
            part = cells[first : first + len(index)]
            for side in range(self.grid.side_count):
                others = cells.take(self.grid.across(index, side), mode="clip")
                answer = others >> self.grid.back(index, side)
                self._refuse(part >> side & ~answer & 1, disagree, first)
        return cells

    def _refuse(self, faults: NDArray[Any], cause: Phrase, first: int = 0) -> None:
        if faults.any():
            raise self._error_at(first + int(faults.argmax()), cause)

    def _error_at(self, cell: int, cause: Phrase) -> InputError:
        row, col = self.position(cell)
        values = {**cause.values, "row": row, "col": col}
        return InputError(Phrase(cause.template, values))

    def _check_place(self, cell: int | None, what: Phrase) -> None:
        if cell is None:
            return
        if not 0 <= cell < len(self.cells):
            raise InputError(_("{what} is outside the maze", what=what))
        if self.cells[cell] == SOLID:
            cause = _("{what} is inside a wall, at {row},{col}", what=what)
            raise self._error_at(cell, cause)

    def _check_gates(self) -> None:
        grid, links = self.grid, self.grid.links()
        cause = _("the gate at {row},{col} is not in the outer wall")
        for cell, side in self.gates:
            self._check_place(cell, _("a gate"))
            own = 0 <= side < grid.side_count and grid.own_sides(cell) >> side & 1
            linked = own and links[cell] >> side & 1
            inner = linked and self.cells[grid.across(np.array(cell), side)] != SOLID
            if inner or not own:
                raise self._error_at(cell, cause)


def _block_sides(solid: NDArray[np.bool_]) -> Sides:
    """Return the cells of a block grid: open wherever two free blocks touch."""
    free = (~solid).view(np.uint8)
    return square_cells(solid, free[:-1] & free[1:], free[:, :-1] & free[:, 1:])


def square_cells(
    solid: NDArray[np.bool_], down: NDArray[Any], along: NDArray[Any]
) -> Sides:
    """Return square cells, given the passages between rows, and between columns."""
    cells = solid.astype(np.uint8, order="C") * np.uint8(SOLID)
    cells[1:] |= down * np.uint8(1 << TOP)
    cells[:, 1:] |= along * np.uint8(1 << LEFT)
    cells[:-1] |= down * np.uint8(1 << BOTTOM)
    cells[:, :-1] |= along * np.uint8(1 << RIGHT)
    return cells
