"""Solving boards: `optimal` where they are small, and `anytime` where they are not."""

import math
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any

from damier.core.arguments import check_type
from damier.core.budget import Budget, ExhaustedError
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.progress import Task, task
from damier.core.status import Interrupted, Status
from damier.core.values import Integer
from damier.core.waiting import cores, result_of
from damier.slide.model import Board, reverse
from damier.slide.options import SolveOptions, always_optimal
from damier.slide.result import Result
from damier.slide.solve.anytime import AnytimeSearch
from damier.slide.solve.optimal import MAX_CELLS, OptimalSearch
from damier.slide.solve.problem import (
    Trail,
    canonical_view,
    moves_of,
    problem_of,
    trail_of,
)

_JOBS = Integer(1, 4096)
_DEFAULT_SECONDS = 1
_WORK_A_CELL = 10_000  # At effort 1.
_MAX_WORK_AN_EFFORT = 2_000_000
_TURNS = (2_000_000, 30_000_000), (20_000_000, math.inf)
"""The work of a beam, then the nodes of a proof."""
_MAX_SERIAL_CELLS = 10
"""Such a board is solved sooner than another thread could be handed it."""
_SAMPLE = 32
"""The first boards of a size, from which the cost of a whole batch is foreseen."""


def solve(board: Board, jobs: int | None = None, **options: Any) -> Result:
    """Solve a board; the answer is a shortest one for 4x4, and up to 12 cells.

    A long search uses `jobs` cores, or else all.
    """
    asked = SolveOptions.build(options)
    _check(board, asked)
    tiny = board.tiles.size <= _MAX_SERIAL_CELLS and not jobs
    with task(_("Solving")) as work:
        return _solve(board, asked, work, jobs=1 if tiny else _threads(jobs))


def solve_all(
    boards: Iterable[Board], jobs: int | None = None, **options: Any
) -> Generator[Result, None, None]:
    """Yield each board's result, in order, using `jobs` cores or else all."""
    asked, batch = SolveOptions.build(options), list(boards)
    for board in batch:
        _check(board, asked)
    threads = _threads(jobs)
    if len(batch) == 1:
        return (solve(board, threads, **options) for board in batch)
    if all(board.tiles.size <= _MAX_SERIAL_CELLS for board in batch):
        return _solve_serially(batch, asked)
    return _solve_batch(batch, asked, threads)


def _threads(jobs: int | None) -> int:
    return _JOBS.convert(jobs) if jobs else cores()


def _solve_serially(
    batch: list[Board], asked: SolveOptions
) -> Generator[Result, None, None]:
    with task(_("Solving"), len(batch)) as work:
        for board in work.track(batch):
            yield _solve(board, asked, work)


def _solve_batch(
    batch: list[Board], asked: SolveOptions, jobs: int
) -> Generator[Result, None, None]:
    def oldest() -> Result:
        result = result_of(waiting.popleft(), work)
        work.advance()
        return result

    waiting: deque[Future[Result]] = deque()
    pool, jobs_a_board = ThreadPoolExecutor(jobs), max(1, jobs // len(batch))
    try:
        with task(_("Solving"), len(batch)) as work:
            for board, weight in zip(batch, _weights(batch), strict=True):
                job = partial(_solve, board, asked, work, weight, jobs_a_board)
                waiting.append(pool.submit(copy_context().run, job))
                if len(waiting) > 64 * jobs:
                    yield oldest()
            while waiting:
                yield oldest()
    finally:  # The task has ended, which cancels the searches that report to it.
        pool.shutdown(cancel_futures=True)


def _weights(batch: list[Board]) -> Iterator[float]:
    """Yield how many boards each stands for, so large tables come early or never."""
    shapes = [(board.tiles.shape, board.goal) for board in batch]
    totals, seen = Counter(shapes), Counter[object]()
    for shape in shapes:
        seen[shape] += 1
        yield max(1, totals[shape] / _SAMPLE) if seen[shape] <= _SAMPLE else 1


def _check(board: Board, asked: SolveOptions) -> None:
    check_type(board, Board)
    if asked.optimal and board.tiles.size > MAX_CELLS:
        cause = _("proofs are for boards of {most} cells at most", most=MAX_CELLS)
        raise OptionError("optimal", cause)


def _solve(
    board: Board, asked: SolveOptions, work: Task, weight: float = 1, jobs: int = 1
) -> Result:
    if not board.solvable:
        return Result(board, Status.UNSOLVABLE, notation=asked.notation)
    problem, region = problem_of(board)
    if problem.solved:
        return Result(board, Status.SOLVED, "", 0, notation=asked.notation)

    def result(trail: Trail, bound: int, nodes: int) -> Result:
        moves = moves_of(region.take(trail), board.cols)
        unproved = asked.optimal and bound < len(moves)
        status = Status.GAVE_UP if unproved else Status.SOLVED
        return Result(board, status, moves, bound, nodes, asked.notation)

    if always_optimal(board.rows, board.cols):
        budget = Budget(work)
        trail = OptimalSearch(problem, weight=weight).run(budget, jobs=jobs)
        return result(trail, len(trail) - 1, budget.nodes)

    if asked.effort is not None:  # So that mirror images have one score.
        problem, region = canonical_view(problem, region)
    budget = _budget(board, asked, work)
    anytime = AnytimeSearch(problem, budget, jobs)
    if board.scramble and asked.effort is None:  # With an effort, equal boards agree.
        anytime.offer(trail_of(board, reverse(board.scramble), region))
    if not asked.optimal:
        anytime.improve()
        return result(anytime.trail, anytime.bound, budget.nodes)
    proof = OptimalSearch(problem, anytime.bound)
    try:
        with suppress(ExhaustedError):
            _prove(anytime, proof, budget, jobs)
    except KeyboardInterrupt:
        raise Interrupted(result(anytime.trail, proof.bound, budget.nodes)) from None
    return result(anytime.trail, proof.bound, budget.nodes)


def _prove(
    anytime: AnytimeSearch, proof: OptimalSearch, budget: Budget, jobs: int
) -> None:
    """Take turns with the beam, whose answer may spare a proof its last iteration."""
    # Under a limit, the beam's answer may be all that there is: it comes first.
    endless = budget.seconds == budget.max_work == math.inf
    for beam_work, proof_nodes in _TURNS if endless else _TURNS[-1:]:
        with budget.capped(beam_work):
            anytime.improve()
        proof.bound = anytime.bound
        anytime.offer(proof.run(budget, anytime.trail, jobs, proof_nodes))
        anytime.bound = proof.bound
        if anytime.bound == anytime.length:
            return


def _budget(board: Board, asked: SolveOptions, work: Task) -> Budget:
    if asked.effort is not None:
        unit = min(board.tiles.size * _WORK_A_CELL, _MAX_WORK_AN_EFFORT)
        return Budget(work, max_work=asked.effort * unit)
    if asked.time_limit is None and not asked.optimal:
        return Budget(work, _DEFAULT_SECONDS)
    return Budget(work, asked.time_limit)
