"""A* up a contraction hierarchy from both ends at once, guided by landmarks.

Both directions share one queue, of *states*: twice a node, plus 1 if forward.
They meet at a node, or through the core's table. Where there is no table, the
forward search goes on across the core. The lowest nodes have no bounds, and are
all settled first.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.grid.lattice import unsigned
from damier.grid.routing.contraction import Hierarchy
from damier.grid.routing.graph import FAR, Lengths, Nodes, edge_at
from damier.grid.routing.priority_queue import new_heap, pop, push
from damier.grid.routing.subgoals import Subgoals, attach, direct_length
from damier.grid.routing.tables import Tables, relax_all

NO_ROUTE = FAR // 2
"""Above any length, and below the bound that a landmark gives between components."""
_FORWARD = 1


class Search(NamedTuple):
    """One thread's room for any query."""

    lengths: Lengths  # [state]: `FAR` until reached.
    settled: NDArray[np.bool_]  # [state]
    reached: Nodes  # A state each time that its length falls.
    heap: Lengths
    goals: Lengths  # [direction, landmark]: the length to the end that it seeks.
    access: Lengths  # [direction]: a count, then the states settled in a tabled core.


def new_search(hierarchy: Hierarchy, tables: Tables) -> Search:
    """Return room for any query."""
    states = 2 * (len(hierarchy.upward.firsts) - 1)
    room = 2 * len(hierarchy.upward.targets) + states + 1
    return Search(
        np.full(states, FAR),
        np.zeros(states, np.bool_),
        np.empty(room, np.int32),
        new_heap(room),
        np.empty((2, tables.landmarks.shape[1]), np.int64),
        np.empty((2, len(tables.core) + 1), np.int64),
    )


@kernel
def answer(
    subgoals: Subgoals,
    hierarchy: Hierarchy,
    tables: Tables,
    search: Search,
    ends: Lengths,
    lengths: Lengths,
) -> None:
    """Find the length between each pair of cells, or `NO_ROUTE`."""
    for query in range(len(ends)):
        lengths[query] = direct_length(subgoals, ends[query, 0], ends[query, 1])
        if lengths[query] < FAR:
            continue
        count = 0
        for direction in range(2):
            for index in range(attach(subgoals, ends[query, 1 - direction])):
                node, length = subgoals.found[index, 0], subgoals.found[index, 1]
                count = _relax(search, count, 2 * node + direction, length)
        lengths[query] = _meet(hierarchy, tables, search, count)


@inlined
def _meet(hierarchy: Hierarchy, tables: Tables, search: Search, count: int) -> int:
    """Search on from the states first reached; return the length, and clear up."""
    upward, first_core = hierarchy
    lengths, settled, reached, heap, goals, access = search
    best, queued, size, guided = NO_ROUTE, 0, 0, False
    access[0, 0] = access[1, 0] = 0
    while True:
        for index in range(queued, count):
            state = int64(reached[unsigned(index)])
            row, direction = (state >> 1) - tables.first_guided, state & 1
            if guided != (row >= 0):
                continue
            key = row  # Until guided, by rank: below zero, so that none is pruned.
            if guided:  # On a tie, backward first: forward then finds it waiting.
                ahead = _lower_bound(tables.landmarks, row, goals[unsigned(direction)])
                key = 2 * (lengths[unsigned(state)] + ahead) + direction
            if key < 2 * best:
                size = push(heap, size, key, state)
        if not size or heap[1, 0] >= 2 * best:
            if guided:
                break
            _aim(tables, search, count)
            queued, guided = 0, True
            continue
        state, queued = heap[1, 1], count
        size = pop(heap, size)
        if settled[unsigned(state)]:
            continue
        settled[unsigned(state)] = True
        node, direction, length = state >> 1, state & 1, lengths[unsigned(state)]
        best = min(best, length + lengths[unsigned(state ^ 1)])
        if node >= first_core and len(tables.core):
            onward = _enter_core(tables.core, first_core, search, state)
            best = min(best, length + onward)
        elif node < first_core or direction == _FORWARD:
            for edge in range(upward.firsts[node], upward.firsts[node + 1]):
                other, weight = edge_at(upward, edge)
                count = _relax(search, count, 2 * other + direction, length + weight)
    for index in range(count):
        state = int64(reached[unsigned(index)])
        lengths[unsigned(state)], settled[unsigned(state)] = FAR, False
    return best


@inlined
def _aim(tables: Tables, search: Search, count: int) -> None:
    """Work out each end's lengths from the landmarks, by way of the states reached."""
    for landmark in range(search.goals.shape[1]):
        search.goals[0, landmark] = search.goals[1, landmark] = FAR
    for index in range(count):
        state = int64(search.reached[unsigned(index)])
        row = (state >> 1) - tables.first_guided
        if row >= 0:
            goal = search.goals[unsigned(~state & 1)]  # The other direction's.
            relax_all(goal, tables.landmarks, row, search.lengths[unsigned(state)])


@inlined
def _relax(search: Search, count: int, state: int, length: int) -> int:
    """List a state as reached if its length falls, with no branch; return the count."""
    known = search.lengths[unsigned(state)]
    search.lengths[unsigned(state)] = min(known, length)
    search.reached[unsigned(count)] = state
    return count + int64(length < known)


@inlined
def _lower_bound(landmarks: Lengths, row: int, goal: Lengths) -> int:
    """Return a length that any route from a node to a goal has at least."""
    most = 0
    for landmark in range(len(goal)):
        most = max(most, abs(landmarks[unsigned(row), landmark] - goal[landmark]))
    return most


@inlined
def _enter_core(table: Lengths, first_core: int, search: Search, state: int) -> int:
    """Note an access node; return the least length on, by the other direction's."""
    access, own, opposite, least = search.access, state & 1, ~state & 1, FAR
    access[own, 0] += 1
    access[own, access[own, 0]] = state
    for index in range(1, access[opposite, 0] + 1):
        other = access[opposite, index]
        across = table[(state >> 1) - first_core, (other >> 1) - first_core]
        least = min(least, across + search.lengths[other])
    return least
