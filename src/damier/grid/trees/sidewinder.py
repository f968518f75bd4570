"""Sidewinder: one corridor along the top, and never a dead end on the way up."""

from damier.core.jit import kernel
from damier.core.rng import below
from damier.grid.lattice import RIGHT, TOP
from damier.grid.trees.site import Site, carve_if_linked, clear, unfinished


@kernel
def sidewinder(site: Site) -> None:
    """Cut each row into random runs, and open each run upwards at one of its cells."""
    clear(site)
    cols = site.lattice.cols
    for first in range(0, len(site.cells), cols):
        if not unfinished(site):
            return
        run_start, last = first, first + cols - 1
        for cell in range(first, last + 1):
            if cell < last and (first == 0 or below(site.stream, 2)):
                carve_if_linked(site, cell, RIGHT)
            else:
                chosen = run_start + below(site.stream, cell + 1 - run_start)
                carve_if_linked(site, chosen, TOP)
                run_start = cell + 1
