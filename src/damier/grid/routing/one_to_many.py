"""The lengths from one cell to many, in time linear in the hierarchy."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.grid.routing.contraction import Hierarchy
from damier.grid.routing.graph import FAR, Lengths
from damier.grid.routing.subgoals import Subgoals, attach, direct_length
from damier.grid.routing.tables import dijkstra, sweep_down

Queries = NDArray[np.int64]
"""Places in a list of pairs of ends."""

_MAX_GROUP = 200_000


def group_by_start(ends: Lengths, many: int) -> tuple[Lengths, list[Queries], Queries]:
    """Return the ends, groups of queries from a start that many share, and the rest.

    The ends come back swapped if it is the exits that repeat the most.
    """
    if len(ends) < many:
        return ends, [], np.arange(len(ends))
    tallies = [np.unique(side, return_counts=True) for side in ends.T]
    if len(tallies[1][0]) < len(tallies[0][0]):
        ends, tallies = ends[:, ::-1], tallies[::-1]
    starts, counts = tallies[0]
    shared = np.isin(ends[:, 0], starts[counts >= many])
    queries = np.flatnonzero(shared)[np.argsort(ends[shared, 0], kind="stable")]
    pauses = np.arange(0, len(queries), max(_MAX_GROUP, 10 * many))  # For Ctrl-C.
    cuts = np.union1d(counts[counts >= many].cumsum(), pauses)
    return ends, np.split(queries, cuts)[1:-1], np.flatnonzero(~shared)


def lengths_from(
    subgoals: Subgoals, hierarchy: Hierarchy, heap: Lengths, start: int, ends: Lengths
) -> Lengths:
    """Search up and across the core, then sweep down to every node; `FAR` is none."""
    upward, first_core = hierarchy
    count = len(upward.firsts) - 1
    field, lengths = np.full((count, 1), FAR), np.empty(len(ends), np.int64)
    nodes, weights = subgoals.found[: attach(subgoals, start)].T
    field[nodes, 0] = weights
    dijkstra(upward, field[:0], np.zeros(count, np.bool_), heap, field.ravel())
    sweep_down(upward, first_core, field)
    _read_off(subgoals, field.ravel(), start, ends, lengths)
    return lengths


@kernel
def _read_off(
    subgoals: Subgoals, field: Lengths, start: int, ends: Lengths, lengths: Lengths
) -> None:
    for query in range(len(ends)):
        least = direct_length(subgoals, start, ends[query])
        for index in range(attach(subgoals, ends[query]) if least == FAR else 0):
            node, length = subgoals.found[index, 0], subgoals.found[index, 1]
            least = min(least, field[node] + length)
        lengths[query] = least
