"""Drawing a start and an exit on the outer wall, well apart. Linear in that wall."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.rng import Stream, below

_FAR_ENOUGH = 0.618  # Of the greatest squared distance. No grid has a tie with this.


class Zone(NamedTuple):
    """The cells where an end may be, and their `[cell, axis]` centres."""

    cells: NDArray[np.int32]
    centres: NDArray[np.float64]


@kernel
def random_ends(stream: Stream, starts: Zone, exits: Zone) -> tuple[int, int]:
    """Return any start, and any exit that is nearly as far from it as can be."""
    start, farthest = below(stream, len(starts.cells)), 0.0
    for exit_ in range(len(exits.cells)):
        farthest = max(farthest, _squared_gap(starts, start, exits, exit_))
    while True:
        exit_ = below(stream, len(exits.cells))
        if _squared_gap(starts, start, exits, exit_) >= _FAR_ENOUGH * farthest:
            return int64(starts.cells[start]), int64(exits.cells[exit_])


@inlined
def _squared_gap(starts: Zone, start: int, exits: Zone, exit_: int) -> float:
    x = starts.centres[start, 0] - exits.centres[exit_, 0]
    y = starts.centres[start, 1] - exits.centres[exit_, 1]
    return x * x + y * y  # type: ignore[no-any-return]
