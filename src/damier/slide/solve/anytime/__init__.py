"""An anytime search for large boards: a sure answer first, then ever shorter ones.

`row_by_row` gives the first, after a `greedy_sweep` on a very large board. Then
`beam_search` runs from both ends, and across segments of the best answer.
"""

import logging
import math
import random
from contextlib import closing, suppress
from threading import Lock

import numpy as np

from damier.core.budget import Budget, ExhaustedError
from damier.slide.solve.anytime.beam_width import (
    MIN_WIDTH,
    budgeted_beam_search,
    max_width,
    work_of,
)
from damier.slide.solve.anytime.greedy_sweep import greedy_sweep
from damier.slide.solve.anytime.linear_conflict import linear_conflict_bound
from damier.slide.solve.anytime.row_by_row import solve_row_by_row
from damier.slide.solve.problem import Problem, Trail, joined
from damier.slide.solve.threads import Workers

_MIN_CELLS_TO_SWEEP = 200
_MAX_CELLS_WITHOUT_STALLS = 100
_GROWTH = 16  # From one trial width to the next.
_WORK_A_SEGMENT = 10_000

log = logging.getLogger(__name__)


class AnytimeSearch:
    """Holds the shortest `trail` found so far, and a `bound` that none is under."""

    def __init__(self, problem: Problem, budget: Budget, jobs: int = 1) -> None:
        self._problem, self._budget, self._jobs = problem, budget, jobs
        self._lock = Lock()
        self.bound = linear_conflict_bound(problem)
        self.trail = solve_row_by_row(problem)
        if len(problem.homes) >= _MIN_CELLS_TO_SWEEP:
            self.offer(_completed(problem, greedy_sweep(problem)))

    @property
    def length(self) -> int:
        """The number of moves of the trail."""
        return len(self.trail) - 1

    def improve(self) -> None:
        """Spend the budget, unless the trail is proved shortest first."""
        budget, jobs, chance = self._budget, self._jobs, random.Random(0)
        with suppress(ExhaustedError):
            budget.spend()
            # Narrow beams are quick to settle easy boards, and to show the length.
            width, most = MIN_WIDTH, max_width(self._problem, self.length)
            while width < most and _GROWTH * self._work(width) < budget.left:
                self._search_whole(width, 0.2, budget, jobs)
                width *= _GROWTH
            if self._work(MIN_WIDTH) < budget.left:
                self._search_widely(most)
            while self.bound < self.length:
                self._search_segment(chance)

    def _work(self, width: int) -> float:
        return work_of(self._problem, width, self.length)

    def offer(self, trail: Trail) -> None:
        """Keep a solution if it is the shortest yet."""
        with self._lock:
            if len(trail) < len(self.trail):
                self.trail = trail
                log.debug("%d moves, after %d nodes", self.length, self._budget.nodes)

    def _search_widely(self, width: int) -> None:
        """Spend most of the budget, from both ends: that beats one wider beam."""
        budget, jobs = self._budget, self._jobs
        # On a large board the beam stalls near the goal, and needs time to go on.
        share = 0.93 if len(self._problem.homes) <= _MAX_CELLS_WITHOUT_STALLS else 0.7
        # A bound on work promises one answer for any `jobs`, so its beams take turns.
        if jobs > 1 and budget.max_work == math.inf:
            self._search_at_once(width, share)
        elif 3 * self._work(MIN_WIDTH) < budget.left:
            self._search_whole(width, share / 2, budget, jobs)
            self._search_whole(width, share / (2 - share), budget, jobs, backwards=True)
        else:
            self._search_whole(width, 0.85, budget, jobs)

    def _search_at_once(self, width: int, share: float) -> None:
        """Give each end half of the cores, which then wait less for each other."""

        def search(end: int, _next: int) -> None:
            jobs = (self._jobs + end) // 2
            with suppress(ExhaustedError):
                self._search_whole(width, share, budgets[end], jobs, backwards=end == 1)
            if self.bound == self.length:
                budgets[1 - end].exhaust()

        with closing(Workers(2)) as workers, self._budget.forked(2) as budgets:
            workers.share(search, 2, 1)

    def _search_whole(
        self,
        width: int,
        share: float,
        budget: Budget,
        jobs: int,
        backwards: bool = False,
    ) -> None:
        """Search from one end; where the beam stalls, go on with a wider one."""
        problem = self._problem.inverse() if backwards else self._problem
        trail = np.array([problem.blank], np.int32)
        while self.bound < self.length:
            rest, known = problem.after(trail), self.length - len(trail) + 1
            beam = budgeted_beam_search(rest, known, width, budget, share, jobs)
            exhaustive = beam.complete and len(trail) == 1
            proved = exhaustive and (beam.solved or not beam.size)
            trail = joined(trail, beam.trail())
            self.offer(_completed(problem, trail)[:: -1 if backwards else 1])
            if proved:
                self.bound = self.length
            budget.spend()
            if beam.solved or not beam.size or not beam.nearest.depth:
                return
            width, share = 4 * beam.width, 0.2

    def _search_segment(self, chance: random.Random) -> None:
        """Look for a short cut across a wasteful segment of the trail."""
        length = self.length
        longest, percent = chance.randint(60, 400), chance.randint(35, 100)
        span = min(longest, length * percent // 100 + 1, length)
        first, last = -span // 4, length - span * 3 // 4
        picks = [chance.randint(first, last) for _pick in range(4)]
        parts = {
            start: self._problem.subproblem(self.trail[start : start + span + 1])
            for start in np.clip(picks, 0, length - span).tolist()
        }
        start = min(parts, key=lambda start: parts[start][0].manhattan)
        (part, region), sign = parts[start], chance.choice([1, -1])
        self._budget.spend(0, _WORK_A_SEGMENT + length / 50)
        part = part if sign > 0 else part.inverse()
        width, share = max_width(part, span), span / length / 3
        beam = budgeted_beam_search(part, span, width, self._budget, share, self._jobs)
        if beam.solved:
            before, after = self.trail[:start], self.trail[start + span + 1 :]
            short_cut = region.take(beam.trail()[::sign])
            self.offer(np.concatenate([before, short_cut, after]))


def _completed(problem: Problem, start: Trail) -> Trail:
    """Return a trail that solves a board, from one that begins to."""
    rest = problem.after(start)
    return start if rest.solved else joined(start, solve_row_by_row(rest))
