"""Greedy sweeps, which bring all the tiles of a very large board near their homes.

Carrying one tile at a time costs four moves a step. Instead the blank crosses the
board again and again, along the staircase that most lowers the tiles' squared
distances. Dynamic programming finds it, in time linear in the rectangle crossed.
This stalls when the tiles are a step or two from home.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.rng import Stream, below, new_stream
from damier.slide.solve.anytime.offsets import (
    BLANK,
    Offsets,
    along,
    moved,
    offsets_of,
    unpack,
)
from damier.slide.solve.problem import Problem, Trail

Gains = NDArray[np.int32]
Pair = tuple[int, int]

_MIN_GAIN = 1.5  # In squared distance, a move. Below it, row by row does better.
_TRIES = 128  # Each crossing goes to the furthest of this many random tiles.
_WIDE_ENOUGH = 10  # A staircase has enough choice in a rectangle with sides this long.


def greedy_sweep(problem: Problem) -> Trail:
    """Return a trail along which the tiles' squared distances fall fast."""
    offsets = offsets_of(problem)[0][1:, 1:].copy()
    gains = np.empty(offsets.shape, np.int32)
    pieces, stream = [np.array([problem.blank], np.int32)], new_stream(0)
    while True:
        piece = np.empty(2 * offsets.size, np.int32)
        length, gain = _sweep(offsets, pieces[-1][-1], gains, stream, piece)
        if gain <= _MIN_GAIN * length:
            return np.concatenate(pieces)
        pieces.append(piece[:length])


@kernel
def _sweep(
    offsets: Offsets, blank: int, gains: Gains, stream: Stream, trail: Trail
) -> tuple[int, int]:
    """Fill most of a trail; return its length, and the fall in squared distance."""
    rows, cols = offsets.shape
    row, col = divmod(blank, cols)
    length = total = 0
    while length + rows + cols <= len(trail):
        to_row, to_col = _destination(offsets, (row, col), stream)
        down, right = 1 if to_row > row else -1, 1 if to_col > col else -1
        _best_gains(offsets, (row, col), (to_row, to_col), (down, right), gains)
        total += gains[row, col]
        while row != to_row or col != to_col:
            rise, run = 0, right
            if row != to_row:
                gain = _gain(offsets[row + down, col], down, 0) + gains[row + down, col]
                rise, run = (down, 0) if gain == gains[row, col] else (0, right)
            offsets[row, col] = moved(offsets[row + rise, col + run], rise, run)
            row, col = row + rise, col + run
            offsets[row, col] = BLANK
            trail[length] = row * cols + col
            length += 1
    return length, total


@inlined
def _destination(offsets: Offsets, blank: Pair, stream: Stream) -> Pair:
    """Choose a tile that is far from home, and not in line with the blank."""
    best, greatest = blank, -1
    for _try in range(_TRIES):
        row, col = below(stream, offsets.shape[0]), below(stream, offsets.shape[1])
        rows, cols = unpack(int64(offsets[row, col]))
        need = 1 + abs(rows) + abs(cols)
        need *= min(abs(row - blank[0]), abs(col - blank[1]), _WIDE_ENOUGH)
        if need > greatest:
            best, greatest = (row, col), need
    return best


@inlined
def _best_gains(
    offsets: Offsets, start: Pair, end: Pair, signs: Pair, gains: Gains
) -> None:
    """Find the most that can be gained from each cell of a rectangle, to its end."""
    down, right = signs
    for row in range(end[0], start[0] - down, -down):
        for col in range(end[1], start[1] - right, -right):
            best = 0 if (row, col) == end else -(1 << 20)
            if row != end[0]:
                best = _gain(offsets[row + down, col], down, 0) + gains[row + down, col]
            if col != end[1]:
                level = _gain(offsets[row, col + right], 0, right)
                best = max(best, level + gains[row, col + right])
            gains[row, col] = best


@inlined
def _gain(offset: int, down: int, right: int) -> int:
    """Return the fall in a tile's squared distance, as the blank steps on to it."""
    return -2 * along(offset, down, right) - 1
