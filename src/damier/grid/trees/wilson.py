"""Wilson's algorithm: every spanning tree is equally likely."""

from damier.core.jit import kernel
from damier.grid.lattice import unsigned
from damier.grid.trees.carve_state import (
    CarveState,
    any_cell,
    carve,
    clear,
    unfinished,
    wander,
)


@kernel
def wilson(state: CarveState) -> None:
    """From each cell, wander until the maze is met, and carve that walk less its loops.

    Remembering only the last side by which each cell was left erases the loops. These
    loop-erased random walks take about n log n steps on a square of n cells.
    """
    clear(state)
    left_by = state.scratch
    root = any_cell(state)
    for origin in range(len(state.cells)):
        cell = origin
        while not state.cells[unsigned(cell)] and cell != root:
            if not unfinished(state):
                return
            side, other = wander(state, cell)
            left_by[unsigned(cell)] = side
            cell = other
        end, cell = cell, origin
        while cell != end:
            cell = carve(state, cell, left_by[unsigned(cell)])
