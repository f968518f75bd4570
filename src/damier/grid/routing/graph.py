"""Weighted graphs in compressed sparse rows, and Dijkstra's algorithm on them.

Weights are integers, so that equal lengths are exactly equal.
"""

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


class Search(NamedTuple):
    """The state of Dijkstra's algorithm, with a binary heap that holds stale keys."""

    lengths: Lengths  # [node]: `FAR` until reached.
    reached: Nodes
    heap: Lengths  # [place]: a length and its node.
    counts: NDArray[np.int64]  # Of `reached`, and of the heap.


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


def new_search(graph: Graph) -> Search:
    """Return room for any search of a graph, from any of its nodes at once."""
    count = len(graph.firsts) - 1
    heap = np.empty((len(graph.targets) + 2 * count + 1, 2), np.int64)
    reached = np.empty(count, np.int32)
    return Search(np.full(count, FAR), reached, heap, np.zeros(2, np.int64))


@inlined
def clear(search: Search) -> None:
    """Forget a search, in a time that depends only on what it reached."""
    for index in range(search.counts[0]):
        search.lengths[unsigned(search.reached[unsigned(index)])] = FAR
    search.counts[0] = search.counts[1] = 0


@inlined
def relax(search: Search, node: int, length: int, onward: bool) -> None:
    """Note a route to a node if it is the shortest yet, and perhaps queue the node."""
    known = search.lengths[unsigned(node)]
    if length >= known:
        return
    if known == FAR:
        search.reached[unsigned(search.counts[0])] = node
        search.counts[0] += 1
    search.lengths[unsigned(node)] = length
    if onward:
        search.counts[1] += 1
        _sift_up(search.heap, int64(search.counts[1]), length, node)


@inlined
def pop(search: Search) -> int:
    """Take the nearest node from the queue, or return -1 if it is empty."""
    heap = search.heap
    while search.counts[1]:
        length, node, last = heap[1, 0], int64(heap[1, 1]), int64(search.counts[1])
        search.counts[1], place = last - 1, 1
        while 2 * place < last:  # The hole sinks to a leaf, where the last goes.
            child = 2 * place
            child += heap[unsigned(child + 1), 0] < heap[unsigned(child), 0]
            _move(heap, child, place)
            place = child
        if place < last:
            _sift_up(heap, place, heap[last, 0], heap[last, 1])
        if length == search.lengths[unsigned(node)]:
            return node
    return -1


@inlined
def _sift_up(heap: Lengths, place: int, length: int, node: int) -> None:
    while place > 1 and heap[unsigned(place >> 1), 0] > length:
        _move(heap, place >> 1, place)
        place >>= 1
    heap[unsigned(place), 0], heap[unsigned(place), 1] = length, node


@inlined
def _move(heap: Lengths, source: int, place: int) -> None:
    heap[unsigned(place), 0] = heap[unsigned(source), 0]
    heap[unsigned(place), 1] = heap[unsigned(source), 1]
