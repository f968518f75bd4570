"""A binary heap of nodes under 64-bit keys, for kernels. The caller keeps its size.

The least is `heap[1]`, a key and its node. Of equal keys the newest tends to come
first, so that A* follows one of many equally short routes to its end.
"""

import numpy as np

from damier.core.jit import inlined
from damier.grid.lattice import unsigned
from damier.grid.routing.graph import Lengths


def new_heap(room: int) -> Lengths:
    """Return a heap with room for so many nodes."""
    return np.empty((room + 1, 2), np.int64)


@inlined
def push(heap: Lengths, size: int, key: int, node: int) -> int:
    """Add a node, and return the new size."""
    _sift_up(heap, size + 1, key, node)
    return size + 1


@inlined
def pop(heap: Lengths, size: int) -> int:
    """Remove the least, and return the new size."""
    place = 1
    while 2 * place < size:  # The hole sinks to a leaf, where the last goes.
        child = 2 * place
        child += heap[unsigned(child + 1), 0] < heap[unsigned(child), 0]
        _move(heap, child, place)
        place = child
    _sift_up(heap, place, heap[unsigned(size), 0], heap[unsigned(size), 1])
    return size - 1


@inlined
def _sift_up(heap: Lengths, place: int, key: int, node: int) -> None:
    while place > 1 and heap[unsigned(place >> 1), 0] >= key:
        _move(heap, place >> 1, place)
        place >>= 1
    heap[unsigned(place), 0], heap[unsigned(place), 1] = key, node


@inlined
def _move(heap: Lengths, source: int, place: int) -> None:
    heap[unsigned(place), 0] = heap[unsigned(source), 0]
    heap[unsigned(place), 1] = heap[unsigned(source), 1]
