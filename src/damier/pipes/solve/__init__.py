"""Solving by constraint programming, and explaining as a person would."""

from dataclasses import replace
from typing import Any

from damier.pipes.model import Board
from damier.pipes.options import ReadOptions, SolveOptions
from damier.pipes.result import Result
from damier.pipes.solve.clock import Clock, OutOfTimeError
from damier.pipes.solve.explain import explained
from damier.pipes.solve.solver import gave_up, verdict


def solve(
    board: Board, *, rules: str | None = None, wrap: bool = False, **options: Any
) -> Result:
    """Solve a board, or prove that it has no solution.

    `rules` and `wrap` override the board's own; the rest are `SolveOptions`.
    """
    asked = SolveOptions.build(options)
    if rules or wrap:
        board = ReadOptions(rules, wrap).applied(board)
    try:
        with Clock.running(asked.time_limit) as clock:
            result = verdict(board, asked.count or 1, clock)
            if asked.count is None:
                result = replace(result, solutions=None)
            if asked.explain:
                result = explained(result, clock)[0]
    except OutOfTimeError:
        return gave_up(board)
    return result
