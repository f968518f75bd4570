"""Rewiring a perfect maze towards a score, by hill climbing on edge swaps.

A swap opens a wall, and closes a passage on the loop that this makes, so the maze stays
perfect. Only that loop's cells change their size or their way back, so a swap is scored
in the time of its loop. The work is bounded by a multiple of the cells.
"""

from damier.core.jit import inlined, int64, kernel
from damier.core.rng import below
from damier.grid.distances import WAY_BACK
from damier.grid.lattice import SIDE_COUNT, across, back, unsigned32
from damier.grid.trees.carve_state import WANTED, CarveState, any_side
from damier.maze.generate.score import (
    MOVE,
    ON_ROUTE,
    Course,
    SearchBuffers,
    count_cells,
    measure,
    tree_effort,
)

_WORK_A_CELL = 600
_IDLE_WORK_A_CELL = 60
_MAX_LOOP = 400
_NO_LOOP = -1


@kernel
def rewire(
    state: CarveState, course: Course, low: float, high: float, buffers: SearchBuffers
) -> int:
    """Bring the score of a tree between two bounds, or near them, and return it.

    Only swaps that touch the route are made, and few dead ends are added, so the maze
    keeps its algorithm's look. A side that is not in `state.links` is left as it is.
    `buffers.queue` holds the effort of each cell of the route.
    """
    cells, sizes = state.cells, buffers.depths
    score = measure(course, False, buffers).score + 0.5
    _loop_effort(course, course.exit, course.start, course.start, buffers, True)
    spare_dead_ends = 2 + count_cells(cells).dead_ends // 4
    work, patience = _WORK_A_CELL * len(cells), _IDLE_WORK_A_CELL * len(cells)
    last_gain = work
    while work > max(0, last_gain - patience) and not low <= score <= high:
        if not state.counts[WANTED]:
            break
        work -= 1
        cell = below(state.stream, len(cells))
        walls = int64(state.links[cell] & ~cells[cell])
        if not walls:
            continue
        side = any_side(state.stream, walls)
        other = across(state.lattice, cell, side)
        top, climbed, length, effort = _loop(course, cell, other, buffers)
        work -= length
        if top == _NO_LOOP or sizes[top] < ON_ROUTE or not climbed:
            continue
        cut = cell
        for _step in range(below(state.stream, climbed)):
            cut = _parent(course, cut, buffers)
        # Cutting at a junction leaves one new dead end, and not two.
        above = _parent(course, cut, buffers)
        while above != top and (
            SIDE_COUNT[cells[cut]] + (cut == cell) == SIDE_COUNT[cells[above]] == 2
        ):
            cut, above = above, _parent(course, above, buffers)
        cut_side = int64(buffers.marks[cut] & WAY_BACK)
        added = _new_dead_ends(course, cell, other, cut, above)
        if added > spare_dead_ends or not state.links[cut] >> cut_side & 1:
            continue
        work -= 3 * length
        _swap(course, cell, side, cut, top, buffers)
        change = _loop_effort(course, cut, above, top, buffers, False) - effort
        changed = score + change / MOVE
        gain = max(low - score, score - high) - max(low - changed, changed - high)
        if gain >= 0:
            last_gain = work if gain else last_gain
            score, spare_dead_ends = changed, spare_dead_ends - added
            _loop_effort(course, cut, above, top, buffers, True)
        else:
            _swap(course, cut, cut_side, cell, top, buffers)
    return int(score)


@inlined
def _parent(course: Course, cell: int, buffers: SearchBuffers) -> int:
    return across(course.lattice, cell, buffers.marks[unsigned32(cell)] & WAY_BACK)


@inlined
def _loop(
    course: Course, cell: int, other: int, buffers: SearchBuffers
) -> tuple[int, int, int, int]:
    """Return the lowest common ancestor, and the steps to it from `cell` and from both.

    Last comes the loop's effort. A cell is larger than any beyond it, so the smaller
    of the two can always climb.
    """
    _marks, efforts, sizes = buffers
    climbed = effort = 0
    for length in range(_MAX_LOOP):
        if cell == other:
            return cell, climbed, length, effort + efforts[unsigned32(cell)]
        climbs = sizes[unsigned32(cell)] < sizes[unsigned32(other)]
        lower = unsigned32(cell if climbs else other)
        effort += efforts[lower] * (sizes[lower] >= ON_ROUTE)
        parent = _parent(course, lower, buffers)
        cell, other = (parent, other) if climbs else (cell, parent)
        climbed += climbs
    return _NO_LOOP, climbed, _MAX_LOOP, effort


@inlined
def _new_dead_ends(course: Course, cell: int, other: int, cut: int, above: int) -> int:
    """Return how many dead ends a swap adds. A cell in both pairs stays as it is."""
    cells = course.cells
    added = int64(cut != cell and SIDE_COUNT[cells[cut]] == 2)
    added += above != other and SIDE_COUNT[cells[above]] == 2
    added -= cut != cell and SIDE_COUNT[cells[cell]] == 1
    return added - (above != other and SIDE_COUNT[cells[other]] == 1)


@kernel
def _loop_effort(
    course: Course,
    cell: int,
    other: int,
    top: int,
    buffers: SearchBuffers,
    keep: bool,
) -> int:
    """Return the effort of the route's cells, from two cells up to their ancestor."""
    effort = _cell_effort(course, top, buffers, keep)
    for here in (cell, other):
        while here != top:
            if buffers.depths[unsigned32(here)] >= ON_ROUTE:
                effort += _cell_effort(course, here, buffers, keep)
            here = _parent(course, here, buffers)
    return effort


@inlined
def _cell_effort(course: Course, cell: int, buffers: SearchBuffers, keep: bool) -> int:
    effort = tree_effort(course, cell, buffers)
    if keep:
        buffers.queue[unsigned32(cell)] = effort
    return effort


@kernel
def _swap(
    course: Course, cell: int, side: int, cut: int, top: int, buffers: SearchBuffers
) -> None:
    """Part `cut` from its parent, and hang its subtree by a side of `cell`."""
    lattice, marks, sizes = course.lattice, buffers.marks, buffers.depths
    moved, above = int64(sizes[cut]), _parent(course, cut, buffers)
    for here, change in ((above, -moved), (across(lattice, cell, side), moved)):
        while here != top:
            sizes[unsigned32(here)] += change
            here = _parent(course, here, buffers)
    _toggle(course, cut, int64(marks[cut] & WAY_BACK))
    _toggle(course, cell, side)
    behind = 0
    while cell != above:  # The ways back now lead to the new passage.
        way, size = int64(marks[cell] & WAY_BACK), int64(sizes[cell])
        marks[cell], sizes[cell] = side, moved - behind
        cell, side, behind = across(lattice, cell, way), back(lattice, cell, way), size


@inlined
def _toggle(course: Course, cell: int, side: int) -> None:
    lattice = course.lattice
    course.cells[cell] ^= 1 << side
    course.cells[across(lattice, cell, side)] ^= 1 << back(lattice, cell, side)
