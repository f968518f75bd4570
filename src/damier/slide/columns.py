"""A solved board as a row of a dataset, and a row back into a board."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from damier.puzzle.columns import Columns, Row
from damier.slide.generate import size_of
from damier.slide.model import Board
from damier.slide.options import NewOptions
from damier.slide.stats import stats


def _to_row(board: Board) -> Row:
    measures = stats(board)
    return {
        "rows": board.rows,
        "cols": board.cols,
        "tiles": board.tiles.astype(np.int16),
        "solution": measures.result.moves,
        "solution_length": measures.score,
        "optimal": measures.optimal,
        "manhattan": measures.manhattan,
        "difficulty": measures.difficulty,
        "level": measures.level,
    }


def _from_row(row: Row, options: Mapping[str, Any]) -> Board:
    return Board(np.reshape(row["tiles"], (row["rows"], row["cols"])), options["goal"])


def _max_count(options: NewOptions) -> int:
    """Return how many boards of a size are solvable, but not solved."""
    return math.factorial(math.prod(size_of(options))) // 2 - 1


COLUMNS = Columns(_from_row, _to_row, grids=("tiles",), max_count=_max_count)
