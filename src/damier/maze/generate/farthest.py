"""The two cells of the outer wall with the longest shortest route between them.

In a tree, the double sweep is exact: the farthest cell from anywhere is one of the
two. With loops it only gives a pair to beat. Then each cell's eccentricity is bounded
through landmarks, since a breadth-first search from a `landmark` proves

    distance(cell, other) <= distance(landmark, cell) + distance(landmark, other)

Only a cell that might still beat the best pair is searched from. It becomes a
landmark, and so does its route's middle, where many others pass. Each search is
linear; there are at worst two for each cell of the wall, and in practice far fewer.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.grid.distances import GOAL, WAY_BACK
from damier.grid.lattice import across
from damier.grid.trees.carve_state import WANTED, CarveState
from damier.maze.generate.score import SearchBuffers, fill_distances, search

Cells = NDArray[np.int32]

_MAX_LANDMARKS = 256
_NO_RIVAL = -1


@kernel
def farthest_pair(
    state: CarveState, origin: int, rim: Cells, has_loops: bool, buffers: SearchBuffers
) -> tuple[int, int]:
    """Return the two cells of `rim` that are farthest apart, the earlier first."""
    one = farthest(state, origin, rim, buffers)
    other = farthest(state, one, rim, buffers)
    if not has_loops:
        return min(one, other), max(one, other)
    # A row for each landmark: its distances to the rim, then the greatest of them.
    width, distances = len(rim) + 1, buffers.depths
    rows = state.scratch[: min(len(state.scratch) // width, _MAX_LANDMARKS) * width]
    source, end, rival, best, filled, place = one, other, other, 0, 0, 0
    while True:
        _fill_row(state, buffers, rim, rows[filled % len(rows) :])
        filled += width
        if distances[end] > best:  # Sweep on from a better pair, while that gains.
            one, other, best = source, end, int64(distances[end])
            source = end
            end = rival = farthest(state, source, rim, buffers)
            continue
        for _step in range(distances[rival] // 2):
            rival = across(state.lattice, rival, buffers.marks[rival] & WAY_BACK)
        search(state.lattice, state.cells, rival, buffers)
        _fill_row(state, buffers, rim, rows[filled % len(rows) :])
        filled, rival = filled + width, _NO_RIVAL
        while rival == _NO_RIVAL:
            if place == len(rim):
                return min(one, other), max(one, other)
            source, rival = int64(rim[place]), _rival(rows[:filled], rim, place, best)
            place += 1
        end = farthest(state, source, rim, buffers)


@inlined
def farthest(state: CarveState, origin: int, rim: Cells, buffers: SearchBuffers) -> int:
    """Search from a cell, and return the last cell of `rim` to be reached."""
    place = search(state.lattice, state.cells, origin, buffers) - 1
    for cell in rim:
        buffers.marks[cell] |= GOAL
    while not buffers.marks[buffers.queue[place]] & GOAL:
        place -= 1
    return int64(buffers.queue[place])


@inlined
def _fill_row(
    state: CarveState, buffers: SearchBuffers, rim: Cells, row: Cells
) -> None:
    """Put the last search's distances in `buffers.depths`, and the rim's in a row."""
    # There is one more cell than a tree has passages.
    fill_distances(state.lattice, state.counts[WANTED] + 1, buffers)
    distances = buffers.depths
    row[len(rim)] = 0
    for place in range(len(rim)):
        row[place] = distances[rim[place]]
        row[len(rim)] = max(row[len(rim)], row[place])


@inlined
def _rival(landmarks: Cells, rim: Cells, place: int, best: int) -> int:
    """Return a later cell of `rim` that may be more than `best` from this one."""
    width = len(rim) + 1
    for row in range(0, len(landmarks), width):
        if landmarks[row + place] + landmarks[row + len(rim)] <= best:
            return _NO_RIVAL
    row = 0
    for later in range(place + 1, len(rim)):
        first = row  # The landmark that served for one cell mostly serves for the next.
        while landmarks[row + place] + landmarks[row + later] > best:
            row = (row + width) % len(landmarks)
            if row == first:
                return int64(rim[later])
    return _NO_RIVAL
