"""Observations as planes of zeros and ones, channels first, as networks take them."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel


class Planes(NamedTuple):
    """A plane has 1 wherever a code, under the plane's mask, has the plane's value."""

    masks: NDArray[Any]
    values: NDArray[Any]

    @classmethod
    def of_bits(cls, bits: Iterable[int]) -> Self:
        """Return a plane for each of some bits of a byte."""
        masks = np.array([1 << bit for bit in bits], np.uint8)
        return cls(masks, masks)

    @classmethod
    def one_hot(cls, count: int) -> Self:
        """Return a plane for each code below `count`."""
        return cls(np.full(count, -1, np.int16), np.arange(count, dtype=np.int16))

    def encode(self, codes: NDArray[Any]) -> NDArray[np.uint8]:
        """Return `[slot, plane, row, column]`, given `[slot, row, column]`."""
        count, rows, cols = codes.shape
        planes = np.empty((count, len(self.masks), rows * cols), np.uint8)
        _encode(codes.reshape(count, -1), self.masks, self.values, planes)
        return planes.reshape(count, -1, rows, cols)


@kernel
def _encode(
    codes: NDArray[Any],
    masks: NDArray[Any],
    values: NDArray[Any],
    planes: NDArray[np.uint8],
) -> None:
    for slot in range(len(codes)):
        for plane in range(len(masks)):
            mask, value = masks[plane], values[plane]
            for cell in range(codes.shape[1]):
                planes[slot, plane, cell] = codes[slot, cell] & mask == value
