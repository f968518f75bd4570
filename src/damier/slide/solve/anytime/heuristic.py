"""The beam's heuristic: an n-tuple network, or sum of learnt look-ups; lower is better.

The terms are each tile's offset; each linear conflict; each two neighbours' offsets,
and each 2x2 block of headings (do tiles follow each other, or meet head on?); and the
same blocks of arrivals (will they come home in step?). It is not admissible. A move
updates it in O(1), but for conflicts, which take a pass along one line.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64
from damier.slide.solve.anytime.offsets import (
    BLANK,
    SIDES,
    WALL,
    Headings,
    Offsets,
    component,
    direction,
    every_offset,
    headings,
)
from damier.slide.solve.indexing import at

REACH = 3
"""Between neighbours, an offset counts up to this many rows and columns."""
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_HEADING_BITS, _CLIPPED_BITS = 4, 6


class Weights(NamedTuple):
    """What `tools/train_slide_heuristic.py` learns."""

    blocks: NDArray[np.int16]
    """By the headings at the top left, top right, bottom left and bottom right."""
    arrivals: NDArray[np.int16]
    """The same, for the tiles that belong in a block."""
    pairs: NDArray[np.int16]
    """By the side that a neighbour is on, then by the `clipped` offsets of both."""
    offsets: NDArray[np.float32]
    """For each of `offset_terms`."""
    edge: int
    """For each of a tile's last three steps, times the edges that its home is on."""
    conflict: int


class Heuristic(NamedTuple):
    """Weights laid out for a search of one size."""

    blocks: NDArray[np.int16]
    arrivals: NDArray[np.int16]
    pairs: NDArray[np.int16]
    clipped: NDArray[np.uint8]
    headings: Headings
    offsets: NDArray[np.int32]
    """The score of each offset, for a home on no edge, on one, and on two."""
    edges: NDArray[np.uint8]
    conflict: int
    rows: int
    stride: int


def learnt_weights() -> Weights:
    """Return the weights that come with the package."""
    with np.load(WEIGHTS_FILE) as arrays:
        return Weights(**arrays)


@cache
def offset_terms() -> NDArray[np.float32]:
    """Return features of each offset; the first is its Manhattan distance."""
    down, right = abs(every_offset())
    steps, short = down + right, np.minimum(down, right)
    terms = [steps, (down**2 + right**2) / 4, short, steps == 2, steps == 3, short == 1]
    table = np.stack(terms, axis=1, dtype=np.float32)
    table[[WALL, BLANK]] = 0
    return table


@cache
def clipped() -> NDArray[np.uint8]:
    """Return a number from 1 for each offset, cut to `REACH`; 0 for what is no tile."""
    down, right = every_offset().clip(-REACH, REACH) + REACH
    table = np.array(1 + down * (2 * REACH + 1) + right, np.uint8)
    table[[WALL, BLANK]] = 0
    return table


def edge_counts(rows: int, cols: int) -> NDArray[np.uint8]:
    """Return how many of the board's edges each cell is on, walls included."""
    row, col = np.mgrid[-1:rows, -1:cols].reshape(2, -1)
    return np.array((row % (rows - 1) == 0) * 1 + (col % (cols - 1) == 0), np.uint8)


def new_heuristic(rows: int, cols: int, weights: Weights) -> Heuristic:
    """Lay weights out for a size."""
    # Weights in whole points make the sums exact, and so the same on every machine.
    scores = (offset_terms() * weights.offsets).sum(axis=1)
    last_steps = np.minimum(offset_terms()[:, 0], 3) * int(weights.edge)
    return Heuristic(
        weights.blocks,
        weights.arrivals,
        weights.pairs,
        clipped(),
        headings(),
        np.array([scores + edges * last_steps for edges in range(3)], np.int32),
        edge_counts(rows, cols),
        int(weights.conflict),
        rows,
        cols + 1,
    )


def heuristic_for(rows: int, cols: int) -> Heuristic:
    """Return the heuristic that uses the learnt weights."""
    edges = edge_counts(rows, cols)
    return _learnt_heuristic()._replace(edges=edges, rows=rows, stride=cols + 1)


@cache
def _learnt_heuristic() -> Heuristic:
    return new_heuristic(2, 2, learnt_weights())


@inlined
def _column(top: int, bottom: int) -> int:
    """Pack two headings, each with room before it for the one to its left."""
    return top << 2 * _HEADING_BITS | bottom


@inlined
def _block(left: int, right: int) -> int:
    """Return the index of two columns in `blocks` or `arrivals`."""
    return left << _HEADING_BITS | right


@inlined
def _pair(side: int, own: int, neighbour: int) -> int:
    """Return the index of two clipped offsets in `pairs`."""
    return (side << _CLIPPED_BITS | own) << _CLIPPED_BITS | neighbour


@inlined
def _lookup(table: NDArray[np.uint8], offsets: Offsets, cell: int) -> int:
    return at(table, at(offsets, cell))


@inlined
def block_change(
    heuristic: Heuristic, offsets: Offsets, gap: int, side: int, new: int
) -> int:
    """Return the change in the blocks as the tile on a side slides into the gap.

    Turned so that the tile is above the gap, six blocks change: three on each hand.
    """
    down, right = direction(side)
    up, across = down * heuristic.stride + right, right * heuristic.stride - down
    turned, blocks, change = heuristic.headings[side], heuristic.blocks, 0
    top = _lookup(turned, offsets, gap + 2 * up)
    bottom = _lookup(turned, offsets, gap - up)
    before = top, _lookup(turned, offsets, gap + up), BLANK, bottom
    after = top, BLANK, at(turned, new), bottom
    for line in range(3):
        upper = gap + (2 - line) * up
        west = _column_from(turned, offsets, upper - across, up)
        east = _column_from(turned, offsets, upper + across, up)
        was = _column(before[line], before[line + 1])
        now = _column(after[line], after[line + 1])
        change += at(blocks, _block(west, now)) + at(blocks, _block(now, east))
        change -= at(blocks, _block(west, was)) + at(blocks, _block(was, east))
    return change


@inlined
def _column_from(turned: Headings, offsets: Offsets, top: int, up: int) -> int:
    return _column(_lookup(turned, offsets, top), _lookup(turned, offsets, top - up))


@inlined
def pair_change(
    heuristic: Heuristic, offsets: Offsets, gap: int, cell: int, new: int
) -> int:
    """Return the change in a tile's pairs, as it slides from a cell into the gap."""
    near, change = heuristic.clipped, 0
    before, after = _lookup(near, offsets, cell), at(near, new)
    for side in range(4):
        step = SIDES[side][0] * heuristic.stride + SIDES[side][1]
        left = _lookup(near, offsets, cell + step)
        met = _lookup(near, offsets, gap + step) * (gap + step != cell)
        change += at(heuristic.pairs, _pair(side, after, met))
        change -= at(heuristic.pairs, _pair(side, before, left))
    return change


@inlined
def arrival_change(
    heuristic: Heuristic, arrivals: Headings, home: int, new: int
) -> int:
    """Return the change in the four blocks round a home, as its arrival changes."""
    flipped, change = at(arrivals, home) ^ new, 0
    for corner in range(4):  # Of the block, where the home is: 0 is the top left.
        top = home - corner // 2 * heuristic.stride - corner % 2
        bottom = top + heuristic.stride
        was = _block(
            _column(at(arrivals, top), at(arrivals, bottom)),
            _column(at(arrivals, top + 1), at(arrivals, bottom + 1)),
        )
        now = was ^ flipped << _HEADING_BITS * (3 - corner)
        change += at(heuristic.arrivals, now) - at(heuristic.arrivals, was)
    return change


@inlined
def linear_conflicts(
    heuristic: Heuristic, offsets: Offsets, start: int, cell: int, own: int, row: bool
) -> int:
    """Count the tiles that must pass a tile in the row, or column, of both homes."""
    line, place = divmod(np.uint32(cell), np.uint32(heuristic.stride))
    rank, step = (int64(place), 1) if row else (int64(line), heuristic.stride)
    first, goal = start + cell - rank * step, rank + component(own, not row)
    count = 0
    for index in range(1, heuristic.stride if row else heuristic.rows + 1):
        other = at(offsets, first + index * step)
        crossing = (index - rank) * (index + component(other, not row) - goal) < 0
        count += crossing & (component(other, row) == 0)
    return count
