"""The complete solver: propagate, search each part, then count and learn clauses."""

import logging
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from damier.core.language import Phrase, _
from damier.core.status import Status
from damier.pipes.model import Board
from damier.pipes.result import Result
from damier.pipes.solve import words
from damier.pipes.solve.balance import Pairing
from damier.pipes.solve.clauses import solutions
from damier.pipes.solve.clock import Clock
from damier.pipes.solve.deduce import BY_TRIAL, new_reasoner, reason
from damier.pipes.solve.search import explore, new_search
from damier.pipes.solve.state import DONE, IMPOSSIBLE, SLICE, State, new_state, settle
from damier.pipes.tiles import CROSS, DEGREES, Tiles

log = logging.getLogger(__name__)


class _UnsolvableError(Exception):
    """A proof that there is no solution: its words, and the cell at fault."""

    def __init__(self, reason: Phrase, cell: int | None = None) -> None:
        self.reason, self.cell = reason, cell


def verdict(board: Board, limit: int, clock: Clock) -> Result:
    """Solve a board, and count its solutions up to a limit."""
    state = new_state(board)
    try:
        if board.rules == "net":
            _check_tree_size(board)
        if _propagate(board, state, clock) == DONE:
            tiles, count = state.known & CROSS, 1
        else:
            tiles, count = _search(board, state, limit, clock)
    except _UnsolvableError as proof:
        place = None if proof.cell is None else divmod(int(proof.cell), board.cols)
        return Result(Status.UNSOLVABLE, board, None, 0, proof.reason, place, True)
    solution = board.with_tiles(tiles.reshape(board.tiles.shape))
    return Result(Status.SOLVED, board, solution, count, counted_all=count < limit)


def gave_up(board: Board) -> Result:
    """Return the result of running out of time."""
    return Result(Status.GAVE_UP, board, reason=_("the time limit was reached"))


def _check_tree_size(board: Board) -> None:
    tiles = int(np.count_nonzero(board.tiles))
    connectors = int(DEGREES[board.tiles].sum())
    if tiles and connectors != 2 * (tiles - 1):
        raise _UnsolvableError(words.not_tree_sized(tiles, connectors))


def _propagate(board: Board, state: State, clock: Clock) -> int | None:
    """Learn all that needs no search. A net is worth a person's whole reasoning."""
    outcome, size = None, board.tiles.size
    if board.rules == "net":
        outcome = clock.finish(reason, state, new_reasoner(board.walls(), BY_TRIAL))
    else:
        for start in range(0, size, SLICE):
            if start:
                clock.tick()
            if not settle(state, start, min(start + SLICE, size)):
                outcome = IMPOSSIBLE
                break
    if outcome == IMPOSSIBLE:
        cell, fault = state.tally[["culprit", "fault"]].item()
        raise _UnsolvableError(words.contradiction(board, cell, fault), cell)
    return outcome


def _search(board: Board, state: State, limit: int, clock: Clock) -> tuple[Tiles, int]:
    search = new_search(board.tiles.size, limit)
    progress, guided = search.progress[0], None
    while (outcome := clock.finish(explore, state, search)) != DONE:
        part = search.part[: progress["size"]]
        if guided != part[0]:
            log.info("counting the connectors of %d tiles", len(part))
            search.solution[part] = _paired(board, state, part, clock)
            guided = part[0]
            if outcome != IMPOSSIBLE:
                continue
        count = 0
        if outcome != IMPOSSIBLE:
            log.info("learning clauses for %d tiles", len(part))
            wanted = -(-limit // int(progress["total"]))
            ways = solutions(state, part, search.solution[part], clock.tick)
            for count, tiles in enumerate(islice(ways, wanted), 1):
                if count == 1:
                    search.solution[part] = tiles
        if not count:
            raise _UnsolvableError(words.exhausted(board, part), part[0])
        progress["total"] = min(limit, int(progress["total"]) * count)
        progress["size"] = 0
    return search.solution, int(progress["total"])


def _paired(board: Board, state: State, part: NDArray[np.int32], clock: Clock) -> Tiles:
    """Return tiles whose connectors pair off, if counting does not refute the part."""
    pairing = Pairing(board, state, part)
    loose = pairing.black + pairing.white
    if loose % 2:
        raise _UnsolvableError(words.odd(board, part, loose), part[0])
    if pairing.two_coloured and pairing.black != pairing.white:
        cause = words.unbalanced(board, part, pairing.black, pairing.white)
        raise _UnsolvableError(cause, part[0])
    stranded = pairing.complete(clock.tick)
    if len(stranded):
        raise _UnsolvableError(words.crowded(board, stranded[0]), stranded[0])
    return pairing.tiles()
