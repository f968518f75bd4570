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
    clearances: NDArray[np.int32]  # [cell, move]: twice the moves that can be made,
    # plus 1 if they end on a subgoal.
    moves: NDArray[np.int64]  # What each move adds to a cell.
    diagonal: int  # A diagonal step's weight.
    found: Lengths  # [index]: a node that a cell reaches, and its length.


def every_cell(count: int) -> Subgoals:
    """Return what makes each cell a node of its own."""
    none, found = np.empty((0, 8), np.int32), np.empty((1, 2), np.int64)
    nodes = np.arange(count, dtype=np.int32)
    return Subgoals(nodes, none, np.zeros(8, np.int64), 0, found)


def subgoal_graph(
    lattice: Lattice, cells: Sides, diagonal: int
) -> tuple[Subgoals, Graph]:
    """Return the subgoals of a grid of blocks, and their graph."""
    size = len(cells)
    subgoals = Subgoals(
        np.full(size, -1, np.int32),
        np.zeros((size, 8), np.int32),
        eight_moves(lattice),
        diagonal,
        np.empty((8 * min(size // lattice.cols, lattice.cols) + 8, 2), np.int64),
    )
    firsts = np.zeros(_survey(subgoals, cells) + 1, np.int64)
    for _counting_then_filling in range(2):
        graph = empty_graph(firsts, firsts[-1])
        _link(subgoals, graph)
    return subgoals, graph


@kernel
def _survey(subgoals: Subgoals, cells: Sides) -> int:
    """Give each subgoal a node, measure every clearance, and count the nodes."""
    nodes, clearances, moves = subgoals.nodes, subgoals.clearances, subgoals.moves
    count = 0
    for cell in range(len(cells)):
        for side in range(4):
            turn = (side + 1) & 3
            if cells[cell] >> side & 1:
                clearances[cell, side] = 2
                if cells[cell] >> turn & 1:
                    if cells[cell + moves[side]] >> turn & 1:
                        clearances[cell, 4 + side] = 2
                    elif nodes[cell] < 0:
                        nodes[cell] = count
                        count += 1
    for sweep in range(2 * len(cells)):  # Each move is swept against its direction.
        backwards = sweep >= len(cells)
        cell = 2 * len(cells) - 1 - sweep if backwards else sweep
        for move in range(8):
            if clearances[cell, move] and (moves[move] > 0) == backwards:
                after = cell + moves[move]
                onward = 1 if nodes[after] >= 0 else clearances[after, move]
                clearances[cell, move] += onward
    return count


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
    for half_quadrant in range(8):
        slant, side = 4 + (half_quadrant >> 1), (half_quadrant + 1) >> 1 & 3
        reach, corner = _free_run(subgoals, cell, side), cell
        for slants in range(1, _free_run(subgoals, cell, slant) + 1):
            if not reach:
                break
            corner += moves[slant]
            clearance = int64(clearances[unsigned(corner), side])
            run = clearance >> 1
            if clearance & 1 and run <= reach:
                length = slants * subgoals.diagonal + run * STRAIGHT
                count = _note(subgoals, count, corner + run * moves[side], length)
            reach = min(reach, run - (clearance & 1))
    return count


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
