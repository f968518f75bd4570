"""The pattern databases that a process holds, shared by its threads.

A larger one is fetched once the smaller has cost about as long as that takes,
as in the ski rental problem.
"""

from collections import Counter
from contextlib import suppress
from threading import Lock

from damier.core.budget import Budget
from damier.slide.solve.optimal.pattern_db.database import (
    PatternDatabase,
    load_database,
)
from damier.slide.solve.optimal.pattern_db.partitions import Partition

_NODES_WORTH_READING = 6_000_000
_NODES_WORTH_BUILDING = 150_000_000


class DatabaseCache:
    """Databases by partition, and the `nodes` that were searched with each."""

    def __init__(self) -> None:
        self.nodes: Counter[Partition] = Counter()
        self._held: dict[Partition, PatternDatabase] = {}
        self._locks: dict[Partition, Lock] = {}
        self._too_large: set[Partition] = set()

    def best(self, choices: list[Partition], budget: Budget) -> PatternDatabase:
        """Return the larger database if it is at hand, or worth having and fits."""
        if self._larger_is_due(choices):
            with suppress(MemoryError):  # The smaller gives the same answers, slower.
                return self.fetch(choices[-1], budget, retry=False)
        return self.fetch(choices[0], budget)

    def outgrown(self, database: PatternDatabase, choices: list[Partition]) -> bool:
        """Return whether `best` would now try for a larger database."""
        return database is self._held.get(choices[0]) and self._larger_is_due(choices)

    def _larger_is_due(self, choices: list[Partition]) -> bool:
        small, large = choices[0], choices[-1]
        if large == small or (large in self._too_large and large not in self._held):
            return False
        spent = self.nodes[small]
        return (
            large in self._held
            or spent > _NODES_WORTH_BUILDING
            or (spent > _NODES_WORTH_READING and large.cached)
        )

    def fetch(
        self, partition: Partition, budget: Budget, retry: bool = True
    ) -> PatternDatabase:
        """Return a database. One thread loads it, and the others wait.

        Without `retry`, one that once ran out of memory fails at once.
        """
        lock = self._locks.setdefault(partition, Lock())
        while not lock.acquire(timeout=0.1):
            budget.spend()
        try:
            if partition not in self._held:
                if partition in self._too_large and not retry:
                    raise MemoryError
                self._held[partition] = load_database(partition, budget)
            return self._held[partition]
        except MemoryError:
            self._too_large.add(partition)
            raise
        finally:
            lock.release()


DATABASES = DatabaseCache()
