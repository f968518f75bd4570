"""SAT, by CaDiCaL's conflict-driven clause learning (CDCL).

There is a variable for each undecided edge, and O(n) clauses: the prime implicates
of each tile's shape. A net's connectivity is added lazily, as cut constraints, and
solutions are counted with blocking clauses. The worst case is exponential.
"""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.core.budget import Budget
from damier.pipes.links import components
from damier.pipes.solve.propagation import (
    CLOSED,
    FITS,
    OPEN,
    Cells,
    State,
    neighbours,
    undecided_sides,
)
from damier.pipes.tiles import CROSS, SHAPES, SIDES, Tiles

Clause = list[int]
_SIDES = np.array(SIDES, np.uint8)
_MAX_CONFLICTS = 3000
_WORK_A_SLICE = 4_000_000
"""Conflicts times tiles: after each conflict, CaDiCaL may decide all tiles again."""
_TILES_A_SLICE = 20_000


class TooHardError(Exception):
    """The work allowed has not been enough."""


def solve_sat(
    state: State, cells: Cells, budget: Budget, limit: int, slices: int = sys.maxsize
) -> tuple[Tiles | None, int]:
    """Return a way to turn the tiles of some cells, and how many, up to a limit.

    If so many `slices` of work are not enough, raise `TooHardError`.
    """
    from pysat.solvers import Cadical195

    edges, first, count = _Edges(state, cells), None, 0
    # On the main thread python-sat would take over Ctrl-C, and not give it back.
    with Cadical195() as solver, ThreadPoolExecutor(1) as thread:
        for clauses in edges.tile_clauses():
            solver.append_formula(clauses)
            budget.spend()
        for _ in range(slices):
            solver.conf_budget(min(_MAX_CONFLICTS, 1 + _WORK_A_SLICE // len(cells)))
            satisfiable = thread.submit(solver.solve_limited).result()
            if satisfiable is False:
                return first, count
            if satisfiable:
                is_open = np.array(solver.get_model()) > 0
                blocking = edges.cuts(is_open)
                if not blocking:
                    first = first if count else edges.tiles(is_open)
                    count += 1
                    blocking = [(-1 - np.flatnonzero(is_open)).tolist()]
                if count == limit or not all(blocking):
                    return first, count
                solver.append_formula(blocking)
            budget.spend()
    raise TooHardError


class _Edges:
    """The undecided edges of some cells, numbered from 1."""

    def __init__(self, state: State, cells: Cells) -> None:
        self.shapes, self.known = SHAPES[state.tiles[cells]], state.known[cells]
        self.free = undecided_sides(self.known)[:, None] & _SIDES != 0
        index, side = np.nonzero(self.free)
        near, far = cells[index], neighbours(state.lattice, cells[index], side)
        names = np.where(side >= 2, near * 4 + side, far * 4 + (side ^ 2))
        _names, first, number = np.unique(names, return_index=True, return_inverse=True)
        self.variables = np.zeros(self.free.shape, np.int32)
        self.variables[index, side] = number + 1
        self.groups = None
        if len(state.groups):
            ends = np.stack([near[first], far[first]])
            while ((parents := state.groups["parent"][ends]) != ends).any():
                ends = parents
            self.groups = np.unique(ends, return_inverse=True)[1].reshape(2, -1)

    def tile_clauses(self) -> Iterator[list[Clause]]:
        """Yield, in batches, the clauses that give each tile its shape."""
        patterns = self.shapes.astype(np.int32) << 8 | self.known
        for start in range(0, len(patterns), _TILES_A_SLICE):
            batch = slice(start, start + _TILES_A_SLICE)
            clauses: list[Clause] = []
            for pattern in np.unique(patterns[batch]).tolist():
                variables = self.variables[batch][patterns[batch] == pattern]
                for sides, signs in _prime_implicates(*divmod(pattern, 256)):
                    clauses += (variables[:, sides] * signs).tolist()
            yield clauses

    def tiles(self, is_open: NDArray[np.bool_]) -> Tiles:
        """Return the tiles that values of the variables stand for."""
        opened = self.free & is_open[self.variables - 1]
        tiles: Tiles = self.known & CROSS | opened @ _SIDES
        return tiles

    def cuts(self, is_open: NDArray[np.bool_]) -> list[Clause]:
        """For each piece of a net that falls apart, ask for an edge out of it."""
        if self.groups is None:
            return []
        labels = components(self.groups.max() + 1, *self.groups[:, is_open])
        if not labels.any():
            return []
        pieces = labels[self.groups]
        cuts: dict[int, Clause] = {piece: [] for piece in np.unique(labels).tolist()}
        for edge in np.flatnonzero(pieces[0] != pieces[1]).tolist():
            for piece in pieces[:, edge].tolist():
                cuts[piece].append(edge + 1)
        return list(cuts.values())


@cache
def _prime_implicates(shape: int, known: int) -> list[tuple[list[int], NDArray[Any]]]:
    """Return the sides and signs of each shortest clause that a tile must obey."""
    free = [side for side in range(4) if not known >> side & (OPEN | CLOSED)]
    choices = product(*[(0, OPEN << side, CLOSED << side) for side in free])
    misfits = [facts for facts in map(sum, choices) if not FITS[shape, known | facts]]
    clauses = []
    for facts in misfits:
        if not any(other != facts and other & facts == other for other in misfits):
            sides = [side for side in free if facts >> side & (OPEN | CLOSED)]
            signs = [-1 if facts >> side & OPEN else 1 for side in sides]
            clauses.append((sides, np.array(signs, np.int32)))
    return clauses
