"""The row-by-row method: solve an outer row or column, then the smaller board.

It is how people do it, and never fails. An n × n board takes O(n³) moves. The
blank finds its way round the tile that it carries by breadth-first search.
"""

from typing import NamedTuple

import numpy as np

from damier.core.jit import inlined, kernel
from damier.slide.solve.indexing import swap
from damier.slide.solve.problem import Cells, Problem, Trail, joined

# The blank's way through the last two columns that lifts a line's last tile into
# its corner, and leaves the tile before it where it was.
_CORNER_ROWS = (2, 2, 1, 0, 0, 1, 1, 2, 2, 1, 0, 0, 1)
_CORNER_COLS = (0, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1)


class _Line(NamedTuple):
    """A rectangle, turned so that the line to solve is its first row."""

    homes: Cells
    cols: int
    trail: Trail
    towards: Cells
    """Scratch: the next cell on the blank's route, or -1."""
    queue: Cells


def _solve_lines(problem: Problem) -> tuple[Trail, Cells]:
    """Solve lines until four cells are left; return the trail, and those cells."""
    homes, region = problem.homes.copy(), problem.grid()
    pieces = [np.array([problem.blank], np.int32)]
    scratch = np.empty((2, len(homes)), np.int32)
    longest = max(problem.rows, problem.cols)
    trail = np.empty(8 * longest * (longest + 4) + 32, np.int32)
    while region.size > 4:
        region = _next_side(homes, region, problem.home)
        inner = problem._replace(homes=homes).within(region)
        trail[0] = inner.blank
        length = _solve_line(_Line(inner.homes, inner.cols, trail, *scratch))
        homes[region.ravel()] = region.take(inner.homes)
        pieces.append(region.take(trail[1:length]))
        region = region[1:]
    return np.concatenate(pieces), region


def solve_row_by_row(problem: Problem) -> Trail:
    """Return a trail that solves a board."""
    trail, region = _solve_lines(problem)
    last = problem.after(trail).within(region)
    # Four cells can only go round, one way or the other.
    ring = np.roll([0, 1, 3, 2], -[0, 1, 3, 2].index(last.blank)).astype(np.int32)
    laps = np.tile(ring, 4)[:13]
    turns = (way[:end] for end in range(1, 8) for way in (laps, laps[::-1]))
    turn = next(turn for turn in turns if last.after(turn).solved)
    return joined(trail, region.take(turn))


def _next_side(homes: Cells, region: Cells, home: int) -> Cells:
    """Turn a region to a line that is already solved, or else to a short one."""
    sides = [
        side
        for side in (region, region[::-1], region.T, region.T[::-1])
        if len(side) > 2 and home not in side[0]
    ]
    side = min(sides, key=lambda side: ((homes[side[0]] != side[0]).any(), -len(side)))
    return np.ascontiguousarray(side)


@kernel
def _solve_line(line: _Line) -> int:
    """Bring home the first row's tiles, and return the trail's new length."""
    homes, cols, trail = line.homes, line.cols, line.trail
    length = 1
    for tile in range(cols):
        corner = tile == cols - 1
        if corner and trail[length - 1] == tile:
            length = _step(line, length, tile + cols)
        cell = tile
        while homes[cell] != tile:
            cell += 1
        if cell == tile:
            continue
        goal = tile + cols * corner
        while cell != goal:
            ahead = _next_cell(cell, goal, trail[length - 1], cols)
            length = _route(line, length, ahead, cell, tile)
            length = _step(line, length, cell)
            cell = ahead
        if corner:
            length = _route(line, length, goal - 1, goal, tile)
            for index in range(len(_CORNER_ROWS)):
                cell = _CORNER_ROWS[index] * cols + _CORNER_COLS[index] + tile - 1
                length = _step(line, length, cell)
    return length


@inlined
def _next_cell(cell: int, goal: int, blank: int, cols: int) -> int:
    """Choose a tile's next cell: a zigzag costs three moves a step, a line five."""
    across = goal % cols - cell % cols
    can_rise = cell // cols > 1 or cell - cols >= goal
    if can_rise and (across == 0 or blank // cols == cell // cols):
        return cell - cols
    return cell + 1 if across > 0 else cell - 1


@kernel
def _route(line: _Line, length: int, target: int, carried: int, solved: int) -> int:
    """Take the blank to a cell, round the carried tile and the first solved ones."""
    cols, towards, queue = line.cols, line.towards, line.queue
    blank, rows = line.trail[length - 1], len(line.homes) // cols
    top = max(min(blank, target) // cols - 1, 0)
    bottom = min(max(blank, target) // cols + 1, rows - 1)
    left = max(min(blank % cols, target % cols) - 1, 0)
    right = min(max(blank % cols, target % cols) + 1, cols - 1)
    for row in range(top, bottom + 1):
        for cell in range(row * cols + left, row * cols + right + 1):
            towards[cell] = -1
    towards[target] = queue[0] = target
    head, tail = 0, 1
    while towards[blank] < 0:
        cell = queue[head]
        head += 1
        row, col = divmod(cell, cols)
        for near, inside in (
            (cell - cols, row > top),
            (cell + cols, row < bottom),
            (cell - 1, col > left),
            (cell + 1, col < right),
        ):
            if inside and near >= solved and near != carried and towards[near] < 0:
                towards[near], queue[tail] = cell, near
                tail += 1
    while blank != target:
        blank = towards[blank]
        length = _step(line, length, blank)
    return length


@inlined
def _step(line: _Line, length: int, cell: int) -> int:
    """Move the blank to a cell; a step that undoes the last one erases it."""
    swap(line.homes, line.trail[length - 1], cell)
    if length > 1 and line.trail[length - 2] == cell:
        return length - 1
    line.trail[length] = cell
    return length + 1
