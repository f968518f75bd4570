"""Which way each side of a cell faces, so that one walker serves every shape.

Angles are whole numbers, anticlockwise from up, in units fine enough to be exact
on the largest circle: a sum of turns can then be compared with 0.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined
from damier.grid.shapes import Grid

FULL_TURN = 3 << 22
HALF_TURN = FULL_TURN // 2
ABSENT = -1
"""The bearing of a side that a cell's shape lacks."""

_MAX_CELLS_CACHED = 100_000
_HEADINGS = {"up": 0, "left": 1, "down": 2, "right": 3}


class BearingTable(NamedTuple):
    """Cells that face alike share a row of bearings."""

    angles: NDArray[np.int64]  # [row, side]
    rows: NDArray[np.int32]  # [cell], or empty where all cells are alike.

    def of_cell(self, cell: int) -> list[int]:
        """Return the bearing of each of a cell's sides."""
        row = self.rows[cell] if len(self.rows) else 0
        return list(map(int, self.angles[row]))


def bearing_table(grid: Grid) -> BearingTable:
    """Return a grid's bearings. Those of a small one are cached."""
    return (_cached_table if grid.size <= _MAX_CELLS_CACHED else _new_table)(grid)


def _new_table(grid: Grid) -> BearingTable:
    """Measure the bearings of one cell of each kind."""
    rows, samples = np.empty(0, np.int32), np.zeros(1, np.int64)
    if grid.shape == "triangle":
        down, along = (np.arange(n, dtype=np.int32) for n in (grid.rows, grid.cols))
        rows, samples = (down[:, None] + along).ravel() & 1, np.arange(2)
    elif grid.shape == "circle":
        rows = grid.lattice.patterns
        samples = np.zeros(len(grid.lattice.steps), np.int64)
        samples[rows] = np.arange(grid.size)
        samples[0] = 0  # The disc shares its pattern with the empty places.
    bearings = np.rint(grid.bearings(samples) / 360 * FULL_TURN) % FULL_TURN
    return BearingTable(np.nan_to_num(bearings, nan=ABSENT).astype(np.int64), rows)


_cached_table = lru_cache(maxsize=16)(_new_table)


def first_heading(table: BearingTable, cell: int, sides: int, name: str | None) -> int:
    """Return the bearing of the side that a walker faces at first.

    That is the side nearest the heading named or, with none, the first open side
    clockwise from up.
    """
    bearings = table.of_cell(cell)
    present = [own for own in bearings if own != ABSENT]
    if name:
        wanted = _HEADINGS[name] * FULL_TURN // 4
        return min(
            present,
            key=lambda own: abs((own - wanted + HALF_TURN) % FULL_TURN - HALF_TURN),
        )
    opened = [own for side, own in enumerate(bearings) if sides >> side & 1]
    return min(opened or present, key=lambda own: -own % FULL_TURN)


@inlined
def bearing_row(table: BearingTable, cell: int) -> int:
    """Return a cell's row of bearings."""
    return table.rows[cell] if len(table.rows) else 0


@inlined
def bearing(table: BearingTable, cell: int, side: int) -> int:
    """Return the way that one faces on leaving a cell by a side."""
    angle: int = table.angles[bearing_row(table, cell), side]
    return angle


@inlined
def straightest(table: BearingTable, cell: int, heading: int, among: int) -> int:
    """Return the side, among a set, that needs the smallest turn from a heading."""
    best, least = 0, FULL_TURN
    for side in range(table.angles.shape[1]):
        own = bearing(table, cell, side)
        turn = abs(own - heading)
        turn = min(turn, FULL_TURN - turn)
        if among >> side & 1 and own != ABSENT and turn < least:
            best, least = side, turn
    return best
