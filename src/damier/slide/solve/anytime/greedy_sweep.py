"""Bringing all the tiles of a very large board near their homes at once.

Carrying one tile at a time costs four moves a step. Instead the blank crosses the
board again and again, along the staircase whose tiles most want to come its way.
This stalls when the tiles are a step or two from home.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import Stream, below, new_stream
from damier.slide.solve.anytime.heuristic import BLANK, Ways, ways_of
from damier.slide.solve.problem import Problem, Trail, whole

Gains = NDArray[np.int32]
Position = tuple[int, int]

_MIN_GAIN = 1.5  # In squared distance, a move. Below it, peeling does better.
_TRIES = 128  # Each crossing goes to the most needy of this many random tiles.
_ROOMY = 10  # A staircase has enough choice in a rectangle with sides this long.


def drift(problem: Problem) -> Trail:
    """Return a trail along which the tiles' squared distances fall fast."""
    ways = ways_of(problem)[0][1:, 1:].copy()
    gains = np.empty(ways.shape, np.int32)
    pieces, stream = [np.array([problem.blank], np.int32)], new_stream(0)
    while True:
        piece = np.empty(2 * ways.size, np.int32)
        length, gain = _wander(ways, pieces[-1][-1], gains, stream, piece)
        if gain <= _MIN_GAIN * length:
            return np.concatenate(pieces)
        pieces.append(piece[:length])


@kernel
def _wander(
    ways: Ways, blank: int, gains: Gains, stream: Stream, trail: Trail
) -> tuple[int, int]:
    """Fill most of a trail; return its length, and the fall in squared distance."""
    rows, cols = ways.shape
    row, col = divmod(blank, cols)
    length = total = 0
    while length + rows + cols <= len(trail):
        to_row, to_col = _destination(ways, (row, col), stream)
        down, right = 1 if to_row > row else -1, 1 if to_col > col else -1
        _survey(ways, (row, col), (to_row, to_col), (down, right), gains)
        total += gains[row, col]
        while row != to_row or col != to_col:
            rise, run = 0, right
            if row != to_row:
                gain = _gain(ways[row + down, col], down, 0) + gains[row + down, col]
                rise, run = (down, 0) if gain == gains[row, col] else (0, right)
            ways[row, col] = ways[row + rise, col + run] + rise * 256 + run
            row, col = row + rise, col + run
            ways[row, col] = BLANK
            trail[length] = row * cols + col
            length += 1
    return length, total


@inlined
def _destination(ways: Ways, blank: Position, stream: Stream) -> Position:
    """Choose a tile that is far from home, and not in line with the blank."""
    best, greatest = blank, -1
    for _try in range(_TRIES):
        row, col = below(stream, ways.shape[0]), below(stream, ways.shape[1])
        way = whole(ways[row, col])
        need = 1 + abs((way >> 8) - 128) + abs((way & 255) - 128)
        need *= min(abs(row - blank[0]), abs(col - blank[1]), _ROOMY)
        if need > greatest:
            best, greatest = (row, col), need
    return best


@inlined
def _survey(
    ways: Ways, start: Position, end: Position, signs: Position, gains: Gains
) -> None:
    """Find the most that can be gained from each cell of a rectangle, to its end."""
    down, right = signs
    for row in range(end[0], start[0] - down, -down):
        for col in range(end[1], start[1] - right, -right):
            best = 0 if (row, col) == end else -(1 << 20)
            if row != end[0]:
                best = _gain(ways[row + down, col], down, 0) + gains[row + down, col]
            if col != end[1]:
                level = (
                    _gain(ways[row, col + right], 0, right) + gains[row, col + right]
                )
                best = max(best, level)
            gains[row, col] = best


@inlined
def _gain(way: int, down: int, right: int) -> int:
    """Return the fall in a tile's squared distance, as the blank steps on to it."""
    return -2 * (((way >> 8) - 128) * down + ((way & 255) - 128) * right) - 1
