"""Wilson's algorithm: every spanning tree is equally likely."""

from damier.core.jit import kernel
from damier.grid.lattice import unsigned
from damier.grid.trees.site import Site, any_cell, carve, clear, unfinished, wander


@kernel
def wilson(site: Site) -> None:
    """From each cell, wander until the maze is met, and carve that walk less its loops.

    Remembering only the last side by which each cell was left erases the loops.
    """
    clear(site)
    left_by = site.scratch
    root = any_cell(site)
    for origin in range(len(site.cells)):
        cell = origin
        while not site.cells[unsigned(cell)] and cell != root:
            if not unfinished(site):
                return
            side, other = wander(site, cell)
            left_by[unsigned(cell)] = side
            cell = other
        end, cell = cell, origin
        while cell != end:
            cell = carve(site, cell, left_by[unsigned(cell)])
