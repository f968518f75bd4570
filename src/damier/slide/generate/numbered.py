"""Small boards by their number, for one seed or for very many at once.

The solvable boards are numbered from 0, the goal. A number's digits, in a mixed
radix, are the blank's cell and the swaps of a Fisher-Yates shuffle. The last swap
is left to parity, so each number gives another solvable board.
"""

import math

import numpy as np
from numpy.typing import NDArray

from damier.core.rng import first_words
from damier.slide.model import Board, Tiles

MAX_CELLS = 9


def solvable_count(cells: int) -> int:
    """Return how many boards can reach a goal, itself included."""
    return math.factorial(cells) // 2


def drawn_tiles(goal: Board, seeds: NDArray[np.int64]) -> Tiles:
    """Return, for each seed, any solvable board but the goal, with equal chance."""
    others = np.uint64(solvable_count(goal.tiles.size) - 1)
    return numbered_tiles(goal, 1 + (first_words(seeds) % others).astype(np.int32))


def numbered_tiles(goal: Board, numbers: NDArray[np.int32]) -> Tiles:
    """Return the tiles of some boards, by board, row and column."""
    size, home = goal.tiles.size, int(goal.tiles.argmin())
    tiles = np.tile(goal.tiles.ravel(), len(numbers))
    starts, cells = np.arange(0, len(tiles), size), np.delete(np.arange(size), home)

    def swap(cell: int, others: NDArray[np.integer]) -> None:
        near, far = starts + cell, starts + others
        tiles[near], tiles[far] = tiles[far], tiles[near]

    numbers, shift = np.divmod(numbers, size)
    blanks = (home + shift) % size
    # As in `Board.solvable`, the swaps and the blank's steps must add up to even.
    odd = (shift > 0) + sum(np.divmod(blanks, goal.cols)) + sum(goal.blank)
    for last in range(len(cells) - 1, 1, -1):
        numbers, back = np.divmod(numbers, last + 1)
        swap(cells[last], cells[last - back])
        odd += back > 0
    swap(cells[1], cells[1 - odd % 2])
    swap(home, blanks)
    return tiles.reshape(-1, *goal.tiles.shape)
