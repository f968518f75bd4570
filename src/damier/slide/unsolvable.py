"""A board that cannot be solved: swapping two tiles changes its parity."""

from random import Random

import numpy as np

from damier.puzzle.columns import Row
from damier.slide.model import Board

_SWAPS_TRIED = 200


def unsolvable_twin(board: Board, chance: Random) -> tuple[Board, Row] | None:
    """Return a board with two tiles swapped, and its columns.

    It keeps the gap's place, the Manhattan distance and the count of misplaced tiles.
    """
    homes = board.homes.ravel().tolist()

    def distance(cell: int, to: int) -> int:
        down, right = to // board.cols - cell // board.cols, to % board.cols
        return abs(down) + abs(right - cell % board.cols)

    cells = np.flatnonzero(board.tiles).tolist()
    for _try in range(_SWAPS_TRIED):
        one, other = chance.sample(cells, 2)
        before = distance(one, homes[one]), distance(other, homes[other])
        after = distance(other, homes[one]), distance(one, homes[other])
        if sum(before) == sum(after) and before.count(0) == after.count(0):
            tiles = board.tiles.copy()
            tiles.flat[[one, other]] = tiles.flat[[other, one]]
            if not (twin := Board(tiles, board.goal)).solvable:
                unsolved = {"solution": "", "solution_length": -1, "optimal": False}
                return twin, {"tiles": tiles, **unsolved}
    return None
