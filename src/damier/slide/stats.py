"""How hard a board is, from the length of its solution."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from damier.core.arguments import check_type
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.levels import Scale
from damier.slide.model import Board
from damier.slide.result import Result
from damier.slide.solve import solve

GRADES = ("easy", "medium", "hard")
SCALE = Scale((6, 10, 16, 24, 34, 50, 85, 140, 250))


@dataclass(frozen=True)
class Stats:
    """A board's grade. `score` is the length of `result`, its answer at effort 1."""

    difficulty: str
    score: int
    optimal: bool
    manhattan: int
    level: int
    result: Result = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        """Return the measures."""
        return {name: value for name, value in vars(self).items() if name != "result"}


def stats(board: Board) -> Stats:
    """Grade a solvable board. The grade is the same on every machine."""
    check_type(board, Board)
    return _stats(board)


@lru_cache(maxsize=8)  # Whoever asks for a difficulty often asks for the grade next.
def _stats(board: Board) -> Stats:
    result = solve(board, jobs=1, effort=1)  # A dataset grades a board on each core.
    if result.length is None:
        raise InputError(_("no solution: {reason}", reason=result.reason))
    score = result.length
    difficulty = GRADES[grade_ranks(score, board.rows, board.cols)]
    level = SCALE.level(score)
    return Stats(difficulty, score, result.optimal, board.manhattan, level, result)


def grade_ranks(scores: ArrayLike, rows: int, cols: int) -> Any:
    """Return the place in `GRADES` of a score, or of each of many."""
    return np.searchsorted(grade_limits(rows, cols), scores)


def grade_limits(rows: int, cols: int) -> tuple[int, int]:
    """Return the highest scores of an easy board and of a medium one.

    They are 2/3 and 6/5 of a random board's mean Manhattan distance.
    """
    mean = mean_manhattan(rows, cols)
    return 2 * mean // 3, 6 * mean // 5


def mean_manhattan(rows: int, cols: int) -> Fraction:
    """Return the mean Manhattan distance of a random board."""
    return Fraction((rows * cols - 1) ** 2 * (rows + cols), 3 * rows * cols)
