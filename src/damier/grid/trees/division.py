"""Recursive division: rooms within rooms, behind long straight walls."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import Stream, random_word
from damier.grid.lattice import BOTTOM, RIGHT, signed, unsigned
from damier.grid.trees.carve_state import (
    CarveState,
    carve_if_linked,
    clear,
    either,
    unfinished,
)

_ROOM = 3  # Its first cell, height and width.
_SMALL_ROOM = 1024


@kernel
def division(state: CarveState) -> None:
    """Split a room across its length by a wall with one door; then each half.

    Only the doors are carved, one for each wall: what is never opened is wall.
    Large rooms wait on a stack. A small one is finished breadth first, so that a
    split need not wait for the one before it.
    """
    clear(state)
    cols, rooms = state.lattice.cols, state.scratch
    top = _push(rooms, 0, 0, len(state.cells) // cols, cols)
    while top and unfinished(state):
        top -= _ROOM
        if rooms[top + 1] * rooms[top + 2] > _SMALL_ROOM:
            top = _split(state, top, top)
        else:
            head, tail = top, top + _ROOM
            while head < tail:
                head, tail = head + _ROOM, _split(state, head, tail)


@inlined
def _split(state: CarveState, place: int, end: int) -> int:
    """Split the room at `place`, put its halves at `end`, and return the new end."""
    cols, rooms = state.lattice.cols, state.scratch
    corner, height = rooms[unsigned(place)], rooms[unsigned(place + 1)]
    width = rooms[unsigned(place + 2)]
    for_wall, for_door = _two_draws(state.stream)
    level = height + (for_wall & 1) > width  # Or else the wall is upright.
    near = 1 + _among(for_wall, max(height, width) - 1)
    along, across = either(level, cols, 1), either(level, 1, cols)
    door = corner + (near - 1) * along + _among(for_door, min(height, width)) * across
    carve_if_linked(state, door, either(level, BOTTOM, RIGHT))
    down, right = near * level, near - near * level
    end = _push(rooms, end, corner + near * along, height - down, width - right)
    return _push(
        rooms, end, corner, either(level, near, height), either(level, width, near)
    )


@inlined
def _push(
    rooms: NDArray[np.int32], end: int, corner: int, height: int, width: int
) -> int:
    """Add a room, unless it is a single cell."""
    rooms[unsigned(end)] = corner
    rooms[unsigned(end + 1)] = height
    rooms[unsigned(end + 2)] = width
    return end + _ROOM * (height * width > 1)


@inlined
def _two_draws(stream: Stream) -> tuple[int, int]:
    """Draw two numbers of 32 bits for the price of one."""
    word = signed(random_word(stream))
    return word >> 32 & 0xFFFFFFFF, word & 0xFFFFFFFF


@inlined
def _among(draw: int, count: int) -> int:
    """Turn 32 random bits into one of `range(count)`."""
    return draw * count >> 32
