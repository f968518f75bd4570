"""Hunt-and-Kill: long winding corridors, and few dead ends."""

from damier.core.heap import heap_pop, heap_push
from damier.core.jit import inlined, kernel
from damier.grid.lattice import SIDE_COUNT, SOLID, across, nth_side, unsigned
from damier.grid.trees.carve_state import (
    CarveState,
    any_side,
    carve,
    clear,
    unfinished,
    untouched_sides,
)


@kernel
def hunt_and_kill(state: CarveState) -> None:
    """Walk at random; when blocked, go on from the first cell that touches the maze.

    The hunt's cursor never goes back, so the time is linear. It may pass over cells
    that touch nothing yet, as at the top of a mask's second hump: those wait in a
    heap from the moment that a walk touches them.
    """
    clear(state)
    cursor = waiting = 0
    while state.links[cursor] == SOLID:
        cursor += 1
    cell = cursor
    near_passed = -1  # No later cell has a neighbour that was passed over.
    while True:
        sides = untouched_sides(state, cell)
        while sides and unfinished(state):
            if cell <= near_passed:
                waiting = _note_passed(state, cell, sides, cursor, waiting)
            cell = carve(state, cell, any_side(state.stream, sides))
            sides = untouched_sides(state, cell)
        if not unfinished(state):
            return
        while waiting and state.cells[cell]:
            waiting -= 1
            cell = heap_pop(state.scratch, waiting)
        if state.cells[cell]:
            while state.cells[unsigned(cursor)] or not _visited_sides(state, cursor):
                if not state.cells[unsigned(cursor)]:
                    near_passed = cursor + 2 * state.lattice.cols
                cursor += 1
            cell = cursor
        # The highest side comes first: right, down, left, up.
        sides = _visited_sides(state, cell)
        carve(state, cell, nth_side(sides, SIDE_COUNT[sides] - 1))


@inlined
def _visited_sides(state: CarveState, cell: int) -> int:
    return state.links[unsigned(cell)] & ~untouched_sides(state, cell)  # type: ignore[no-any-return]


@kernel
def _note_passed(
    state: CarveState, cell: int, sides: int, cursor: int, waiting: int
) -> int:
    """Put in the heap the neighbours behind the cursor that only `cell` touches."""
    for rank in range(SIDE_COUNT[sides]):
        other = across(state.lattice, cell, nth_side(sides, rank))
        if other < cursor and SIDE_COUNT[_visited_sides(state, other)] == 1:
            heap_push(state.scratch, waiting, other)
            waiting += 1
    return waiting
