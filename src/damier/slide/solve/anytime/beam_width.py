"""Choosing a beam's width, layer by layer, so that it uses a share of a budget."""

import math
from contextlib import closing, suppress

from damier.core.budget import Budget, ExhaustedError
from damier.slide.solve.anytime.beam_search import BeamSearch
from damier.slide.solve.anytime.heuristic import heuristic_for
from damier.slide.solve.problem import Problem
from damier.slide.solve.threads import Workers

MIN_WIDTH = 16

_MAX_BYTES = 250_000_000
_BRANCHING_FACTOR = 2.6  # Of a board, on average.
_MAX_LAYERS_AT_ONCE = 32
_WORK_AT_ONCE = 150_000
_WORK_A_CALL = 3000
_WORK_TO_KNOW_THE_RATE = 5_000_000
_TAPER = 0.25
"""The last part of a search, over which the beam narrows: it errs little there."""


def budgeted_beam_search(
    problem: Problem, known: int, width: int, budget: Budget, share: float, jobs: int
) -> BeamSearch:
    """Look for fewer moves than are known, until the beam ends or is cut off."""
    layers, first = _layers(problem, known), budget.work
    board = _work_a_board(problem)

    def affordable(depth: int) -> int:
        left = max(layers - depth, 10)
        taper = min(left, _TAPER * layers + 1)
        spent = budget.work - first
        work = share * (budget.left + spent) - spent
        return max(MIN_WIDTH, int(work / board / (left - taper / 2)))

    # Under a time limit, the first rate is that of narrow beams on one thread.
    untried = budget.max_work == math.inf and first < _WORK_TO_KNOW_THE_RATE
    speed_up = 3 * jobs if untried else 1
    width = min(width, max_width(problem, known), speed_up * affordable(0) * 4 // 3)
    beam = BeamSearch(
        problem, heuristic_for(problem.rows, problem.cols), width, known - 2
    )
    max_idle_layers = 20 * (problem.rows + problem.cols)
    with suppress(ExhaustedError), closing(Workers(jobs)) as workers:
        while (
            beam.size
            and not beam.solved
            and beam.depth < beam.nearest.depth + max_idle_layers
        ):
            now = min(width, affordable(beam.depth))
            count = min(1 + int(_WORK_AT_ONCE / (board * now)), _MAX_LAYERS_AT_ONCE)
            nodes = beam.advance(count, now, workers)
            budget.spend(nodes, nodes * board / _BRANCHING_FACTOR + _WORK_A_CALL)
    return beam


def work_of(problem: Problem, width: int, known: int) -> float:
    """Foresee the work of a search."""
    layer = width * _work_a_board(problem) + _WORK_A_CALL / _MAX_LAYERS_AT_ONCE
    return layer * _layers(problem, known)


def max_width(problem: Problem, known: int) -> int:
    """Return the width at which two layers of boards, and the history, fill memory."""
    board = 3 * (problem.rows + 2) * (problem.cols + 1) + 50
    return _MAX_BYTES // (2 * board + _layers(problem, known))


def _layers(problem: Problem, known: int) -> int:
    """Foresee a search's depth; tiles get in each other's way on narrow boards."""
    tenths = {2: 24, 3: 18, 4: 16}.get(min(problem.rows, problem.cols), 14)
    return min(known, problem.manhattan * tenths // 10 + 30)


def _work_a_board(problem: Problem) -> float:
    return _BRANCHING_FACTOR * (1 + len(problem.homes) / 600)
