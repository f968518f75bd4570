"""Prim's algorithm: short dead ends that fan out from one place."""

from damier.core.jit import kernel
from damier.core.rng import below
from damier.grid.lattice import across, back, nth_side, unsigned
from damier.grid.trees.site import (
    Site,
    any_cell,
    any_side,
    carve,
    clear,
    unfinished,
)


@kernel
def prim(site: Site) -> None:
    """Join a random cell of the frontier to a random neighbour in the maze."""
    clear(site)
    size = len(site.cells)
    frontier, towards_maze = site.scratch[:size], site.scratch[size:]
    for cell in range(size):
        towards_maze[cell] = 0
    cell, count = any_cell(site), 0
    while unfinished(site):
        outward = site.links[cell] & ~towards_maze[cell]
        while outward:
            side = nth_side(outward, 0)
            outward &= outward - 1
            other = across(site.lattice, cell, side)
            frontier[unsigned(count)] = other
            count += towards_maze[other] == 0
            towards_maze[other] |= 1 << back(site.lattice, cell, side)
        drawn = below(site.stream, count)
        cell = frontier[drawn]
        count -= 1
        frontier[drawn] = frontier[count]
        carve(site, cell, any_side(site.stream, towards_maze[cell]))
