"""Shortest solutions, with the tables that the work so far has paid for."""

import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from threading import Lock

from damier.core.waiting import cores
from damier.slide.solve.budget import Budget
from damier.slide.solve.optimal.ida_star import Deepening
from damier.slide.solve.optimal.move_pruning import automaton_of
from damier.slide.solve.optimal.pattern_db.database import (
    Plan,
    Tables,
    make_tables,
    plans,
)
from damier.slide.solve.problem import Problem, Trail

MAX_CELLS = 25

NODES_AT_ONCE = 500_000
# Larger tables are fetched once the smaller have cost about as long as that takes.
_WORTH_READING = 6_000_000
_WORTH_BUILDING = 150_000_000

log = logging.getLogger(__name__)


class Shelf:
    """The tables that a process holds, shared by its threads."""

    def __init__(self) -> None:
        self._tables: dict[Plan, Tables] = {}
        self._locks: dict[Plan, Lock] = {}
        self._spent: Counter[Plan] = Counter()
        self._too_large: set[Plan] = set()

    def best(self, choices: list[Plan], check: Callable[[], None]) -> Tables:
        """Return the larger tables if they are at hand, or worth having and fit."""
        small, large = choices[0], choices[-1]
        spent = self._spent[small]
        earned = spent > _WORTH_BUILDING or (spent > _WORTH_READING and large.cached)
        if (earned or large in self._tables) and large != small:
            with suppress(MemoryError):  # The smaller give the same answers, slower.
                return self.fetch(large, check, retry=False)
        return self.fetch(small, check)

    def charge(self, plan: Plan, nodes: int) -> None:
        """Count work towards the plan that is larger than this one."""
        self._spent[plan] += nodes

    def fetch(
        self, plan: Plan, check: Callable[[], None] = lambda: None, retry: bool = True
    ) -> Tables:
        """Return a plan's tables. One thread makes them, and the others wait.

        Without `retry`, a plan that once ran out of memory fails at once.
        """
        lock = self._locks.setdefault(plan, Lock())
        while not lock.acquire(timeout=0.1):
            check()
        try:
            if plan not in self._tables:
                if plan in self._too_large and not retry:
                    raise MemoryError
                self._tables[plan] = make_tables(plan, cores(), check)
            return self._tables[plan]
        except MemoryError:
            self._too_large.add(plan)
            raise
        finally:
            lock.release()


SHELF = Shelf()


class Proof:
    """The search for a shortest trail. None is shorter than `bound`."""

    def __init__(self, problem: Problem, bound: int = 0, weight: float = 1) -> None:
        """`weight` is the number of boards of a batch that this one stands for."""
        self.problem, self.bound, self._weight = problem, bound, weight

    def run(self, budget: Budget, known: Trail | None = None) -> Trail:
        """Return a shortest trail: `known`, if none is shorter."""
        if known is not None and self.bound == len(known) - 1:
            return known
        _homes, rows, cols, home = self.problem
        choices = plans(rows, cols, home)
        automaton = automaton_of(rows, cols)
        tables = search = None
        while True:
            best = SHELF.best(choices, budget.spend)
            if search is None or best is not tables:
                tables, search = (
                    best,
                    Deepening(self.problem, best, automaton, self.bound),
                )
            if search.bound > self.bound:
                log.debug("at least %d moves are needed", search.bound)
            self.bound = search.bound
            if known is not None and self.bound == len(known) - 1:
                return known
            trail, nodes = search.run(NODES_AT_ONCE)
            SHELF.charge(choices[0], int(nodes * self._weight))
            if trail is not None:
                budget.nodes += nodes
                self.bound = search.bound
                return trail
            budget.spend(nodes)
