"""Solving by constraint programming, and explaining as a person would."""

from dataclasses import replace
from typing import Any

from damier.core.arguments import check_type
from damier.core.budget import ExhaustedError
from damier.core.language import _
from damier.core.status import Status
from damier.pipes.model import Board
from damier.pipes.options import ReadOptions, SolveOptions
from damier.pipes.result import Result
from damier.pipes.solve.explain import explained
from damier.pipes.solve.slices import solving
from damier.pipes.solve.solver import solve_and_count


def solve(
    board: Board, *, rules: str | None = None, wrap: bool = False, **options: Any
) -> Result:
    """Solve a board, or prove that it has no solution.

    `rules` and `wrap` override the board's own; the rest are `SolveOptions`.
    """
    check_type(board, Board)
    asked = SolveOptions.build(options)
    if rules or wrap:
        board = ReadOptions(rules, wrap).applied(board)
    try:
        with solving(asked.time_limit) as budget:
            result = solve_and_count(board, asked.count or 1, budget)
            if asked.count is None:
                result = replace(result, solutions=None)
            if asked.explain:
                result = explained(result, budget)[0]
    except ExhaustedError:
        return Result(Status.GAVE_UP, board, reason=_("the time limit was reached"))
    return result
