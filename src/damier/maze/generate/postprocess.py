"""From a spanning tree to a maze: its island, its loops, its start and its exit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.grid.trees.carve_state import CarveState
from damier.maze.generate.braid import braid
from damier.maze.generate.farthest import farthest_pair
from damier.maze.generate.island import NOWHERE, cut_island
from damier.maze.generate.score import SearchBuffers


class KernelStyle(NamedTuple):
    """A style, worked out for one region."""

    algorithm: int  # As `grow` takes it.
    start: int
    exit: int
    braid: float
    weave: float
    island_starts: NDArray[np.int32]  # Empty, unless there is to be an island.
    rim: NDArray[np.int32]  # Empty, unless the ends are its two farthest cells.


@kernel
def postprocess(
    state: CarveState, style: KernelStyle, buffers: SearchBuffers
) -> tuple[int, int]:
    """Finish a tree, and return its start and exit; a start of `NOWHERE` rejects it."""
    start, exit_, spared = style.start, style.exit, NOWHERE
    if len(style.island_starts):
        start = spared = cut_island(state, style.island_starts, exit_, buffers.marks)
    if style.braid:
        braid(state, style.braid, spared)
    if len(style.rim):
        return farthest_pair(state, start, style.rim, style.braid > 0, buffers)
    return start, exit_
