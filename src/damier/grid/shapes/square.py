"""Square cells, with sides top, left, bottom and right."""

import math

import numpy as np
from numpy.typing import ArrayLike

from damier.grid.lattice import BOTTOM, LEFT, RIGHT, TOP, Sides
from damier.grid.shapes.base import Grid, Points


class SquareGrid(Grid):
    """Cell `(row, column)` is the unit square whose top left is `(column, row)`."""

    shape = "square"
    side_count = 4
    corner_offsets = np.array([(0.5, -0.5), (-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)])

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height of the box that holds the grid."""
        return self.cols, self.rows

    def centres(self, cells: ArrayLike) -> Points:
        """Return the middle of each cell."""
        row, col = np.divmod(np.asarray(cells), self.cols)
        return np.stack([col + 0.5, row + 0.5], axis=-1)

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell under a point."""
        return self._cell(math.floor(y), math.floor(x))

    def _tables(self) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        return [-self.cols, -1, self.cols, 1], [BOTTOM, RIGHT, TOP, LEFT], []

    def _links(self) -> Sides:
        links = np.full((self.rows, self.cols), 15, np.uint8)
        links[0] -= 1 << TOP
        links[:, 0] -= 1 << LEFT
        links[-1] -= 1 << BOTTOM
        links[:, -1] -= 1 << RIGHT
        return links
