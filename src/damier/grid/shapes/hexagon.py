"""Hexagons that stand on a corner, with odd rows shifted half a cell to the right."""

import math

import numpy as np
from numpy.typing import ArrayLike

from damier.grid.lattice import ALL_SIDES, Sides
from damier.grid.shapes.base import Grid, Points

UP_LEFT, LEFT, DOWN_LEFT, DOWN_RIGHT, RIGHT, UP_RIGHT = range(6)

_WIDTH = 1.2
_RADIUS = _WIDTH / math.sqrt(3)
_ROW_PITCH = 1.5 * _RADIUS
_CORNERS = np.array([(0, -2), (-1, -1), (-1, 1), (0, 2), (1, 1), (1, -1)])


class HexGrid(Grid):
    """Sides go anticlockwise from the upper left one."""

    shape = "hex"
    side_count = 6
    corner_offsets = _CORNERS * (_WIDTH / 2, _RADIUS / 2)

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height of the box that holds the grid."""
        width = (self.cols + (self.rows > 1) / 2) * _WIDTH
        return width, self.rows * _ROW_PITCH + _RADIUS / 2

    def centres(self, cells: ArrayLike) -> Points:
        """Return the middle of each cell."""
        row, col = np.divmod(np.asarray(cells), self.cols)
        x = (col + (1 + row % 2) / 2) * _WIDTH
        return np.stack([x, row * _ROW_PITCH + _RADIUS], axis=-1)

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell under a point."""

        def nearest_in(row: int) -> tuple[float, int, int]:
            col, along = divmod(x / _WIDTH - row % 2 / 2, 1)
            down = y - row * _ROW_PITCH - _RADIUS
            return math.hypot((along - 0.5) * _WIDTH, down), row, int(col)

        above = math.floor((y - _RADIUS) / _ROW_PITCH)
        return self._cell(*min(nearest_in(above), nearest_in(above + 1))[1:])

    def _tables(self) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        cols = self.cols
        steps = [
            [odd - cols - 1, -1, odd + cols - 1, odd + cols, 1, odd - cols]
            for odd in (0, 1)
        ]
        backs = [[(side + 3) % 6 for side in range(6)]] * 2
        return steps, backs, np.repeat(np.arange(self.rows, dtype=np.int32) % 2, cols)

    def _links(self) -> Sides:
        def without(*sides: int) -> int:
            return ALL_SIDES - sum(1 << side for side in sides)

        links = np.full((self.rows, self.cols), ALL_SIDES, np.uint8)
        links[0] &= without(UP_LEFT, UP_RIGHT)
        links[-1] &= without(DOWN_LEFT, DOWN_RIGHT)
        links[:, 0] &= without(LEFT)
        links[:, -1] &= without(RIGHT)
        links[::2, 0] &= without(UP_LEFT, DOWN_LEFT)
        links[1::2, -1] &= without(UP_RIGHT, DOWN_RIGHT)
        return links
