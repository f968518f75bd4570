"""Randomised Kruskal's algorithm: many short dead ends, evenly spread."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import shuffle
from damier.grid.lattice import across, unsigned
from damier.grid.trees.carve_state import CarveState, carve, clear, unfinished


@kernel
def kruskal(state: CarveState) -> None:
    """Take the walls in random order, and open each that joins two components.

    A union-find structure holds the components: n α(n) for n cells.
    """
    clear(state)
    join_components(state)


@kernel
def join_components(state: CarveState) -> None:
    """Run Kruskal's algorithm on from whatever passages there are."""
    size = len(state.cells)
    parents, walls = state.scratch[:size], state.scratch[size:]
    for cell in range(size):
        parents[cell] = -1
    count = 0
    for cell in range(size):
        for side in range(state.lattice.steps.shape[1]):
            other = across(state.lattice, cell, side)
            if state.links[cell] >> side & 1 and other > cell:
                if state.cells[cell] >> side & 1:
                    unite(parents, cell, other)
                else:
                    walls[count] = cell * 8 + side
                    count += 1
    shuffle(state.stream, walls[:count])
    for wall in walls[:count]:
        if not unfinished(state):
            return
        cell, side = wall >> 3, wall & 7
        if unite(parents, cell, across(state.lattice, cell, side)):
            carve(state, cell, side)


@inlined
def root(parents: NDArray[np.int32], cell: int) -> int:
    """Return the cell that stands for a set; its entry is minus the set's size."""
    parent = parents[unsigned(cell)]
    while parent >= 0:
        above = parents[unsigned(parent)]
        parents[unsigned(cell)] = above if above >= 0 else parent
        cell, parent = parent, above
    return cell


@inlined
def unite(parents: NDArray[np.int32], cell: int, other: int) -> bool:
    """Merge two sets by size, and tell whether they were separate."""
    large, small = root(parents, cell), root(parents, other)
    if large == small:
        return False
    if parents[large] > parents[small]:
        large, small = small, large
    parents[large] += parents[small]
    parents[small] = large
    return True
