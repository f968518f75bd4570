"""Aldous-Broder: every spanning tree is equally likely, but the last cells are slow."""

import numpy as np

from damier.core.jit import kernel
from damier.grid.lattice import across
from damier.grid.trees.site import Site, any_cell, any_side, carve, clear, unfinished


@kernel
def aldous_broder(site: Site) -> None:
    """Wander, and carve each step into a new cell: about n log² n steps."""
    clear(site)
    cell = any_cell(site)
    while unfinished(site):
        side = any_side(site.stream, site.links[np.uint64(cell)])
        other = across(site.lattice, cell, side)
        if not site.cells[np.uint64(other)]:
            carve(site, cell, side)
        cell = other
