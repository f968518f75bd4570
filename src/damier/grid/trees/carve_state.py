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


class CarveState(NamedTuple):
    """A connected grid, being carved."""

    lattice: Lattice
    links: Sides
    cells: Sides  # The open sides so far.
    stream: Stream
    scratch: NDArray[np.int32]
    trace: NDArray[np.int32]  # `cell * 8 + side` for each passage; or empty.
    counts: NDArray[np.int64]  # Passages `CARVED` and `WANTED`; want none to cancel.


@inlined
def clear(state: CarveState) -> None:
    """Put every wall back."""
    for cell in range(len(state.cells)):
        state.cells[unsigned(cell)] = state.links[unsigned(cell)] & SOLID
    state.counts[CARVED] = 0


@inlined
def unfinished(state: CarveState) -> bool:
    """Tell whether more passages are wanted."""
    return state.counts[CARVED] < state.counts[WANTED]  # type: ignore[no-any-return]


@inlined
def carve(state: CarveState, cell: int, side: int) -> int:
    """Open a passage, and return the cell that it leads to."""
    other, way_back = across(state.lattice, cell, side), back(state.lattice, cell, side)
    state.cells[unsigned(cell)] |= 1 << side
    state.cells[unsigned(other)] |= 1 << way_back
    if state.counts[CARVED] < len(state.trace):
        state.trace[state.counts[CARVED]] = cell * 8 + side
    state.counts[CARVED] += 1
    return other


@inlined
def carve_if_linked(state: CarveState, cell: int, side: int) -> None:
    """Open a passage, unless the border or a mask is in the way."""
    if state.links[unsigned(cell)] >> side & 1:
        carve(state, cell, side)


@inlined
def untouched_sides(state: CarveState, cell: int) -> int:
    """Return the sides of a cell whose neighbour has no passage yet."""
    links, sides = state.links[unsigned(cell)], 0
    for side in range(state.lattice.steps.shape[1]):
        if links >> side & 1:
            other = unsigned(across(state.lattice, cell, side))
            sides |= (state.cells[other] == 0) << side
    return sides


@inlined
def any_side(stream: Stream, sides: int) -> int:
    """Draw one side from a set that is not empty."""
    return nth_side(sides, below(stream, SIDE_COUNT[unsigned(sides)]))


@inlined
def wander(state: CarveState, cell: int) -> tuple[int, int]:
    """Try a random side, and return it with the cell reached: the same, if blocked.

    Drawing blindly is quicker than drawing among the links, and as even.
    """
    links = state.links[unsigned(cell)]
    if links == _FOUR_SIDES:  # Most cells of a square grid, and of a circle.
        side = below(state.stream, 4)
        return side, across(state.lattice, cell, side)
    side = below(state.stream, state.lattice.steps.shape[1])
    return side, either(links >> side & 1, across(state.lattice, cell, side), cell)


@inlined
def any_cell(state: CarveState) -> int:
    """Draw one of the grid's cells."""
    while True:
        cell = below(state.stream, len(state.links))
        if state.links[cell] != SOLID:
            return cell


@inlined
def either(condition: int, if_true: int, if_false: int) -> int:
    """Choose without a branch, which on a coin's toss is mispredicted half the time."""
    return if_false + (if_true - if_false) * condition
