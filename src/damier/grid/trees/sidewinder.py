"""Sidewinder: one corridor along the top, and never a dead end on the way up."""

from damier.core.jit import int64, kernel
from damier.core.rng import below, random_word
from damier.grid.lattice import RIGHT, TOP, unsigned
from damier.grid.trees.carve_state import CarveState, carve_if_linked, clear, unfinished


@kernel
def sidewinder(state: CarveState) -> None:
    """Cut each row into random runs, and open each run upwards at one of its cells.

    A row's coins are tossed first, so that no branch depends on one. Linear.
    """
    clear(state)
    cols = state.lattice.cols
    joins, run_ends = state.scratch[:cols], state.scratch[cols:]
    for first in range(0, len(state.cells), cols):
        if not unfinished(state):
            return
        join_count = run_count = coins = 0
        for col in range(cols - 1):
            if col % 64 == 0:
                coins = int64(random_word(state.stream)) if first else -1
            goes_on = coins >> col % 64 & 1
            joins[unsigned(join_count)] = run_ends[unsigned(run_count)] = first + col
            join_count += goes_on
            run_count += 1 - goes_on
        run_ends[run_count] = first + cols - 1
        for cell in joins[:join_count]:
            carve_if_linked(state, cell, RIGHT)
        start = first
        for end in run_ends[: run_count + 1]:
            carve_if_linked(state, start + below(state.stream, end + 1 - start), TOP)
            start = end + 1
