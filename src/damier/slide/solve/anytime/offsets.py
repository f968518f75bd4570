"""A board as its tiles' *offsets*: the rows and columns that each has yet to travel.

An offset is packed in two bytes, rows then columns, each with 128 added. A tile's
*heading* is its offset seen roughly: one of `HEADINGS`, in four bits.
"""

from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined
from damier.slide.solve.problem import Problem

Offsets = NDArray[np.uint16]
"""Boards of offsets, with a wall above and to the left."""
Headings = NDArray[np.uint8]
Packed = TypeVar("Packed", int, NDArray[np.int64])

_BYTE, _BYTE_MASK, _BIAS = 8, 255, 128
WALL, BLANK = 0, 1
"""What is no tile, as an offset or as a heading."""
HOME = _BIAS << _BYTE | _BIAS
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""Where a tile lies from the blank, clockwise, in rows and columns."""
HEADINGS = [(down, right) for down in (-2, 0, 2) for right in (-2, 0, 2)] + [*SIDES]
"""Eight directions, home, and single steps; numbered from `FIRST_HEADING`."""
FIRST_HEADING = 2


def unpack_all(offset: Packed) -> tuple[Packed, Packed]:
    """Return the rows and the columns of offsets."""
    return (offset >> _BYTE) - _BIAS, (offset & _BYTE_MASK) - _BIAS


unpack = inlined(unpack_all)


def every_offset() -> NDArray[np.int32]:
    """Return the rows, then the columns, of every packed offset."""
    return np.indices((2 * _BIAS,) * 2, np.int32).reshape(2, -1) - np.int32(_BIAS)


@cache
def headings() -> Headings:
    """Return each offset's heading, with the board turned to put each side on top."""
    table = np.empty((4, 1 << 2 * _BYTE), np.uint8)
    down, right = every_offset()
    for turned in table:
        turned[:] = HEADINGS.index((0, 0)) + np.sign(down) * 3 + np.sign(right)
        for rows, cols in SIDES:
            turned[(down == rows) & (right == cols)] = HEADINGS.index((rows, cols))
        turned += FIRST_HEADING
        turned[[WALL, BLANK]] = WALL, BLANK
        down, right = -right, down
    return table


def offsets_of(problem: Problem) -> tuple[Offsets, Headings]:
    """Return each cell's offset, and its *arrival*: the heading of its own tile."""
    row, col = np.divmod(problem.grid().ravel(), problem.cols)
    to_row, to_col = np.divmod(problem.homes, problem.cols)
    found = HOME + (to_row - row << _BYTE) + to_col - col
    found[problem.blank] = BLANK
    offsets = np.full((problem.rows + 1, problem.cols + 1), WALL, np.uint16)
    arrivals = offsets.astype(np.uint8)
    offsets[row + 1, col + 1] = found
    arrivals[to_row + 1, to_col + 1] = headings()[0, found]
    return offsets, arrivals


@inlined
def component(offset: int, vertical: bool) -> int:
    """Return an offset's rows, or else its columns, without a branch."""
    return (offset >> _BYTE * vertical & _BYTE_MASK) - _BIAS


@inlined
def along(offset: int, down: int, right: int) -> int:
    """Return an offset's dot product with a vector."""
    rows, cols = unpack(offset)
    return rows * down + cols * right


@inlined
def moved(offset: int, down: int, right: int) -> int:
    """Return a tile's offset once the blank has stepped on to it, in a direction."""
    return offset + (down << _BYTE) + right


@inlined
def direction(side: int) -> tuple[int, int]:
    """Return `SIDES[side]`, without the branch that indexing a tuple costs."""
    horizontal = side & 1
    return (1 - horizontal) * (side - 1), horizontal * (2 - side)
