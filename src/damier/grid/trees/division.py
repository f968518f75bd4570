"""Recursive division: chambers within chambers, behind long straight walls."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.rng import Stream, random_word
from damier.grid.lattice import BOTTOM, RIGHT, unsigned
from damier.grid.trees.carve_state import (
    CarveState,
    carve_if_linked,
    clear,
    either,
    unfinished,
)

_CHAMBER_FIELDS = 3  # Its first cell, height and width.
_SMALL_CHAMBER = 1024


@kernel
def division(state: CarveState) -> None:
    """Split a chamber across its length by a wall with one passage; then each half.

    Only the passages are carved, so the time is linear: what is never opened is wall.
    Large chambers wait on a stack. A small one is finished breadth first, so that a
    split need not wait for the one before it.
    """
    clear(state)
    cols, chambers = state.lattice.cols, state.scratch
    top = _push(chambers, 0, 0, len(state.cells) // cols, cols)
    while top and unfinished(state):
        top -= _CHAMBER_FIELDS
        if chambers[top + 1] * chambers[top + 2] > _SMALL_CHAMBER:
            top = _split(state, top, top)
        else:
            head, tail = top, top + _CHAMBER_FIELDS
            while head < tail:
                head, tail = head + _CHAMBER_FIELDS, _split(state, head, tail)


@inlined
def _split(state: CarveState, place: int, end: int) -> int:
    """Split the chamber at `place`, put its halves at `end`; return the new end."""
    cols, chambers = state.lattice.cols, state.scratch
    corner, height = chambers[unsigned(place)], chambers[unsigned(place + 1)]
    width = chambers[unsigned(place + 2)]
    for_wall, for_passage = _two_draws(state.stream)
    level = height + (for_wall & 1) > width  # Or else the wall is upright.
    near = 1 + _among(for_wall, max(height, width) - 1)
    along, across = either(level, cols, 1), either(level, 1, cols)
    passage = (
        corner + (near - 1) * along + _among(for_passage, min(height, width)) * across
    )
    carve_if_linked(state, passage, either(level, BOTTOM, RIGHT))
    down, right = near * level, near - near * level
    end = _push(chambers, end, corner + near * along, height - down, width - right)
    return _push(
        chambers, end, corner, either(level, near, height), either(level, width, near)
    )


@inlined
def _push(
    chambers: NDArray[np.int32], end: int, corner: int, height: int, width: int
) -> int:
    """Add a chamber, unless it is a single cell."""
    chambers[unsigned(end)] = corner
    chambers[unsigned(end + 1)] = height
    chambers[unsigned(end + 2)] = width
    return end + _CHAMBER_FIELDS * (height * width > 1)


@inlined
def _two_draws(stream: Stream) -> tuple[int, int]:
    """Draw two numbers of 32 bits for the price of one."""
    word = int64(random_word(stream))
    return word >> 32 & 0xFFFFFFFF, word & 0xFFFFFFFF


@inlined
def _among(draw: int, count: int) -> int:
    """Turn 32 random bits into one of `range(count)`."""
    return draw * count >> 32
