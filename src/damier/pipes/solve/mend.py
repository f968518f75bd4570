"""Straightening the straights that a flow has bent, one block of the board at a time.

Each round cuts the board into squares, holds the edges between them as they are, and
solves the squares that have a bent tile. The next round cuts elsewhere, and larger.
This can only find a solution, never refute one.
"""

import logging
from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from damier.pipes.model import Board
from damier.pipes.solve.clauses import solutions
from damier.pipes.solve.clock import Clock
from damier.pipes.solve.search import explore, new_search
from damier.pipes.solve.state import DONE, FACTS, STALLED, State
from damier.pipes.tiles import SHAPES, SIDES, Tiles, across

_SQUARES = (
    4,
    4,
    5,
    6,
    6,
    7,
    8,
    9,
    10,
    12,
    14,
    16,
    20,
    24,
    28,
    32,
    40,
    48,
    56,
    64,
    80,
    96,
    112,
    128,
    160,
)
_LEARNING_FROM = 16
_SLICES = 4
_HOPELESS = 0.8
"""Give up if the first round leaves this share of the bent tiles."""

log = logging.getLogger(__name__)


def mended(
    board: Board, state: State, part: NDArray[np.int32], guide: Tiles, clock: Clock
) -> Tiles:
    """Return a loop part's tiles, paired as in `guide`, with fewer of them bent."""
    tiles = np.zeros_like(state.tiles)
    tiles[part], before = guide, len(part)
    for turn, size in enumerate(_SQUARES):
        bent = part[SHAPES[tiles[part]] != SHAPES[state.tiles[part]]]
        log.info("mending %d tiles, in squares of %d", len(bent), size)
        if not len(bent) or (turn == 1 and len(bent) > _HOPELESS * before):
            break
        before = len(bent)
        rows, cols = (
            (np.arange(side) + turn * size * 5 // 13) // size
            for side in board.tiles.shape
        )
        squares = np.add.outer(rows * (cols[-1] + 1), cols)
        inner = sum(
            (across(squares, side) == squares) * np.uint8(side * 0x11) for side in SIDES
        )
        free = (inner * np.isin(squares, squares.flat[bent])).ravel()
        known = FACTS[tiles, 0]
        known[part] = known[part] & ~free[part] | state.known[part]
        _solve_squares(
            state._replace(known=known), tiles, size >= _LEARNING_FROM, clock
        )
    return tiles[part]


def _solve_squares(state: State, tiles: Tiles, learning: bool, clock: Clock) -> None:
    """Change the tiles of each part that can be solved, and leave the others."""
    search = new_search(len(tiles), 1)
    progress = search.progress[0]
    while (outcome := clock.finish(explore, state, search)) != DONE:
        part, found = search.part[: progress["size"]], None
        if outcome == STALLED and learning:
            with closing(solutions(state, part, clock.tick, _SLICES)) as ways:
                found = next(ways, None)
        search.solution[part] = tiles[part] if found is None else found
        progress["size"] = 0
    tiles[:] = search.solution
    clock.tick()
