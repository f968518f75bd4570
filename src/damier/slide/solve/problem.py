"""A board as the solvers see it, with no tile numbers and no goal."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel

Cells = NDArray[np.int32]
Trail = NDArray[np.int32]
"""The cells that the blank visits, its first included: one more than the moves."""


class Problem(NamedTuple):
    """For each cell, the cell where its tile belongs; the blank belongs in `home`."""

    homes: Cells
    rows: int
    cols: int
    home: int

    @property
    def blank(self) -> int:
        """The blank's cell."""
        return int((self.homes == self.home).argmax())

    @property
    def solved(self) -> bool:
        """Whether every tile is home."""
        return bool((self.homes == self.grid().ravel()).all())

    def after(self, trail: Trail) -> "Problem":
        """Return what is left to do once the blank has followed a trail."""
        homes = self.homes.copy()
        _follow(homes, np.ascontiguousarray(trail))
        return self._replace(homes=homes)

    def inverse(self) -> "Problem":
        """Return the problem that this one's trails solve when read backwards."""
        homes = np.argsort(self.homes).astype(np.int32)
        return self._replace(homes=homes, home=self.blank)

    def grid(self) -> Cells:
        """Return the numbers of the cells, in rows."""
        return np.arange(len(self.homes), dtype=np.int32).reshape(self.rows, self.cols)

    def within(self, region: Cells) -> "Problem":
        """Return the problem in a rectangle of cells, outside which all are home.

        The rectangle may be turned or mirrored. `region.take` brings a trail back.
        """
        local = np.empty_like(self.homes)
        local[region.ravel()] = np.arange(region.size)
        rows, cols = region.shape
        return Problem(
            local[self.homes[region.ravel()]], rows, cols, int(local[self.home])
        )

    def upright(self) -> Cells:
        """Return the region that makes the board tall, with home at the top left."""
        region = self.grid()
        row, col = divmod(self.home, self.cols)
        down, right = 2 * row < self.rows, 2 * col < self.cols
        region = region[:: 1 if down else -1, :: 1 if right else -1]
        return np.ascontiguousarray(region.T if self.cols > self.rows else region)


def joined(first: Trail, second: Trail) -> Trail:
    """Return one trail, then another that starts where it ends."""
    return np.concatenate([first, second[1:]])


def neighbours(rows: int, cols: int) -> list[list[int]]:
    """Return the cells that touch each cell, in rising order."""
    return [
        [cell - cols] * (cell >= cols)
        + [cell - 1] * (cell % cols > 0)
        + [cell + 1] * (cell % cols < cols - 1)
        + [cell + cols] * (cell + cols < rows * cols)
        for cell in range(rows * cols)
    ]


@kernel
def _follow(homes: Cells, trail: Trail) -> None:
    for step in range(1, len(trail)):
        swap(homes, trail[step - 1], trail[step])


@inlined
def swap(items: NDArray[np.integer], one: int, other: int) -> None:
    """Exchange two items of an array."""
    items[one], items[other] = items[other], items[one]
