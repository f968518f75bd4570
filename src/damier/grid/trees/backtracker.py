"""The recursive backtracker: randomised depth-first search, with long corridors."""

from damier.core.jit import kernel
from damier.grid.lattice import unsigned
from damier.grid.trees.carve_state import (
    CarveState,
    any_cell,
    any_side,
    carve,
    clear,
    unfinished,
    untouched_sides,
)


@kernel
def backtracker(state: CarveState) -> None:
    """Walk at random; when blocked, back up to the last cell with a choice left.

    Linear in the cells, with a stack in place of the recursion.
    """
    clear(state)
    stack, depth = state.scratch, 0
    cell = any_cell(state)
    while unfinished(state):
        sides = untouched_sides(state, cell)
        if sides:
            stack[unsigned(depth)] = cell
            depth += sides & (sides - 1) != 0  # Worth coming back to.
            cell = carve(state, cell, any_side(state.stream, sides))
        else:
            depth -= 1
            cell = stack[unsigned(depth)]
