"""Straightening the straights that a flow has bent, by local search.

While many are bent, each round turns those at random and holds every straight still,
which makes the flow exact. What that leaves unpaired is paired again by letting the
others bend, so a fault that cannot be mended in place wanders until it can.

Of the last few, counting may rule a rotation out. The others are solved by clause
learning, each in a square that grows around it.
"""

import logging
from contextlib import closing, suppress

import numpy as np

from damier.core.jit import kernel
from damier.pipes.solve.max_flow import Pairing
from damier.pipes.solve.propagation import (
    CLOSED,
    FACTS,
    FITS,
    OPEN,
    Cells,
    State,
    assume,
    fitting,
    neighbours,
    undo,
    whole,
)
from damier.pipes.solve.sat import TooHardError, solutions
from damier.pipes.tiles import SHAPES, STRAIGHT, TURNED, Tiles

_PATIENCE = 8
"""The rounds in a row that may leave no fewer bent than the best."""
_COUNTED = 3
"""The bent tiles whose rotations are each put to the flow."""
_RADII = (6, 12, 18, 27, 40, 60, 90)
_SLICES = 12
"""The work allowed in one square."""
_TILES_A_SQUARE = 500
"""With a bent tile for fewer tiles than this, squares would cost more than the part."""

log = logging.getLogger(__name__)


def mend(pairing: Pairing) -> Cells | None:
    """Bring a loop's pairing closer to a solution, and most often all the way.

    Return some cells if they turn out to have no solution, whatever lies around.
    """
    while True:
        _shake(pairing)
        bent, best = pairing.cells[pairing.misshapen()], pairing.tiles
        forced = _forced_by_counting(pairing, bent[:_COUNTED])
        if forced is None:
            pairing.tiles = best
            return _mend_squares(pairing, bent)
        if not assume(pairing.state, *forced, len(pairing.state.trail)):
            return pairing.cells
        pairing.state.tally[0]["decided"] = 0  # For good.
        if len(pairing.stranded()):
            return pairing.cells


def _forced_by_counting(pairing: Pairing, cells: Cells) -> tuple[int, int] | None:
    """Return a tile with a rotation that strands a connector, and its other ones."""
    state = pairing.state
    for cell in cells.tolist():
        rotations = int(FITS[state.tiles[cell], state.known[cell]])
        for rotation in (1, 2, 4, 8):
            if rotations & rotation:
                fits = assume(state, cell, rotation, len(state.trail))
                fails = not fits or len(pairing.stranded())
                undo(state, 0)
                if fails:
                    return cell, rotations ^ rotation
    return None


def _mend_squares(pairing: Pairing, bent: Cells) -> Cells | None:
    """Solve growing squares around bent tiles, or return one that has no solution."""
    if len(bent) * _TILES_A_SQUARE > len(pairing.cells):
        return None
    squares = _Squares(pairing)
    for radius in _RADII:
        log.info("mending %d tiles, %d each way", len(bent), radius)
        for cell in bent.tolist():
            if squares.is_bent(cell):
                square = squares.around(cell, radius)
                with suppress(TooHardError):
                    if not squares.solve(square) and squares.refute(square):
                        return square
        pairing.tiles = squares.tiles[pairing.cells]
        bent = pairing.cells[pairing.misshapen()]
        if not len(bent):
            break
    return None


def _shake(pairing: Pairing) -> None:
    """Pair the connectors anew until no straight is bent, or that stops paying."""
    state, cells, best = pairing.state, pairing.cells, pairing.tiles
    straights = SHAPES[state.tiles[cells]] == STRAIGHT
    fewest, patience = len(cells), _PATIENCE
    while True:
        bent = straights & pairing.misshapen()
        count = int(np.count_nonzero(bent))
        log.info("%d straights are bent", count)
        patience -= 1
        if count < fewest:
            best, fewest, patience = pairing.tiles, count, _PATIENCE
        if not count or not patience:
            break
        _hold(state, cells[bent], pairing.random.choice(TURNED[STRAIGHT], count))
        only_the_bent = int(state.tally[0]["decided"])
        _hold(state, cells[straights & ~bent], pairing.tiles[straights & ~bent])
        pairing.extend()
        undo(state, only_the_bent)
        pairing.extend()
        undo(state, 0)
        pairing.complete()
    pairing.tiles = best


@kernel
def _hold(state: State, cells: Cells, tiles: Tiles) -> None:
    """Suppose that cells have some tiles, except where that is a contradiction."""
    for index in range(len(cells)):
        cell, mark = whole(cells[index]), state.tally[0]["decided"]
        rotation = fitting(state, cell) & FITS[state.tiles[cell], tiles[index]]
        if not assume(state, cell, rotation, len(state.trail)):
            undo(state, mark)


class _Squares:
    """A pairing laid out on the whole board, to be changed one square at a time."""

    def __init__(self, pairing: Pairing) -> None:
        self.state, self.tick = pairing.state, pairing.tick
        self.rows, self.cols = pairing.board.tiles.shape
        self.tiles = np.zeros_like(self.state.tiles)
        self.tiles[pairing.cells] = pairing.tiles
        self.in_part = np.zeros(len(self.tiles), bool)
        self.in_part[pairing.cells] = True

    def is_bent(self, cell: int) -> bool:
        return bool(SHAPES[self.tiles[cell]] != SHAPES[self.state.tiles[cell]])

    def around(self, cell: int, radius: int) -> Cells:
        """Return the part's cells near one, as if the board wrapped."""
        reach = np.arange(-radius, radius + 1, dtype=np.int32)
        rows, cols = (cell // self.cols + reach) % self.rows, (cell + reach) % self.cols
        square: Cells = np.unique(np.add.outer(rows * self.cols, cols))
        return square[self.in_part[square]]

    def solve(self, square: Cells) -> bool:
        """Solve a square with its outline held still, and tell whether that worked."""
        known = self.state.known.copy()
        for side in range(4):
            outline = square[
                ~np.isin(neighbours(self.state.lattice, square, side), square)
            ]
            known[outline] |= FACTS[self.tiles[outline], 0] & (OPEN | CLOSED) << side
        found = self._first(self.state._replace(known=known), square)
        if found is not None:
            self.tiles[square] = found
        return found is not None

    def refute(self, square: Cells) -> bool:
        """Tell whether a square has no solution, even with its outline free."""
        return self._first(self.state, square) is None

    def _first(self, state: State, square: Cells) -> Tiles | None:
        with closing(solutions(state, square, self.tick, _SLICES)) as ways:
            return next(ways, None)
