"""The recursive backtracker: a depth-first search, with the longest corridors."""

from damier.core.jit import kernel
from damier.grid.lattice import unsigned
from damier.grid.trees.site import (
    Site,
    any_cell,
    any_side,
    carve,
    clear,
    unfinished,
    untouched_sides,
)


@kernel
def backtracker(site: Site) -> None:
    """Walk at random; when blocked, back up to the last cell with a choice left."""
    clear(site)
    stack, depth = site.scratch, 0
    cell = any_cell(site)
    while unfinished(site):
        sides = untouched_sides(site, cell)
        if sides:
            stack[unsigned(depth)] = cell
            depth += sides & (sides - 1) != 0  # Worth coming back to.
            cell = carve(site, cell, any_side(site.stream, sides))
        else:
            depth -= 1
            cell = stack[unsigned(depth)]
