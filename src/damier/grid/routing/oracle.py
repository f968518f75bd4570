"""A distance oracle: prepared once for a map, it gives any shortest length."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from damier.core.language import _
from damier.core.progress import task
from damier.core.waiting import cores, in_thread, result_of
from damier.grid.lattice import Lattice, Sides
from damier.grid.routing.a_star import NO_ROUTE, Search, answer, new_search
from damier.grid.routing.contraction import Hierarchy, contract
from damier.grid.routing.graph import DIAGONAL, STRAIGHT, Lengths, cell_graph, in_steps
from damier.grid.routing.one_to_many import group_by_start, lengths_from
from damier.grid.routing.subgoals import Subgoals, every_cell, subgoal_graph
from damier.grid.routing.tables import Tables, tabulate

_MAX_BATCH = 2000
_CORE_NODES_A_BATCH = 2_000_000
_MAX_THREADS = 8

_Scratch = tuple[Subgoals, Search]
"""What each thread writes in."""
_Method = Callable[[Subgoals, Search, Lengths], Lengths]


class Oracle:
    """Lengths between cells. One oracle may serve several threads."""

    def __init__(
        self, lattice: Lattice, cells: Sides, blocks: bool, diagonal: bool
    ) -> None:
        if blocks:
            weight = DIAGONAL if diagonal else 2 * STRAIGHT
            self._subgoals, graph = subgoal_graph(lattice, cells, weight)
        else:
            self._subgoals, graph = every_cell(len(cells)), cell_graph(lattice, cells)
        count = len(graph.firsts) - 1
        with task(_("Preparing the map"), count) as work:
            self._hierarchy, ranks = contract(graph, len(cells), work)
            self._tables = tabulate(self._hierarchy, work)
        nodes = self._subgoals.nodes
        nodes[nodes >= 0] = ranks
        # A batch ends soon, even if each of its queries searches the whole core.
        core = count - self._hierarchy.first_core
        self._batch = min(_MAX_BATCH, _CORE_NODES_A_BATCH // (core + 1) + 1)
        self._many = _searches_a_sweep(self._hierarchy, self._tables)
        self._spare: list[_Scratch] = []

    def lengths(self, ends: Lengths) -> NDArray[np.float64]:
        """Return the length between each pair of free cells; infinite for no route."""
        lengths = np.empty(len(ends), np.int64)
        ends, groups, rest = group_by_start(ends, self._many)
        batches = [
            rest[at : at + self._batch] for at in range(0, len(rest), self._batch)
        ]

        def run(method: _Method, jobs: Iterable[NDArray[np.int64]]) -> None:
            scratch = self._take_scratch()
            for queries in jobs:
                lengths[queries] = method(*scratch, ends[queries])
                work.advance(len(queries))
            self._spare.append(scratch)

        with task(_("Searching"), len(ends)) as work:
            for method, jobs in ((self._sweep, groups), (self._search, batches)):
                run(method, jobs[:1])  # Alone, since it may have to compile.
                take_turns = partial(run, method, iter(jobs[1:]))
                threads = min(cores(), _MAX_THREADS, len(jobs) - 1)
                helpers = [in_thread(take_turns) for _thread in range(threads - 1)]
                take_turns()
                for helper in helpers:
                    result_of(helper, work)
        return np.where(lengths < NO_ROUTE, in_steps(lengths), np.inf)

    def _take_scratch(self) -> _Scratch:
        try:
            return self._spare.pop()
        except IndexError:
            subgoals = self._subgoals._replace(found=self._subgoals.found.copy())
            return subgoals, new_search(self._hierarchy, self._tables)

    def _search(self, subgoals: Subgoals, search: Search, ends: Lengths) -> Lengths:
        lengths = np.empty(len(ends), np.int64)
        answer(subgoals, self._hierarchy, self._tables, search, ends, lengths)
        return lengths

    def _sweep(self, subgoals: Subgoals, search: Search, ends: Lengths) -> Lengths:
        start, exits = ends[0, 0], ends[:, 1].copy()
        return lengths_from(subgoals, self._hierarchy, search.heap, start, exits)


def _searches_a_sweep(hierarchy: Hierarchy, tables: Tables) -> int:
    """Return about how many searches take as long as one sweep of the hierarchy."""
    edges_a_search = 10_000
    if len(tables.core):
        edges_a_search = 1000 if tables.landmarks.size else 200
    return 100 + len(hierarchy.upward.targets) // edges_a_search
