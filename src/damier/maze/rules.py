"""The rules of a maze. A move is the cell left and the cell entered."""

from functools import lru_cache

import numpy as np

from damier.maze.model import Maze
from damier.play.rules import Move, Rules


class MazeRules(Rules[Maze]):
    """A walk from a maze's start to any of its exits. The state is the cell reached."""

    state: int

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        assert maze.start is not None
        self.state, self._exits = maze.start, frozenset(maze.exits)
        self.won = self.state in self._exits
        self.neighbours = lru_cache(1 << 16)(self._neighbours)
        """Gives the cells that lie across a cell's open sides."""

    def legal_moves(self) -> list[Move]:
        """Return a step through each open side."""
        return [(self.state, cell) for cell in self.neighbours(self.state)]

    def apply(self, move: Move) -> None:
        """Take a step."""
        self.state, self.won = move[1], move[1] in self._exits

    def _neighbours(self, cell: int) -> list[int]:
        grid, opening = self.puzzle.grid, int(self.puzzle.cells[cell])
        sides = [side for side in range(grid.side_count) if opening >> side & 1]
        found: list[int] = grid.across(np.array(cell), np.array(sides, int)).tolist()
        return found
