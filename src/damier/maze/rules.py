"""The rules of a maze. A move is the cell left and the cell entered."""

import numpy as np

from damier.grid.shapes.woven import bridges_over
from damier.maze.model import Maze
from damier.play.rules import Move, Rules


class MazeRules(Rules[Maze]):
    """A walk from a maze's start to any of its exits. The state is the cell reached."""

    state: int

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        maze.require_cells()
        assert maze.start_cell is not None
        self.state, self._exits = maze.start_cell, frozenset(maze.exit_cells)
        self.won = self.state in self._exits

    def legal_moves(self) -> list[Move]:
        """Return a step through each open side."""
        return [(self.state, cell) for cell in self.neighbours(self.state)]

    def apply(self, move: Move) -> None:
        """Take a step."""
        self.state, self.won = move[1], move[1] in self._exits

    def is_open(self, cell: int, side: int) -> bool:
        """Say whether a cell can be left by a side."""
        return bool(self.puzzle.cells.item(cell) >> side & 1)

    def across(self, cell: int, side: int) -> int:
        """Return the cell across a side, where that side has one.

        Where the side leads under a bridge, that is the cell beyond the bridge.
        """
        lattice = self.puzzle.lattice
        pattern = lattice.patterns.item(cell) if len(lattice.patterns) else 0
        return int(cell + lattice.steps.item(pattern, side))

    def bridge_over(self, cell: int, other: int) -> int | None:
        """Return the bridge that a step between two neighbours passes under, if any."""
        if not self.puzzle.woven:
            return None
        bridge = int(bridges_over(self.puzzle.grid, np.array([cell, other])))
        return None if bridge < 0 else bridge

    def neighbours(self, cell: int) -> list[int]:
        """Return the cells that lie across a cell's open sides."""
        sides = range(self.puzzle.grid.side_count)
        return [self.across(cell, side) for side in sides if self.is_open(cell, side)]
