"""Simple subgoal graphs (Uras, Koenig and Hernández, 2013), for grids of blocks.

A shortest route bends only at a *subgoal*: a free cell diagonal to the corner of a
wall. Edges join the subgoals between which every straightest route is free and meets
no other. With a diagonal step weighed as two straight ones, the same graph gives the
lengths without diagonal steps. Linear in the cells, plus the scans from each subgoal.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.grid.lattice import BOTTOM, LEFT, RIGHT, TOP, Lattice, Sides, unsigned
from damier.grid.routing.graph import (
    FAR,
    STRAIGHT,
    Graph,
    Lengths,
    Nodes,
    eight_moves,
    empty_graph,
)


class Subgoals(NamedTuple):
    """Moves are numbered as in `eight_moves`.

    Where every cell is a node, there are no clearances.
    """

    nodes: Nodes  # [cell]: its node, or -1.
    clearances: NDArray[np.unsignedinteger]  # [cell, move]: twice the moves that can
    # be made, plus 1 if they end on a subgoal.
    moves: NDArray[np.int64]  # What each move adds to a cell.
    diagonal: int  # A diagonal step's weight.
    found: Lengths  # [index]: a node that a cell reaches, and its length.


def every_cell(count: int) -> Subgoals:
    """Return what makes each cell a node of its own."""
    none, found = np.empty((0, 8), np.uint16), np.empty((1, 2), np.int64)
    nodes = np.arange(count, dtype=np.int32)
    return Subgoals(nodes, none, np.zeros(8, np.int64), 0, found)


def subgoal_graph(
    lattice: Lattice, cells: Sides, diagonal: int
) -> tuple[Subgoals, Graph]:
    """Return the subgoals of a grid of blocks, and their graph."""
    size, sides = len(cells), (len(cells) // lattice.cols, lattice.cols)
    moves, nodes = eight_moves(lattice), np.full(size, -1, np.int32)
    allowed, corners = _survey(cells, moves)
    count = int(np.count_nonzero(corners))
    nodes[corners] = np.arange(count)
    subgoals = Subgoals(
        nodes,
        np.zeros((size, 8), np.uint16 if max(sides) <= 2**15 else np.uint32),
        moves,
        diagonal,
        np.empty((8 * min(sides) + 8, 2), np.int64),
    )
    for move in range(8):
        _measure_clearances(subgoals, allowed, move)
    firsts = np.zeros(count + 1, np.int64)
    for _counting_then_filling in range(2):
        graph = empty_graph(firsts, firsts[-1])
        _link(subgoals, graph)
    return subgoals, graph


def _survey(cells: Sides, moves: NDArray[np.int64]) -> tuple[Sides, NDArray[np.bool_]]:
    """Return the set of moves that each cell allows, and whether it is a subgoal."""
    allowed, corners = cells & np.uint8(15), np.zeros_like(cells)
    for side in range(4):
        turn = (side + 1) & 3
        both = cells >> side & cells >> turn & 1
        slanting = both & np.roll(cells, -moves[side]) >> turn
        allowed |= slanting << 4 + side
        corners |= both ^ slanting
    return allowed, corners.view(np.bool_)


@kernel
def _measure_clearances(subgoals: Subgoals, allowed: Sides, move: int) -> None:
    """Sweep the cells against the direction of a move."""
    clearances, step = subgoals.clearances, subgoals.moves[move]
    for index in range(len(allowed)):
        cell = len(allowed) - 1 - index if step > 0 else index
        if allowed[unsigned(cell)] >> move & 1:
            after = unsigned(cell + step)
            onward = 1 if subgoals.nodes[after] >= 0 else clearances[after, move]
            clearances[unsigned(cell), move] = 2 + onward


@kernel
def _link(subgoals: Subgoals, graph: Graph) -> None:
    """Count each subgoal's edges, and write them if the graph has room."""
    for cell in range(len(subgoals.nodes)):
        node = subgoals.nodes[cell]
        if node >= 0:
            first, count = graph.firsts[node], _connect(subgoals, cell)
            graph.firsts[node + 1] = first + count
            for index in range(count if len(graph.targets) else 0):
                graph.targets[first + index] = subgoals.found[index, 0]
                graph.weights[first + index] = subgoals.found[index, 1]


@inlined
def attach(subgoals: Subgoals, cell: int) -> int:
    """List in `found` the nodes from which a search sets out; return how many."""
    if subgoals.nodes[cell] >= 0:
        return _note(subgoals, 0, cell, 0)
    return _connect(subgoals, cell)


@kernel
def _connect(subgoals: Subgoals, cell: int) -> int:
    """List in `found` the subgoals that a cell reaches directly; return how many."""
    clearances, moves, count = subgoals.clearances, subgoals.moves, int64(0)
    for move in range(8):
        clearance = int64(clearances[unsigned(cell), move])
        if clearance & 1:
            run, weight = clearance >> 1, STRAIGHT if move < 4 else subgoals.diagonal
            count = _note(subgoals, count, cell + run * moves[move], run * weight)
    for side in range(4):  # Along each diagonal, look both ways that it leans.
        slant, turn, corner = 4 + side, (side + 1) & 3, cell
        reach, across = _free_run(subgoals, cell, side), _free_run(subgoals, cell, turn)
        for slants in range(1, _free_run(subgoals, cell, slant) + 1):
            if not reach | across:
                break
            corner += moves[slant]
            count, reach = _look(subgoals, count, corner, side, slants, reach)
            count, across = _look(subgoals, count, corner, turn, slants, across)
    return count


@inlined
def _look(
    subgoals: Subgoals, count: int, corner: int, side: int, slants: int, reach: int
) -> tuple[int, int]:
    """Note a subgoal straight ahead and in reach; return the new count and reach."""
    clearance = int64(subgoals.clearances[unsigned(corner), unsigned(side)])
    run = clearance >> 1
    if clearance & 1 and run <= reach:
        length = slants * subgoals.diagonal + run * STRAIGHT
        count = _note(subgoals, count, corner + run * subgoals.moves[side], length)
    return count, min(reach, run - (clearance & 1))


@inlined
def direct_length(subgoals: Subgoals, start: int, end: int) -> int:
    """Return the length of a route that slants, then runs straight, or else `FAR`."""
    if not len(subgoals.clearances):
        return FAR
    cols = subgoals.moves[BOTTOM]
    down, right = end // cols - start // cols, end % cols - start % cols
    vertical, level = BOTTOM if down > 0 else TOP, RIGHT if right > 0 else LEFT
    slant = 4 + (vertical if (vertical + 1) & 3 == level else level)
    slants, run = min(abs(down), abs(right)), abs(abs(down) - abs(right))
    if subgoals.clearances[start, slant] >> 1 < slants:
        return FAR
    corner = start + slants * subgoals.moves[slant]
    side = vertical if abs(down) > abs(right) else level
    if subgoals.clearances[corner, side] >> 1 < run:
        return FAR
    return int64(slants * subgoals.diagonal + run * STRAIGHT)


@inlined
def _free_run(subgoals: Subgoals, cell: int, move: int) -> int:
    """Return how many moves can be made short of a wall or a subgoal."""
    clearance = int64(subgoals.clearances[unsigned(cell), unsigned(move)])
    return (clearance >> 1) - (clearance & 1)


@inlined
def _note(subgoals: Subgoals, count: int, cell: int, length: int) -> int:
    subgoals.found[unsigned(count), 0] = subgoals.nodes[unsigned(cell)]
    subgoals.found[unsigned(count), 1] = length
    return count + 1
