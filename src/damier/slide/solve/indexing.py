"""Reading and exchanging the items of an array, for kernels."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64


@inlined
def swap(items: NDArray[np.integer], one: int, other: int) -> None:
    """Exchange two items of an array."""
    items[one], items[other] = items[other], items[one]


@inlined
def at(items: NDArray[np.integer], index: int) -> int:
    """Return an item, with no test for a negative index."""
    return int64(items[np.uint64(index)])
