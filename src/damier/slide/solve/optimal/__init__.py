"""Shortest solutions: IDA*, with the best pattern database that is worth having."""

import logging

from damier.core.budget import Budget
from damier.slide.solve.optimal.ida_star import NODES_AT_ONCE, IdaStar
from damier.slide.solve.optimal.pattern_db.cache import DATABASES
from damier.slide.solve.optimal.pattern_db.partitions import partitions
from damier.slide.solve.problem import Problem, Trail

MAX_CELLS = 25

log = logging.getLogger(__name__)


class OptimalSearch:
    """The search for a shortest trail. None is shorter than `bound`."""

    def __init__(self, problem: Problem, bound: int = 0, weight: float = 1) -> None:
        """`weight` is the number of boards of a batch that this one stands for."""
        self.problem, self.bound, self._weight = problem, bound, weight

    def run(self, budget: Budget, known: Trail | None = None) -> Trail:
        """Return a shortest trail: `known`, if none is shorter."""
        choices, search = partitions(*self.problem[1:]), None
        while known is None or self.bound < len(known) - 1:
            database = DATABASES.best(choices, budget)
            if search is None or search.database is not database:
                search = IdaStar(self.problem, database, self.bound)
            if search.bound > self.bound:
                self.bound = search.bound
                log.debug("at least %d moves are needed", self.bound)
                continue
            trail, nodes = search.run(NODES_AT_ONCE)
            DATABASES.nodes[choices[0]] += int(nodes * self._weight)
            if trail is not None:
                budget.nodes += nodes  # An answer stands, even past the budget.
                self.bound = search.bound
                return trail
            budget.spend(nodes)
        return known
