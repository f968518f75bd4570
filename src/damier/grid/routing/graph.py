"""Weighted graphs in compressed sparse rows.

Weights are integers, so that equal lengths are exactly equal.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64
from damier.grid.lattice import ALL_SIDES, SIDE_COUNT, Lattice, Sides, unsigned

Nodes = NDArray[np.int32]
Lengths = NDArray[np.int64]

STRAIGHT, DIAGONAL = 1_311_738_121, 1_855_077_841
"""The weights of a step: Pell numbers, whose ratio is √2 to 18 digits."""
FAR = 2**61
"""The length of no route. Three of them still add up within 64 bits."""


class Graph(NamedTuple):
    """The edges of node `n` are those from `firsts[n]` up to `firsts[n + 1]`."""

    firsts: NDArray[np.int64]
    targets: Nodes
    weights: Lengths


def in_steps(lengths: Lengths) -> NDArray[np.float64]:
    """Return sums of weights as their straight steps, plus √2 for each diagonal one."""
    # Modulo STRAIGHT only the diagonal steps count, and DIAGONAL has an inverse.
    diagonals = lengths % STRAIGHT * pow(DIAGONAL, -1, STRAIGHT) % STRAIGHT
    straights = (lengths - diagonals * DIAGONAL) // STRAIGHT
    return np.asarray(straights + diagonals * math.sqrt(2))


def empty_graph(firsts: NDArray[np.int64], edges: int) -> Graph:
    """Return a graph whose edges are yet to be written."""
    return Graph(firsts, np.empty(edges, np.int32), np.empty(edges, np.int64))


@inlined
def edge_at(graph: Graph, edge: int) -> tuple[int, int]:
    """Return an edge's target and weight."""
    return int64(graph.targets[unsigned(edge)]), graph.weights[unsigned(edge)]


def eight_moves(lattice: Lattice) -> NDArray[np.int64]:
    """Return what each move between squares adds to a cell.

    Moves 0 to 3 cross a side; move `4 + side` also crosses the next side.
    """
    steps = lattice.steps[0]
    return np.concatenate([steps, steps + np.roll(steps, -1)], dtype=np.int64)


def cell_graph(lattice: Lattice, cells: Sides) -> Graph:
    """Return the graph whose nodes are cells, and whose edges are their open sides."""
    bits = np.unpackbits(
        (cells & np.uint8(ALL_SIDES))[:, None], axis=1, bitorder="little"
    )
    tails, sides = np.nonzero(bits)
    patterns = lattice.patterns[tails] if len(lattice.patterns) else 0
    heads = tails + lattice.steps[patterns, sides]
    firsts = np.append(0, SIDE_COUNT[cells].cumsum(dtype=np.int64))
    return Graph(firsts, heads.astype(np.int32), np.full(len(heads), STRAIGHT))
