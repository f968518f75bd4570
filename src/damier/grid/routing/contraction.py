"""Contraction hierarchies (Geisberger, Sanders, Schultes and Delling, 2008).

Each round takes out an independent set of nodes of low degree, and joins their
neighbours by shortcuts. A shortest route then climbs from both ends, through nodes
taken out ever later. Contraction stops at a *core*: a small one, unless the work
allowed, which is linear in the map's cells, runs out first. A tree takes linear time
to contract, and its climbs are of logarithmic length.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.progress import Task
from damier.grid.lattice import unsigned
from damier.grid.routing.graph import FAR, Graph, Lengths, Nodes, edge_at, empty_graph

_WANTED_CORE = 1024
_MIN_WORK, _WORK_A_CELL = 150_000_000, 600


class Hierarchy(NamedTuple):
    """Nodes are numbered by rank, so that the core comes last."""

    upward: Graph  # Each node's edges when it was taken out; the core's own.
    first_core: int


def contract(graph: Graph, cells: int, work: Task) -> tuple[Hierarchy, Nodes]:
    """Return the hierarchy of a symmetric graph, and the rank of each node."""
    count = len(graph.firsts) - 1
    nodes, ranked, edges = np.arange(count, dtype=np.int32), [], []
    allowed = max(_MIN_WORK, _WORK_A_CELL * cells)
    shuffling = np.random.default_rng(0)  # In index order, a corridor halves slowly.
    while True:
        degrees = np.diff(graph.firsts)
        allowed -= int(degrees @ degrees)
        last = len(nodes) <= _WANTED_CORE or allowed < 0
        leaving = np.full(len(nodes), last)
        if not last:
            low = shuffling.permutation(np.flatnonzero(degrees <= _cut_off(degrees)))
            keys = np.minimum(degrees[low], 255).astype(np.uint8)
            _choose(graph, low[np.argsort(keys, kind="stable")], leaving)
        theirs = np.repeat(leaving, degrees)
        ranked.append(nodes[leaving])
        edges.append(
            (degrees[leaving], nodes[graph.targets[theirs]], graph.weights[theirs])
        )
        if last:
            break
        graph, nodes = _without(graph, leaving, degrees), nodes[~leaving]
        work.advance(len(ranked[-1]))
    ranks = np.empty(count, np.int32)
    ranks[np.concatenate(ranked)] = np.arange(count)
    degrees, targets, weights = map(np.concatenate, zip(*edges, strict=True))
    upward = Graph(np.append(0, degrees.cumsum()), ranks[targets], weights)
    return Hierarchy(upward, count - len(nodes)), ranks


def _cut_off(degrees: NDArray[np.int64]) -> float:
    """Return the highest degree worth taking out now. A corridor always is."""
    return max(2, float(np.quantile(degrees, 0.25)))


def _without(
    graph: Graph, leaving: NDArray[np.bool_], degrees: NDArray[np.int64]
) -> Graph:
    """Return the graph of the nodes that stay, at the same lengths from each other."""
    numbers = (np.cumsum(~leaving) - 1).astype(np.int32)
    count = int(numbers[-1]) + 1
    room = len(graph.targets) + int(degrees[leaving] @ degrees[leaving])
    joined = empty_graph(np.zeros(count + 1, np.int64), room)
    lengths = np.full(count, FAR)
    _add_shortcuts(graph, leaving, numbers, lengths, joined)
    needed, kept = np.empty(joined.firsts[-1], np.bool_), np.zeros(count + 1, np.int64)
    _find_needed(joined, lengths, needed, kept)
    pruned = empty_graph(kept.cumsum(), kept.sum())
    _copy_both_ways(joined, needed, pruned)
    return pruned


@kernel
def _choose(graph: Graph, order: NDArray[np.int64], chosen: NDArray[np.bool_]) -> None:
    """Choose each node in turn, unless one of its neighbours has been chosen."""
    for node in order:
        free = True
        for edge in range(graph.firsts[node], graph.firsts[node + 1]):
            free &= not chosen[graph.targets[edge]]
        chosen[node] = free


@kernel
def _add_shortcuts(
    graph: Graph,
    leaving: NDArray[np.bool_],
    numbers: Nodes,
    lengths: Lengths,
    new: Graph,
) -> None:
    """Give each node that stays its own edges, and those through nodes that leave."""
    for node in range(len(leaving)):
        if leaving[node]:
            continue
        own = numbers[node]
        first = end = int64(new.firsts[own])
        lengths[own] = 0  # So that it gets no edge to itself.
        for edge in range(graph.firsts[node], graph.firsts[node + 1]):
            other, weight = edge_at(graph, edge)
            if not leaving[other]:
                end = _offer(new, end, lengths, numbers[other], weight)
                continue
            for onward in range(graph.firsts[other], graph.firsts[other + 1]):
                beyond = numbers[graph.targets[onward]]
                end = _offer(new, end, lengths, beyond, weight + graph.weights[onward])
        for edge in range(first, end):
            new.weights[edge] = lengths[new.targets[edge]]
            lengths[new.targets[edge]] = FAR
        lengths[own], new.firsts[own + 1] = FAR, end


@inlined
def _offer(graph: Graph, end: int, lengths: Lengths, target: int, weight: int) -> int:
    """Add an edge unless it is there, keep its least weight, and return the end."""
    known = lengths[unsigned(target)]
    lengths[unsigned(target)] = min(known, weight)
    graph.targets[unsigned(end)] = target
    return end + int64(known == FAR)


@kernel
def _find_needed(
    graph: Graph,
    lengths: Lengths,
    needed: NDArray[np.bool_],
    degrees: NDArray[np.int64],
) -> None:
    """Tell which edges to earlier nodes have no witness, and count them at each end."""
    for node in range(len(lengths)):
        first, end = graph.firsts[node], graph.firsts[node + 1]
        for edge in range(first, end):
            other, weight = edge_at(graph, edge)
            lengths[unsigned(other)] = weight
        for edge in range(first, end):
            other, weight = edge_at(graph, edge)
            keep = other < node and not _has_witness(graph, lengths, other, weight)
            needed[unsigned(edge)] = keep
            degrees[node] += keep
            degrees[unsigned(other)] += keep
        for edge in range(first, end):
            lengths[unsigned(graph.targets[unsigned(edge)])] = FAR


@inlined
def _has_witness(graph: Graph, lengths: Lengths, node: int, weight: int) -> bool:
    """Say whether two edges lead to a node within a weight; `lengths` has the first."""
    for edge in range(graph.firsts[node], graph.firsts[node + 1]):
        between, second = edge_at(graph, edge)
        if lengths[unsigned(between)] + second <= weight:
            return True
    return False


@kernel
def _copy_both_ways(graph: Graph, needed: NDArray[np.bool_], new: Graph) -> None:
    """Fill each node's edges from their end, which its `firsts` holds until then."""
    for node in range(len(graph.firsts) - 1):
        for edge in range(graph.firsts[node], graph.firsts[node + 1]):
            if needed[unsigned(edge)]:
                other, weight = edge_at(graph, edge)
                _prepend(new, node, other, weight)
                _prepend(new, other, node, weight)


@inlined
def _prepend(graph: Graph, node: int, target: int, weight: int) -> None:
    graph.firsts[unsigned(node)] -= 1
    edge = unsigned(graph.firsts[unsigned(node)])
    graph.targets[edge], graph.weights[edge] = target, weight
