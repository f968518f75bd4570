"""A solved board as a row of a dataset, and a row back into a board."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from damier.pipes.model import Board
from damier.pipes.result import shown
from damier.pipes.solve import solve
from damier.pipes.stats import stats
from damier.pipes.tiles import turns_between
from damier.puzzle.columns import Columns, Row


def _to_row(board: Board) -> Row:
    measures, solved = stats(board), shown(board, solve(board)).tiles
    barriers = board.barriers
    return {
        "rows": board.rows,
        "cols": board.cols,
        "tiles": board.tiles,
        "barriers": np.zeros(solved.shape, np.uint8) if barriers is None else barriers,
        "solution": solved,
        "turns": turns_between(board.tiles, solved).astype(np.uint8),
        "score": measures.score,
        "difficulty": measures.difficulty,
        "level": measures.level,
    }


def _from_row(row: Row, options: Mapping[str, Any]) -> Board:
    size = row["rows"], row["cols"]
    tiles, barriers = np.reshape(row["tiles"], size), np.reshape(row["barriers"], size)
    return Board(tiles, options["rules"], options["wrap"], barriers)


COLUMNS = Columns(
    _from_row,
    _to_row,
    grids=("tiles", "barriers", "solution", "turns"),
    max_count=lambda options: 1 if options.text else None,
)
