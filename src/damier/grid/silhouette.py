"""The curve round a masked maze."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from damier.grid.shapes.base import Points

MAX_CELLS = 100_000
"""On a larger grid the steps of the edge are too small to see."""
CLEARANCE = 0.4
"""The floor round the middle of each cell, and of each side between two cells."""


@dataclass(frozen=True)
class Silhouette:
    """A polygon in a grid's units. It is hashable, so what it implies can be cached."""

    data: tuple[bytes, ...] = field(repr=False)

    @classmethod
    def from_rings(cls, rings: Iterable[ArrayLike]) -> Self:
        """Make one from the corners of its outer edge, then of each hole."""
        return cls(tuple(np.asarray(ring, np.float64).tobytes() for ring in rings))

    @property
    def rings(self) -> list[Points]:
        """The corners of its outer edge, then of each hole."""
        return [np.frombuffer(ring).reshape(-1, 2) for ring in self.data]
