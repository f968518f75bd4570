"""The arrays that a spanning tree is carved in, and what all algorithms do there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined
from damier.core.rng import Stream, below
from damier.grid.lattice import (
    SIDE_COUNT,
    SOLID,
    Lattice,
    Sides,
    across,
    back,
    nth_side,
    unsigned,
)

CARVED, WANTED = range(2)
_FOUR_SIDES = 0b1111


class Site(NamedTuple):
    """A connected grid, being carved."""

    lattice: Lattice
    links: Sides
    cells: Sides  # The open sides so far.
    stream: Stream
    scratch: NDArray[np.int32]
    trace: NDArray[np.int32]  # `cell * 8 + side` for each passage; or empty.
    tally: NDArray[np.int64]  # Passages `CARVED` and `WANTED`; want none to cancel.


@inlined
def clear(site: Site) -> None:
    """Put every wall back."""
    for cell in range(len(site.cells)):
        site.cells[unsigned(cell)] = site.links[unsigned(cell)] & SOLID
    site.tally[CARVED] = 0


@inlined
def unfinished(site: Site) -> bool:
    """Tell whether more passages are wanted."""
    return site.tally[CARVED] < site.tally[WANTED]  # type: ignore[no-any-return]


@inlined
def carve(site: Site, cell: int, side: int) -> int:
    """Open a passage, and return the cell that it leads to."""
    other, way_back = across(site.lattice, cell, side), back(site.lattice, cell, side)
    site.cells[unsigned(cell)] |= 1 << side
    site.cells[unsigned(other)] |= 1 << way_back
    if site.tally[CARVED] < len(site.trace):
        site.trace[site.tally[CARVED]] = cell * 8 + side
    site.tally[CARVED] += 1
    return other


@inlined
def carve_if_linked(site: Site, cell: int, side: int) -> None:
    """Open a passage, unless the border or a mask is in the way."""
    if site.links[unsigned(cell)] >> side & 1:
        carve(site, cell, side)


@inlined
def untouched_sides(site: Site, cell: int) -> int:
    """Return the sides of a cell whose neighbour has no passage yet."""
    links, sides = site.links[unsigned(cell)], 0
    for side in range(site.lattice.steps.shape[1]):
        if links >> side & 1:
            other = unsigned(across(site.lattice, cell, side))
            sides |= (site.cells[other] == 0) << side
    return sides


@inlined
def any_side(stream: Stream, sides: int) -> int:
    """Draw one side from a set that is not empty."""
    return nth_side(sides, below(stream, SIDE_COUNT[unsigned(sides)]))


@inlined
def wander(site: Site, cell: int) -> tuple[int, int]:
    """Try a random side, and return it with the cell reached: the same, if blocked.

    Drawing blindly is quicker than drawing among the links, and as even.
    """
    links = site.links[unsigned(cell)]
    if links == _FOUR_SIDES:  # Most cells of a square grid, and of a circle.
        side = below(site.stream, 4)
        return side, across(site.lattice, cell, side)
    side = below(site.stream, site.lattice.steps.shape[1])
    return side, either(links >> side & 1, across(site.lattice, cell, side), cell)


@inlined
def any_cell(site: Site) -> int:
    """Draw one of the grid's cells."""
    while True:
        cell = below(site.stream, len(site.links))
        if site.links[cell] != SOLID:
            return cell


@inlined
def either(condition: int, if_true: int, if_false: int) -> int:
    """Choose without a branch, which on a coin's toss is mispredicted half the time."""
    return if_false + (if_true - if_false) * condition
