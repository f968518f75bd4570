"""A correction to the heuristic, for where the blank is.

Shuffled tiles all tend inwards, so the blank gains by going to a corner, but must
pay it back to come out. The potential of the smooth part of the offsets cancels that
gain. It solves Poisson's equation, by a discrete cosine transform cut to its longest
waves. The sums are of whole numbers, to be the same on every machine.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from damier.slide.solve.anytime.offsets import BLANK, HOME, Offsets, unpack_all

_POINTS_A_STEP = 25  # The gain in score from a move, for each step left in an offset.
_FRACTION_BITS = 32
_AMPLITUDE = 256


def blank_potential(offsets: Offsets) -> NDArray[np.int64]:
    """Return a score for the blank in each cell, to add when comparing boards."""
    tiles = np.where(offsets == BLANK, HOME, offsets)[1:, 1:].astype(np.int64)
    down, right = unpack_all(tiles)
    (tall, tall_slopes), (wide, wide_slopes) = map(_cosine_basis, tiles.shape)
    flow = tall_slopes @ down @ wide.T + tall @ right @ wide_slopes.T
    norms = np.outer((tall_slopes**2).sum(axis=1), (wide**2).sum(axis=1))
    norms += np.outer((tall**2).sum(axis=1), (wide_slopes**2).sum(axis=1))
    heights = (flow << _FRACTION_BITS) // np.maximum(norms, 1)
    costs = np.zeros(offsets.shape, np.int64)
    costs[1:, 1:] = -_POINTS_A_STEP * (tall.T @ heights @ wide) >> _FRACTION_BITS
    return costs


@cache
def _cosine_basis(length: int) -> NDArray[np.int64]:
    """Return the longest cosine waves along a line of cells, then their slopes."""
    frequencies = np.arange(min(max(4, length // 3), length))[:, None] * np.pi / length
    angles = frequencies * (np.arange(length) + 0.5)
    waves = _AMPLITUDE * np.array([np.cos(angles), -frequencies * np.sin(angles)])
    return np.array(np.rint(waves), np.int64)
