"""Solved boards as the rows of a dataset, and a row back into a board."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.core.budget import Budget
from damier.core.digests import short_digests
from damier.core.language import _
from damier.core.progress import task
from damier.puzzle.columns import Batch, Columns, Row
from damier.slide.generate import is_numbered, size_of
from damier.slide.generate.numbered import drawn_tiles, solvable_count
from damier.slide.model import (
    Board,
    Tiles,
    fingerprints,
    manhattan_distances,
    solved_board,
)
from damier.slide.options import NewOptions
from damier.slide.solve.optimal import small_database_search
from damier.slide.solve.problem import move_codes, problem_of
from damier.slide.stats import GRADES, SCALE, grade_ranks, stats

_MAX_MOVES = 36
"""No board of up to nine cells needs more: this many on 2x4, and 31 on 3x3."""


def _make_batch(options: NewOptions, seeds: NDArray[np.int64]) -> Batch:
    """Return the small boards that `generate` makes, solved and measured."""
    (rows, cols), count = size_of(options), len(seeds)
    goal = solved_board(rows, cols, options.goal)
    tiles = drawn_tiles(goal, seeds)
    solutions = _shortest_solutions(tiles, goal)
    lengths = np.strings.str_len(solutions).astype(np.int32)
    return {
        "rows": np.full(count, rows, np.int32),
        "cols": np.full(count, cols, np.int32),
        "tiles": tiles,
        "solution": solutions,
        "solution_length": lengths,
        "optimal": np.ones(count, np.bool_),
        "manhattan": manhattan_distances(tiles, goal.goal),
        "difficulty": np.array(GRADES, np.bytes_)[grade_ranks(lengths, rows, cols)],
        "level": SCALE.levels(lengths),
        "seed": seeds,
        "fingerprint": short_digests(fingerprints(tiles, goal.goal)),
    }


def _shortest_solutions(boards: Tiles, goal: Board) -> NDArray[np.bytes_]:
    """Return the moves that `solve` gives for each board in a stack."""
    problem, region = problem_of(goal)
    with task(_("Solving")) as work:
        search = small_database_search(problem, Budget(work))
    cells = region.ravel()
    home_of_tile = np.argsort(goal.tiles.take(cells)).astype(np.int32)
    homes = home_of_tile.take(boards.reshape(len(boards), -1).take(cells, axis=1))
    trails = np.empty((len(boards), _MAX_MOVES + 1), np.int32)
    search.solve_each(homes, trails)
    return move_codes(cells.take(trails), goal.cols).view(f"S{_MAX_MOVES}")[:, 0]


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
    return solvable_count(math.prod(size_of(options))) - 1


COLUMNS = Columns(
    _from_row,
    _to_row,
    _make_batch,
    grids=("tiles",),
    max_count=_max_count,
    has_kernel=is_numbered,
)
