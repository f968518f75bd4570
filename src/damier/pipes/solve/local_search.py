"""Local search, to straighten the straights that max flow has bent.

`straightening` most often leaves none.

Of the last few, probing with the flow may rule a rotation out. The others go to large
neighbourhood search: SAT solves a *window* that grows around each.
"""

import logging
from contextlib import suppress

import numpy as np

from damier.pipes.solve.max_flow import Matching
from damier.pipes.solve.propagation import (
    CLOSED,
    FACTS,
    FITS,
    OPEN,
    Cells,
    assume,
    neighbours,
    undo,
)
from damier.pipes.solve.sat import TooHardError, solve_sat
from damier.pipes.solve.straightening import straighten
from damier.pipes.tiles import SHAPES

_MAX_PROBED = 3
"""The bent tiles whose rotations are each put to the flow."""
_RADII = (6, 12, 18, 27, 40, 60, 90)
_SLICES = 12
"""The work allowed in one window."""
_TILES_A_WINDOW = 500
"""With a bent tile for fewer tiles than this, SAT on all of them is quicker."""

log = logging.getLogger(__name__)


def local_search(matching: Matching) -> Cells | None:
    """Bring a loop's matching closer to a solution, and most often all the way.

    Return some cells if they turn out to have no solution, whatever lies around.
    """
    while True:
        straighten(matching)
        bent, best = matching.cells[matching.misshapen()], matching.tiles
        log.info("%d tiles are left bent", len(bent))
        forced = _probe_with_flow(matching, bent[:_MAX_PROBED])
        if forced is None:
            matching.tiles = best
            return _solve_windows(matching, bent)
        if not assume(matching.state, *forced, len(matching.state.trail)):
            return matching.cells
        matching.state.tally[0]["decided"] = 0  # For good.
        if len(matching.unmatchable()):
            return matching.cells


def _probe_with_flow(matching: Matching, cells: Cells) -> tuple[int, int] | None:
    """Return a tile with a rotation that the flow refutes, and its other ones."""
    state = matching.state
    for cell in cells.tolist():
        rotations = int(FITS[state.tiles[cell], state.known[cell]])
        for rotation in (1, 2, 4, 8):
            if rotations & rotation:
                fits = assume(state, cell, rotation, len(state.trail))
                fails = not fits or len(matching.unmatchable())
                undo(state, 0)
                if fails:
                    return cell, rotations ^ rotation
    return None


def _solve_windows(matching: Matching, bent: Cells) -> Cells | None:
    """Solve growing windows around bent tiles, or return one that has no solution."""
    if len(bent) * _TILES_A_WINDOW > len(matching.cells):
        return None
    windows = _Windows(matching)
    for radius in _RADII:
        log.info("windows around %d tiles, %d each way", len(bent), radius)
        for cell in bent.tolist():
            if windows.is_bent(cell):
                window = windows.around(cell, radius)
                with suppress(TooHardError):
                    if not windows.solve(window) and windows.refute(window):
                        return window
        matching.tiles = windows.tiles[matching.cells]
        bent = matching.cells[matching.misshapen()]
        if not len(bent):
            break
    return None


class _Windows:
    """A matching laid out on the whole board, to be changed one window at a time."""

    def __init__(self, matching: Matching) -> None:
        self.state, self.budget = matching.state, matching.budget
        self.rows, self.cols = matching.board.tiles.shape
        self.tiles = np.zeros_like(self.state.tiles)
        self.tiles[matching.cells] = matching.tiles
        self.in_component = np.zeros(len(self.tiles), bool)
        self.in_component[matching.cells] = True

    def is_bent(self, cell: int) -> bool:
        return bool(SHAPES[self.tiles[cell]] != SHAPES[self.state.tiles[cell]])

    def around(self, cell: int, radius: int) -> Cells:
        """Return the component's cells near one, as if the board wrapped."""
        reach = np.arange(-radius, radius + 1, dtype=np.int32)
        rows, cols = (cell // self.cols + reach) % self.rows, (cell + reach) % self.cols
        window: Cells = np.unique(np.add.outer(rows * self.cols, cols))
        return window[self.in_component[window]]

    def solve(self, window: Cells) -> bool:
        """Solve a window with its outline held still, and tell whether that worked."""
        known = self.state.known.copy()
        for side in range(4):
            beyond = neighbours(self.state.lattice, window, side)
            outline = window[~np.isin(beyond, window)]
            known[outline] |= FACTS[self.tiles[outline], 0] & (OPEN | CLOSED) << side
        held = self.state._replace(known=known)
        found, count = solve_sat(held, window, self.budget, 1, _SLICES)
        if found is not None:
            self.tiles[window] = found
        return count > 0

    def refute(self, window: Cells) -> bool:
        """Tell whether a window has no solution, even with its outline free."""
        return not solve_sat(self.state, window, self.budget, 1, _SLICES)[1]
