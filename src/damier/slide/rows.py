"""Solved boards as the columns of a dataset, and a row back into a board."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from damier.slide.model import Board
from damier.slide.options import NewOptions
from damier.slide.stats import stats

GRIDS = ("tiles",)


def columns(boards: Sequence[Board]) -> dict[str, Any]:
    """Solve and measure some boards of one size."""
    measures = [stats(board) for board in boards]
    return {
        "rows": np.array([board.rows for board in boards], np.int32),
        "cols": np.array([board.cols for board in boards], np.int32),
        "tiles": np.array([board.tiles.ravel() for board in boards], np.int16),
        "solution": np.array([each.result.moves for each in measures], np.bytes_),
        "solution_length": np.array([each.score for each in measures], np.int32),
        "optimal": np.array([each.optimal for each in measures], np.bool_),
        "manhattan": np.array([each.manhattan for each in measures], np.int32),
        "difficulty": np.array([each.difficulty for each in measures], np.bytes_),
    }


def most_puzzles(options: NewOptions) -> int:
    """Return how many boards of a size are solvable, but not solved."""
    return math.factorial(math.prod(options.size)) // 2 - 1


def puzzle(row: Mapping[str, Any], options: Mapping[str, Any]) -> Board:
    """Return the board in a row."""
    return Board(np.reshape(row["tiles"], (row["rows"], row["cols"])), options["goal"])
