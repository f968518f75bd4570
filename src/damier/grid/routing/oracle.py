"""A distance oracle: prepared once for a map, it gives any shortest length."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from damier.core.language import _
from damier.core.progress import Task, task
from damier.core.waiting import cores, in_thread, result_of
from damier.grid.lattice import Lattice, Sides
from damier.grid.routing.a_star import NO_ROUTE, Search, answer, new_search
from damier.grid.routing.contraction import contract
from damier.grid.routing.graph import DIAGONAL, STRAIGHT, Lengths, cell_graph, in_steps
from damier.grid.routing.subgoals import every_cell, subgoal_graph
from damier.grid.routing.tables import tabulate

_MAX_BATCH = 2000
_CORE_NODES_A_BATCH = 2_000_000
_MAX_THREADS = 8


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
        self._spare: list[Search] = []

    def lengths(self, ends: Lengths) -> NDArray[np.float64]:
        """Return the length between each pair of free cells; infinite for no route."""
        lengths = np.empty(len(ends), np.int64)
        batches = range(0, len(ends), self._batch)
        with task(_("Searching"), len(ends)) as work:
            answering = partial(self._answer, ends, lengths, work)
            answering(batches[:1])  # Alone, since it may have to compile.
            take_turns = partial(answering, iter(batches[1:]))
            threads = min(cores(), _MAX_THREADS, len(batches) - 1)
            helpers = [in_thread(take_turns) for _thread in range(threads - 1)]
            take_turns()
            for helper in helpers:
                result_of(helper, work)
        return np.where(lengths < NO_ROUTE, in_steps(lengths), np.inf)

    def _answer(
        self, ends: Lengths, lengths: Lengths, work: Task, firsts: Iterable[int]
    ) -> None:
        """Answer the batches that begin at some places."""
        subgoals = self._subgoals._replace(found=np.empty_like(self._subgoals.found))
        prepared = subgoals, self._hierarchy, self._tables
        try:
            search = self._spare.pop()
        except IndexError:
            search = new_search(self._hierarchy, self._tables)
        for first in firsts:
            batch = slice(first, first + self._batch)
            answer(*prepared, search, ends[batch], lengths[batch])
            work.advance(len(lengths[batch]))
        self._spare.append(search)
