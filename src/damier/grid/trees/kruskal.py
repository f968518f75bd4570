"""Kruskal's algorithm: many short dead ends, evenly spread."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import shuffle
from damier.grid.lattice import across, unsigned
from damier.grid.trees.site import Site, carve, clear, unfinished


@kernel
def kruskal(site: Site) -> None:
    """Take the walls in random order, and open each that joins two parts."""
    clear(site)
    join_parts(site)


@kernel
def join_parts(site: Site) -> None:
    """Run Kruskal's algorithm on from whatever passages there are."""
    size = len(site.cells)
    parents, walls = site.scratch[:size], site.scratch[size:]
    for cell in range(size):
        parents[cell] = -1
    count = 0
    for cell in range(size):
        for side in range(site.lattice.steps.shape[1]):
            other = across(site.lattice, cell, side)
            if site.links[cell] >> side & 1 and other > cell:
                if site.cells[cell] >> side & 1:
                    _unite(parents, cell, other)
                else:
                    walls[count] = cell * 8 + side
                    count += 1
    shuffle(site.stream, walls[:count])
    for wall in walls[:count]:
        if not unfinished(site):
            return
        cell, side = wall >> 3, wall & 7
        if _unite(parents, cell, across(site.lattice, cell, side)):
            carve(site, cell, side)


@inlined
def _root(parents: NDArray[np.int32], cell: int) -> int:
    """Return the cell that stands for a part; its entry is minus the part's size."""
    parent = parents[unsigned(cell)]
    while parent >= 0:
        above = parents[unsigned(parent)]
        parents[unsigned(cell)] = above if above >= 0 else parent
        cell, parent = parent, above
    return cell


@inlined
def _unite(parents: NDArray[np.int32], cell: int, other: int) -> bool:
    large, small = _root(parents, cell), _root(parents, other)
    if large == small:
        return False
    if parents[large] > parents[small]:
        large, small = small, large
    parents[large] += parents[small]
    parents[small] = large
    return True
