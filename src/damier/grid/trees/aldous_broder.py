"""Aldous-Broder: every spanning tree is equally likely, but the last cells are slow."""

from damier.core.jit import kernel
from damier.grid.lattice import unsigned
from damier.grid.trees.site import Site, any_cell, carve, clear, unfinished, wander


@kernel
def aldous_broder(site: Site) -> None:
    """Wander, and carve each step into a new cell: about n log² n steps."""
    clear(site)
    cell = any_cell(site)
    while unfinished(site):
        side, other = wander(site, cell)
        if not site.cells[unsigned(other)] and other != cell:
            carve(site, cell, side)
        cell = other
