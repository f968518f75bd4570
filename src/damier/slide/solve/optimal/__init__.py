"""Shortest solutions: IDA*, with the best pattern database that is worth having."""

import logging
import math
from contextlib import closing

from damier.core.budget import Budget
from damier.slide.solve.optimal.ida_star import NODES_AT_ONCE, IdaStar
from damier.slide.solve.optimal.pattern_db.cache import DATABASES
from damier.slide.solve.optimal.pattern_db.partitions import partitions
from damier.slide.solve.problem import Problem, Trail

MAX_CELLS = 25

log = logging.getLogger(__name__)


def small_database_search(problem: Problem, budget: Budget) -> IdaStar:
    """Return a search whose bound and nodes do not depend on what is cached."""
    return IdaStar(problem, DATABASES.fetch(partitions(*problem[1:])[0], budget))


class OptimalSearch:
    """The search for a shortest trail. None is shorter than `bound`."""

    def __init__(self, problem: Problem, bound: int = 0, weight: float = 1) -> None:
        """`weight` is the number of boards of a batch that this one stands for."""
        self.problem, self.bound, self._weight = problem, bound, weight

    def run(
        self,
        budget: Budget,
        known: Trail | None = None,
        jobs: int = 1,
        max_nodes: float = math.inf,
    ) -> Trail:
        """Return a shortest trail: `known`, if none is shorter.

        Past `max_nodes`, return `known` unproved at the end of an iteration.
        """
        choices, end = partitions(*self.problem[1:]), budget.nodes + max_nodes
        while known is None or self.bound < len(known) - 1:
            search = IdaStar(self.problem, DATABASES.best(choices, budget), self.bound)
            if search.bound > self.bound and known is not None:
                self.bound = search.bound
                continue
            with closing(search.steps(NODES_AT_ONCE, jobs)) as steps:
                for trail, nodes in steps:
                    DATABASES.nodes[choices[0]] += int(nodes * self._weight)
                    if search.bound > self.bound:
                        self.bound = search.bound
                        log.debug("at least %d moves are needed", self.bound)
                        trail = known if trail is None and budget.nodes > end else trail
                    if known is not None and self.bound >= len(known) - 1:
                        trail = known
                    if trail is not None:
                        budget.nodes += nodes  # An answer stands, even past the budget.
                        return trail
                    budget.spend(nodes)
                    if DATABASES.outgrown(search.database, choices):
                        break
        return known
