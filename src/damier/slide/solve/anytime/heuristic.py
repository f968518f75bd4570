"""How promising a large board looks, as a sum of small terms; lower is better.

A tile's *way* is the rows and columns that it has yet to travel, and its *kind*
is that way seen roughly. The terms are each way; each two tiles that must pass in
a line; each two neighbours' ways, and each 2x2 block of kinds (do tiles follow each
other, or meet head on?); and the same blocks with every tile put at its home (will
they arrive in step?).
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined
from damier.slide.solve.problem import Problem, at, whole

Ways = NDArray[np.uint16]
"""Boards of ways, each `(128 + rows, 128 + columns)`, with a wall above and left."""
Kinds = NDArray[np.uint8]

WALL, BLANK, HOME = 0, 1, 0x8080
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""Where a tile lies from the blank, clockwise, in rows and columns."""
ROUGH_WAYS = [(down, right) for down in (-2, 0, 2) for right in (-2, 0, 2)] + [*SIDES]
"""The kinds after `WALL` and `BLANK`: eight directions, home, and single steps."""
REACH = 3
"""Between neighbours, a way counts up to this many rows and columns."""
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_POINTS_A_STEP = 25  # The gain in score from a move, for each step left in a way.


class Weights(NamedTuple):
    """What `damier.slide.solve.training` learns."""

    blocks: NDArray[np.int16]
    """By the kinds of the top left, top right, bottom left and bottom right tiles."""
    arrivals: NDArray[np.int16]
    """The same, for the tiles that belong in a block."""
    pairs: NDArray[np.int16]
    """By the side that a neighbour is on, then by the `clipped` ways of both."""
    ways: NDArray[np.float32]
    """For each of `way_terms`."""
    edge: int
    """For each of a tile's last three steps, times the edges that its home is on."""
    conflict: int


class Judge(NamedTuple):
    """Weights laid out for a search of one size."""

    blocks: NDArray[np.int16]
    arrivals: NDArray[np.int16]
    pairs: NDArray[np.int16]
    clipped: Kinds
    kinds: Kinds
    """The kind of each way, once the board is turned to bring each side on top."""
    ways: NDArray[np.int32]
    """The score of each way, for a home on no edge, on one, and on two."""
    edges: NDArray[np.uint8]
    conflict: int
    rows: int
    stride: int


@cache
def learnt_weights() -> Weights:
    """Return the weights that come with the package."""
    with np.load(WEIGHTS_FILE) as arrays:
        return Weights(**arrays)


def _every_way() -> NDArray[np.int32]:
    return np.indices((256, 256), np.int32).reshape(2, -1) - np.int32(128)


@cache
def way_terms() -> NDArray[np.float32]:
    """Return measures of each way; the first is its length."""
    down, right = abs(_every_way())
    steps, short = down + right, np.minimum(down, right)
    terms = [steps, (down**2 + right**2) / 4, short, steps == 2, steps == 3, short == 1]
    table = np.stack(terms, axis=1, dtype=np.float32)
    table[[WALL, BLANK]] = 0
    return table


@cache
def kinds() -> Kinds:
    """Return the kind of each way, with the board turned to put each side on top."""
    table = np.empty((4, 1 << 16), np.uint8)
    down, right = _every_way()
    for turned in table:
        turned[:] = ROUGH_WAYS.index((0, 0)) + np.sign(down) * 3 + np.sign(right) + 2
        for rows, cols in SIDES:
            turned[(down == rows) & (right == cols)] = (
                ROUGH_WAYS.index((rows, cols)) + 2
            )
        turned[[WALL, BLANK]] = WALL, BLANK
        down, right = -right, down
    return table


@cache
def clipped() -> Kinds:
    """Return a number from 1 for each way, cut to `REACH`; 0 for what is no tile."""
    down, right = _every_way().clip(-REACH, REACH) + REACH
    table: Kinds = (1 + down * (2 * REACH + 1) + right).astype(np.uint8)
    table[[WALL, BLANK]] = 0
    return table


def edge_counts(rows: int, cols: int) -> NDArray[np.uint8]:
    """Return how many of the board's edges each cell is on, walls included."""
    row, col = np.mgrid[-1:rows, -1:cols].reshape(2, -1)
    return np.array((row % (rows - 1) == 0) * 1 + (col % (cols - 1) == 0), np.uint8)


def new_judge(rows: int, cols: int, weights: Weights) -> Judge:
    """Lay weights out for a size."""
    # Weights in whole points make the sums exact, and so the same on every machine.
    ways = (way_terms() * weights.ways).sum(axis=1)
    last_steps = np.minimum(way_terms()[:, 0], 3) * int(weights.edge)
    return Judge(
        weights.blocks,
        weights.arrivals,
        weights.pairs,
        clipped(),
        kinds(),
        np.array([ways + edges * last_steps for edges in range(3)], np.int32),
        edge_counts(rows, cols),
        int(weights.conflict),
        rows,
        cols + 1,
    )


def judge_of(rows: int, cols: int) -> Judge:
    """Return the judge that uses the learnt weights."""
    edges = edge_counts(rows, cols)
    return _learnt_judge()._replace(edges=edges, rows=rows, stride=cols + 1)


@cache
def _learnt_judge() -> Judge:
    return new_judge(2, 2, learnt_weights())


def ways_of(problem: Problem) -> tuple[Ways, Kinds]:
    """Return each cell's way, and the kind of the tile that belongs in each cell."""
    (row, col), (to_row, to_col) = (
        np.divmod(cells, problem.cols)
        for cells in (problem.grid().ravel(), problem.homes)
    )
    found = HOME + (to_row - row) * 256 + to_col - col
    found[problem.blank] = BLANK
    ways = np.full((problem.rows + 1, problem.cols + 1), WALL, np.uint16)
    arrivals = ways.astype(np.uint8)
    ways[row + 1, col + 1], arrivals[to_row + 1, to_col + 1] = found, kinds()[0, found]
    return ways, arrivals


def blank_costs(ways: Ways) -> NDArray[np.int64]:
    """Return a score for the blank in each cell, to add when comparing boards.

    Shuffled tiles all tend inwards, so the blank gains by going to a corner, but
    must pay it back to come out. This cancels the gain: it is the potential of
    the smooth part of the ways, found with a few cosine waves. The sums are of
    whole numbers, to be the same on every machine.
    """
    tiles = np.where(ways == BLANK, HOME, ways)[1:, 1:].astype(np.int64)
    (tall, tall_slopes), (wide, wide_slopes) = map(_waves, tiles.shape)
    flow = tall_slopes @ ((tiles >> 8) - 128) @ wide.T
    flow += tall @ ((tiles & 255) - 128) @ wide_slopes.T
    norms = np.outer((tall_slopes**2).sum(axis=1), (wide**2).sum(axis=1))
    norms += np.outer((tall**2).sum(axis=1), (wide_slopes**2).sum(axis=1))
    heights = (flow << 32) // np.maximum(norms, 1)
    costs = np.zeros(ways.shape, np.int64)
    costs[1:, 1:] = -_POINTS_A_STEP * (tall.T @ heights @ wide) >> 32
    return costs


@cache
def _waves(length: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the longest cosine waves along a line of cells, and their slopes."""
    rates = np.arange(min(max(4, length // 3), length))[:, None] * np.pi / length
    angles = rates * (np.arange(length) + 0.5)
    waves = np.rint([256 * np.cos(angles), -256 * rates * np.sin(angles)]).astype(
        np.int64
    )
    return waves[0], waves[1]


@inlined
def direction(side: int) -> tuple[int, int]:
    """Return `SIDES[side]`, without the branch that indexing a tuple costs."""
    return (~side & 1) * (side - 1), (side & 1) * (2 - side)


@inlined
def home_of(judge: Judge, cell: int, way: int) -> int:
    """Return the cell that a way leads to."""
    return cell + ((way >> 8) - 128) * judge.stride + (way & 255) - 128


@inlined
def block_change(judge: Judge, ways: Ways, gap: int, side: int, new: int) -> int:
    """Return the change in the blocks as the tile on a side slides into the gap.

    Turned so that the tile is above the gap, six blocks change: three on each hand.
    """
    down, right = direction(side)
    up, across = down * judge.stride + right, right * judge.stride - down
    kinds, change = judge.kinds[side], 0
    top, bottom = at(kinds, at(ways, gap + 2 * up)), at(kinds, at(ways, gap - up))
    before = top, at(kinds, at(ways, gap + up)), whole(BLANK), bottom
    after = top, whole(BLANK), at(kinds, new), bottom
    for line in range(3):
        upper, lower = gap + (2 - line) * up, gap + (1 - line) * up
        west = at(kinds, at(ways, upper - across)) << 8 | at(
            kinds, at(ways, lower - across)
        )
        east = at(kinds, at(ways, upper + across)) << 8 | at(
            kinds, at(ways, lower + across)
        )
        was, now = (
            before[line] << 8 | before[line + 1],
            after[line] << 8 | after[line + 1],
        )
        change += at(judge.blocks, west << 4 | now) + at(judge.blocks, now << 4 | east)
        change -= at(judge.blocks, west << 4 | was) + at(judge.blocks, was << 4 | east)
    return change


@inlined
def pair_change(judge: Judge, ways: Ways, gap: int, cell: int, new: int) -> int:
    """Return the change in a tile's pairs, as it slides from a cell into the gap."""
    before, after = at(judge.clipped, at(ways, cell)), at(judge.clipped, new)
    change = 0
    for side in range(4):
        step = SIDES[side][0] * judge.stride + SIDES[side][1]
        left = at(judge.clipped, at(ways, cell + step))
        met = at(judge.clipped, at(ways, gap + step)) * (gap + step != cell)
        change += at(judge.pairs, side << 12 | after << 6 | met)
        change -= at(judge.pairs, side << 12 | before << 6 | left)
    return change


@inlined
def arrival_change(judge: Judge, arrivals: Kinds, home: int, kind: int) -> int:
    """Return the change in the four blocks round a home, as its tile changes kind."""
    change = 0
    for corner in range(4):
        first = home - (corner >> 1) * judge.stride - (corner & 1)
        block = at(arrivals, first) << 12 | at(arrivals, first + 1) << 8
        block |= at(arrivals, first + judge.stride) << 4
        block |= at(arrivals, first + judge.stride + 1)
        changed = block ^ (at(arrivals, home) ^ kind) << 12 - 4 * corner
        change += at(judge.arrivals, changed) - at(judge.arrivals, block)
    return change


@inlined
def conflicts(
    judge: Judge, ways: Ways, start: int, cell: int, way: int, row: bool
) -> int:
    """Count the tiles that must pass a tile in the row, or column, of both homes."""
    own, along = (8, 0) if row else (0, 8)
    line, place = divmod(np.uint32(cell), np.uint32(judge.stride))
    rank, step = (whole(place), 1) if row else (whole(line), judge.stride)
    first, goal = start + cell - rank * step, rank + (way >> along & 255)
    count = 0
    for index in range(1, judge.stride if row else judge.rows + 1):
        other = at(ways, first + index * step)
        crossing = (index - rank) * (index + (other >> along & 255) - goal) < 0
        count += crossing & (other >> own & 255 == 128)
    return count
