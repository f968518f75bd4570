"""Straightening bent straights one at a time, by the breakout method (Morris, 1993).

Connectors stay matched if the edges of an *alternating cycle*, in use and not in
turn, are all flipped. Each move flips about the cheapest such cycle that straightens
one tile. It bends every straight on its way, and pays the *weight* of each. A tile's
weight grows whenever it is changed, so faults are pushed out of the places where
they recur. The cycle comes from bidirectional Dijkstra, whose cost depends on what
lies near the tile, and not on the size of the board.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.heap import heap_pop, heap_push
from damier.core.jit import inlined, int64, kernel
from damier.core.rng import Stream, below, new_stream
from damier.grid.lattice import Lattice, across, unsigned
from damier.pipes.solve.max_flow import Matching
from damier.pipes.solve.propagation import Cells, Records, record_type, undecided_sides
from damier.pipes.solve.slices import DONE, PAUSED, STALLED, run_sliced
from damier.pipes.tiles import CORNER, LEFT, SHAPES, STRAIGHT, TOP

_PATIENCE = 400
"""The cells searched with no fewer tiles bent, for each tile of the component."""
_FIRST_WEIGHT, _WEIGHT_STEP = 50, 10  # A step along a cycle costs 1.
_MAX_WEIGHT, _MAX_COST = 1 << 20, 1 << 28
_CELL_BITS = 32
_CELL_MASK = (1 << _CELL_BITS) - 1
_NONE = -1
_CELL = record_type(int64="tree", int32="cost weight", uint8="shape sides free way")
"""`sides` are in use. The last search `tree` to reach a cell came in by its `way`."""
_JOB = record_type(int64="head waiting fewest trees work deadline patience")


class _Walk(NamedTuple):
    """A matching laid out on the whole board, and the bent tiles that wait."""

    lattice: Lattice
    cells: Records
    queue: Cells  # A ring.
    queued: NDArray[np.bool_]
    heaps: NDArray[np.int64]  # For each of two trees, costs above cells.
    sizes: NDArray[np.int64]
    stream: Stream
    job: Records


def straighten(matching: Matching) -> None:
    """Match the connectors anew until no straight is bent, or that stops paying."""
    state, members = matching.state, matching.cells
    cells, shapes = np.zeros(len(state.tiles), _CELL), SHAPES[state.tiles[members]]
    cells["shape"][members], cells["sides"][members] = shapes, matching.tiles
    cells["free"][members] = undecided_sides(state.known[members])
    cells["weight"][members] = _FIRST_WEIGHT
    bent = members[(shapes == STRAIGHT) & (SHAPES[matching.tiles] == CORNER)]
    walk = _Walk(
        state.lattice,
        cells,
        np.empty_like(members),
        np.zeros(len(cells), np.bool_),
        np.empty((2, len(members)), np.int64),
        np.zeros(2, np.int64),
        new_stream(0),
        np.zeros(1, _JOB),
    )
    walk.queue[: len(bent)], walk.queued[bent] = bent, True
    walk.job["waiting"] = walk.job["fewest"] = len(bent)
    walk.job["patience"] = walk.job["deadline"] = _PATIENCE * len(members)
    if len(bent):
        run_sliced(matching.budget.spend, _walk_on, walk)
    matching.tiles = cells["sides"][members]


@kernel
def _walk_on(walk: _Walk, steps: int) -> int:
    """Take the bent tiles in turn, until all is `DONE` or has `STALLED`."""
    job = walk.job[0]
    stop = job["work"] + steps
    while job["waiting"]:
        if job["work"] > min(stop, job["deadline"]):
            return STALLED if job["work"] > job["deadline"] else PAUSED
        cell = int64(walk.queue[job["head"]])
        job["head"], walk.queued[cell] = (job["head"] + 1) % len(walk.queue), False
        job["waiting"] -= 1
        if SHAPES[walk.cells[cell]["sides"]] == CORNER:
            _move(walk, cell)
        if job["waiting"] < job["fewest"]:
            job["fewest"] = job["waiting"]
            job["deadline"] = job["work"] + job["patience"]
    return DONE


@inlined
def _move(walk: _Walk, cell: int) -> None:
    """Straighten a tile upright or level, whichever first fits a rising bound."""
    bent = walk.cells[cell]
    kept, dropped = 0 if bent["sides"] & TOP else 2, 1 if bent["sides"] & LEFT else 3
    if below(walk.stream, 2):
        kept, dropped = dropped, kept
    bound = _FIRST_WEIGHT + bent["weight"] // 2
    while bound < _MAX_COST:
        edge = _cheapest_cycle(walk, cell, kept ^ 2, dropped, bound)
        if edge != _NONE:
            other = _flip(walk, edge >> 2, edge & 3)
            for end in (edge >> 2, other):
                _flip_back(walk, end, cell)
            # Any faster, and one stubborn tile would bend dozens to get its way.
            bent["weight"] += bent["weight"] // 4
            _make_heavier(walk, cell)
            return
        kept, dropped, bound = dropped, kept, bound * 3 // 2


@inlined
def _make_heavier(walk: _Walk, cell: int) -> None:
    weight = walk.cells[cell]["weight"] + _WEIGHT_STEP
    walk.cells[cell]["weight"] = min(weight, _MAX_WEIGHT)


@inlined
def _flip(walk: _Walk, cell: int, side: int) -> int:
    """Flip an edge, and return the cell across it."""
    other = across(walk.lattice, cell, side)
    walk.cells[cell]["sides"] ^= 1 << side
    walk.cells[other]["sides"] ^= 1 << (side ^ 2)
    return other


@inlined
def _flip_back(walk: _Walk, cell: int, root: int) -> None:
    """Flip the path to a search tree's root, and queue the straights on it."""
    job = walk.job[0]
    while cell != root:
        if walk.cells[cell]["shape"] == STRAIGHT and not walk.queued[cell]:
            walk.queue[(job["head"] + job["waiting"]) % len(walk.queue)] = cell
            walk.queued[cell] = True
            job["waiting"] += 1
        _make_heavier(walk, cell)
        cell = _flip(walk, cell, int64(walk.cells[cell]["way"]))


@kernel
def _cheapest_cycle(
    walk: _Walk, root: int, added: int, dropped: int, bound: int
) -> int:
    """Grow a tree from each of two sides of a tile, and return where they best meet.

    That is `cell * 4 + side`, or `_NONE` if no cycle costs less than the bound.
    """
    cells, job, sizes = walk.cells, walk.job[0], walk.sizes
    job["trees"] += 4
    first, meeting = job["trees"], _NONE
    cells[root]["tree"] = first + 2  # In neither, and as if reached.
    for half in range(2):
        side, sizes[half] = dropped if half else added, 0
        other = across(walk.lattice, root, side)
        if cells[root]["free"] >> side & 1 and cells[other]["tree"] < first:
            _reach(walk, other, side ^ 2, first + half, 0)
    tree = first
    while sizes[0] and sizes[1]:
        if (walk.heaps[0, 0] >> _CELL_BITS) + (walk.heaps[1, 0] >> _CELL_BITS) >= bound:
            break
        tree ^= 1
        job["work"] += 1
        sizes[tree & 1] -= 1
        cell = heap_pop(walk.heaps[tree & 1], sizes[tree & 1]) & _CELL_MASK
        cost, exits = int64(cells[unsigned(cell)]["cost"]), _exits(walk, cell)
        for side in range(4):
            if exits >> side & 1:
                other = across(walk.lattice, cell, side)
                there = cells[unsigned(other)]
                if there["tree"] < first:
                    _reach(walk, other, side ^ 2, tree, cost)
                elif (
                    there["tree"] == tree ^ 1
                    and cost + there["cost"] < bound
                    and _exits(walk, other) >> (side ^ 2) & 1
                ):
                    bound, meeting = cost + there["cost"], cell * 4 + side
    return meeting


@inlined
def _exits(walk: _Walk, cell: int) -> int:
    """Return the sides by which a cycle may leave a cell that a tree has reached."""
    here = walk.cells[unsigned(cell)]
    sides, way = int64(here["sides"]), int64(here["way"])
    exits = int64(here["free"]) & (sides ^ -(sides >> way & 1))
    return exits & 1 << (way ^ 2) if here["shape"] == CORNER else exits


@inlined
def _reach(walk: _Walk, cell: int, way: int, tree: int, cost: int) -> None:
    """Add a cell to a tree, and to its heap."""
    here, half = walk.cells[unsigned(cell)], unsigned(tree & 1)
    cost += 1 + here["weight"] * (SHAPES[here["sides"]] == STRAIGHT)
    here["tree"], here["way"], here["cost"] = tree, way, cost
    heap_push(walk.heaps[half], walk.sizes[half], cost << _CELL_BITS | cell)
    walk.sizes[half] += 1
