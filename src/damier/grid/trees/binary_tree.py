"""The binary tree: corridors along the top and the left, and a diagonal grain."""

from damier.core.jit import kernel
from damier.grid.lattice import LEFT, TOP, unsigned
from damier.grid.trees.carve_state import CarveState, any_side, carve, clear, unfinished


@kernel
def binary_tree(state: CarveState) -> None:
    """Open each cell either upwards or to the left, at random. Linear."""
    clear(state)
    for cell in range(len(state.cells)):
        if not unfinished(state):
            return
        sides = state.links[unsigned(cell)] & (1 << TOP | 1 << LEFT)
        if sides:
            carve(state, cell, any_side(state.stream, sides))
