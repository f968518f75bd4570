"""The growing tree: halfway between the backtracker and Prim's algorithm."""

from damier.core.jit import kernel
from damier.core.rng import below
from damier.grid.trees.carve_state import (
    CarveState,
    any_cell,
    any_side,
    carve,
    clear,
    unfinished,
    untouched_sides,
)

_GONE = -1


@kernel
def growing_tree(state: CarveState) -> None:
    """Grow from the newest live cell half the time, and else from a random one.

    Cells stay in order of age: a dead one leaves a gap, until half are gaps. Linear.
    """
    clear(state)
    live, count, gaps = state.scratch, 1, 0
    live[0] = any_cell(state)
    while unfinished(state):
        while live[count - 1] == _GONE:
            count, gaps = count - 1, gaps - 1
        place = count - 1
        if below(state.stream, 2):
            place = below(state.stream, count)
            while live[place] == _GONE:
                place = below(state.stream, count)
        cell = live[place]
        sides = untouched_sides(state, cell)
        if sides:
            live[count] = carve(state, cell, any_side(state.stream, sides))
            count += 1
            continue
        live[place] = _GONE
        gaps += 1
        if 2 * gaps > count:
            kept = 0
            for place in range(count):
                live[kept] = cell = live[place]
                kept += cell != _GONE
            count, gaps = kept, 0
