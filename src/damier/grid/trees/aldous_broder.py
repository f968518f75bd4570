"""Aldous-Broder: every spanning tree is equally likely, but the last cells are slow."""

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
def aldous_broder(state: CarveState) -> None:
    """Walk at random, carving each step into a new cell: about n log² n steps."""
    clear(state)
    cell = any_cell(state)
    while unfinished(state):
        side, other = wander(state, cell)
        if not state.cells[unsigned(other)] and other != cell:
            carve(state, cell, side)
        cell = other
