"""Triangles: a square grid in which each cell lacks either its top or its bottom."""

import math

import numpy as np
from numpy.typing import ArrayLike

from damier.grid.lattice import BOTTOM, TOP, Sides
from damier.grid.shapes.base import Grid, Points
from damier.grid.shapes.square import SquareGrid

_HALF_BASE = 0.8
_HEIGHT = _HALF_BASE * math.sqrt(3)
_OWN_SIDES = np.array([15 - (1 << TOP), 15 - (1 << BOTTOM)], np.uint8)
_CORNERS = np.array(
    [
        [(0, -2), (0, -2), (-1, 1), (1, 1)],  # Pointing up.
        [(1, -1), (-1, -1), (0, 2), (0, 2)],
    ]
) * (_HALF_BASE, _HEIGHT / 3)


class TriangleGrid(Grid):
    """A cell points up where its row and column add up to an even number."""

    shape = "triangle"
    side_count = 4

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height of the box that holds the grid."""
        return (self.cols + 1) * _HALF_BASE, self.rows * _HEIGHT

    def centres(self, cells: ArrayLike) -> Points:
        """Return the middle of each cell."""
        row, col = np.divmod(np.asarray(cells), self.cols)
        depth = (2 - (row + col) % 2) / 3
        return np.stack([(col + 1) * _HALF_BASE, (row + depth) * _HEIGHT], axis=-1)

    def corners(self, cells: ArrayLike) -> Points:
        """Return where each side of each cell begins."""
        row, col = np.divmod(np.asarray(cells), self.cols)
        return np.add(self.centres(cells)[..., None, :], _CORNERS[(row + col) % 2])  # type: ignore[no-any-return]

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell under a point."""
        row, down = divmod(y / _HEIGHT, 1)
        strip, along = divmod(x / _HALF_BASE, 1)
        # One slanted side crosses each strip of half a base.
        slant = down if (row + strip) % 2 else 1 - down
        return self._cell(int(row), int(strip) - (along < slant))

    def own_sides(self, cells: ArrayLike) -> Sides:
        """Return the sides that each cell's shape has."""
        row, col = np.divmod(np.asarray(cells), self.cols)
        return np.asarray(_OWN_SIDES[(row + col) % 2])

    def _tables(self) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        return SquareGrid(self.rows, self.cols)._tables()

    def _links(self) -> Sides:
        links = SquareGrid(self.rows, self.cols)._links()
        for parity in (0, 1):
            links[parity::2, parity::2] &= _OWN_SIDES[0]
            links[parity::2, 1 - parity :: 2] &= _OWN_SIDES[1]
        return links
