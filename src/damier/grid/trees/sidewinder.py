"""Sidewinder: one corridor along the top, and never a dead end on the way up."""

from damier.core.jit import kernel
from damier.core.rng import below, random_word
from damier.grid.lattice import RIGHT, TOP, signed, unsigned
from damier.grid.trees.site import Site, carve_if_linked, clear, unfinished


@kernel
def sidewinder(site: Site) -> None:
    """Cut each row into random runs, and open each run upwards at one of its cells.

    A row's coins are tossed first, so that no branch depends on one.
    """
    clear(site)
    cols = site.lattice.cols
    joins, run_ends = site.scratch[:cols], site.scratch[cols:]
    for first in range(0, len(site.cells), cols):
        if not unfinished(site):
            return
        join_count = run_count = coins = 0
        for col in range(cols - 1):
            if col % 64 == 0:
                coins = signed(random_word(site.stream)) if first else -1
            goes_on = coins >> col % 64 & 1
            joins[unsigned(join_count)] = run_ends[unsigned(run_count)] = first + col
            join_count += goes_on
            run_count += 1 - goes_on
        run_ends[run_count] = first + cols - 1
        for cell in joins[:join_count]:
            carve_if_linked(site, cell, RIGHT)
        start = first
        for end in run_ends[: run_count + 1]:
            carve_if_linked(site, start + below(site.stream, end + 1 - start), TOP)
            start = end + 1
