"""Randomised Prim's algorithm: short dead ends that fan out from one place."""

from damier.core.jit import kernel
from damier.core.rng import below
from damier.grid.lattice import across, back, nth_side, unsigned
from damier.grid.trees.carve_state import (
    CarveState,
    any_cell,
    any_side,
    carve,
    clear,
    unfinished,
)


@kernel
def prim(state: CarveState) -> None:
    """Join a random cell of the frontier to a random neighbour in the maze. Linear."""
    clear(state)
    size = len(state.cells)
    frontier, towards_maze = state.scratch[:size], state.scratch[size:]
    for cell in range(size):
        towards_maze[cell] = 0
    cell, count = any_cell(state), 0
    while unfinished(state):
        outward = state.links[cell] & ~towards_maze[cell]
        while outward:
            side = nth_side(outward, 0)
            outward &= outward - 1
            other = across(state.lattice, cell, side)
            frontier[unsigned(count)] = other
            count += towards_maze[other] == 0
            towards_maze[other] |= 1 << back(state.lattice, cell, side)
        drawn = below(state.stream, count)
        cell = frontier[drawn]
        count -= 1
        frontier[drawn] = frontier[count]
        carve(state, cell, any_side(state.stream, towards_maze[cell]))
