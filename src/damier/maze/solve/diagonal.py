"""Dijkstra's algorithm on a block grid, where a diagonal step costs √2."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError
from damier.core.jit import inlined, kernel
from damier.core.language import _
from damier.core.waiting import run_pass
from damier.grid.distances import GOAL, REACHED
from damier.grid.lattice import Sides, unsigned
from damier.grid.routing.graph import eight_moves
from damier.maze.model import Maze
from damier.maze.solve.walk import Cells, Walk, exit_marks, standing_still, start_of

_STRAIGHT, _SLANTED = range(2)
_SEEN = 32
_MOVE = 7
_ROOT_TWO = math.sqrt(2)


class _Search(NamedTuple):
    """Moves are numbered as in `eight_moves`."""

    cells: Sides
    moves: NDArray[np.int64]  # What each move adds to a cell.
    marks: NDArray[np.uint8]  # `GOAL`, `_SEEN`, `REACHED`, and the move that led here.
    costs: NDArray[np.float64]
    queues: Cells  # [_STRAIGHT or _SLANTED]: the cells reached by such a move.
    heads: NDArray[np.int64]
    tails: NDArray[np.int64]


def check_diagonal(maze: Maze) -> None:
    """Refuse a maze in which there are no diagonal steps."""
    if maze.blocks:
        return
    cause = _("this needs a block grid: save the maze as .txt, and solve that")
    if maze.shape != "square" or maze.woven:
        cause = _("this needs a block grid: square cells, and no bridge")
    raise OptionError("diagonal", cause)


def diagonal_field(maze: Maze, start: int) -> NDArray[np.float64]:
    """Return each cell's least cost from one; infinite where no route leads."""
    search, _count = _searched(maze, start, np.zeros_like(maze.cells))
    return np.where(search.marks & REACHED, search.costs, np.inf)


def diagonal_route(maze: Maze) -> Walk:
    """Return the cheapest route to an exit that cuts no corner."""
    search, count = _searched(maze, start_of(maze), exit_marks(maze))
    if not count:
        return standing_still(maze)
    cells = search.queues[0, :count][::-1].copy()
    slanted = int(np.count_nonzero(search.marks[cells[1:]] & _MOVE >= 4))
    return Walk(cells, cost=count - 1 - slanted + slanted * _ROOT_TWO)


def _searched(maze: Maze, start: int, marks: Sides) -> tuple[_Search, int]:
    check_diagonal(maze)
    size = len(maze.cells)
    search = _Search(
        maze.cells,
        eight_moves(maze.lattice),
        marks,
        np.empty(size),
        np.empty((2, size), np.int32),
        heads=np.zeros(2, np.int64),
        tails=np.zeros(2, np.int64),
    )
    return search, run_pass(_("Searching"), size, _dijkstra, search, start)


@kernel
def _dijkstra(search: _Search, start: int) -> int:
    """Write the route backwards in the first queue, and return its cells' number.

    With only two costs of step no heap is needed: a plain queue for each stays
    sorted. Linear in the cells reached.
    """
    _relax(search, start, 0, 0.0)
    while True:
        cell = _nearest(search)
        if cell < 0:
            return 0
        search.marks[cell] |= REACHED
        if search.marks[cell] & GOAL:
            return _trace_back(search, start, cell)
        sides, cost = search.cells[cell], search.costs[cell]
        for side in range(4):
            if sides >> side & 1:
                beside, turn = cell + search.moves[side], (side + 1) & 3
                _relax(search, beside, side, cost + 1)
                if (sides & search.cells[beside]) >> turn & 1:
                    corner = beside + search.moves[turn]
                    _relax(search, corner, 4 + side, cost + _ROOT_TWO)


@inlined
def _relax(search: _Search, cell: int, move: int, cost: float) -> None:
    at = unsigned(cell)
    if not search.marks[at] & _SEEN or cost < search.costs[at]:
        search.marks[at] = search.marks[at] & GOAL | _SEEN | move
        search.costs[at] = cost
        queue = move >> 2
        search.queues[queue, search.tails[queue]] = cell
        search.tails[queue] += 1


@inlined
def _nearest(search: _Search) -> int:
    """Return the cheapest cell that waits in a queue, or -1."""
    best, least = -1, math.inf
    for queue in (_STRAIGHT, _SLANTED):
        while search.heads[queue] < search.tails[queue]:
            cell = search.queues[queue, search.heads[queue]]
            mark = search.marks[cell]
            # A cell reached again by the other sort of move now waits there.
            if mark < REACHED and (mark & _MOVE) >> 2 == queue:
                if search.costs[cell] < least:
                    best, least = cell, search.costs[cell]
                break
            search.heads[queue] += 1
    return best


@inlined
def _trace_back(search: _Search, start: int, cell: int) -> int:
    search.queues[0, 0], count = cell, 1
    while cell != start:
        cell -= search.moves[search.marks[cell] & _MOVE]
        search.queues[0, count] = cell
        count += 1
    return count
