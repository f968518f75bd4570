"""The complete solver: the order in which the other files' methods are tried.

Constraint propagation decides most edges. The tiles that are left fall into
independent *components*, and backtracking takes them one at a time. Each time that
it stalls on a component, that component gets the next of these:

1. Max flow, which refutes it or tells backtracking which rotations to try first.
2. Probing, which decides more edges. What remains is split into components anew.
3. Max flow again, with local search on top for a large loop.
4. SAT, which always ends with an answer.

The problem is NP-complete, but most boards never stall, and take linear time.
"""

import logging
from dataclasses import dataclass

import numpy as np

from damier.core.budget import Budget
from damier.core.language import Phrase
from damier.core.status import Status
from damier.grid.lattice import SIDE_COUNT
from damier.pipes.model import Board
from damier.pipes.result import Result
from damier.pipes.solve import words
from damier.pipes.solve.backtracking import Search, backtrack, new_search
from damier.pipes.solve.deduction import deduce_all, new_reasoner
from damier.pipes.solve.local_search import local_search
from damier.pipes.solve.max_flow import Matching
from damier.pipes.solve.propagation import Cells, State, new_state, probe, propagate
from damier.pipes.solve.sat import solve_sat
from damier.pipes.solve.slices import DONE, IMPOSSIBLE, SLICE, run_sliced
from damier.pipes.tiles import CROSS, Tiles

_LOCAL_SEARCH_ABOVE = 2000
"""Up to this many tiles, a component is left to SAT."""
_PROBE_REACH = 40
_PROBE_YIELD = 50
"""Probing goes round again if it decided an edge for this many tiles."""

log = logging.getLogger(__name__)


class _UnsolvableError(Exception):
    """A proof that there is no solution: its words, and the cell at fault."""

    def __init__(self, reason: Phrase, cell: int | None = None) -> None:
        self.reason, self.cell = reason, cell


def solve_and_count(board: Board, limit: int, budget: Budget) -> Result:
    """Solve a board, and count its solutions up to a limit."""
    try:
        tiles, count = _Solver(board, new_state(board), budget).solve(limit)
    except _UnsolvableError as proof:
        place = None if proof.cell is None else divmod(int(proof.cell), board.cols)
        return Result(Status.UNSOLVABLE, board, None, 0, proof.reason, place, True)
    solution = board.with_tiles(tiles.reshape(board.tiles.shape))
    return Result(Status.SOLVED, board, solution, count, counted_all=count < limit)


@dataclass
class _Solver:
    """Each method that finds a contradiction raises `_UnsolvableError`."""

    board: Board
    state: State
    budget: Budget

    def __post_init__(self) -> None:
        self.matched = np.zeros_like(self.state.tiles)  # By the last flow at each cell.

    def solve(self, limit: int) -> tuple[Tiles, int]:
        """Return a solution, and how many there are."""
        if self.board.rules == "loop":
            self.propagate()
        elif self.deduce_net():
            return self.state.known & np.uint8(CROSS), 1
        search = new_search(self.board.tiles.size, limit)
        guided = None  # The first cell of the component that has a flow to follow.
        probed = np.zeros(self.board.tiles.size, bool)
        while (outcome := self.backtrack(search)) != DONE:
            cells = search.current_component()
            first = cells[0]
            if first != guided:
                # Even if it is already refuted, since a flow gives a clearer reason.
                matching = self.max_flow(cells)
                if probed[first]:
                    self.local_search(matching)
                search.solution[cells], guided = matching.tiles, first
            elif outcome == IMPOSSIBLE:
                raise self.exhausted(cells)
            elif not probed[first]:
                self.probe(cells)
                probed[cells], guided = True, None
                search.split_component()
            else:
                search.finish_component(*self.sat(cells, search.solutions_wanted()))
            self.budget.spend()
        return search.solution, search.solution_count()

    def propagate(self) -> None:
        """Make a loop board arc consistent."""
        size = self.board.tiles.size
        for start in range(0, size, SLICE):
            if start:
                self.budget.spend()
            if not propagate(self.state, start, min(start + SLICE, size)):
                raise self.contradiction()

    def deduce_net(self) -> bool:
        """Make every deduction on a net, and tell whether that places every tile."""
        tiles = int(np.count_nonzero(self.board.tiles))
        connectors = int(SIDE_COUNT[self.board.tiles].sum())
        if tiles and connectors != 2 * (tiles - 1):
            raise _UnsolvableError(words.not_tree_sized(tiles, connectors))
        outcome = deduce_all(self.state, new_reasoner(self.board.walls()), self.budget)
        if outcome == IMPOSSIBLE:
            raise self.contradiction()
        return outcome == DONE

    def backtrack(self, search: Search) -> int:
        """Search until all is `DONE`, or a component is `IMPOSSIBLE` or `STALLED`."""
        return run_sliced(self.budget.spend, backtrack, self.state, search)

    def max_flow(self, cells: Cells) -> Matching:
        """Match every connector with another, after two quick tests of parity."""
        log.info("max flow on %d tiles", len(cells))
        board, first = self.board, cells[0]
        matching = Matching(board, self.state, cells, self.budget)
        black, white = matching.unmatched_by_colour(matching.tiles)
        if (black + white) % 2:
            raise _UnsolvableError(words.odd(board, cells, black + white), first)
        if matching.bipartite and black != white:
            raise _UnsolvableError(words.unbalanced(board, cells, black, white), first)
        matching.tiles |= self.matched[cells]
        if len(left := matching.unmatchable()):
            raise _UnsolvableError(words.crowded(board, left[0]), left[0])
        self.matched[cells] = matching.tiles
        return matching

    def local_search(self, matching: Matching) -> None:
        """Bring a matching closer to a solution, on a loop large enough to gain."""
        if self.board.rules == "loop" and len(matching.cells) > _LOCAL_SEARCH_ABOVE:
            refuted = local_search(matching)
            if refuted is not None:
                raise self.exhausted(refuted)

    def probe(self, cells: Cells) -> None:
        """Look ahead from every tile, while that decides enough to be worth it."""
        log.info("probing %d tiles", len(cells))
        decided, stride = len(cells), SLICE // _PROBE_REACH
        while decided * _PROBE_YIELD >= len(cells):
            decided = 0
            for start in range(0, len(cells), stride):
                found = probe(self.state, cells[start : start + stride], _PROBE_REACH)
                if found < 0:
                    raise self.contradiction()
                decided += found
                self.budget.spend()

    def sat(self, cells: Cells, limit: int) -> tuple[Tiles, int]:
        """Return a component's first solution, and how many it has, up to a limit."""
        log.info("SAT on %d tiles", len(cells))
        tiles, count = solve_sat(self.state, cells, self.budget, limit)
        if tiles is None:
            raise self.exhausted(cells)
        return tiles, count

    def contradiction(self) -> _UnsolvableError:
        cell, fault = self.state.conflict()
        return _UnsolvableError(words.contradiction(self.board, cell, fault), cell)

    def exhausted(self, cells: Cells) -> _UnsolvableError:
        return _UnsolvableError(words.exhausted(self.board, cells), cells[0])
