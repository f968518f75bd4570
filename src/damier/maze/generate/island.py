"""Cutting the walls round the start loose from the outer wall. Linear in the cells."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import below
from damier.grid.lattice import SIDE_COUNT, across, back, nth_side
from damier.grid.trees.carve_state import CarveState, carve
from damier.maze.generate.braid import Forks, short_cut

NOWHERE = -1
_LEFT_HAND, _RIGHT_HAND = 1, 2


@kernel
def cut_island(
    state: CarveState,
    starts: NDArray[np.int32],
    exit_: int,
    marks: NDArray[np.uint8],
    forks: Forks,
) -> int:
    """Open one wall of a perfect maze, and return the start; `NOWHERE` if none will do.

    The start is the first dead end among `starts`. Two wall followers leave it, one
    for each hand. A wall with only one of them on each side is part of the chain
    that ties the start's walls to the outer wall: without it, they go round and round.
    Given `forks`, it is one of those that cut the route least short.
    """
    start = NOWHERE
    for cell in starts:
        if SIDE_COUNT[state.cells[cell]] == 1:
            start = cell
            break
    if start == NOWHERE:
        return NOWHERE
    for cell in range(len(marks)):
        marks[cell] = 0
    for hand in range(_LEFT_HAND, _RIGHT_HAND + 1):
        _follow_wall(state, start, exit_, hand, marks)
    count, least = 0, len(marks)
    for cell in range(len(marks)):
        if marks[cell] == _LEFT_HAND:
            for rank in range(SIDE_COUNT[state.links[cell]]):
                side = nth_side(state.links[cell], rank)
                other = across(state.lattice, cell, side)
                cut = short_cut(forks, cell, other)
                if marks[other] == _RIGHT_HAND and cut <= least:
                    count, least = count * (cut == least), cut
                    state.scratch[count] = cell * 8 + side
                    count += 1
    if not count:
        return NOWHERE
    wall = state.scratch[below(state.stream, count)]
    carve(state, wall >> 3, wall & 7)
    return start


@inlined
def _follow_wall(
    state: CarveState, cell: int, exit_: int, hand: int, marks: NDArray[np.uint8]
) -> None:
    side_count = state.lattice.steps.shape[1]
    turn = 1 if hand == _RIGHT_HAND else side_count - 1
    side = 0
    while cell != exit_:
        marks[cell] |= hand
        side = (side + turn) % side_count
        if state.cells[cell] >> side & 1:
            other = across(state.lattice, cell, side)
            cell, side = other, back(state.lattice, cell, side)
