"""The picture that a maze was read from, and where the maze lies in it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from damier.core.source import Source


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A picture, with its size in pixels once it is upright."""

    source: Source
    width: int
    height: int
    corridor: float
    """The usual width of a corridor, in pixels."""


@dataclass(frozen=True, eq=False)
class GridBackdrop(Backdrop):
    """A picture of a square maze."""

    corners: NDArray[np.complex128]
    """`[row, column]`: where the grid's lines cross, as `x + iy` in pixels."""

    @property
    def centres(self) -> NDArray[np.complex128]:
        """`[row, column]`: the middle of each cell."""
        rows = self.corners[:-1] + self.corners[1:]
        return (rows[:, :-1] + rows[:, 1:]) / 4


@dataclass(frozen=True, eq=False)
class PixelBackdrop(Backdrop):
    """A picture with no square grid. Its maze has a block for each pixel."""

    step: int
    clearance: NDArray[np.float32]
    """For each square of `step` pixels: how many lie between it and a wall, or the
    outside. It is 0 where nobody may walk."""

    def nearest_floor(self, row: int, col: int) -> tuple[int, int] | None:
        """Return the pixel of floor nearest to one, if it is within two corridors."""
        rows, cols = np.multiply(np.nonzero(self.clearance), self.step)
        distances = np.hypot(rows - row, cols - col)
        best = distances.argmin()
        if distances[best] > 2 * self.corridor:
            return None
        return int(rows[best]), int(cols[best])
