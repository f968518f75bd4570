"""Who is across each side of a cell, as data that any kernel can read.

A *cell* is the flat index `row * cols + column`. Its *sides* are numbered
anticlockwise, and a set of sides is a byte with bit `1 << side`. An array of such
bytes gives the open sides of a maze, or the *links* of a grid: the sides that have
a neighbour. Where there is wall or no cell, the byte is `SOLID` and nothing else.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64

Sides = NDArray[np.uint8]
"""A set of sides for each cell."""

_Cast = Callable[[Any], int]
unsigned = cast(_Cast, np.uint64)
"""In a kernel, an unsigned index is spared the test for counting from the end."""
unsigned32 = cast(_Cast, np.uint32)
"""The same, for a cell that is also added to: 64 bits and a sign would make a float."""

TOP, LEFT, BOTTOM, RIGHT = range(4)
SOLID = 128
ALL_SIDES = 63
MAX_CELLS = 100_000_000

SIDE_COUNT = np.array([sides.bit_count() for sides in range(64)] * 4, np.uint8)
"""How many sides a byte holds."""

NTH_SIDE = np.array(
    [
        sorted(range(8), key=lambda side: not sides >> side & 1)
        for sides in range(ALL_SIDES + 1)
    ],
    np.uint8,
)
"""`NTH_SIDE[sides, n]` is the side of rank `n`, from 0, in a set."""


class Lattice(NamedTuple):
    """Cells whose neighbours lie alike share a pattern: a row of both tables."""

    steps: NDArray[np.int32]  # [pattern, side]: what to add to reach the neighbour.
    backs: NDArray[np.uint8]  # [pattern, side]: the same side, seen from there.
    patterns: NDArray[np.int32]  # [cell], or empty where all cells are alike.
    cols: int


@inlined
def pattern_of(lattice: Lattice, cell: int) -> int:
    """Return a cell's row in the lattice's tables."""
    return lattice.patterns[unsigned(cell)] if len(lattice.patterns) else 0


@inlined
def across(lattice: Lattice, cell: int, side: int) -> int:
    """Return the cell across a side, which must have one."""
    step: int = lattice.steps[unsigned(pattern_of(lattice, cell)), unsigned(side)]
    return cell + step


@inlined
def back(lattice: Lattice, cell: int, side: int) -> int:
    """Return the side by which the cell across `side` leads back."""
    side = lattice.backs[unsigned(pattern_of(lattice, cell)), unsigned(side)]
    return int64(side)


@inlined
def nth_side(sides: int, rank: int) -> int:
    """Return the side of a given rank, from 0, in a set of sides."""
    return int64(NTH_SIDE[unsigned(sides), unsigned(rank)])
