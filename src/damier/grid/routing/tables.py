"""Lengths that are worked out ahead: across the core, and from a few landmarks.

By the triangle inequality, two nodes are at least as far apart as their lengths
from a landmark differ (ALT: Goldberg and Harrelson, 2005).
"""

from collections.abc import Callable, Iterator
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


class Tables(NamedTuple):
    """Either may be empty."""

    core: Lengths  # [node, node], counted from the core's first.
    landmarks: Lengths  # [node, landmark]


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
        _dijkstra(core, table, tabled, heap, source, lengths)
        work.advance(0)
        return lengths

    for source in chance.permutation(side).tolist():  # Scattered rows hem a search in.
        table[source], tabled[source] = lengths_from(source), True
    if len(core.targets) <= _TREE_LIKE_DEGREE * side:
        return Tables(table, np.empty((first_core + count, 0), np.int64))
    samples = chance.integers(count, size=_LANDMARKS).tolist()
    landmarks = np.full((first_core + count, _LANDMARKS), FAR)
    for column, lengths in enumerate(_remote_landmarks(count, samples, lengths_from)):
        landmarks[first_core:, column] = lengths
    _sweep_down(upward, first_core, landmarks)
    return Tables(table, landmarks)


def _core_graph(hierarchy: Hierarchy) -> Graph:
    (firsts, targets, weights), first_core = hierarchy
    edges = slice(firsts[first_core], None)
    firsts = firsts[first_core:] - edges.start
    return Graph(firsts, targets[edges] - np.int32(first_core), weights[edges])


def _remote_landmarks(
    count: int, samples: list[int], lengths_from: Callable[[int], Lengths]
) -> Iterator[Lengths]:
    """Yield the lengths from a landmark in the component of each sample node.

    Each has the greatest product of lengths from the earlier ones, which spreads
    them along the rim, where they give the best bounds.
    """
    components, remoteness = np.full(count, -1), np.zeros(count)
    for sample in samples:
        if components[sample] < 0:
            lengths = lengths_from(sample)
            components[lengths < FAR] = sample
            remoteness += np.log1p(lengths) / 100  # It counts for the first alone.
        candidates = np.where(components == components[sample], remoteness, -1)
        yield (lengths := lengths_from(int(candidates.argmax())))
        remoteness += np.log1p(lengths)


@kernel
def _dijkstra(
    graph: Graph,
    table: Lengths,
    tabled: NDArray[np.bool_],
    heap: Lengths,
    source: int,
    lengths: Lengths,
) -> None:
    """Find the lengths from a node. Past one that is tabled, its row gives them all."""
    lengths[source], size = 0, push(heap, 0, 0, source)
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
def _sweep_down(upward: Graph, first_core: int, landmarks: Lengths) -> None:
    """Carry the core's lengths down to every node, as PHAST does."""
    for node in range(first_core - 1, -1, -1):
        for edge in range(upward.firsts[node], upward.firsts[node + 1]):
            higher, weight = edge_at(upward, edge)
            relax_all(landmarks[node], landmarks, higher, weight)


@inlined
def relax_all(lengths: Lengths, table: Lengths, node: int, length: int) -> None:
    """Shorten some lengths by way of a node, whose own are a row of a table."""
    for column in range(len(lengths)):
        lengths[column] = min(lengths[column], length + table[unsigned(node), column])
