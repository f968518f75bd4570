"""The rules of pipes.

A move is a cell and its clockwise quarter turns, 1 or -1. With 0 turns it locks
or unlocks the cell, which costs nothing.
"""

from collections.abc import Iterator

import numpy as np

from damier.core.arguments import check_type
from damier.pipes.links import joined_sides, obeys_rules
from damier.pipes.model import Board
from damier.pipes.tiles import SHAPES, STEPS, Tiles, turned
from damier.play.rules import Move, Rules


def is_solved(board: Board, puzzle: Board | None = None) -> bool:
    """Say whether a board has pipes, which obey its rules as they lie.

    Given a puzzle, they must be that puzzle's tiles, turned, under its rules.
    """
    check_type(board, Board)
    if puzzle is None:
        return bool(board.tiles.any()) and obeys_rules(board)
    check_type(puzzle, Board)
    same = np.array_equal(SHAPES[board.tiles], SHAPES[puzzle.tiles])
    return same and obeys_rules(puzzle.with_tiles(board.tiles))


class PipesRules(Rules[Board]):
    """The state is the tile in each cell; those in `locked` cannot turn."""

    state: Tiles

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.state = board.tiles.flatten()
        self.locked: set[int] = set()
        self._walls = board.walls().ravel()
        self._loose = int(np.bitwise_count(board.tiles ^ joined_sides(board)).sum())
        self.won = obeys_rules(board)

    def legal_moves(self) -> Iterator[Move]:
        """Yield each pipe's lock and, unless it is locked, its two turns."""
        for cell in np.flatnonzero(self.state).tolist():
            yield from filter(self.allows, [(cell, 1), (cell, -1), (cell, 0)])

    def allows(self, move: Move) -> bool:
        """Say whether a move locks a pipe, or turns one that is not locked."""
        if len(move) != 2 or not 0 <= move[0] < len(self.state):
            return False
        cell, turns = move
        free = turns in (1, -1) and cell not in self.locked
        return bool(self.state[cell]) and (free or turns == 0)

    def apply(self, move: Move) -> None:
        """Turn, lock or unlock a tile."""
        cell, turns = move
        if not turns:
            self.locked ^= {cell}
            return
        self._loose -= self._loose_ends(cell)
        self.state[cell] = turned(self.state[cell], turns)
        self._loose += self._loose_ends(cell)
        self.won = not self._loose and obeys_rules(self.board())

    def revert(self, move: Move) -> None:
        """Turn a tile back, or undo its lock."""
        self.apply((move[0], -move[1]))

    def cost(self, move: Move) -> int:
        """Count turns, but not locks."""
        return abs(move[1])

    def board(self) -> Board:
        """Return the tiles as they now lie."""
        return self.puzzle.with_tiles(self.state.reshape(self.puzzle.tiles.shape))

    def _loose_ends(self, cell: int) -> int:
        """Count the connectors, on either side of a cell's borders, that meet none."""
        rows, cols = self.puzzle.tiles.shape
        (row, col), tile, count = divmod(cell, cols), self.state[cell], 0
        for side, (down, right) in STEPS.items():
            other = (row + down) % rows * cols + (col + right) % cols
            ours, theirs = bool(tile & side), bool(self.state[other] & turned(side, 2))
            if self._walls[cell] & side:
                count += ours
            elif ours != theirs and (other != cell or ours):
                count += 1
        return count
