"""From a spanning tree to a maze: its island, its loops, its start and its exit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.grid.trees.carve_state import CarveState
from damier.maze.generate.braid import braid
from damier.maze.generate.farthest import farthest, farthest_pair
from damier.maze.generate.island import NOWHERE, cut_island
from damier.maze.generate.random_ends import Zone, random_ends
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
    starts: Zone  # Empty, unless the ends are random, or farthest in two letters.
    exits: Zone


@kernel
def first_ends(state: CarveState, style: KernelStyle) -> tuple[int, int]:
    """Return the ends of a tree, which `postprocess` may still move."""
    if len(style.starts.cells) and not len(style.rim):
        return random_ends(state.stream, style.starts, style.exits)
    return style.start, style.exit


@kernel
def postprocess(
    state: CarveState,
    style: KernelStyle,
    start: int,
    exit_: int,
    buffers: SearchBuffers,
    spares_route: bool,
) -> tuple[int, int]:
    """Finish a tree, and return its start and exit; a start of `NOWHERE` rejects it.

    If it `spares_route` in opening loops, `buffers.depths` comes in as the `Forks`.
    """
    spared, forks = NOWHERE, buffers.depths[: len(buffers.depths) * spares_route]
    if len(style.island_starts):
        start = spared = cut_island(
            state, style.island_starts, exit_, buffers.marks, forks
        )
    if style.braid:
        braid(state, style.braid, spared, forks)
    if len(style.rim) and len(style.starts.cells):
        # All routes share a corridor, so each end can be found alone.
        exit_ = farthest(state, start, style.exits.cells, buffers)
        return farthest(state, exit_, style.starts.cells, buffers), exit_
    if len(style.rim):
        return farthest_pair(state, start, style.rim, style.braid > 0, buffers)
    return start, exit_


@inlined
def has_loops(style: KernelStyle) -> bool:
    """Tell whether `postprocess` may open loops."""
    return style.braid > 0 or len(style.island_starts) > 0
