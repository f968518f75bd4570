"""Eller's algorithm: a row at a time, remembering only that row."""

from damier.core.jit import kernel
from damier.core.rng import below
from damier.grid.lattice import BOTTOM, RIGHT
from damier.grid.trees.site import Site, carve_if_linked, clear, unfinished


@kernel
def eller(site: Site) -> None:
    """Join neighbours in different sets at random; each set goes down at least once.

    The chances are 1/2 for joining and 3/5 for going down, which give the usual 28% of
    dead ends. A set is a ring of its columns, in order. Sets cannot cross, so two
    neighbours are in the same one only if they follow each other in its ring.
    """
    clear(site)
    cols = site.lattice.cols
    before, after = site.scratch[:cols], site.scratch[cols:]
    for col in range(cols):
        before[col] = after[col] = col
    for first in range(0, len(site.cells), cols):
        last_row = first + cols == len(site.cells)
        for col in range(cols):
            if not unfinished(site):
                return
            apart = col + 1 < cols and after[col] != col + 1
            if apart and (last_row or below(site.stream, 2)):
                before[after[col]] = before[col + 1]
                after[before[col + 1]] = after[col]
                after[col], before[col + 1] = col + 1, col
                carve_if_linked(site, first + col, RIGHT)
        for col in range(0 if last_row else cols):
            if after[col] != col and below(site.stream, 5) < 2:
                before[after[col]] = before[col]
                after[before[col]] = after[col]
                before[col] = after[col] = col
            else:
                carve_if_linked(site, first + col, BOTTOM)
