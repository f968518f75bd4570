"""Running a beam as wide as a share of a budget allows."""

from contextlib import suppress

from damier.slide.solve.anytime.beam_search import Beam
from damier.slide.solve.anytime.heuristic import judge_of
from damier.slide.solve.budget import Budget, ExhaustedError
from damier.slide.solve.problem import Problem

NARROWEST = 16

_MAX_BYTES = 250_000_000
_CHILDREN = 2.6  # Of a board, on average.
_MAX_LAYERS_AT_ONCE = 32
_WORK_AT_ONCE = 150_000
_WORK_A_CALL = 3000
_TAPER = 0.25
"""The last part of a search, over which the beam narrows: it errs little there."""


def paced_search(
    problem: Problem, known: int, width: int, budget: Budget, share: float
) -> Beam:
    """Look for fewer moves than are known, until the beam ends or is cut off."""
    layers, first = _layers(problem, known), budget.work
    board = _work_a_board(problem)

    def affordable(depth: int) -> int:
        left = max(layers - depth, 10)
        taper = min(left, _TAPER * layers + 1)
        spent = budget.work - first
        work = share * (budget.left + spent) - spent
        return max(NARROWEST, int(work / board / (left - taper / 2)))

    width = min(width, widest(problem, known), affordable(0) * 4 // 3)
    beam = Beam(problem, judge_of(problem.rows, problem.cols), width, known - 2)
    patience = 20 * (problem.rows + problem.cols)
    with suppress(ExhaustedError):
        while (
            beam.size and not beam.solved and beam.depth < beam.nearest.depth + patience
        ):
            now = min(width, affordable(beam.depth))
            count = min(1 + int(_WORK_AT_ONCE / (board * now)), _MAX_LAYERS_AT_ONCE)
            nodes = beam.advance(count, now)
            budget.spend(nodes, nodes * board / _CHILDREN + _WORK_A_CALL)
    return beam


def work_of(problem: Problem, width: int, known: int) -> float:
    """Foresee the work of a search."""
    layer = width * _work_a_board(problem) + _WORK_A_CALL / _MAX_LAYERS_AT_ONCE
    return layer * _layers(problem, known)


def widest(problem: Problem, known: int) -> int:
    """Return the width at which two layers of boards, and the history, fill memory."""
    board = 3 * (problem.rows + 2) * (problem.cols + 1) + 50
    return _MAX_BYTES // (2 * board + _layers(problem, known))


def _layers(problem: Problem, known: int) -> int:
    """Foresee a search's depth; tiles get in each other's way on narrow boards."""
    tenths = {2: 24, 3: 18, 4: 16}.get(min(problem.rows, problem.cols), 14)
    return min(known, problem.manhattan * tenths // 10 + 30)


def _work_a_board(problem: Problem) -> float:
    return _CHILDREN * (1 + len(problem.homes) / 600)
