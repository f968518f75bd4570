"""The two cells of the outer wall with the longest shortest route between them.

In a tree, the double sweep is exact: the farthest cell from anywhere is one of the
two. With loops it only gives a pair to beat, and the rest is Takes and Kosters'
bounding of eccentricities. A breadth-first search from any `source` proves

    distance(cell, other) <= distance(source, cell) + distance(source, other)

so a cell is ruled out once its distance, plus that of the farthest cell still in
question, is no more than the best known. Each search is linear. There are at worst
two for each cell of the wall; a rectangle needs far fewer than a circle, whose wall
is all about as far from the middle.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.grid.distances import GOAL, WAY_BACK
from damier.grid.lattice import across, unsigned32
from damier.grid.trees.carve_state import WANTED, CarveState
from damier.maze.generate.score import SearchBuffers, search

Cells = NDArray[np.int32]


@kernel
def farthest_pair(
    state: CarveState, origin: int, rim: Cells, has_loops: bool, buffers: SearchBuffers
) -> tuple[int, int]:
    """Return the two cells of `rim` that are farthest apart, the earlier first."""
    one = _farthest(state, origin, rim, buffers)
    other = _farthest(state, one, rim, buffers)
    if not has_loops:
        return min(one, other), max(one, other)
    count, distances = len(rim), buffers.depths
    candidates, bounds = state.scratch[:count], state.scratch[count:]
    for place in range(count):
        candidates[place], bounds[place] = rim[place], len(state.cells)
    source, end, best = one, other, 0
    while True:
        _fill_distances(state, buffers)
        if distances[end] > best:
            one, other, best = source, end, int64(distances[end])
        count = _rule_out(candidates[:count], bounds, distances, best)
        # The middle of a long route gives the tightest bounds.
        for _step in range(distances[end] // 2):
            end = across(state.lattice, end, buffers.marks[end] & WAY_BACK)
        search(state.lattice, state.cells, end, buffers)
        _fill_distances(state, buffers)
        count = _rule_out(candidates[:count], bounds, distances, best)
        if count < 2:
            return min(one, other), max(one, other)
        source = int64(candidates[_highest(bounds[:count])])
        end = _farthest(state, source, rim, buffers)


@inlined
def _farthest(
    state: CarveState, origin: int, rim: Cells, buffers: SearchBuffers
) -> int:
    """Search from a cell, and return the last cell of `rim` to be reached."""
    place = search(state.lattice, state.cells, origin, buffers) - 1
    for cell in rim:
        buffers.marks[cell] |= GOAL
    while not buffers.marks[buffers.queue[place]] & GOAL:
        place -= 1
    return int64(buffers.queue[place])


@inlined
def _fill_distances(state: CarveState, buffers: SearchBuffers) -> None:
    """Put in `buffers.depths` each cell's distance in the last search."""
    marks, queue, distances = buffers
    distances[queue[0]] = 0
    for place in range(1, state.counts[WANTED] + 1):  # One more than a tree's passages.
        cell = unsigned32(queue[place])
        before = unsigned32(across(state.lattice, cell, marks[cell] & WAY_BACK))
        distances[cell] = distances[before] + 1


@inlined
def _rule_out(candidates: Cells, bounds: Cells, distances: Cells, best: int) -> int:
    """Tighten the bounds, keep the cells that may beat `best`, and count them."""
    radius = kept = 0
    for cell in candidates:
        radius = max(radius, distances[cell])
    for place in range(len(candidates)):
        cell = candidates[place]
        bound = min(bounds[place], distances[cell] + radius)
        candidates[kept], bounds[kept] = cell, bound
        kept += bound > best
    return kept


@inlined
def _highest(bounds: Cells) -> int:
    highest = 0
    for place in range(len(bounds)):
        if bounds[place] > bounds[highest]:
            highest = place
    return highest
