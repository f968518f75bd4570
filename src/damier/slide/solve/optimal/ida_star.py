"""IDA*, or iterative-deepening A* (Korf, 1985), over a pattern database.

A depth-first search drops each board whose moves so far, plus its heuristic, pass a
bound, and starts again with the bound 2 higher. The heuristic is the greater of the
board's and its mirror image's. Time is exponential in the length, and memory linear.

Moves are tried in one fixed order, so the answer is the first of the shortest
whichever database guides the search. A long iteration is cut into parts for threads
to search. Their results are read in order, so even the count of nodes is the same
on any number of cores.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from copy import copy

import numpy as np

from damier.core.jit import kernel
from damier.slide.solve.optimal.depth_first import (
    ROW_WORDS,
    SOLVED,
    Stack,
    new_stack,
    search,
    write_root,
)
from damier.slide.solve.optimal.move_pruning import PruningAutomaton, pruning_automaton
from damier.slide.solve.optimal.pattern_db.database import PatternDatabase
from damier.slide.solve.optimal.pattern_db.lookup import Numbers
from damier.slide.solve.problem import Cells, Problem, Trail
from damier.slide.solve.threads import chained

Step = tuple[Trail | None, int]
"""The answer if it was met, and the nodes since the last step."""

NODES_AT_ONCE = 500_000

_ENDLESS = 1 << 62
_NODES_A_PART = 50_000  # Of those searched so far: the next iteration has more.
_MAX_PARTS = 1024
_BOARDS_A_PART = 32


class IdaStar:
    """A search that can be paused. No solution is shorter than `bound`."""

    def __init__(
        self, problem: Problem, database: PatternDatabase, bound: int = 0
    ) -> None:
        self.database = database
        # Only a long search repays the learning of longer trails.
        hard = len(problem.homes) > 16 or database.layout.size.item(0) > 6
        self._automaton = pruning_automaton(problem.rows, problem.cols, 8 + 2 * hard)
        self._stack, self._root = new_stack(), np.empty(ROW_WORDS, np.int64)
        self._size = self._nodes = 0
        self.bound = max(bound, write_root(database, problem.homes, self._root))

    def run(self, max_nodes: int) -> Step:
        """Search about so many nodes, in this thread."""
        return self._resume(self._stack, _ENDLESS, max_nodes)

    def steps(self, nodes_at_once: int, jobs: int) -> Generator[Step, None, None]:
        """Search on `jobs` threads. Stop reading at an answer, and close this."""
        yield self.run(nodes_at_once)
        rows = self._stack.rows[: self._size]
        while True:
            count = min(1 + self._nodes // _NODES_A_PART, _MAX_PARTS)
            frontier = count * _BOARDS_A_PART
            stack = new_stack(rows, frontier)
            yield self._resume(stack, self.bound + 2, _ENDLESS, frontier)
            if self._size:
                parts = np.array_split(stack.rows[: self._size], min(count, self._size))
                searches = [
                    self._search_subtrees(part, self.bound, nodes_at_once)
                    for part in parts
                ]
                with closing(chained(searches[::-1], jobs)) as steps:
                    for trail, nodes in steps:
                        self._nodes += nodes
                        yield trail, nodes
                self.bound, self._size = self.bound + 2, 0
                yield None, 0
            rows = rows[:0]

    def _resume(
        self, stack: Stack, end_bound: int, max_nodes: int, frontier: int = 0
    ) -> Step:
        before = self._nodes
        self._size, self.bound, self._nodes = search(
            self.database,
            self._automaton,
            stack,
            self._root,
            self._size,
            (self.bound, end_bound),
            (before, before + max_nodes),
            frontier,
        )
        trail = stack.trail[: self.bound + 1].copy() if self._size == SOLVED else None
        return trail, self._nodes - before

    def _search_subtrees(
        self, rows: Numbers, bound: int, nodes_at_once: int
    ) -> Iterator[Step]:
        """Search below some boards, in a copy that shares only what it reads."""
        part, stack = copy(self), new_stack(rows)
        part.bound, part._size, part._nodes = bound, len(rows), _NODES_A_PART
        while part._size > 0:
            yield part._resume(stack, bound + 2, nodes_at_once)

    def solve_each(self, homes: Cells, trails: Trail) -> None:
        """Solve many small problems of this one's size and goal, with no pause.

        Each has a row of `homes`, and one of `trails` in which its last cell repeats.
        """
        _solve_each(
            self.database, self._automaton, self._stack, self._root, homes, trails
        )


@kernel
def _solve_each(
    database: PatternDatabase,
    automaton: PruningAutomaton,
    stack: Stack,
    root: Numbers,
    homes: Cells,
    trails: Trail,
) -> None:
    for index in range(len(homes)):
        bounds = write_root(database, homes[index], root), _ENDLESS
        _size, length, _nodes = search(
            database, automaton, stack, root, 0, bounds, (0, _ENDLESS), 0
        )
        for step in range(trails.shape[1]):
            trails[index, step] = stack.trail[min(step, length)]
