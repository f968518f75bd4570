"""A distance oracle: prepared once for a map, it gives any shortest length."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.language import _
from damier.core.progress import task
from damier.grid.lattice import Lattice, Sides, unsigned
from damier.grid.routing.contraction import Hierarchy, contract, expand
from damier.grid.routing.graph import (
    DIAGONAL,
    FAR,
    STRAIGHT,
    Graph,
    Lengths,
    Search,
    cell_graph,
    clear,
    new_search,
    pop,
    relax,
)
from damier.grid.routing.subgoals import (
    Subgoals,
    connect,
    direct_length,
    every_cell,
    subgoal_graph,
)

_FEW = 24
_BATCH = 5000
_UNTABLED_WORK_A_BATCH = 2_000_000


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
        with task(_("Preparing the map"), len(graph.firsts) - 1) as work:
            self._hierarchy, ranks = contract(graph, work)
        nodes = self._subgoals.nodes
        nodes[nodes >= 0] = ranks
        self._spare: list[tuple[Search, Search]] = []

    def lengths(self, starts: Lengths, ends: Lengths) -> NDArray[np.float64]:
        """Return the length from each free cell to another; infinite for no route."""
        hierarchy, lengths = self._hierarchy, np.empty(len(starts), np.int64)
        subgoals = self._subgoals._replace(found=np.empty_like(self._subgoals.found))
        try:
            searches = self._spare.pop()
        except IndexError:
            searches = new_search(hierarchy.upward), new_search(hierarchy.upward)
        untabled = (
            len(searches[0].lengths) - hierarchy.first_core - len(hierarchy.table)
        )
        size = _UNTABLED_WORK_A_BATCH // untabled + 1 if untabled else _BATCH
        with task(_("Searching"), len(starts)) as work:
            for first in range(0, len(starts), size):
                batch = (each[first : first + size] for each in (starts, ends, lengths))
                _answer(subgoals, hierarchy, *searches, *batch)
                work.advance(size)
        self._spare.append(searches)
        steps, rest = np.divmod(lengths, STRAIGHT)  # Whole steps stay exact.
        return np.where(lengths < FAR, steps + rest / STRAIGHT, np.inf)


@kernel
def _answer(
    subgoals: Subgoals,
    hierarchy: Hierarchy,
    forward: Search,
    backward: Search,
    starts: Lengths,
    ends: Lengths,
    lengths: Lengths,
) -> None:
    """Climb from the end to the core; then from the start, across it if need be."""
    tabled = len(hierarchy.table) > 0
    onward = hierarchy.first_core if tabled else len(forward.lengths)
    for index in range(len(starts)):
        start, end, best = starts[index], ends[index], FAR
        if len(subgoals.clearances):
            best = direct_length(subgoals, start, end)
        if best == FAR:
            _climb(subgoals, hierarchy, backward, forward, end, hierarchy.first_core)
            best = _climb(subgoals, hierarchy, forward, backward, start, onward)
            if tabled:
                best = min(best, _through_core(hierarchy, forward, backward))
            clear(forward)
            clear(backward)
        lengths[index] = best


@kernel
def _climb(
    subgoals: Subgoals,
    hierarchy: Hierarchy,
    search: Search,
    other: Search,
    cell: int,
    first_unqueued: int,
) -> int:
    """Search upwards from a cell; return the least length on meeting another search."""
    own, best = int64(subgoals.nodes[cell]), FAR
    if own >= 0:
        relax(search, own, 0, own < first_unqueued)
    for index in range(0 if own >= 0 else connect(subgoals, cell)):
        node = int64(subgoals.found[index, 0])
        relax(search, node, subgoals.found[index, 1], node < first_unqueued)
    node = pop(search)
    while node >= 0 and search.lengths[unsigned(node)] < best:
        best = min(best, search.lengths[unsigned(node)] + other.lengths[unsigned(node)])
        if node >= hierarchy.first_core or not _is_stalled(
            hierarchy.upward, search, node
        ):
            expand(hierarchy.upward, search, node, first_unqueued)
        node = pop(search)
    return best


@inlined
def _is_stalled(upward: Graph, search: Search, node: int) -> bool:
    """Say whether a node is nearer by way of a higher one: "stall on demand"."""
    length = search.lengths[unsigned(node)]
    for edge in range(upward.firsts[unsigned(node)], upward.firsts[unsigned(node + 1)]):
        higher = unsigned(upward.targets[unsigned(edge)])
        if search.lengths[higher] + upward.weights[unsigned(edge)] < length:
            return True
    return False


@inlined
def _through_core(hierarchy: Hierarchy, forward: Search, backward: Search) -> int:
    """Return the least length by way of two nodes of the core."""
    best, exits = FAR, _access_nodes(hierarchy, backward)
    for entry in range(_access_nodes(hierarchy, forward)):
        length, node = (
            forward.heap[unsigned(entry), 0],
            forward.heap[unsigned(entry), 1],
        )
        best = min(best, length + _nearest(hierarchy, backward, exits, node))
    return best


@kernel
def _access_nodes(hierarchy: Hierarchy, search: Search) -> int:
    """List in a finished search's heap where it enters the core; return how many.

    Of a long list, those that an earlier one leads to as quickly are left out.
    """
    count = 0
    for index in range(search.counts[0]):
        reached = search.reached[unsigned(index)]
        length, node = search.lengths[unsigned(reached)], reached - hierarchy.first_core
        if node >= 0 and (
            count < _FEW or length < _nearest(hierarchy, search, count, node)
        ):
            search.heap[unsigned(count), 0], search.heap[unsigned(count), 1] = (
                length,
                node,
            )
            count += 1
    return count


@inlined
def _nearest(hierarchy: Hierarchy, search: Search, count: int, node: int) -> int:
    """Return the least length to a node of the core, by way of some access nodes."""
    least = FAR
    for index in range(count):
        across = hierarchy.table[
            unsigned(node), unsigned(search.heap[unsigned(index), 1])
        ]
        least = min(least, across + search.heap[unsigned(index), 0])
    return least
