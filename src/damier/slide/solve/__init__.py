"""Solving boards: exactly where they are small, and briefly where they are not."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from functools import lru_cache
from threading import Event
from typing import Any

import numpy as np

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.core.status import Status
from damier.core.values import Whole
from damier.slide.model import Board, solved_board
from damier.slide.options import SolveOptions, always_optimal
from damier.slide.result import Result
from damier.slide.solve.budget import Budget, ExhaustedError
from damier.slide.solve.exact import MOST_CELLS, Proof, cores
from damier.slide.solve.problem import Cells, Problem, Trail
from damier.slide.solve.shortening import shorten, warm_up

_DEFAULT_SECONDS = 1
_NODES_AN_EFFORT = 250_000
_SAMPLE = 32
"""The first boards of a size, from which the cost of a whole batch is foreseen."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a proof. `result` is the best answer by then."""

    def __init__(self, result: Result) -> None:
        self.result = result


def solve(board: Board, **options: Any) -> Result:
    """Solve a board; the answer is a shortest one for 4x4, and up to 12 cells."""
    asked = SolveOptions.build(options)
    _check(board, asked)
    with task(_("Solving")) as work:
        return _solve(board, asked, lambda: work.advance(0))


def solve_all(
    boards: Iterable[Board], jobs: int | None = None, **options: Any
) -> Iterator[Result]:
    """Yield each board's result, in order, using `jobs` cores or else all."""
    asked, batch = SolveOptions.build(options), list(boards)
    for board in batch:
        _check(board, asked)
    if len(batch) == 1:
        return (solve(board, **options) for board in batch)
    return _solve_batch(batch, asked, Whole(1, 4096).convert(jobs or cores()))


def _solve_batch(
    batch: list[Board], asked: SolveOptions, jobs: int
) -> Iterator[Result]:
    stop = Event()

    def pulse() -> None:
        if stop.is_set():
            raise CancelledError

    def oldest() -> Result:
        while not waiting[0].done():
            wait([waiting[0]], timeout=0.1)
            work.advance(0)
        work.advance()
        return waiting.popleft().result()

    waiting: deque[Future[Result]] = deque()
    with task(_("Solving"), len(batch)) as work:
        pool = ThreadPoolExecutor(jobs)
        try:
            for board, weight in zip(batch, _weights(batch), strict=True):
                job = _solve, board, asked, pulse, weight
                waiting.append(pool.submit(copy_context().run, *job))
                if len(waiting) > 64 * jobs:
                    yield oldest()
            while waiting:
                yield oldest()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _weights(batch: list[Board]) -> Iterator[float]:
    """Yield how many boards each stands for, so large tables come early or never."""
    kinds = [(board.tiles.shape, board.goal) for board in batch]
    totals, seen = Counter(kinds), Counter[object]()
    for kind in kinds:
        seen[kind] += 1
        yield max(1, totals[kind] / _SAMPLE) if seen[kind] <= _SAMPLE else 1


def _check(board: Board, asked: SolveOptions) -> None:
    if asked.optimal and board.tiles.size > MOST_CELLS:
        cause = _("proofs are for boards of {most} cells at most", most=MOST_CELLS)
        raise OptionError("optimal", cause)


def _solve(
    board: Board, asked: SolveOptions, pulse: Callable[[], None], weight: float = 1
) -> Result:
    if not board.solvable:
        return Result(board, Status.UNSOLVABLE, notation=asked.notation)
    if board.solved:
        return Result(board, Status.SOLVED, "", 0, notation=asked.notation)
    goal, region = _standard_goal(board.rows, board.cols, board.goal)
    problem = goal._replace(homes=board.homes.ravel().astype(np.int32)).within(region)

    def result(trail: Trail, bound: int, nodes: int) -> Result:
        moves = _letters(region.take(trail), board.cols)
        status = (
            Status.GAVE_UP if asked.optimal and bound < len(moves) else Status.SOLVED
        )
        return Result(board, status, moves, bound, nodes, asked.notation)

    if always_optimal(board.rows, board.cols):
        budget = Budget(pulse)
        trail = Proof(problem, weight=weight).run(budget)
        return result(trail, len(trail) - 1, budget.nodes)

    warm_up()
    budget = _budget(asked, pulse)
    if not asked.optimal:
        return result(*shorten(problem, budget), budget.nodes)
    first = replace(
        budget, seconds=min(budget.seconds / 2, 1), most_nodes=budget.most_nodes / 2
    )
    if asked.time_limit is None:
        first = Budget(pulse, most_nodes=min(first.most_nodes, 80 * _NODES_AN_EFFORT))
    trail, bound = shorten(problem, first)
    proof, budget.nodes = Proof(problem, bound), first.nodes
    try:
        with suppress(ExhaustedError):
            trail = trail if bound == len(trail) - 1 else proof.run(budget, trail)
    except KeyboardInterrupt:
        raise Interrupted(result(trail, proof.bound, budget.nodes)) from None
    return result(trail, proof.bound, budget.nodes)


def _budget(asked: SolveOptions, pulse: Callable[[], None]) -> Budget:
    if asked.effort is not None:
        return Budget(pulse, most_nodes=asked.effort * _NODES_AN_EFFORT)
    if asked.time_limit is not None:
        return Budget(pulse, asked.time_limit)
    return Budget(pulse, math.inf if asked.optimal else _DEFAULT_SECONDS)


@lru_cache(maxsize=64)
def _standard_goal(rows: int, cols: int, goal: str) -> tuple[Problem, Cells]:
    """Return a goal, and the turn of it that lets several goals share tables."""
    home = int(solved_board(rows, cols, goal).tiles.argmin())
    solved = Problem(np.arange(rows * cols, dtype=np.int32), rows, cols, home)
    return solved, solved.upright()


def _letters(trail: Trail, cols: int) -> str:
    letters = np.zeros(2 * cols + 1, np.uint8)
    letters[[cols, -cols, 1, -1]] = list(b"UDLR")
    return letters[trail[1:] - trail[:-1]].tobytes().decode()
