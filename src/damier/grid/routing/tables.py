"""Lengths that are worked out ahead: across the core, and from a few landmarks.

By the triangle inequality, two nodes are at least as far apart as their lengths
from a landmark differ (ALT: Goldberg and Harrelson, 2005).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.progress import Task
from damier.grid.lattice import unsigned
from damier.grid.routing.contraction import Hierarchy
from damier.grid.routing.graph import FAR, Graph, Lengths, edge_at
from damier.grid.routing.priority_queue import new_heap, pop, push

_MAX_TABLED_CORE = 2048
_LANDMARKS = 16
_TREE_LIKE_DEGREE = 8
_CORRIDOR_DEGREE = 5


class Tables(NamedTuple):
    """Either table may be empty."""

    core: Lengths  # [node, node], counted from the core's first.
    landmarks: Lengths  # [node, landmark], counted from `first_guided`.
    first_guided: int  # Lower nodes lie in corridors, where a bound saves nothing.


def tabulate(hierarchy: Hierarchy, work: Task) -> Tables:
    """Table the core if it is small, and choose landmarks unless it is like a tree."""
    upward, first_core = hierarchy
    core = _core_graph(hierarchy)
    count, chance = len(core.firsts) - 1, np.random.default_rng(0)
    side = count if count <= _MAX_TABLED_CORE else 0
    table, tabled = np.empty((side, side), np.int64), np.zeros(count, np.bool_)
    heap = new_heap(len(core.targets) + 1)

    def lengths_from(source: int) -> Lengths:
        lengths = np.full(count, FAR)
        lengths[source] = 0
        dijkstra(core, table, tabled, heap, lengths)
        work.advance(0)
        return lengths

    for source in chance.permutation(side):  # Scattered rows hem a search in.
        table[source], tabled[source] = lengths_from(source), True
    if len(core.targets) <= _TREE_LIKE_DEGREE * side:
        return Tables(table, np.empty((count, 0), np.int64), first_core)
    branching = np.diff(upward.firsts[: first_core + 1]) > _CORRIDOR_DEGREE
    first_guided = int(np.append(branching, True).argmax())
    landmarks = np.full((first_core + count - first_guided, _LANDMARKS), FAR)
    samples = chance.integers(count, size=_LANDMARKS).tolist()
    _place_landmarks(landmarks[-count:], samples, lengths_from)
    sweep_down(upward, first_core, landmarks)
    return Tables(table, landmarks, first_guided)


def _core_graph(hierarchy: Hierarchy) -> Graph:
    (firsts, targets, weights), first_core = hierarchy
    edges = slice(firsts[first_core], None)
    firsts = firsts[first_core:] - edges.start
    return Graph(firsts, targets[edges] - np.int32(first_core), weights[edges])


def _place_landmarks(
    landmarks: Lengths, samples: list[int], lengths_from: Callable[[int], Lengths]
) -> None:
    """Fill in the core's lengths from landmarks, in the component of each sample node.

    A landmark has the greatest product of lengths from the earlier ones, which spreads
    them along the rim, where they give the best bounds. Each component leaves one more
    column `FAR` than the last, so that the bound between two of them is past any route.
    """
    first_column = 0
    for sample in samples:
        if landmarks[sample, -1] < FAR:
            continue
        lengths = lengths_from(sample)
        members = np.flatnonzero(lengths < FAR)
        remoteness = np.log1p(lengths[members]) / 100  # It only places the first.
        for column in range(first_column, _LANDMARKS):
            lengths = lengths_from(members[remoteness.argmax()])[members]
            landmarks[members, column] = lengths
            remoteness += np.log1p(lengths)
        first_column += 1


@kernel
def dijkstra(
    graph: Graph,
    table: Lengths,
    tabled: NDArray[np.bool_],
    heap: Lengths,
    lengths: Lengths,
) -> None:
    """Search on from the nodes that have a length. A tabled node's row gives all."""
    size = 0
    for node in range(len(lengths)):
        if lengths[node] < FAR:
            size = push(heap, size, lengths[node], node)
    while size:
        length, node = heap[1, 0], heap[1, 1]
        size = pop(heap, size)
        if length > lengths[unsigned(node)]:
            continue
        if tabled[unsigned(node)]:
            relax_all(lengths, table, node, length)
            continue
        for edge in range(graph.firsts[node], graph.firsts[node + 1]):
            other, weight = edge_at(graph, edge)
            if length + weight < lengths[unsigned(other)]:
                lengths[unsigned(other)] = length + weight
                size = push(heap, size, length + weight, other)


@kernel
def sweep_down(upward: Graph, first_core: int, lengths: Lengths) -> None:
    """Carry the core's lengths down, as PHAST does. Rows are of the highest nodes."""
    lowest = len(upward.firsts) - 1 - len(lengths)
    for node in range(first_core - 1, lowest - 1, -1):
        for edge in range(upward.firsts[node], upward.firsts[node + 1]):
            higher, weight = edge_at(upward, edge)
            relax_all(lengths[node - lowest], lengths, higher - lowest, weight)


@inlined
def relax_all(lengths: Lengths, table: Lengths, node: int, length: int) -> None:
    """Shorten some lengths by way of a node, whose own are a row of a table."""
    for column in range(len(lengths)):
        lengths[column] = min(lengths[column], length + table[unsigned(node), column])
