"""A binary heap of integers in an array, for kernels. The caller keeps its size."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64


@inlined
def heap_push(heap: NDArray[np.integer], size: int, item: int) -> None:
    """Add an item to a heap that had `size` of them."""
    place = size
    while place and heap[np.uint64(place - 1 >> 1)] > item:
        heap[np.uint64(place)] = heap[np.uint64(place - 1 >> 1)]
        place = place - 1 >> 1
    heap[np.uint64(place)] = item


@inlined
def heap_pop(heap: NDArray[np.integer], size: int) -> int:
    """Take the least item from a heap that is left with `size` of them."""
    least, place = int64(heap[0]), 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += heap[np.uint64(child + 1)] < heap[np.uint64(child)]
        if heap[np.uint64(child)] >= heap[np.uint64(size)]:
            break
        heap[np.uint64(place)], place = heap[np.uint64(child)], child
    heap[np.uint64(place)] = heap[np.uint64(size)]
    return least
