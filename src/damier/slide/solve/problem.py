"""A board as the solvers see it, with no tile numbers and no goal."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.slide.model import BLANK_STEPS, MOVES, Board, distances_home, exits
from damier.slide.solve.indexing import swap

Cells = NDArray[np.int32]
Trail = NDArray[np.int32]
"""The cells that the blank visits, its first included: one more than the moves."""


class Problem(NamedTuple):
    """For each cell, the cell where its tile belongs; the blank belongs in `home`."""

    homes: Cells
    rows: int
    cols: int
    home: int

    @property
    def blank(self) -> int:
        """The blank's cell."""
        return int((self.homes == self.home).argmax())

    @property
    def solved(self) -> bool:
        """Whether every tile is home."""
        return self.homes.tobytes() == self.grid().tobytes()

    @property
    def manhattan(self) -> int:
        """The sum of the tiles' distances from home."""
        homes = self.homes.reshape(self.rows, self.cols)
        return int(distances_home(homes)[homes != self.home].sum())

    def after(self, trail: Trail) -> "Problem":
        """Return what is left to do once the blank has followed a trail."""
        homes = self.homes.copy()
        _follow(homes, np.ascontiguousarray(trail))
        return self._replace(homes=homes)

    def inverse(self) -> "Problem":
        """Return the problem that this one's trails solve when read backwards."""
        homes = np.argsort(self.homes).astype(np.int32)
        return self._replace(homes=homes, home=self.blank)

    def subproblem(self, trail: Trail) -> tuple["Problem", Cells]:
        """Return the problem that a trail solves, cropped to it, and its region."""
        row, col = np.divmod(trail, self.cols)
        top, left = max(int(row.min()) - 1, 0), max(int(col.min()) - 1, 0)
        region = self.grid()[top : row.max() + 2, left : col.max() + 2]
        rows, cols = region.shape
        local = (row - top) * cols + col - left
        goal = Problem(
            np.arange(rows * cols, dtype=np.int32), rows, cols, int(local[-1])
        )
        return goal.after(local[::-1]), region

    def grid(self) -> Cells:
        """Return the numbers of the cells, in rows."""
        return np.arange(len(self.homes), dtype=np.int32).reshape(self.rows, self.cols)

    def within(self, region: Cells) -> "Problem":
        """Return the problem in a rectangle of cells, outside which all are home.

        The rectangle may be turned or mirrored. `region.take` brings a trail back.
        """
        local = np.empty_like(self.homes)
        local[region.ravel()] = np.arange(region.size)
        rows, cols = region.shape
        return Problem(
            local[self.homes[region.ravel()]], rows, cols, int(local[self.home])
        )


def problem_of(board: Board) -> tuple[Problem, Cells]:
    """Return a board's problem, turned so that goals share tables, and its region."""
    homes = board.homes.ravel().astype(np.int32)
    problem = Problem(homes, board.rows, board.cols, int(board.target.tiles.argmin()))
    region = _canonical_region(*problem[1:])
    return problem.within(region), region


def canonical_view(problem: Problem, region: Cells) -> tuple[Problem, Cells]:
    """Return one problem for all its mirror images that leave the blank's home be."""
    grid = problem.grid()
    turned = (grid, grid.T) if problem.rows == problem.cols else (grid,)
    views = [
        g[::down, ::right] for g in turned for down in (1, -1) for right in (1, -1)
    ]
    view = min(
        (view for view in views if view.flat[problem.home] == problem.home),
        key=lambda view: problem.within(view).homes.tolist(),
    )
    return problem.within(view), region.take(view)


@lru_cache(maxsize=64)
def _canonical_region(rows: int, cols: int, home: int) -> Cells:
    """Return the region that makes a board tall, with home towards the top left."""
    region = np.arange(rows * cols, dtype=np.int32).reshape(rows, cols)
    down, right = 2 * (home // cols) < rows, 2 * (home % cols) < cols
    region = region[:: 1 if down else -1, :: 1 if right else -1]
    return np.ascontiguousarray(region.T if cols > rows else region)


def moves_of(trail: Trail, cols: int) -> str:
    """Return the moves of a trail."""
    return move_codes(trail, cols).tobytes().decode()


def move_codes(trails: Trail, cols: int) -> NDArray[np.uint8]:
    """Return the moves of each trail as bytes, with 0 where the blank stays."""
    letters = np.zeros(2 * cols + 1, np.uint8)
    letters[[cols, -cols, 1, -1]] = list(MOVES.encode())
    codes: NDArray[np.uint8] = letters[trails[..., 1:] - trails[..., :-1]]
    return codes


def trail_of(board: Board, moves: str, region: Cells) -> Trail:
    """Return the trail of some moves, in the cells of a board's region."""
    steps = {
        move: down * board.cols + right for move, (down, right) in BLANK_STEPS.items()
    }
    cells = np.cumsum([board.tiles.argmin(), *map(steps.__getitem__, moves)])
    return np.array(np.argsort(region, axis=None)[cells], np.int32)


def joined(first: Trail, second: Trail) -> Trail:
    """Return one trail, then another that starts where it ends."""
    return np.concatenate([first, second[1:]])


def neighbours(rows: int, cols: int) -> list[list[int]]:
    """Return the cells that touch each cell, in rising order."""
    return [sorted(cells.values()) for cells in exits(rows, cols)]


@kernel
def _follow(homes: Cells, trail: Trail) -> None:
    for step in range(1, len(trail)):
        swap(homes, trail[step - 1], trail[step])
