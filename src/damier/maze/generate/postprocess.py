"""From a spanning tree to a maze: its island, its loops, its start and its exit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.grid.trees.carve_state import CarveState
from damier.maze.generate.braid import braid
from damier.maze.generate.farthest import farthest, farthest_pair
from damier.maze.generate.island import NOWHERE, cut_island
from damier.maze.generate.score import SearchBuffers


class Postprocessing(NamedTuple):
    """What is done to a tree, worked out for one region."""

    braid: float
    island_starts: NDArray[np.int32]  # Empty, unless there is to be an island.
    rim: NDArray[np.int32]  # Empty, unless the ends are its two farthest cells.
    starts: NDArray[np.int32]  # Empty, unless those must lie in two letters.
    exits: NDArray[np.int32]


@kernel
def postprocess(
    state: CarveState,
    steps: Postprocessing | None,
    start: int,
    exit_: int,
    buffers: SearchBuffers,
    spares_route: bool,
) -> tuple[int, int]:
    """Finish a tree, and return its start and exit; a start of `NOWHERE` rejects it.

    If it `spares_route` in opening loops, `buffers.depths` comes in as the `Forks`.
    """
    if steps is None:
        return start, exit_
    spared, forks = NOWHERE, buffers.depths[: len(buffers.depths) * spares_route]
    if len(steps.island_starts):
        start = spared = cut_island(
            state, steps.island_starts, exit_, buffers.marks, forks
        )
    if steps.braid:
        braid(state, steps.braid, spared, forks)
    if len(steps.starts):
        # All routes share a corridor, so each end can be found alone.
        exit_ = farthest(state, start, steps.exits, buffers)
        return farthest(state, exit_, steps.starts, buffers), exit_
    if len(steps.rim):
        return farthest_pair(state, start, steps.rim, steps.braid > 0, buffers)
    return start, exit_
