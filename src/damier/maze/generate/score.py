"""Counting a maze's forks and dead ends, and scoring how long it takes a person.

    score = the route's moves + the sum, over its wrong turns, of pull * cells^(3/4)

A turn's *pull* is how tempting it looks, to someone who heads for the exit and to
someone who works back from it. Nothing depends on the order of cells or sides, so a
maze keeps its score when turned or mirrored. Linear in the cells.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.levels import Scale
from damier.grid.distances import GOAL, WAY_BACK, flood
from damier.grid.lattice import (
    ALL_SIDES,
    SIDE_COUNT,
    SOLID,
    Lattice,
    Sides,
    across,
    nth_side,
    unsigned32,
)
from damier.grid.shapes import Grid

Centres = NDArray[np.float64]
"""`[cell, axis]`; empty for squares, whose rows and columns will do."""

SCALE = Scale((28, 55, 105, 190, 330, 560, 950, 1550, 2600))
GRADE_STARTS = 0.9, 1.1
"""The scores from which a maze is medium, and hard, as multiples of its `par`."""
NO_ROUTE = -1
ON_ROUTE = 1 << 30
"""A flag on the size of a cell that lies on a shortest route."""
MOVE = 12
"""Efforts are whole numbers, of which this many make a point of score."""

_CELL = 8  # Sizes are in eighths, since a cell on a loop is shared between turns.
_DEPTH_SHIFT = 3  # With loops, a mark also holds its cell's distance, modulo 3.
_SAME_DISTANCE = 1e-6
_FROM_START, _FROM_EXIT = 3, 2


class SearchBuffers(NamedTuple):
    """Arrays for searching a maze: a place for each cell in each array."""

    marks: NDArray[np.uint8]
    queue: NDArray[np.int32]
    depths: NDArray[np.int32]


class Course(NamedTuple):
    """A maze and its two ends, as kernels read them."""

    lattice: Lattice
    cells: Sides
    centres: Centres
    start: int
    exit: int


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


def centres_of(grid: Grid) -> Centres:
    """Return where a grid's cells lie."""
    if grid.shape == "square":
        return np.empty((0, 2))
    centres = np.empty((grid.size, 2))
    for cells in grid.batches():
        centres[cells] = grid.centres(cells)
    return centres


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
def fill_distances(lattice: Lattice, reached: int, buffers: SearchBuffers) -> None:
    """Put the last search's distances in `buffers.depths`."""
    marks, queue, distances = buffers
    distances[queue[0]] = 0
    for place in range(1, reached):
        cell = unsigned32(queue[place])
        before = unsigned32(across(lattice, cell, marks[cell] & WAY_BACK))
        distances[cell] = distances[before] + 1


@kernel
def distance(
    lattice: Lattice, cells: Sides, start: int, end: int, buffers: SearchBuffers
) -> int:
    """Return the moves between two cells that are joined."""
    for cell in range(len(cells)):
        buffers.marks[cell] = 0
    buffers.marks[end] = GOAL
    flood(lattice, cells, start, buffers.marks, buffers.queue)
    moves = 0
    while end != start:
        end, moves = across(lattice, end, buffers.marks[end] & WAY_BACK), moves + 1
    return moves


@kernel
def par(cells: int, direct: int, loops_a_cell: float) -> float:
    """Return the usual score of so many cells, with ends `direct` moves apart.

    That distance is taken with no inner wall: no maze in the outline is shorter. The
    curves are fitted to Hunt-and-Kill's medians: on squares, on strips, with loops.
    """
    spare = max(cells - direct - 1, 0)
    in_a_square: float = 2.3 * spare**1.28 / (math.sqrt(spare) + 3.8)
    in_a_strip = 0.6 * min(spare, 4 * direct)
    return direct + max(in_a_square, in_a_strip) / (1 + 6 * loops_a_cell)


def grade_rank(score: Any, usual: Any) -> Any:
    """Return 0 for easy, up to 2 for hard, given a `par`. Arrays will do."""
    return sum(score >= start * usual for start in GRADE_STARTS)


@kernel
def measure(course: Course, has_loops: bool, buffers: SearchBuffers) -> RouteScore:
    """Score a maze. Where several routes are shortest, their turns are averaged.

    This leaves the ways back in `buffers.marks`, for `trace_back` from the exit, and
    in `buffers.depths` each cell's size: itself and all that lies beyond it.
    """
    lattice, cells, _centres, start, exit_ = course
    marks, queue, sizes = buffers
    reached = search(lattice, cells, start, buffers)
    if not marks[exit_]:
        return RouteScore(NO_ROUTE, NO_ROUTE, NO_ROUTE)
    for cell in range(len(cells)):
        sizes[cell] = _CELL
    sizes[exit_] |= ON_ROUTE
    if has_loops:
        effort, on_routes = _gather_with_loops(course, reached, buffers)
    else:
        for place in range(reached - 1, 0, -1):
            here = unsigned32(queue[place])
            before = unsigned32(across(lattice, here, marks[here] & WAY_BACK))
            sizes[before] += sizes[here]
        effort = on_routes = 0
    length = decisions = 0
    cell = exit_
    while True:
        if not has_loops:
            effort, on_routes = effort + tree_effort(course, cell, buffers), length + 1
        if cell == start:
            break
        cell = across(lattice, cell, marks[cell] & WAY_BACK)
        length += 1
        decisions += SIDE_COUNT[cells[cell]] > 1 + (cell != start)
    score = int(effort * ((length + 1) / on_routes)) // MOVE - 1
    return RouteScore(length, decisions, score)


@inlined
def tree_effort(course: Course, cell: int, buffers: SearchBuffers) -> int:
    """Return what a cell of a perfect maze's route costs."""
    sides = course.cells[cell]
    if SIDE_COUNT[sides] == 2 and cell != course.start and cell != course.exit:
        return MOVE
    backward = sides & 1 << (buffers.marks[cell] & WAY_BACK)
    return _effort(course, cell, int64(backward), int64(sides ^ backward), buffers)


@kernel
def _gather_with_loops(
    course: Course, reached: int, buffers: SearchBuffers
) -> tuple[int, int]:
    """Find the sizes. Return the effort of all shortest routes' cells, and their count.

    A cell with several ways back splits its size between them, and adds nothing of its
    own, so that an open floor is easy.
    """
    marks, queue, sizes = buffers
    for cell in queue[1:reached]:
        before = marks[across(course.lattice, cell, marks[cell] & WAY_BACK)]
        marks[cell] |= ((before >> _DEPTH_SHIFT & 3) + 1) % 3 << _DEPTH_SHIFT
    effort = count = 0
    for place in range(reached - 1, -1, -1):
        cell = int64(queue[place])
        backward, flag = _sides_at(course, cell, 2, marks), sizes[cell] & ON_ROUTE
        if flag:
            onward = _sides_at(course, cell, 1, marks)
            effort += _effort(course, cell, backward, onward, buffers)
            count += 1
        ways = int64(SIDE_COUNT[backward])
        share = sizes[cell] - flag
        if ways > 1:
            share = (share - _CELL) // ways
        sizes[cell] = share | flag
        for rank in range(ways):
            before = across(course.lattice, cell, nth_side(backward, rank))
            sizes[before] = sizes[before] + share | flag
    return effort, count


@inlined
def _sides_at(course: Course, cell: int, step: int, marks: NDArray[np.uint8]) -> int:
    """Return the open sides that add `step`, modulo 3, to the distance from start."""
    wanted = ((marks[cell] >> _DEPTH_SHIFT & 3) + step) % 3
    sides, found = course.cells[cell] & ALL_SIDES, 0
    while sides:
        side = nth_side(sides, 0)
        sides &= sides - 1
        depth = marks[across(course.lattice, cell, side)] >> _DEPTH_SHIFT & 3
        found |= (depth == wanted) << side
    return found


@inlined
def _effort(
    course: Course, cell: int, backward: int, onward: int, buffers: SearchBuffers
) -> int:
    """Return what a cell of the route costs: a move, and each of its wrong turns."""
    lattice, sizes, right, effort = course.lattice, buffers.depths, 0, MOVE
    for rank in range(SIDE_COUNT[onward]):
        side = nth_side(onward, rank)
        right |= (sizes[across(lattice, cell, side)] >= ON_ROUTE) << side
    wrong = onward ^ right
    for rank in range(SIDE_COUNT[wrong]):
        turn = across(lattice, cell, nth_side(wrong, rank))
        pull = _FROM_START * _pull(course, cell, turn, right, course.exit)
        pull += _FROM_EXIT * _pull(course, cell, turn, backward, course.start)
        # One cell is seen through at a glance. Roots are exact on every platform.
        root = math.sqrt(max(sizes[turn] - _CELL, 0) / _CELL)
        effort += int(pull * root * math.sqrt(root))
    return effort


@inlined
def _pull(course: Course, cell: int, turn: int, right: int, target: int) -> int:
    """Return how tempting a wrong turn is, against the `right` sides to a target."""
    if not right:
        return 0
    gap, lure = _gap(course, turn, target), True
    for rank in range(SIDE_COUNT[right]):
        other = across(course.lattice, cell, nth_side(right, rank))
        lure &= gap < _gap(course, other, target) + _SAME_DISTANCE
    return 1 + (gap < _gap(course, cell, target) - _SAME_DISTANCE) + 4 * lure


@inlined
def _gap(course: Course, cell: int, other: int) -> float:
    """Return the distance between two cells, as the crow flies."""
    centres, cols = course.centres, unsigned32(course.lattice.cols)
    if len(centres):
        x = centres[cell, 0] - centres[other, 0]
        y = centres[cell, 1] - centres[other, 1]
    else:
        here, there = unsigned32(cell), unsigned32(other)
        x = float(here % cols) - float(there % cols)
        y = float(here // cols) - float(there // cols)
    return math.sqrt(x * x + y * y)
