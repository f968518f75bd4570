"""Solved boards as the columns of a dataset, and a row back into a board."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from damier.pipes.model import Board
from damier.pipes.result import shown
from damier.pipes.solve import solve
from damier.pipes.stats import stats
from damier.pipes.tiles import turns_between

GRIDS = ("tiles", "barriers", "solution", "turns")


def columns(boards: Sequence[Board]) -> dict[str, Any]:
    """Solve and measure some boards of one size."""
    measures = [stats(board) for board in boards]
    tiles = np.array([board.tiles.ravel() for board in boards])
    solved = np.array([shown(board, solve(board)).tiles.ravel() for board in boards])
    barriers = np.zeros_like(tiles)
    for barred, board in zip(barriers, boards, strict=True):
        if board.barriers is not None:
            barred[:] = board.barriers.ravel()
    return {
        "rows": np.array([board.rows for board in boards], np.int32),
        "cols": np.array([board.cols for board in boards], np.int32),
        "tiles": tiles,
        "barriers": barriers,
        "solution": solved,
        "turns": turns_between(tiles, solved).astype(np.uint8),
        "score": np.array([each.score for each in measures], np.int32),
        "difficulty": np.array([each.difficulty for each in measures], np.bytes_),
    }


def puzzle(row: Mapping[str, Any], options: Mapping[str, Any]) -> Board:
    """Return the board in a row."""
    size = row["rows"], row["cols"]
    tiles, barriers = np.reshape(row["tiles"], size), np.reshape(row["barriers"], size)
    return Board(tiles, options["rules"], options["wrap"], barriers)
