"""Counting a maze's forks and dead ends, and scoring how hard it is to solve."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.grid.distances import WAY_BACK, flood
from damier.grid.lattice import (
    SIDE_COUNT,
    SOLID,
    Lattice,
    Sides,
    across,
    unsigned32,
)

NO_ROUTE = -1
_ON_ROUTE = -1


class SearchBuffers(NamedTuple):
    """Arrays for searching a maze: a place for each cell in each array."""

    marks: NDArray[np.uint8]
    queue: NDArray[np.int32]
    depths: NDArray[np.int32]


class CellCounts(NamedTuple):
    """What can be counted one cell at a time."""

    cells: int
    dead_ends: int
    junctions: int
    passages: int


class RouteScore(NamedTuple):
    """What it takes to get from the start to an exit; `NO_ROUTE` if nothing does."""

    solution_length: int
    decisions: int
    score: int


def new_buffers(size: int) -> SearchBuffers:
    """Return arrays for searching a grid of a given size."""
    return SearchBuffers(
        np.empty(size, np.uint8), np.empty(size, np.int32), np.empty(size, np.int32)
    )


@kernel
def count_cells(cells: Sides) -> CellCounts:
    """Count cells, those with one open side, those with three or more, and passages."""
    count = dead_ends = junctions = openings = 0
    for sides in cells:
        ways = SIDE_COUNT[sides]
        count += sides != SOLID
        dead_ends += ways == 1
        junctions += ways >= 3
        openings += ways
    return CellCounts(count, dead_ends, junctions, openings // 2)


@kernel
def search(lattice: Lattice, cells: Sides, start: int, buffers: SearchBuffers) -> int:
    """Flood all that can be reached from `start`, and return how many cells that is."""
    for cell in range(len(cells)):
        buffers.marks[cell] = 0
    return flood(lattice, cells, start, buffers.marks, buffers.queue)


@kernel
def measure(
    lattice: Lattice, cells: Sides, start: int, exit_: int, buffers: SearchBuffers
) -> RouteScore:
    """Score a maze: its solution's moves, plus 3 √depth for each wrong turn.

    Depth counts only cells with at most two open sides, so an open floor is easy.
    The solution is left in `buffers.marks`, for `trace_back` from the exit.
    """
    marks, queue, depths = buffers
    reached = search(lattice, cells, start, buffers)
    if not marks[exit_]:
        return RouteScore(NO_ROUTE, NO_ROUTE, NO_ROUTE)
    for cell in range(len(cells)):
        depths[cell] = 0
    length = decisions = detours = 0
    cell = exit_
    while cell != start:
        cell = across(lattice, cell, marks[cell] & WAY_BACK)
        depths[cell] = _ON_ROUTE
        length += 1
        decisions += SIDE_COUNT[cells[cell]] > 1 + (cell != start)
    # From the farthest cell inwards, each hands its depth to the one before it.
    for place in range(reached - 1, 0, -1):
        here = unsigned32(queue[place])
        if depths[here] == _ON_ROUTE or here == exit_:
            continue
        before = unsigned32(across(lattice, here, marks[here] & WAY_BACK))
        depth = depths[here] + (SIDE_COUNT[cells[here]] <= 2)
        if depths[before] == _ON_ROUTE:
            detours += int(3 * math.sqrt(depth))
        else:
            depths[before] = max(depths[before], depth)
    return RouteScore(length, decisions, length + detours)
