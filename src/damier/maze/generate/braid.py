"""Braiding: removing dead ends, which makes loops. Linear in the cells."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.rng import shuffle
from damier.grid.lattice import SIDE_COUNT, across, nth_side
from damier.grid.trees.carve_state import CarveState, any_side, carve

Forks = NDArray[np.int32]
"""For each cell, how far along the route it branches off; or empty."""


@kernel
def braid(state: CarveState, share: float, spared: int, forks: Forks) -> None:
    """Open a wall in a share of the dead ends, but none of the cell `spared`.

    A wall between two dead ends comes first: it removes both with a single loop.
    Given `forks`, only the walls that cut the route least short are opened.
    """
    count = 0
    for cell in range(len(state.cells)):
        state.scratch[count] = cell
        count += SIDE_COUNT[state.cells[cell]] == 1
    dead_ends = state.scratch[:count]
    shuffle(state.stream, dead_ends)
    left = int(share * count + 0.5)
    for cell in dead_ends:
        if left > 0 and cell != spared and SIDE_COUNT[state.cells[cell]] == 1:
            to_dead_ends, to_others = _walls(state, cell, spared, forks)
            if to_dead_ends and left > 1:
                carve(state, cell, any_side(state.stream, to_dead_ends))
                left -= 2
            elif to_others:
                carve(state, cell, any_side(state.stream, to_others))
                left -= 1


@inlined
def _walls(state: CarveState, cell: int, spared: int, forks: Forks) -> tuple[int, int]:
    """Return a cell's inner walls that have a dead end behind them, and the rest."""
    walls = state.links[cell] & ~state.cells[cell]
    to_dead_ends = to_others = 0
    least = len(state.cells)
    for rank in range(SIDE_COUNT[walls]):
        side = nth_side(walls, rank)
        other = across(state.lattice, cell, side)
        cut = short_cut(forks, cell, other)
        if other != spared and cut <= least:
            if cut < least:
                least, to_dead_ends, to_others = cut, 0, 0
            dead_end = SIDE_COUNT[state.cells[other]] == 1
            to_dead_ends |= dead_end << side
            to_others |= (not dead_end) << side
    return to_dead_ends, to_others


@inlined
def short_cut(forks: Forks, cell: int, other: int) -> int:
    """Return how much of the route a passage between two cells would go round."""
    return int64(abs(forks[other] - forks[cell])) if len(forks) else 0
