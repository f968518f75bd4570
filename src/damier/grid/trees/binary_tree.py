"""The binary tree: corridors along the top and the left, and a diagonal grain."""

from damier.core.jit import kernel
from damier.grid.lattice import LEFT, TOP, unsigned
from damier.grid.trees.site import Site, any_side, carve, clear, unfinished


@kernel
def binary_tree(site: Site) -> None:
    """Open each cell either upwards or to the left."""
    clear(site)
    for cell in range(len(site.cells)):
        if not unfinished(site):
            return
        sides = site.links[unsigned(cell)] & (1 << TOP | 1 << LEFT)
        if sides:
            carve(site, cell, any_side(site.stream, sides))
