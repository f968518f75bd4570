"""Dead-end filling: wall up dead ends until only routes and loops remain.

A queue holds the cells with one open side, as in finding a graph's 2-core. Linear.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.core.language import _
from damier.core.waiting import run_pass
from damier.grid.distances import GOAL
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
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve.shortest import shortest
from damier.maze.solve.walk import Cells, Walk, exit_marks, start_of


def dead_end_fill(maze: Maze, options: SolveOptions) -> Walk:
    """Return the cells filled, and the shortest route through the rest."""
    cells, kept = maze.cells.copy(), exit_marks(maze)
    kept[start_of(maze)] = GOAL
    queue = np.empty(len(cells), np.int32)
    arguments = maze.lattice, cells, kept, queue
    filled = queue[: run_pass(_("Filling dead ends"), len(cells), _fill, *arguments)]
    rest = Maze(maze.grid, cells, maze.start_cell, maze.exit_cells, trusted=True)
    return shortest(rest, options)._replace(filled=filled)


@kernel
def _fill(lattice: Lattice, cells: Sides, kept: NDArray[np.uint8], queue: Cells) -> int:
    """Wall up every dead end, all advancing together, and list them."""
    head, tail = 0, 0
    for cell in range(len(cells)):
        if SIDE_COUNT[cells[cell]] <= 1 and cells[cell] != SOLID and not kept[cell]:
            queue[tail] = cell
            tail += 1
    while head < tail:
        cell = queue[head]
        head += 1
        if cells[cell]:
            side = nth_side(cells[cell], 0)
            other = unsigned(across(lattice, cell, side))
            cells[cell] = 0
            cells[other] ^= 1 << back(lattice, cell, side)
            if SIDE_COUNT[cells[other]] == 1 and not kept[other]:
                queue[tail] = other
                tail += 1
    return tail
