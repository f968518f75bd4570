"""What every shape of grid offers: its lattice, and its place in the plane."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier.grid.lattice import SOLID, Lattice, Sides
from damier.picture.outline import Outline

Cells = NDArray[np.integer[Any]]
Points = NDArray[np.float64]
"""Points `(x, y)` along the last axis. A corridor is about 1 wide; y points down."""
Plane = NDArray[np.complex128]
"""The same points as complex numbers, which turn by multiplying."""

_BATCH = 1 << 20


def as_plane(points: Points) -> Plane:
    """Return points as complex numbers."""
    return np.ascontiguousarray(points).view(np.complex128)[..., 0]


def as_points(plane: Plane) -> Points:
    """Return complex numbers as points."""
    return np.stack([plane.real, plane.imag], axis=-1)


@dataclass(frozen=True)
class Grid(ABC):
    """Cells in rows and columns. A circle leaves some of these places empty."""

    shape: ClassVar[str]
    side_count: ClassVar[int]
    corner_offsets: ClassVar[Points]  # From the middle, where all cells are alike.
    rows: int
    cols: int

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rows, self.cols)  # Without the cached tables.

    @property
    def size(self) -> int:
        """The length of an array with a place for each cell."""
        return self.rows * self.cols

    @property
    def cell_count(self) -> int:
        """The number of cells."""
        return self.size

    @cached_property
    def lattice(self) -> Lattice:
        """The grid as kernels read it."""
        steps, backs, patterns = self._tables()
        return Lattice(
            np.array(steps, np.int32, ndmin=2),
            np.array(backs, np.uint8, ndmin=2),
            np.asarray(patterns, np.int32).ravel(),
            self.cols,
        )

    def links(self, mask: NDArray[np.bool_] | None = None) -> Sides:
        """Return each cell's sides that have a neighbour, among the cells of a mask."""
        links = self._links().ravel()
        if mask is None:
            return links
        present = mask.ravel()
        for cells in self.batches():
            part = links[cells[0] : cells[-1] + 1]
            for side in range(self.side_count):
                absent = ~present.take(self.across(cells, side), mode="clip")
                part &= ~(absent.view(np.uint8) << side)
        links[~present] = SOLID
        return links

    def batches(self) -> Iterator[Cells]:
        """Yield every place in order, in runs short enough to compute on at once."""
        for first in range(0, self.size, _BATCH):
            yield np.arange(first, min(first + _BATCH, self.size))

    def across(self, cells: Cells, sides: Cells | int) -> Cells:
        """Return the cell across a side of each cell, where that side has one."""
        return np.add(cells, self.lattice.steps[self._patterns(cells), sides])  # type: ignore[no-any-return]

    def back(self, cells: Cells, sides: Cells | int) -> Sides:
        """Return the sides by which the cells across lead back."""
        return np.broadcast_to(
            self.lattice.backs[self._patterns(cells), sides], np.shape(cells)
        )

    def _patterns(self, cells: Cells | int) -> Cells | int:
        return self.lattice.patterns[cells] if len(self.lattice.patterns) else 0

    def own_sides(self, cells: ArrayLike) -> Sides:
        """Return the sides that each cell's shape has."""
        return np.full(np.shape(cells), (1 << self.side_count) - 1, np.uint8)

    def bearings(self, cells: ArrayLike) -> NDArray[np.float64]:
        """Return `[cell, side]`: degrees anticlockwise from up, leaving by that side.

        A side that the cell's shape lacks has NaN.
        """
        run = np.diff(self.edges(cells), axis=-2)[..., 0, :]
        degrees = np.degrees(np.arctan2(run[..., 1], -run[..., 0])).round(9) % 360
        return np.where(run.any(axis=-1), degrees, np.nan)

    def edges(self, cells: ArrayLike) -> Points:
        """Return `[cell, side, end]`: the two ends of each side, anticlockwise."""
        corners = self.corners(cells)
        return np.stack([corners, np.roll(corners, -1, axis=-2)], axis=-2)

    def crossings(self, cells: Cells, others: Cells) -> tuple[Points, Points]:
        """Return where steps to neighbours cross over, and their unit directions."""
        here, there = self.centres(cells), self.centres(others)
        step = there - here
        return here + step / 2, step / np.hypot(step[:, :1], step[:, 1:])

    def outline(self, cells: ArrayLike) -> Outline:
        """Return the closed outline of each cell."""
        corners = self.corners(np.ravel(cells))
        verbs = "M" + "L" * (self.side_count - 1) + "Z"
        return Outline(verbs * len(corners), corners.reshape(-1, 2))

    @property
    @abstractmethod
    def extent(self) -> tuple[float, float]:
        """The width and height of the box, from (0, 0), that holds the grid."""

    @abstractmethod
    def centres(self, cells: ArrayLike) -> Points:
        """Return the middle of each cell."""

    def corners(self, cells: ArrayLike) -> Points:
        """Return `[cell, side]`: where each side begins, going anticlockwise.

        A side that the cell's shape lacks ends where it begins.
        """
        corners: Points = self.centres(cells)[..., None, :] + self.corner_offsets
        return corners

    @abstractmethod
    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell under a point, or `None` outside the grid."""

    def _cell(self, row: int, col: int) -> int | None:
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return row * self.cols + col if inside else None

    @abstractmethod
    def _tables(self) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        """Return the lattice's steps, backs and patterns."""

    @abstractmethod
    def _links(self) -> Sides:
        """Return the links of the whole grid, as `[row, column]`."""
