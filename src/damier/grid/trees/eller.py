"""Eller's algorithm: a row at a time, remembering only that row."""

from damier.core.jit import kernel
from damier.core.rng import below
from damier.grid.lattice import BOTTOM, RIGHT
from damier.grid.trees.carve_state import CarveState, carve_if_linked, clear, unfinished


@kernel
def eller(state: CarveState) -> None:
    """Join neighbours in different sets at random; each set goes down at least once.

    The chances are 1/2 for joining and 3/5 for going down, which give the usual 28% of
    dead ends. A set is a ring of its columns, in order. Sets cannot cross, so two
    neighbours are in the same one only if they follow each other in its ring. Linear.
    """
    clear(state)
    cols = state.lattice.cols
    before, after = state.scratch[:cols], state.scratch[cols:]
    for col in range(cols):
        before[col] = after[col] = col
    for first in range(0, len(state.cells), cols):
        last_row = first + cols == len(state.cells)
        for col in range(cols):
            if not unfinished(state):
                return
            apart = col + 1 < cols and after[col] != col + 1
            if apart and (last_row or below(state.stream, 2)):
                before[after[col]] = before[col + 1]
                after[before[col + 1]] = after[col]
                after[col], before[col + 1] = col + 1, col
                carve_if_linked(state, first + col, RIGHT)
        for col in range(0 if last_row else cols):
            if after[col] != col and below(state.stream, 5) < 2:
                before[after[col]] = before[col]
                after[before[col]] = after[col]
                before[col] = after[col] = col
            else:
                carve_if_linked(state, first + col, BOTTOM)
