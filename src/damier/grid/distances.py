"""Breadth-first search through the open sides of any lattice."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.core.language import _
from damier.core.waiting import run_pass
from damier.grid.lattice import (
    ALL_SIDES,
    Lattice,
    Sides,
    across,
    back,
    nth_side,
    unsigned,
    unsigned32,
)

GOAL = 64
"""A mark on a cell at which the search stops."""
REACHED = 128
"""A mark on a cell that was reached; its low bits are then the side leading back."""
WAY_BACK = 7


@kernel
def flood(
    lattice: Lattice,
    cells: Sides,
    start: int,
    marks: NDArray[np.uint8],
    queue: NDArray[np.int32],
) -> int:
    """List cells in `queue` by distance from `start`, and return how many.

    `marks` comes in as 0, or `GOAL`. The last cell listed is the nearest goal, or,
    where none can be reached, a farthest cell. Linear in the cells reached.
    """
    queue[0] = start
    marks[start] |= REACHED | WAY_BACK
    head, tail = 0, 1
    while head < tail:
        cell = unsigned32(queue[unsigned(head)])
        head += 1
        if marks[cell] & GOAL:
            return head
        onward = cells[cell] & ALL_SIDES & ~(1 << (marks[cell] & WAY_BACK))
        while onward:
            side = nth_side(onward, 0)
            onward &= onward - 1
            other = unsigned32(across(lattice, cell, side))
            if marks[other] < REACHED:
                marks[other] |= REACHED | back(lattice, cell, side)
                queue[unsigned(tail)] = other
                tail += 1
    return tail


@kernel
def trace_back(
    lattice: Lattice, marks: NDArray[np.uint8], end: int, route: NDArray[np.int32]
) -> int:
    """Write the cells from `end` back to a flood's start, and return how many."""
    cell, count = end, 1
    route[0] = end
    while marks[cell] & WAY_BACK != WAY_BACK:
        cell = across(lattice, cell, marks[cell] & WAY_BACK)
        route[count] = cell
        count += 1
    return count


def shortest_route(
    lattice: Lattice, cells: Sides, start: int, goals: tuple[int, ...]
) -> NDArray[np.int32] | None:
    """Return the cells from `start` to the nearest goal, if one can be reached."""
    marks, queue = np.zeros(len(cells), np.uint8), np.empty(len(cells), np.int32)
    marks[list(goals)] = GOAL
    arguments = lattice, cells, start, marks, queue
    last = int(queue[run_pass(_("Searching"), len(cells), flood, *arguments) - 1])
    if not marks[last] & GOAL:
        return None
    return queue[: trace_back(lattice, marks, last, queue)][::-1].copy()


def distance_field(lattice: Lattice, cells: Sides, start: int) -> NDArray[np.float64]:
    """Return each cell's distance from `start`; infinite where no route leads."""
    marks, queue = np.zeros(len(cells), np.uint8), np.empty(len(cells), np.int32)
    arguments = lattice, cells, start, marks, queue
    count = run_pass(_("Searching"), len(cells), flood, *arguments)
    field = np.full(len(cells), np.inf)
    field[start] = 0
    _count_steps(lattice, marks, queue[1:count], field)
    return field


@kernel
def _count_steps(
    lattice: Lattice,
    marks: NDArray[np.uint8],
    order: NDArray[np.int32],
    field: NDArray[np.float64],
) -> None:
    for cell in order:
        field[cell] = field[across(lattice, cell, marks[cell] & WAY_BACK)] + 1
