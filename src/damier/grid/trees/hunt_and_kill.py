"""Hunt-and-Kill: long winding corridors, and few dead ends."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.grid.lattice import (
    SIDE_COUNT,
    SOLID,
    across,
    nth_side,
    signed,
    unsigned,
)
from damier.grid.trees.site import (
    Site,
    any_side,
    carve,
    clear,
    unfinished,
    untouched_sides,
)


@kernel
def hunt_and_kill(site: Site) -> None:
    """Walk at random; when blocked, go on from the first cell that touches the maze.

    The hunt's cursor never goes back, so the time is linear. It may pass over cells
    that touch nothing yet, as at the top of a mask's second hump: those wait in a
    heap from the moment that a walk touches them.
    """
    clear(site)
    cursor = waiting = signed(0)
    while site.links[cursor] == SOLID:
        cursor += 1
    cell = cursor
    near_passed = -1  # No later cell has a neighbour that was passed over.
    while True:
        sides = untouched_sides(site, cell)
        while sides and unfinished(site):
            if cell <= near_passed:
                waiting = _note_passed(site, cell, sides, cursor, waiting)
            cell = carve(site, cell, any_side(site.stream, sides))
            sides = untouched_sides(site, cell)
        if not unfinished(site):
            return
        while waiting and site.cells[cell]:
            waiting -= 1
            cell = _pop(site.scratch, waiting)
        if site.cells[cell]:
            while site.cells[unsigned(cursor)] or not _visited_sides(site, cursor):
                if not site.cells[unsigned(cursor)]:
                    near_passed = cursor + 2 * site.lattice.cols
                cursor += 1
            cell = cursor
        # The highest side comes first: right, down, left, up.
        sides = _visited_sides(site, cell)
        carve(site, cell, nth_side(sides, SIDE_COUNT[sides] - 1))


@inlined
def _visited_sides(site: Site, cell: int) -> int:
    return site.links[unsigned(cell)] & ~untouched_sides(site, cell)  # type: ignore[no-any-return]


@kernel
def _note_passed(site: Site, cell: int, sides: int, cursor: int, waiting: int) -> int:
    """Put in the heap the neighbours behind the cursor that only `cell` touches."""
    for rank in range(SIDE_COUNT[sides]):
        other = across(site.lattice, cell, nth_side(sides, rank))
        if other < cursor and SIDE_COUNT[_visited_sides(site, other)] == 1:
            _push(site.scratch, waiting, other)
            waiting += 1
    return waiting


@inlined
def _push(heap: NDArray[np.int32], place: int, cell: int) -> None:
    while place and heap[(place - 1) // 2] > cell:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = cell


@inlined
def _pop(heap: NDArray[np.int32], last: int) -> int:
    least: int = heap[0]
    place = 0
    while 2 * place + 1 < last:
        child = 2 * place + 1
        child += child + 1 < last and heap[child + 1] < heap[child]
        heap[place], place = heap[child], child
    _push(heap, place, heap[last])
    return least
