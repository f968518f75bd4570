"""The complete solver: propagate, then search each part.

A part that resists is counted, which guides a second search. Then it is probed and
split again, then mended, and last of all handed to clause learning.
"""

import logging
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

import numpy as np

from damier.core.language import Phrase, _
from damier.core.status import Status
from damier.grid.lattice import SIDE_COUNT
from damier.pipes.model import Board
from damier.pipes.result import Result
from damier.pipes.solve import words
from damier.pipes.solve.backtracking import UNSEEN, explore, new_search
from damier.pipes.solve.clock import Clock
from damier.pipes.solve.deduction import BY_TRIAL, TRIAL_REACH, new_reasoner, reason
from damier.pipes.solve.local_search import mend
from damier.pipes.solve.max_flow import Pairing
from damier.pipes.solve.propagation import (
    DONE,
    IMPOSSIBLE,
    SLICE,
    Cells,
    State,
    new_state,
    probe,
    settle,
)
from damier.pipes.solve.sat import solutions
from damier.pipes.tiles import CROSS, Tiles

_WORTH_MENDING = 2000
_PROBE_REACH = 40
_PROBE_YIELD = 50
"""Probing goes round again if it decided an edge for this many tiles."""

log = logging.getLogger(__name__)


class _UnsolvableError(Exception):
    """A proof that there is no solution: its words, and the cell at fault."""

    def __init__(self, reason: Phrase, cell: int | None = None) -> None:
        self.reason, self.cell = reason, cell


def verdict(board: Board, limit: int, clock: Clock) -> Result:
    """Solve a board, and count its solutions up to a limit."""
    try:
        tiles, count = _Solver(board, new_state(board), clock).run(limit)
    except _UnsolvableError as proof:
        place = None if proof.cell is None else divmod(int(proof.cell), board.cols)
        return Result(Status.UNSOLVABLE, board, None, 0, proof.reason, place, True)
    solution = board.with_tiles(tiles.reshape(board.tiles.shape))
    return Result(Status.SOLVED, board, solution, count, counted_all=count < limit)


def gave_up(board: Board) -> Result:
    """Return the result of running out of time."""
    return Result(Status.GAVE_UP, board, reason=_("the time limit was reached"))


@dataclass
class _Solver:
    """Each method that finds a contradiction raises `_UnsolvableError`."""

    board: Board
    state: State
    clock: Clock

    def run(self, limit: int) -> tuple[Tiles, int]:
        """Return a solution, and how many there are."""
        if self.board.rules == "loop":
            self.settle()
        elif self.deduce_net():
            return self.state.known & np.uint8(CROSS), 1
        search = new_search(self.board.tiles.size, limit)
        progress, paired = search.progress[0], None
        probed = np.zeros(self.board.tiles.size, bool)
        while (outcome := self.clock.finish(explore, self.state, search)) != DONE:
            part = search.part[: progress["size"]]
            if paired != part[0]:
                # Even a part already refuted, since a count makes the best reason.
                search.solution[part] = self.pair(part, mending=probed[part[0]])
                paired = part[0]
            elif outcome == IMPOSSIBLE:
                raise _UnsolvableError(words.exhausted(self.board, part), part[0])
            elif not probed[part[0]]:
                self.probe(part)
                probed[part], paired = True, None
                search.solution[part] = UNSEEN  # It may have fallen into pieces.
                progress["cursor"], progress["size"] = part[0], 0
            else:
                total = int(progress["total"])
                search.solution[part], count = self.learn(part, -(-limit // total))
                progress["total"], progress["size"] = min(limit, total * count), 0
            self.clock.tick()
        return search.solution, int(progress["total"])

    def settle(self) -> None:
        size = self.board.tiles.size
        for start in range(0, size, SLICE):
            if start:
                self.clock.tick()
            if not settle(self.state, start, min(start + SLICE, size)):
                raise self.contradiction()

    def deduce_net(self) -> bool:
        """Reason as a person would, and tell whether that places every tile."""
        tiles = int(np.count_nonzero(self.board.tiles))
        connectors = int(SIDE_COUNT[self.board.tiles].sum())
        if tiles and connectors != 2 * (tiles - 1):
            raise _UnsolvableError(words.not_tree_sized(tiles, connectors))
        reasoner = new_reasoner(self.board.walls(), BY_TRIAL)
        outcome = self.clock.finish(reason, self.state, reasoner, TRIAL_REACH)
        if outcome == IMPOSSIBLE:
            raise self.contradiction()
        return outcome == DONE

    def pair(self, part: Cells, mending: bool) -> Tiles:
        """Return tiles whose connectors pair off, to guide the search."""
        log.info("counting the connectors of %d tiles", len(part))
        board = self.board
        pairing = Pairing(board, self.state, part, self.clock.tick)
        black, white = pairing.unpaired()
        if (black + white) % 2:
            raise _UnsolvableError(words.odd(board, part, black + white), part[0])
        if pairing.two_coloured and black != white:
            raise _UnsolvableError(words.unbalanced(board, part, black, white), part[0])
        stranded = pairing.stranded()
        if len(stranded):
            raise _UnsolvableError(words.crowded(board, stranded[0]), stranded[0])
        if mending and board.rules == "loop" and len(part) > _WORTH_MENDING:
            refuted = mend(pairing)
            if refuted is not None:
                raise _UnsolvableError(words.exhausted(board, refuted), refuted[0])
        return pairing.tiles

    def probe(self, part: Cells) -> None:
        """Look ahead from every tile, while that decides enough to be worth it."""
        log.info("probing %d tiles", len(part))
        decided, stride = len(part), SLICE // _PROBE_REACH
        while decided * _PROBE_YIELD >= len(part):
            decided = 0
            for start in range(0, len(part), stride):
                found = probe(self.state, part[start : start + stride], _PROBE_REACH)
                if found < 0:
                    raise self.contradiction()
                decided += found
                self.clock.tick()

    def learn(self, part: Cells, wanted: int) -> tuple[Tiles, int]:
        """Return a part's first solution by clause learning, and count up to some."""
        log.info("learning clauses for %d tiles", len(part))
        with closing(solutions(self.state, part, self.clock.tick)) as ways:
            first = next(ways, None)
            if first is None:
                raise _UnsolvableError(words.exhausted(self.board, part), part[0])
            return first, 1 + sum(1 for _way in islice(ways, wanted - 1))

    def contradiction(self) -> _UnsolvableError:
        cell, fault = self.state.tally[["culprit", "fault"]].item()
        return _UnsolvableError(words.contradiction(self.board, cell, fault), cell)
