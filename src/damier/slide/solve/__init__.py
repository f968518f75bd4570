"""Solving boards: exactly where they are small, and briefly where they are not."""

import math
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from threading import Event
from typing import Any

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.core.status import Status
from damier.core.values import Integer
from damier.core.waiting import cores, result_of
from damier.slide.model import Board, reverse
from damier.slide.options import SolveOptions, always_optimal
from damier.slide.result import Result
from damier.slide.solve.anytime import Shortener, warm_up
from damier.slide.solve.budget import Budget, ExhaustedError
from damier.slide.solve.optimal import MAX_CELLS, Proof
from damier.slide.solve.problem import Trail, letters_of, problem_of, trail_of

_DEFAULT_SECONDS = 1
_WORK_A_CELL = 10_000  # At effort 1.
_MAX_WORK_AN_EFFORT = 2_000_000
_WORK_BEFORE_A_PROOF = 20_000_000
_MAX_CELLS_IN_TURN = 10
"""Such a board is solved sooner than another thread could be handed it."""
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
) -> Generator[Result, None, None]:
    """Yield each board's result, in order, using `jobs` cores or else all."""
    asked, batch = SolveOptions.build(options), list(boards)
    for board in batch:
        _check(board, asked)
    threads = Integer(1, 4096).convert(jobs or cores())
    if len(batch) == 1:
        return (solve(board, **options) for board in batch)
    if all(board.tiles.size <= _MAX_CELLS_IN_TURN for board in batch):
        return _solve_in_turn(batch, asked)
    return _solve_batch(batch, asked, threads)


def _solve_in_turn(
    batch: list[Board], asked: SolveOptions
) -> Generator[Result, None, None]:
    with task(_("Solving"), len(batch)) as work:
        for board in work.track(batch):
            yield _solve(board, asked, lambda: work.advance(0))


def _solve_batch(
    batch: list[Board], asked: SolveOptions, jobs: int
) -> Generator[Result, None, None]:
    stop = Event()

    def pulse() -> None:
        if stop.is_set():
            raise CancelledError

    def oldest() -> Result:
        result = result_of(waiting.popleft(), work)
        work.advance()
        return result

    waiting: deque[Future[Result]] = deque()
    with task(_("Solving"), len(batch)) as work:
        pool = ThreadPoolExecutor(jobs)
        try:
            for board, weight in zip(batch, _weights(batch), strict=True):
                job = partial(_solve, board, asked, pulse, weight)
                waiting.append(pool.submit(copy_context().run, job))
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
    if asked.optimal and board.tiles.size > MAX_CELLS:
        cause = _("proofs are for boards of {most} cells at most", most=MAX_CELLS)
        raise OptionError("optimal", cause)


def _solve(
    board: Board, asked: SolveOptions, pulse: Callable[[], None], weight: float = 1
) -> Result:
    if not board.solvable:
        return Result(board, Status.UNSOLVABLE, notation=asked.notation)
    if board.solved:
        return Result(board, Status.SOLVED, "", 0, notation=asked.notation)
    problem, region = problem_of(board)

    def result(trail: Trail, bound: int, nodes: int) -> Result:
        moves = letters_of(region.take(trail), board.cols)
        status = (
            Status.GAVE_UP if asked.optimal and bound < len(moves) else Status.SOLVED
        )
        return Result(board, status, moves, bound, nodes, asked.notation)

    if always_optimal(board.rows, board.cols):
        budget = Budget(pulse)
        trail = Proof(problem, weight=weight).run(budget)
        return result(trail, len(trail) - 1, budget.nodes)

    warm_up()
    budget = _budget(board, asked, pulse)
    shortener = Shortener(problem, budget)
    if board.scramble and asked.effort is None:  # With an effort, equal boards agree.
        shortener.offer(trail_of(board, reverse(board.scramble), region))
    if not asked.optimal:
        shortener.improve()
        return result(shortener.trail, shortener.bound, budget.nodes)
    trail, proof = shortener.trail, Proof(problem, shortener.bound)
    try:
        with budget.capped(_WORK_BEFORE_A_PROOF):
            shortener.improve()
        trail, proof.bound = shortener.trail, shortener.bound
        with suppress(ExhaustedError):
            trail = proof.run(budget, trail)
    except KeyboardInterrupt:
        raise Interrupted(result(shortener.trail, proof.bound, budget.nodes)) from None
    return result(trail, proof.bound, budget.nodes)


def _budget(board: Board, asked: SolveOptions, pulse: Callable[[], None]) -> Budget:
    if asked.effort is not None:
        unit = min(board.tiles.size * _WORK_A_CELL, _MAX_WORK_AN_EFFORT)
        return Budget(pulse, most_work=asked.effort * unit)
    if asked.time_limit is not None:
        return Budget(pulse, asked.time_limit)
    return Budget(pulse, math.inf if asked.optimal else _DEFAULT_SECONDS)
