"""The shortest route: breadth-first search, or Hadlock's algorithm on open floors.

Both are linear in the cells reached.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.language import _
from damier.core.waiting import run_pass
from damier.grid.distances import REACHED, WAY_BACK, shortest_route, trace_back
from damier.grid.lattice import (
    BOTTOM,
    LEFT,
    RIGHT,
    SIDE_COUNT,
    SOLID,
    TOP,
    Lattice,
    Sides,
    nth_side,
    unsigned,
    unsigned32,
)
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve.diagonal import diagonal_route
from damier.maze.solve.walk import Cells, Walk, standing_still, start_of

_DEFERRED = 64
_SAMPLE_SIZE = 1009
_OPEN_FLOOR_SIDES = 2.6


def shortest(maze: Maze, options: SolveOptions) -> Walk:
    """Return a shortest route to the nearest exit."""
    if options.diagonal:
        return diagonal_route(maze)
    cells = find_route(maze)
    return standing_still(maze) if cells is None else Walk(cells)


def find_route(maze: Maze) -> Cells | None:
    """Return the cells of a shortest route, if there is one."""
    start, size = start_of(maze), len(maze.cells)
    flat = maze.shape == "square" and not maze.woven
    if not flat or len(maze.exit_cells) > 1 or not _is_open_floor(maze):
        return shortest_route(maze.lattice, maze.cells, start, maze.exit_cells)
    marks, goal = np.zeros(size, np.uint8), maze.exit_cells[0]
    stack, later = np.empty(size, np.int32), np.empty(size, np.int32)
    arguments = maze.lattice, maze.cells, start, goal, marks, stack, later
    if not run_pass(_("Searching"), size, _hadlock, *arguments):
        return None
    return stack[: trace_back(maze.lattice, marks, goal, stack)][::-1].copy()


def _is_open_floor(maze: Maze) -> bool:
    """Tell floor from corridors, where aiming at the exit costs more than it saves."""
    if len(maze.cells) < _SAMPLE_SIZE:
        return False  # Flooding takes less time than looking.
    sample = maze.cells[:: len(maze.cells) // _SAMPLE_SIZE | 1]
    return bool(SIDE_COUNT[sample].sum() > _OPEN_FLOOR_SIDES * np.sum(sample != SOLID))


@kernel
def _hadlock(
    lattice: Lattice,
    cells: Sides,
    start: int,
    goal: int,
    marks: NDArray[np.uint8],
    stack: Cells,
    later: Cells,
) -> bool:
    """Mark the way back from a goal on square cells, and tell if it was reached.

    A step goes either towards the goal or away from it, and the shortest route has
    the fewest steps away. So follow every step towards it, and defer the others
    until none is left: an open floor is crossed without being flooded.
    """
    marks[start] = _DEFERRED | WAY_BACK
    later[0], waiting = start, 1
    while waiting:
        depth = 0
        for index in range(waiting):
            cell = unsigned32(later[index])
            if marks[cell] < REACHED:
                marks[cell] |= REACHED
                stack[unsigned(depth)] = cell
                depth += 1
        waiting = 0
        while depth:
            depth -= 1
            cell = unsigned32(stack[unsigned(depth)])
            if cell == goal:
                return True
            towards = _sides_towards(cell, goal, lattice.cols)
            onward = cells[cell] & ~(1 << (marks[cell] & WAY_BACK))
            while onward:
                side = nth_side(onward, 0)
                onward &= onward - 1
                other = unsigned32(cell + lattice.steps[0, unsigned(side)])
                if towards >> side & 1 and marks[other] < REACHED:
                    marks[other] = REACHED | side ^ 2
                    stack[unsigned(depth)] = other
                    depth += 1
                elif not marks[other]:
                    marks[other] = _DEFERRED | side ^ 2
                    later[unsigned(waiting)] = other
                    waiting += 1
    return False


@inlined
def _sides_towards(cell: int, goal: int, cols: int) -> int:
    row, goal_row = cell // unsigned32(cols), goal // cols
    col, goal_col = cell - row * cols, goal - goal_row * cols
    vertical = int(row > goal_row) << TOP | int(row < goal_row) << BOTTOM
    return vertical | int(col > goal_col) << LEFT | int(col < goal_col) << RIGHT
