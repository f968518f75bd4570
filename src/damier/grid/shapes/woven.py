"""Squares with bridges, where one passage crosses over another.

A *bridge* is an ordinary cell, open on two opposite sides. The passage under it is a
*tunnel*: it has no cell of its own, and joins the bridge's two other neighbours, its
*mouths*. In the lattice a mouth's step is two cells long, so kernels need not know.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from damier.grid.lattice import BOTTOM, LEFT, RIGHT, TOP
from damier.grid.shapes.base import Cells, Grid
from damier.grid.shapes.square import SquareGrid

UPRIGHT, LEVEL = 1 << TOP | 1 << BOTTOM, 1 << LEFT | 1 << RIGHT
"""The open sides of a straight corridor."""
_NO_BRIDGES = np.empty(0, np.int64)


@dataclass(frozen=True)
class WovenGrid(SquareGrid):
    """A cell's pattern in the lattice is the set of its sides that lead under."""

    tunnels: bytes = field(repr=False)
    """That set, for each cell."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rows, self.cols, self.tunnels)

    @cached_property
    def bridges(self) -> Cells:
        """The cells that a tunnel passes under, in order."""
        sides = np.frombuffer(self.tunnels, np.uint8)
        beside = np.flatnonzero(sides & 1 << RIGHT) + 1
        below = np.flatnonzero(sides & 1 << BOTTOM) + self.cols
        bridges = np.sort(np.concatenate([beside, below]))
        bridges.flags.writeable = False
        return bridges

    def _tables(self) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        steps, backs, _patterns = super()._tables()
        lengths = 1 + (np.arange(16)[:, None] >> np.arange(4) & 1)
        patterns = np.frombuffer(self.tunnels, np.uint8)
        return lengths * np.array(steps), np.tile(backs, (16, 1)), patterns


def woven(grid: Grid, cells: Cells) -> Grid:
    """Return a grid with the bridges that its cells' open sides describe, if any.

    A bridge is a straight corridor, with a cell open towards each of its walls.
    """
    if grid.shape != "square" or cells.size != grid.size:
        return grid
    rows = cells.astype(np.uint8, copy=False).reshape(grid.rows, grid.cols)
    tunnels = np.zeros_like(rows)
    inner, every = slice(1, -1), (slice(-2), slice(2, None))
    for deck, (before, after), onward, backward in (
        (LEVEL, [(part, inner) for part in every], BOTTOM, TOP),
        (UPRIGHT, [(inner, part) for part in every], RIGHT, LEFT),
    ):
        found = rows[inner, inner] == deck
        found = found & rows[before] >> onward & rows[after] >> backward
        tunnels[before] |= found << onward
        tunnels[after] |= found << backward
    if not tunnels.any():
        return SquareGrid(grid.rows, grid.cols)
    return WovenGrid(grid.rows, grid.cols, tunnels.tobytes())


def bridges_of(grid: Grid) -> Cells:
    """Return the bridges of any grid."""
    return grid.bridges if isinstance(grid, WovenGrid) else _NO_BRIDGES


def bridges_over(grid: Grid, steps: Cells) -> Cells:
    """Return the bridge that each `[from, to]` step passes under, or -1."""
    apart = abs(steps[..., 0] - steps[..., 1])
    under = isinstance(grid, WovenGrid) & (apart != 1) & (apart != grid.cols)
    return np.where(under, steps.sum(axis=-1) // 2, -1)
