"""Recursive division: rooms within rooms, behind long straight walls."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import below
from damier.grid.lattice import BOTTOM, RIGHT
from damier.grid.trees.site import Site, carve_if_linked, clear, unfinished


@kernel
def division(site: Site) -> None:
    """Split a room across its length by a wall with one door; then each half.

    Only the doors are carved, one for each wall: what is never opened is wall.
    """
    clear(site)
    cols, rooms = site.lattice.cols, site.scratch
    used = _push(rooms, 0, 0, len(site.cells) // cols, cols)
    while used and unfinished(site):
        used -= 3
        corner, height, width = rooms[used], rooms[used + 1], rooms[used + 2]
        if height + below(site.stream, 2) > width:
            upper = 1 + below(site.stream, height - 1)
            door = corner + (upper - 1) * cols + below(site.stream, width)
            carve_if_linked(site, door, BOTTOM)
            used = _push(rooms, used, corner + upper * cols, height - upper, width)
            used = _push(rooms, used, corner, upper, width)
        else:
            left = 1 + below(site.stream, width - 1)
            door = corner + below(site.stream, height) * cols + left - 1
            carve_if_linked(site, door, RIGHT)
            used = _push(rooms, used, corner + left, height, width - left)
            used = _push(rooms, used, corner, height, left)


@inlined
def _push(
    rooms: NDArray[np.int32], used: int, corner: int, height: int, width: int
) -> int:
    """Stack a room, unless it is a single cell."""
    rooms[used], rooms[used + 1], rooms[used + 2] = corner, height, width
    return used + 3 * (height * width > 1)
