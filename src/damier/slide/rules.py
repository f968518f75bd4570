"""The rules of the sliding puzzle.

A move is the blank's cell and the cell, in the same row or column, to which it
goes. It counts as one move for each tile that slides.
"""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from damier.play.rules import Move, Rules
from damier.slide.model import Board


class SlideRules(Rules[Board]):
    """The state is the tile in each cell, and `cells` the cell of each tile."""

    state: list[int]

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.state = board.tiles.ravel().tolist()
        self.cells: list[int] = np.argsort(self.state).tolist()
        self._target: list[int] = board.target.tiles.ravel().tolist()
        self.won = board.solved

    def legal_moves(self) -> Iterator[Move]:
        """Yield a move to each other cell of the blank's row and column."""
        return filter(self.allows, product(self.cells[:1], range(len(self.state))))

    def allows(self, move: Move) -> bool:
        """Say whether a move takes the blank along its row or its column."""
        if len(move) != 2 or move[0] != self.cells[0]:
            return False
        (row, col), (to_row, to_col) = (divmod(cell, self.puzzle.cols) for cell in move)
        return 0 <= to_row < self.puzzle.rows and (row == to_row) != (col == to_col)

    def apply(self, move: Move) -> None:
        """Slide a run of tiles."""
        for gap, cell in pairwise(self.run(move)):
            tile = self.state[cell]
            self.state[gap], self.state[cell] = tile, 0
            self.cells[tile], self.cells[0] = gap, cell
        # Only with the blank home is the whole board worth comparing.
        self.won = self._target[move[1]] == 0 and self.state == self._target

    def cost(self, move: Move) -> int:
        """Return how many tiles slide."""
        return len(self.run(move)) - 1

    def run(self, move: Move) -> range:
        """Return the cells through which a move takes the blank."""
        gap, cell = move
        stride = self.puzzle.cols if (cell - gap) % self.puzzle.cols == 0 else 1
        stride = stride if cell > gap else -stride
        return range(gap, cell + stride, stride)
