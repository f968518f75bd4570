"""Many queries on one maze, and the distances from one cell to all."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier.core.arguments import as_array, check_type, whole_pair
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.distances import distance_field
from damier.grid.lattice import SOLID
from damier.grid.routing.oracle import Oracle
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve import with_ends
from damier.maze.solve.diagonal import check_diagonal, diagonal_field
from damier.maze.solve.result import Positions, positions_of
from damier.maze.solve.shortest import shortest

MAX_CELLS = 25_000_000


class Router:
    """A maze prepared for many shortest routes. Ends are `[row, column]`."""

    def __init__(self, maze: Maze, diagonal: bool = False) -> None:
        check_type(maze, Maze)
        check_limit(maze.grid.size, MAX_CELLS, _("cells to prepare"))
        if diagonal:
            check_diagonal(maze)
        self.maze, self.diagonal = maze, bool(diagonal)
        self._oracle = Oracle(maze.lattice, maze.cells, maze.blocks, self.diagonal)

    def lengths(self, starts: ArrayLike, exits: ArrayLike) -> NDArray[np.float64]:
        """Return the length from each start to its exit; `inf` where there is no route.

        The arrays broadcast, so one start may go with many exits.
        """
        cells = free_cells(self.maze, starts), free_cells(self.maze, exits)
        try:
            ends = np.stack(np.broadcast_arrays(*cells), axis=-1)
        except ValueError:
            raise InputError(_("there must be as many starts as exits")) from None
        return self._oracle.lengths(ends.reshape(-1, 2)).reshape(ends.shape[:-1])

    def path(self, start: ArrayLike, exit: ArrayLike) -> Positions | None:
        """Return every cell of a shortest route, or `None` if there is no route."""
        ends = whole_pair(start), whole_pair(exit)
        if np.isinf(self.lengths(*ends)):
            return None
        walk = shortest(
            with_ends(self.maze, *ends), SolveOptions(diagonal=self.diagonal)
        )
        return positions_of(walk.cells, self.maze.cols)


def distances(
    maze: Maze, start: ArrayLike | None = None, diagonal: bool = False
) -> NDArray[np.float64]:
    """Return `[row, column]`: each cell's distance from one, by default the start.

    It is `inf` in a wall, and wherever no route leads.
    """
    check_type(maze, Maze)
    cell = (
        maze.start_cell if start is None else int(free_cells(maze, whole_pair(start)))
    )
    if cell is None:
        raise InputError(_("no start is marked: give a row and a column"))
    if diagonal:
        return diagonal_field(maze, cell).reshape(maze.rows, maze.cols)
    return distance_field(maze.lattice, maze.cells, cell).reshape(maze.rows, maze.cols)


def free_cells(maze: Maze, positions: ArrayLike) -> NDArray[np.int64]:
    """Return the cells at positions, all of which must be room to stand."""
    given = as_array(positions)
    if given.shape[-1:] != (2,) or (given.size and given.dtype.kind not in "iu"):
        raise InputError(_("expected rows of two whole numbers: a row and a column"))
    given = given.astype(np.int64)
    for row, col in given[misplaced(maze, given)][:1].tolist():
        if maze.blocks and 0 <= row < maze.rows and 0 <= col < maze.cols:
            raise InputError(_("{row},{col} is inside a wall", row=row, col=col))
        raise InputError(_("{row},{col} is outside the maze", row=row, col=col))
    return np.asarray(given[..., 0] * maze.cols + given[..., 1])


def misplaced(maze: Maze, positions: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Tell which positions are in a wall, or outside the maze."""
    rows, cols = np.moveaxis(positions, -1, 0)
    outside = (rows < 0) | (rows >= maze.rows) | (cols < 0) | (cols >= maze.cols)
    cells = np.where(outside, 0, rows * maze.cols + cols)
    return np.asarray(outside | (maze.cells[cells] == SOLID))
